"""All that decides how a deal is played."""

from dataclasses import dataclass, fields

from .._core import Bot, Rules, __version__, simulation_check


@dataclass(frozen=True)
class Plan:
    rules: Rules
    against: Rules | None
    bots: tuple[Bot, ...]
    seed: int
    rotate: bool
    thong: bool
    release: str = __version__
    """Another release's bots may play differently."""

    def check(self) -> None:
        simulation_check(self)

    def differences(self, other: "Plan") -> list[str]:
        names = (field.name for field in fields(self))
        return [name for name in names if getattr(self, name) != getattr(other, name)]
