"""Where a round stands."""

from dataclasses import dataclass, field
from enum import Enum, auto

from .._types import Card, Fault, Source
from .hand import Hand
from .ledger import Payment, gain
from .moves import Move
from .player import Player
from .rules import Rules
from .scoring import Score
from .settlement import Result, bao_seats

HAND_SIZE = 19
STOCK_SIZE = 23


class Phase(Enum):
    DISCARD = auto()
    """A seat has 20 cards and must put one down."""
    CLAIM = auto()
    """Seats are asked whether they win or chíu on the open card."""
    TURN = auto()
    """Nobody claims the open card, and the seat on turn may eat it."""
    CALL = auto()
    OVER = auto()


@dataclass(frozen=True)
class OpenCard:
    """The card that lies face up at a door."""

    card: Card
    door: int
    put_by: int | None
    """The seat that discarded or returned it; None for a card from the stock."""
    returned: bool
    on_turn: int
    """The door's owner, until it has let the card go; then the seat after it."""

    @property
    def is_fresh(self) -> bool:
        """Whether it is, or stands in for, a draw that its drawer has not yet passed."""
        return self.on_turn == self.door

    def source_for(self, seat: int) -> Source:
        if self.put_by is None:
            return Source.OWN_DRAW if seat == self.door else Source.OTHER_DRAW
        return Source.RETURNED if self.returned and seat == self.door else Source.DISCARD


@dataclass
class State:
    rules: Rules
    players: list[Player]
    stock: list[Card]
    thong: int | None
    actor: int
    """The seat that must discard or call, in those phases."""
    pot_carried: int
    """What the pot held before the antes."""
    payments: list[Payment]
    """Every movement of points in this round, in order."""
    phase: Phase = Phase.DISCARD
    open_card: OpenCard | None = None
    """The last card put face up. After an eat or a chíu it is the card that was taken."""
    waited_wide_on_chi: bool = False
    """Whether the seat that must discard did so before it ate or chíu-ed."""
    asked: list[int] = field(default_factory=list)
    """The seats asked about the open card, in claim order."""
    answers: dict[int, Move] = field(default_factory=dict)
    """The answers on the open card, false wins included, in the order received."""
    nhai_run: int = 0
    """How many nhái there have just been in a row."""
    winning_score: Score | None = None
    faults: list[tuple[int, Fault]] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    """The moves that have been applied, as lines of the record."""
    result: Result | None = None
    """None until the round is over, and for ever if it is void."""

    @property
    def open(self) -> OpenCard:
        assert self.open_card is not None
        return self.open_card

    @property
    def before_first_discard(self) -> bool:
        return self.open_card is None

    @property
    def cards_drawn(self) -> int:
        return STOCK_SIZE - len(self.stock)

    @property
    def at_last_card(self) -> bool:
        """Whether the 22nd stock card, which can only be won on, has been drawn."""
        return len(self.stock) == 1

    @property
    def refuses_faults(self) -> bool:
        return self.rules.faults == "refuse"

    @property
    def pot_paid(self) -> tuple[int, ...]:
        paid_in = [each for each in self.payments if each.payee is None]
        return tuple(-gain(seat, paid_in) for seat in range(self.rules.seats))

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.rules.seats

    def is_bao(self, seat: int) -> bool:
        return seat in bao_seats(self.faults)

    def add_fault(self, seat: int, fault: Fault | None) -> None:
        if fault and (seat, fault) not in self.faults:
            self.faults.append((seat, fault))


def deal(
    rules: Rules, deck: tuple[Card, ...], dealer: int, thong: int | None, pot_carried: int
) -> State:
    cards = iter(deck)
    dealt = [[next(cards) for _ in range(HAND_SIZE)] for _ in range(rules.seats)]
    dealt[dealer].append(next(cards))
    stock = [next(cards) for _ in range(STOCK_SIZE)]
    hands = map(Hand.from_ids, dealt)
    players = [Player(hand, dealt_no_chan=not hand.decompose().chan) for hand in hands]
    antes = [Payment(seat, None, rules.pot_ante, "ante") for seat in range(rules.seats)]
    return State(rules, players, stock, thong, dealer, pot_carried, antes if rules.pot else [])
