"""Which wrong hands are simplest, what they have in common, and why the right answer is right."""

import numpy as np
from numpy.typing import NDArray

from ... import batch
from ..._core import CardSet, Hand, Rules, score, score_call
from ..._types import Card, Cuoc, Source
from .questions import Cases, right_answers

Traits = dict[str, NDArray[np.bool_]]
"""For each thing that hands may do, in words that follow "they", the hands that do it."""

_CHAN, _CA, _CHIU = 1, 2, 3
"""The kind of a meld, which is its code divided by 32."""


def _cards_in(masks: NDArray[np.uint32]) -> NDArray[np.uint8]:
    bits = np.unpackbits(masks.view(np.uint8)).reshape(len(masks), -1)
    counts: NDArray[np.uint8] = bits.sum(axis=1, dtype=np.uint8)
    return counts


def _chan_count(cases: Cases) -> NDArray[np.int64]:
    kinds = cases.melds // 32
    laid = (kinds == _CHAN).sum(axis=1) + 2 * (kinds == _CHIU).sum(axis=1)
    count: NDArray[np.int64] = (cases.counts // 2).sum(axis=1, dtype=np.int64) + laid
    return count


def _rare_traits(cases: Cases) -> Traits:
    groups = batch.decompose(cases.counts, melds=cases.melds)
    kinds = cases.melds // 32
    chan = np.sort(np.where(kinds == _CHAN, cases.melds, 0))
    return {
        "have ten chắn (thập thành)": _chan_count(cases) == 10,
        "have a ba đầu": groups.ba_dau != 0,
        "have two ba đầu": _cards_in(groups.ba_dau) >= 6,
        "conceal three alike": (cases.counts == 3).any(axis=1),
        "conceal four alike": (cases.counts == 4).any(axis=1),
        "conceal chi chi": cases.counts[:, Card.CHI] > 0,
        "have a laid chắn": (kinds == _CHAN).any(axis=1),
        "have a laid cạ": (kinds == _CA).any(axis=1),
        "have five or more laid cạ": (kinds == _CA).sum(axis=1) >= 5,
        "have a laid chíu": (kinds == _CHIU).any(axis=1),
        "have a laid bòn": ((chan[:, 1:] == chan[:, :-1]) & (chan[:, 1:] != 0)).any(axis=1),
    }


def _all_traits(question: str, cases: Cases, rules: Rules) -> Traits:
    traits: Traits = {}
    if question == "score":
        cuoc = batch.score(
            cases.counts, cases.card, source=cases.source, melds=cases.melds, rules=rules
        ).cuoc
        for each in filter(rules.points.get, Cuoc):
            name = score_call([each], rules)
            traits[f"hold {name}"] = cuoc[:, each.code] > 0
            traits[f"hold {name} more than once"] = cuoc[:, each.code] > 1
        traits |= {f"have the source {s}": cases.source == s.code for s in Source}
        traits |= {f"are won on {card}": cases.card == card for card in Card}
        cases = cases.completed()
    distances = batch.distance(cases.counts, melds=cases.melds)
    chan = _chan_count(cases)
    return (
        {"win": distances == 0, "are one card from a win": distances == 1}
        | traits
        | _rare_traits(cases)
        | {"have exactly five chắn": chan == 5, "have exactly six chắn": chan == 6}
        | {"have no què": batch.decompose(cases.counts, melds=cases.melds).que == 0}
        | {f"conceal {card}": cases.counts[:, card] > 0 for card in Card}
        | {f"conceal an odd {card}": cases.counts[:, card] % 2 == 1 for card in Card}
        | {f"conceal all four {card}": cases.counts[:, card] == 4 for card in Card}
    )


def simplest_first(question: str, cases: Cases, rules: Rules) -> Cases:
    """By how many rare things a hand has, then by its melds, then by its score or its odd cards."""
    scored = question == "score"
    shown = cases.completed() if scored else cases
    rare = np.sum([*_rare_traits(shown).values(), (shown.counts >= 3).sum(axis=1)], axis=0)
    last = right_answers(question, cases, rules) if scored else (cases.counts % 2).sum(axis=1)
    return cases[np.lexsort((last, (cases.melds != 0).sum(axis=1), rare))]


def in_common(
    question: str, cases: Cases, wrong: NDArray[np.bool_], rules: Rules
) -> tuple[list[str], int]:
    """The few traits that best tell the wrong hands apart, and how many hands have them all."""
    # Among a few hands, something is always shared by chance.
    traits = _all_traits(question, cases, rules) if wrong.sum() >= 5 else {}
    shared = {name: holds for name, holds in traits.items() if holds[wrong].all()}
    names: list[str] = []
    alike = np.ones(len(cases), bool)
    while shared and len(names) < 3:
        name = min(shared, key=lambda name: int((alike & shared[name]).sum()))
        if (alike & shared[name]).sum() > 0.8 * alike.sum():
            break
        alike &= shared.pop(name)
        names.append(name)
    return names, int(alike.sum())


def say(question: str, answer: int) -> str:
    """An answer in words."""
    if question == "is_win":
        return "a win" if answer else "no win"
    if question == "waits":
        return str(CardSet.from_mask(answer)) or "no wait"
    if question == "distance":
        return "no distance" if answer == batch.NO_DISTANCE else str(answer)
    return f"{answer} points" if answer else "no win"


def why(question: str, hand: Hand, card: Card, source: Source, rules: Rules) -> str:
    """What the right answer follows from."""
    if question != "score":
        return _shape(hand, question, rules)
    if won := score(hand, card, source=source, rules=rules):
        return f"The hand holds {won}: {won.base} points and {won.ga} gà."
    full = Hand(f"{card} {hand}")
    if not full.is_win():
        return _shape(full, "is_win", rules)
    if card not in hand.waits(rules):
        return "These rules allow no wide win on chi chi."
    return "Only a chíu ù wins on a card that was discarded or returned."


def _shape(hand: Hand, question: str, rules: Rules) -> str:
    groups = hand.decompose()
    kinds = [meld.kind for meld in hand.melds]
    chan = len(groups.chan) + kinds.count("chan") + 2 * kinds.count("chiu")
    parts = [f"{chan} chắn", f"{len(groups.ca) + kinds.count('ca')} cạ"]
    parts += [f"the ba đầu {cards}" for cards in groups.ba_dau]
    parts += [f"the què {card}" for card in groups.que]
    shape = f"The hand has {', '.join(parts[:-1])} and {parts[-1]}."

    if kinds.count("ca") >= 5:
        return f"{shape} With five cạ laid, it can never have six chắn."
    if question == "is_win":
        paired = not (groups.ba_dau or groups.que)
        rule = "needs six chắn" if paired and chan < 6 else "is ten pairs, six or more of them chắn"
        return f"{shape} A win {rule}."
    cards = [card for meld in hand.melds for card in meld.cards]
    if full := [str(card) for card in Card if hand.counts[card] + cards.count(card) == 4]:
        shape += f" It has all four of {' and '.join(full)}, so no more can come."
    if question == "waits" and chan == 5 and len(groups.que) == len(hand.waits()) == 1:
        return f"{shape} Only a sixth chắn wins (bạch thủ)."
    if question == "waits" and hand.waits(rules) != hand.waits():
        return f"{shape} These rules allow no wide wait on chi chi."
    return shape
