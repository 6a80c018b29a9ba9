"""All that decides how a deal is played."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from .._base.forking import load
from .._core import Bot, Rules, __version__, simulation_check

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

PolicyFunction: TypeAlias = "Callable[[NDArray[Any], NDArray[Any]], ArrayLike]"


@dataclass(frozen=True)
class Policy:
    """A user's function among the bots. A result keeps only its name, and so always pickles."""

    name: str
    function: PolicyFunction | None = field(default=None, compare=False, repr=False)
    kind: ClassVar[str] = "policy"


@dataclass(frozen=True)
class Plan:
    rules: Rules
    against: Rules | None
    bots: tuple[Bot | Policy, ...]
    seed: int
    rotate: bool
    thong: bool
    release: str = __version__
    """Another release's bots may play differently."""

    @property
    def all_rules(self) -> list[Rules]:
        return [self.rules, *filter(None, [self.against])]

    def check(self) -> None:
        if any(isinstance(bot, Policy) for bot in self.bots):
            load("chanfast.training")  # The extension needs NumPy for them.
        simulation_check(self)

    def without_functions(self) -> Plan:
        bots = (Policy(bot.name) if isinstance(bot, Policy) else bot for bot in self.bots)
        return replace(self, bots=tuple(bots))

    def differences(self, other: Plan) -> list[str]:
        names = (each.name for each in fields(self))
        return [name for name in names if getattr(self, name) != getattr(other, name)]
