"""Movements of points. Payments, balances, shares and the pot are all read from them."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Reason = Literal["refund", "buy_in", "ante", "chiu", "nhai", "win", "fine", "pot"]


class Payment(NamedTuple):
    """Points that move within a round, between seats. None is the pot."""

    payer: int | None
    payee: int | None
    points: int
    reason: Reason


class Transfer(NamedTuple):
    """Points that move within a match, between players. None is the pot."""

    round: int
    number: int
    """Its place in its round, from 0."""
    payer: str | None
    payee: str | None
    points: int
    reason: Reason


def gain(party: int | str | None, entries: Iterable[Payment | Transfer]) -> int:
    """What a seat, a player or the pot has received, less what it has paid."""
    return sum(each.points * ((each.payee == party) - (each.payer == party)) for each in entries)


def shares(transfers: Iterable[Transfer]) -> Counter[str]:
    """What each player has paid in since the pot was last taken, and has not had back."""
    paid: Counter[str] = Counter()
    for each in transfers:
        if each.reason == "pot":
            paid.clear()
        elif each.payer is not None and each.payee is None:
            paid[each.payer] += each.points
        elif each.payer is None and each.payee is not None:
            paid[each.payee] -= each.points
    return paid
