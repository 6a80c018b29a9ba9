"""Which cước a winning hand holds."""

from collections import Counter

from .._types import Card, Cuoc, Source
from .cards import CARDS, COPIES
from .hand import Hand, all_counts, count_chan, laid_counts, with_card
from .melds import Meld
from .pictures import Picture
from .rules import Key, Rules, all_pictures, price_of
from .search import CHAN_IN_A_WIN, PAIRS_IN_A_WIN

_LEO = (Card.V9, Card.S8, Card.CHI)
_TOM = (Card.V3, Card.S3, Card.W7)


def cuoc_of_win(
    hand: Hand, card: Card | None, source: Source, rules: Rules, from_round: dict[Key, bool]
) -> dict[Key, int]:
    """All that a win holds but xuông.

    `hand` is the 19 cards before the winning card, or the 20 of a thiên ù, which has none.
    `from_round` has the cước that only the course of the round can tell.
    """
    held: dict[Key, int] = {
        **from_round,
        **_from_twenty(hand if card is None else with_card(hand, card)),
        **_from_fours(hand),
        Cuoc.CHI: source in (Source.OWN_DRAW, Source.RETURNED),
    }
    if card is None:
        held[Cuoc.THIEN_U] = True
        held[Cuoc.DIA_U] = False
        held[Cuoc.BACH_THU] = rules.thien_u_bach_thu and count_chan(hand) == CHAN_IN_A_WIN
    else:
        held |= _from_wait(hand, card)
        pictures = [cuoc for cuoc in _pictures(hand, card, rules) if price_of(cuoc, rules)]
        if pictures and held[Cuoc.CHI] and held[Cuoc.BACH_THU]:
            del held[Cuoc.CHI], held[Cuoc.BACH_THU]
            held |= dict.fromkeys(pictures, 1)
    return {cuoc: int(count) for cuoc, count in held.items() if count and price_of(cuoc, rules)}


def _from_twenty(hand: Hand) -> dict[Key, int]:
    counts = all_counts(hand)
    red = sum(counts[card] for card in CARDS if card.is_red)
    return {
        Cuoc.THAP_THANH: count_chan(hand) == PAIRS_IN_A_WIN,
        Cuoc.BACH_DINH: red == 0,
        Cuoc.TAM_DO: red == 8,
        Cuoc.KINH_TU_CHI: red == counts[Card.CHI] == COPIES,
        Cuoc.LEO: min(counts[card] for card in _LEO),
        Cuoc.TOM: min(counts[card] for card in _TOM),
    }


def _from_fours(hand: Hand) -> dict[Key, int]:
    laid_chan = Counter(meld for meld in hand.melds if meld.is_chan)
    return {
        Cuoc.THIEN_KHAI: hand.counts.count(COPIES),
        Cuoc.CHIU: sum(meld.is_chiu for meld in hand.melds),
        Cuoc.BON: sum(times == 2 for times in laid_chan.values()),
    }


def _from_wait(hand: Hand, card: Card) -> dict[Key, int]:
    groups = hand.decompose()
    bach_thu = count_chan(hand) == CHAN_IN_A_WIN - 1 and groups.que == (card,)
    return {
        Cuoc.CHIU_U: hand.counts[card] == 3,
        Cuoc.U_BON: hand.counts[card] == 1 and Meld([card, card]) in hand.melds,
        Cuoc.BACH_THU: bach_thu and card is not Card.CHI,
        Cuoc.BACH_THU_CHI: bach_thu and card is Card.CHI,
    }


def _pictures(hand: Hand, card: Card, rules: Rules) -> list[Key]:
    """The pictures that the cards make, whether or not the win is chì and bạch thủ."""

    def laid(wanted: Card) -> bool:
        if rules.picture_needs_chan:
            return any(wanted in meld and not meld.is_ca for meld in hand.melds)
        return laid_counts(hand)[wanted] > 0

    def is_made(picture: Picture) -> bool:
        concealed = all(hand.counts[wanted] >= 2 for wanted in picture.concealed)
        return card is picture.wins_on and concealed and all(map(laid, picture.laid))

    return [cuoc for cuoc, picture in all_pictures(rules).items() if is_made(picture)]
