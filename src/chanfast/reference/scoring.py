"""Scores: what a win or a call is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from .._types import Card, Cuoc, Source, error
from .calls import Call, after_absorption, is_right, valid_call
from .cards import COPIES, CardLike, as_card
from .cuoc import cuoc_of_win
from .hand import Hand, all_counts, require_size, waits_on, without
from .pictures import PARTS
from .rules import Key, Rules, RulesLike, all_keys, all_pictures, as_rules, price_of

_ADD_POINTS_TO_THAP_THANH = (Cuoc.THAP_THANH, Cuoc.BACH_DINH, Cuoc.TAM_DO, Cuoc.KINH_TU_CHI)


@dataclass(frozen=True, repr=False)
class Score:
    """Some cước and their worth: `total` is `base` plus the points of `ga` gà."""

    _cuoc: tuple[tuple[Key, int], ...]
    base: int
    ga: int
    total: int
    _rules: Rules = field(compare=False)

    @property
    def cuoc(self) -> dict[Key, int]:
        """How often each cước counts, in the order of calling."""
        return dict(self._cuoc)

    def allows(self, call: Call) -> bool:
        """Whether the call is right for a hand that holds these cước."""
        return is_right(self.judge(call).cuoc, self.cuoc, self._rules)

    def judge(self, call: Call) -> "Score":
        """The call as it is judged and priced for such a hand, whether or not it is right."""
        called = valid_call(call, self._rules)
        return _priced(after_absorption(called, self.cuoc, self._rules), self._rules)

    def __repr__(self) -> str:
        return f"<Score {self.cuoc}: base {self.base}, {self.ga} gà, total {self.total}>"


def score(
    hand: Hand | str,
    card: CardLike | None = None,
    *,
    source: Source | str,
    thong: bool = False,
    dia_u: bool = False,
    pha_thien: bool = False,
    rules: RulesLike = None,
) -> Score | None:
    """The score of a win, or None if there is no win.

    `hand` is the 19 cards before the winning card, or the 20 with that card concealed. A hand that
    was `dealt` has no winning card.
    """
    from_round: dict[Key, bool] = {Cuoc.THONG: thong, Cuoc.DIA_U: dia_u, Cuoc.PHA_THIEN: pha_thien}
    for name, flag in from_round.items():
        if not isinstance(flag, bool):
            raise TypeError(f"{name} must be True or False, not {type(flag).__name__}")
    rules = as_rules(rules)
    hand = hand if isinstance(hand, Hand) else Hand(hand)
    card = None if card is None else as_card(card)
    source = _as_source(source)

    if source is Source.DEALT:
        if card is not None or hand.melds or pha_thien:
            raise error(
                "contradiction",
                "a dealt win has no winning card, no melds and no phá thiên",
                "dealt_with_card"
                if card is not None
                else "dealt_with_melds"
                if hand.melds
                else "dealt_pha_thien",
            )
        require_size(hand, 20, "a dealt win")
        wins = hand.is_win()
    elif card is None:
        raise error(
            "contradiction", f"a win from {source} needs its winning card", "no_winning_card"
        )
    else:
        hand = _before_winning_card(hand, card)
        only_chiu_u = source in (Source.DISCARD, Source.RETURNED)
        wins = waits_on(hand, card, rules) and (hand.counts[card] == 3 or not only_chiu_u)
    return _priced(cuoc_of_win(hand, card, source, rules, from_round), rules) if wins else None


def score_call(call: Call, rules: RulesLike = None) -> Score:
    """What a call is worth, whatever the hand."""
    rules = as_rules(rules)
    return _priced(valid_call(call, rules), rules)


def least_call(held: Score, rules: Rules) -> Score:
    """Of the right calls that reach `minimum`, one of the lowest total; else all that holds."""
    most = dict.fromkeys(PARTS, 1) | held.cuoc
    choices = product(*(range(times + 1) for times in most.values()))
    calls = (dict(zip(most, times, strict=True)) for times in choices)
    right = (held.judge(call) for call in calls if held.allows(call))
    enough = (call for call in right if call.total >= rules.minimum)
    return min(enough, key=lambda call: (call.total, sum(call.cuoc.values())), default=held)


def _as_source(source: object) -> Source:
    if not isinstance(source, str):
        raise TypeError(f"source must be text, not {type(source).__name__}")
    try:
        return Source(source)
    except ValueError:
        message = f"unknown source {source!r}; try {', '.join(Source)}"
        raise error("bad_argument", message) from None


def _before_winning_card(hand: Hand, card: Card) -> Hand:
    if len(hand) == 20:
        if not hand.counts[card]:
            raise error(
                "contradiction",
                f"these 20 cards do not conceal the winning card {card}",
                "winning_card_not_held",
                card=card,
            )
        return without(hand, card)
    if all_counts(hand)[card] == COPIES:
        raise error(
            "too_many_copies", f"the winning card would be a fifth {card}", "fifth_copy", card=card
        )
    return hand


def _priced(named: Mapping[Key, int], rules: Rules) -> Score:
    counted = {cuoc: named[cuoc] for cuoc in all_keys(rules) if cuoc in named}
    counted.pop(Cuoc.XUONG, None)
    counted = counted or {Cuoc.XUONG: 1}
    base, ga = _base(counted, rules), _ga(counted, rules)
    return Score(tuple(counted.items()), base, ga, base + ga * rules.ga_points, rules)


def _base(counted: Mapping[Key, int], rules: Rules) -> int:
    points, dich = {}, {}
    for cuoc in counted:
        if price := price_of(cuoc, rules):
            points[cuoc], dich[cuoc] = price
    each = [cuoc for cuoc, times in counted.items() for _ in range(times)]
    if rules.thap_thanh_adds_points and Cuoc.THAP_THANH in counted:
        return sum(points[c] if c in _ADD_POINTS_TO_THAP_THANH else dich[c] for c in each)
    highest = max(each, key=lambda cuoc: (points[cuoc], -dich[cuoc]))
    each.remove(highest)
    return points[highest] + sum(dich[cuoc] for cuoc in each)


def _ga(counted: Mapping[Key, int], rules: Rules) -> int:
    pictures = len(all_pictures(rules).keys() & counted)
    bach_thu = Cuoc.BACH_THU in counted or Cuoc.BACH_THU_CHI in counted
    ga = sum(cuoc in counted for cuoc in (Cuoc.THAP_THANH, Cuoc.KINH_TU_CHI, Cuoc.PHA_THIEN))
    if Cuoc.U_BON in counted and (bach_thu or pictures):
        ga += 1
    if Cuoc.BACH_DINH in counted and (Cuoc.TOM in counted or not rules.ga_bach_dinh_needs_tom):
        ga += 1
    if Cuoc.TAM_DO in counted and (Cuoc.LEO in counted or not rules.ga_tam_do_needs_leo):
        ga += 1
    if Cuoc.BACH_THU_CHI in counted:
        ga += rules.ga_bach_thu_chi
    if Cuoc.CHI in counted and bach_thu:
        ga += rules.ga_chi_bach_thu
    return ga + pictures * rules.ga_picture
