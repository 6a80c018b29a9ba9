"""Hints for a player, from what its seat may know."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, overload

from .._core import Rules, Table, advice_at_table, advice_from_events
from .._types import Advice


@overload
def advise(
    events: Sequence[Mapping[str, Any]] | str,
    rules: Rules | str | None = None,
    *,
    seed: SupportsIndex = 0,
    rollouts: int = ...,
) -> list[Advice]: ...
@overload
def advise(
    table: Table, seat: int, *, seed: SupportsIndex = 0, rollouts: int = ...
) -> list[Advice]: ...
def advise(*args: Any, **named: Any) -> list[Advice]:
    """A pending seat's moves that are no fault, best first, from what it may know.

    Give a table and the seat, or else all the seat's events of this round and the table's rules.
    """
    if "table" in named or any(isinstance(first, Table) for first in args[:1]):
        return advice_at_table(*args, **named)
    return advice_from_events(*args, **named)
