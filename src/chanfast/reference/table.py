"""The referee of one round."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from .._types import ChanError, Fault, error
from . import flow, legality
from .calls import valid_call
from .cards import CardLike, integer, write_cards
from .deck import make_deck
from .faults import REPORTED
from .hand import Hand
from .ledger import Payment
from .moves import WIN, MakeCall, Move, as_move
from .records import FORMAT, checked_record, split_line
from .rules import Rules, RulesLike, as_rules
from .settlement import Result
from .state import Phase, deal


class Table:
    """One round, dealt from `deck`, from `seed`, or else from a secure shuffle.

    `thong` is the seat that won the round before, and `pot_carried` what the pot holds before
    the antes.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        seed: int | None = None,
        deck: str | Iterable[CardLike] | None = None,
        dealer: int = 0,
        thong: int | None = None,
        pot_carried: int = 0,
    ) -> None:
        self._rules = as_rules(rules)
        self._dealer = self._seat(dealer, "dealer")
        thong = None if thong is None else self._seat(thong, "thong")
        pot_carried = integer(pot_carried, "pot_carried")
        if pot_carried < 0:
            raise error("bad_argument", f"pot_carried must be 0 or more, not {pot_carried}")
        self._deck = make_deck(seed, deck)
        self._state = deal(self._rules, self._deck, self._dealer, thong, pot_carried)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def pending(self) -> tuple[int, ...]:
        """The seats that still owe an answer, in claim order."""
        return legality.pending(self._state)

    @property
    def to_act(self) -> int | None:
        return next(iter(self.pending), None)

    @property
    def result(self) -> Result | None:
        return self._state.result

    @property
    def pot_paid(self) -> tuple[int, ...]:
        """What each seat has paid into the pot so far in this round, the ante included."""
        return self._state.pot_paid

    def hand(self, seat: int) -> Hand:
        """The seat's cards. The card that it wins on never joins them."""
        return self._state.players[self._seat(seat)].hand

    def legal_moves(self, seat: int) -> list[Move]:
        """What the seat may play.

        Of the many calls that a winner may make, it lists one: the call of every cước that the
        hand has, or under `blind_call` an empty one, which is xuông if it is played.
        """
        return legality.legal_moves(self._state, self._seat(seat))

    def default_move(self, seat: int) -> Move:
        """The move for a seat whose time ran out. It avoids every fine that can be avoided."""
        seat = self._seat(seat)
        self._require_pending(seat)
        return legality.default_move(self._state, seat)

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move, or raise and leave the table as it was."""
        seat, move, state = self._seat(seat), as_move(move, self._rules), self._state
        if not self._accepts_false_win(seat, move):
            self._require_pending(seat)
            if isinstance(move, MakeCall) and state.phase is Phase.CALL:
                valid_call(move.cuoc, self._rules)
            elif refusal := legality.refusal(state, seat, move):
                raise refusal
        flow.apply(state, seat, move)

    def report(self, seat: int, fault: Fault | str) -> None:
        """Record a fault that only a referee can see: `trai_vi` or `sai_cua`."""
        seat, state = self._seat(seat), self._state
        if not isinstance(fault, str):
            raise TypeError(f"a fault must be text, not {type(fault).__name__}")
        if fault not in REPORTED:
            raise error("bad_argument", f"only trai_vi and sai_cua are reported, not {fault!r}")
        self._require_unfinished()
        if state.refuses_faults:
            raise error("illegal_move", "faults are reported only where they are penalized")
        if state.phase is Phase.CALL or WIN in state.answers.values():
            raise error("illegal_move", "a win has been declared")
        if (seat, fault) not in state.faults:
            state.add_fault(seat, Fault(fault))
            state.log.append(f"{seat} report {fault}")

    def record(self) -> dict[str, Any]:
        """The round so far, ready for JSON. Answers not yet applied are under "held"."""
        state = self._state
        record = {
            "format": FORMAT,
            "rules": self._rules.to_dict(),
            "deck": write_cards(self._deck),
            "dealer": self._dealer,
            "thong": state.thong,
            "moves": list(state.log),
        }
        if state.phase is Phase.CLAIM and state.answers:
            record["held"] = [f"{seat} {answer}" for seat, answer in state.answers.items()]
        if state.pot_carried:
            record["pot_carried"] = state.pot_carried
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Replay a record. Keys that the format does not know are ignored."""
        fields = checked_record(record)
        rules = Rules.from_dict(fields["rules"])
        table = cls(
            rules,
            deck=fields["deck"],
            dealer=fields["dealer"],
            thong=fields["thong"],
            pot_carried=fields["pot_carried"] or 0,
        )
        for key in ("moves", "held"):
            for index, line in enumerate(fields[key]):
                try:
                    table._replay(line)
                except ChanError as cause:
                    raise error("bad_record", f"{key}[{index}], {line!r}: {cause}") from cause
        return table

    def _replay(self, line: str) -> None:
        seat, words = split_line(line)
        if words[:1] == ["report"]:
            self.report(seat, " ".join(words[1:]))
        else:
            self.play(seat, " ".join(words))

    def _accepts_false_win(self, seat: int, move: Move) -> bool:
        state = self._state
        return (
            move == WIN and not state.refuses_faults and legality.may_declare_falsely(state, seat)
        )

    def _seat(self, value: object, name: str = "seat") -> int:
        seat, last = integer(value, name), self._rules.seats - 1
        if not 0 <= seat <= last:
            raise error("bad_argument", f"{name} must be from 0 to {last}, not {seat}")
        return seat

    def _require_unfinished(self) -> None:
        if self._state.phase is Phase.OVER:
            raise error("round_over", "the round is over", "round_over")

    def _require_pending(self, seat: int) -> None:
        self._require_unfinished()
        if seat not in self.pending:
            raise error("out_of_turn", f"seat {seat} has no move to make", "out_of_turn")


def payments_so_far(table: Table) -> list[Payment]:
    return list(table._state.payments)


def stop(table: Table) -> None:
    """End the round where it stands. Unless it has its result already, it is void."""
    table._state.phase = Phase.OVER
