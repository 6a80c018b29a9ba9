"""How a round ends, and who pays whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .._types import Fault, Outcome
from .faults import BAO, FORFEIT
from .ledger import Payment, gain
from .rules import Key, Rules
from .scoring import Score, score_call

Faults = Sequence[tuple[int, Fault]]


@dataclass(frozen=True)
class Result:
    """A finished round."""

    outcome: Outcome
    seat: int | None
    """The claimant."""
    cuoc: dict[Key, int] | None
    """All that the winning hand holds."""
    call: dict[Key, int] | None
    """What was said."""
    score: Score | None
    """The worth of the call, after a picture cước has absorbed its parts."""
    payments: tuple[int, ...]
    """What each seat gains, in points."""
    faults: tuple[tuple[int, Fault], ...]
    debts: tuple[Payment, ...] = field(repr=False)
    """`payments`, one by one."""
    pot_paid: tuple[int, ...] = ()
    """What each seat paid into the pot in this round, the ante included."""
    takes_pot: bool = False
    pot_taken: int = 0
    """The points taken from the pot, those carried from earlier rounds included."""


def settle_draw(rules: Rules, faults: Faults) -> Result:
    return _result(rules, faults, Outcome.DRAW, None, [])


def settle_false_win(rules: Rules, faults: Faults, claimant: int) -> Result:
    debts = _fines(rules, faults, claimant, claimant_pays=rules.fine, bao_pays=0)
    return _result(rules, faults, Outcome.FALSE_WIN, claimant, debts)


def settle_faulty_win(rules: Rules, faults: Faults, claimant: int, held: Score) -> Result:
    debts = _fines(rules, faults, claimant, claimant_pays=rules.fine, bao_pays=held.total)
    return replace(_result(rules, faults, Outcome.FAULTY_WIN, claimant, debts), cuoc=held.cuoc)


def settle_call(
    rules: Rules, faults: Faults, claimant: int, held: Score, call: dict[Key, int]
) -> Result:
    said, called = score_call(call, rules).cuoc, held.judge(call)
    if not held.allows(call):
        outcome = Outcome.WRONG_CALL
        fine = max(called.total, rules.below_minimum_fine) if rules.minimum > 2 else called.total
        debts = _fines(rules, faults, claimant, fine, held.total)
    elif called.total < rules.minimum:
        outcome = Outcome.BELOW_MINIMUM
        debts = _fines(rules, faults, claimant, rules.below_minimum_fine, held.total)
    elif any(seat == claimant and fault in FORFEIT for seat, fault in faults):
        outcome, debts = Outcome.FORFEIT, []
    else:
        outcome, debts = Outcome.WON, _winnings(rules, faults, claimant, called.total)
    result = _result(rules, faults, outcome, claimant, debts)
    return replace(result, cuoc=held.cuoc, call=said, score=called)


def bao_seats(faults: Faults) -> set[int]:
    return {seat for seat, fault in faults if fault in BAO}


def _result(
    rules: Rules, faults: Faults, outcome: Outcome, claimant: int | None, debts: list[Payment]
) -> Result:
    payments = tuple(gain(seat, debts) for seat in range(rules.seats))
    return Result(outcome, claimant, None, None, None, payments, tuple(faults), tuple(debts))


def _fines(
    rules: Rules, faults: Faults, claimant: int, claimant_pays: int, bao_pays: int
) -> list[Payment]:
    owed = {claimant: claimant_pays} | dict.fromkeys(sorted(bao_seats(faults)), bao_pays)
    clean = [seat for seat in range(rules.seats) if seat not in owed]
    return [Payment(payer, payee, owed[payer], "fine") for payee in clean for payer in owed]


def _winnings(rules: Rules, faults: Faults, winner: int, total: int) -> list[Payment]:
    if bao := sorted(bao_seats(faults)):
        return [Payment(seat, winner, total * (rules.seats - 1), "win") for seat in bao]
    return [Payment(seat, winner, total, "win") for seat in range(rules.seats) if seat != winner]
