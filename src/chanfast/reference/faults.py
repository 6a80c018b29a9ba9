"""The faults of eating, chíu and discarding, and the class of every fault.

Each check lists its faults in order of precedence and gives the first that applies.
"""

from .._types import Card, Fault
from .cards import RANKS, rank_of
from .player import Player
from .rules import Rules

BAO = frozenset(
    {
        Fault.DANH_ROI_AN,
        Fault.BO_CHAN_AN_CHAN,
        Fault.BO_CHAN_AN_CA,
        Fault.DANH_CA_AN_CA,
        Fault.BO_CA_AN_CA,
        Fault.XE_CA_AN_CA,
        Fault.AN_CA_AN_CUNG_HANG,
        Fault.BO_CHAN_DANH_CHAN,
        Fault.DANH_DOI_CHAN,
        Fault.AN_ROI_DANH,
        Fault.AN_CA_DANH_CA,
        Fault.AN_CA_DANH_CUNG_HANG,
    }
)
REPORTED = frozenset({Fault.TRAI_VI, Fault.SAI_CUA})
FORFEIT = REPORTED | {Fault.CHIU_AN_THUONG, Fault.TREO_TRANH}
HIDDEN = frozenset({Fault.CO_CHAN_CAU_CA, Fault.AN_CHON_CA, Fault.AN_CA_CHUYEN_CHO, Fault.BO_U})
"""These spoil any win. `cho_chi_rong` is hidden too, but spoils only a wide win on chi chi."""


def eat_fault(player: Player, taken: Card, own: Card, rules: Rules) -> Fault | None:
    hand, rank, ca = player.hand, rank_of(taken), own != taken
    if taken in player.discarded:
        return Fault.DANH_ROI_AN
    if own in player.passed:
        return Fault.BO_CHAN_AN_CA if ca else Fault.BO_CHAN_AN_CHAN
    if ca and any(len(player.discarded.intersection(suits)) >= 2 for suits in RANKS):
        return Fault.DANH_CA_AN_CA
    if ca and player.passed.intersection(rank):
        return Fault.BO_CA_AN_CA
    if ca and player.discarded.intersection(rank):
        return Fault.XE_CA_AN_CA
    if rank in _ranks_of_laid_ca(player):
        return Fault.AN_CA_AN_CUNG_HANG
    if hand.counts[taken] == 3:
        return Fault.CHIU_AN_THUONG
    if ca and hand.counts[taken]:
        return Fault.TREO_TRANH
    if ca and hand.counts[own] in (2, 4):
        return Fault.CO_CHAN_CAU_CA
    if ca and _is_in_a_group(player, own):
        return Fault.AN_CHON_CA
    if ca and rules.forbid_changing_wait and hand.distance() == 1:
        return Fault.AN_CA_CHUYEN_CHO
    return None


def chiu_fault(player: Player, taken: Card) -> Fault | None:
    return Fault.AN_CA_AN_CUNG_HANG if rank_of(taken) in _ranks_of_laid_ca(player) else None


def discard_fault(player: Player, card: Card) -> Fault | None:
    rank, laid_ca = rank_of(card), _ranks_of_laid_ca(player)
    if card in player.passed:
        return Fault.BO_CHAN_DANH_CHAN
    if card in player.discarded:
        return Fault.DANH_DOI_CHAN
    if card in player.took:
        return Fault.AN_ROI_DANH
    if laid_ca and any(other in player.discarded for other in rank if other != card):
        return Fault.AN_CA_DANH_CA
    if rank in laid_ca:
        return Fault.AN_CA_DANH_CUNG_HANG
    return None


def _ranks_of_laid_ca(player: Player) -> list[tuple[Card, ...]]:
    return [rank_of(meld.cards[0]) for meld in player.hand.melds if meld.is_ca]


def _is_in_a_group(player: Player, card: Card) -> bool:
    groups = player.hand.decompose()
    return any(card in group for group in groups.ca + groups.ba_dau)
