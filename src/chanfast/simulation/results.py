"""A simulation's result, whose parts merge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._core import Bot, Rules, __version__, simulation_play
from .._types import error
from .figures import Figures, Tally
from .plan import Plan, Policy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Simulation(Figures):
    """The result of `simulate`. Parts of one simulation merge with `+`."""

    _others: tuple[Tally, ...]
    """Under the rules `against`, and the difference; or nothing."""

    @property
    def rules(self) -> Rules:
        return self._plan.rules

    @property
    def bots(self) -> tuple[Bot | Policy, ...]:
        """Each is a Bot, or for a policy its `name` and the `kind` "policy"."""
        return self._plan.bots

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return self._plan.seed

    @property
    def spans(self) -> tuple[range, ...]:
        """The numbers of the deals that were played."""
        return self._spans

    @property
    def steps(self) -> int:
        """How many moves were made, under both sets of rules."""
        return sum(tally.steps for tally in (self._tally, *self._others))

    @property
    def against(self) -> Figures | None:
        """The figures of the same deals under the other rules, if there were any."""
        return Figures(self._plan, self._spans, self._others[0]) if self._others else None

    @property
    def difference(self) -> Figures | None:
        """These figures less those of `against`, with intervals that are paired by deal."""
        if not self._others:
            return None
        return Figures(self._plan, self._spans, self._others[1], _is_difference=True)

    def __add__(self, other: Simulation) -> Simulation:
        if not isinstance(other, Simulation):
            return NotImplemented
        if names := self._plan.differences(other._plan):
            raise error("contradiction", f"these simulations differ in {', '.join(names)}")
        return Simulation(
            self._plan,
            _joined([*self._spans, *other._spans]),
            self._tally + other._tally,
            tuple(a + b for a, b in zip(self._others, other._others, strict=True)),
        )

    def to_dict(self) -> dict[str, Any]:
        """What was played and all the estimates, ready for JSON."""
        plan = self._plan
        against, difference = self.against, self.difference
        return {
            "release": plan.release,
            "seed": str(plan.seed),
            "spans": [[span.start, span.stop] for span in self._spans],
            "deals": self.deals,
            "rounds": self.rounds,
            "steps": self.steps,
            "rotate": plan.rotate,
            "thong": plan.thong,
            "bots": [_described(bot) for bot in plan.bots],
            "rules": plan.rules.to_dict(),
            **super().to_dict(),
            "against": (
                {"rules": plan.against.to_dict(), **against.to_dict()}
                if plan.against and against
                else None
            ),
            "difference": difference.to_dict() if difference else None,
        }

    def plot(self) -> Figure:
        """A Matplotlib figure of the wins, the points, the totals and the cước."""
        from .plot import draw  # noqa: PLC0415 - Matplotlib is an extra

        return draw([self, *filter(None, [self.against])], self._plan)


def _described(bot: Bot | Policy) -> dict[str, Any]:
    if isinstance(bot, Policy):
        return {"kind": bot.kind, "name": bot.name}
    return {"kind": bot.kind, "seed": str(bot.seed), "rollouts": bot.rollouts}


def _joined(spans: Iterable[range]) -> tuple[range, ...]:
    joined: list[range] = []
    for span in sorted(spans, key=lambda each: each.start):
        if joined and span.start < joined[-1].stop:
            raise error("contradiction", f"both simulations have played deal {span.start}")
        if joined and span.start == joined[-1].stop:
            joined[-1] = range(joined[-1].start, span.stop)
        else:
            joined.append(span)
    return tuple(joined)


def play(
    plan: Plan,
    span: range,
    threads: int | None,
    report: Callable[[int], object] | None = None,
    write: Callable[[bytes], object] | None = None,
) -> Simulation:
    """Play these deals in this process. `write` is given their records."""
    if plan.release != __version__:
        message = f"a worker has chanfast {__version__}, but the client has {plan.release}"
        raise error("contradiction", message)
    plan.check()
    own, other, difference = (
        Tally({key: Counter(each) for key, each in histograms.items()}, Counter(scores), steps)
        for histograms, scores, steps in simulation_play(
            plan, span.start, len(span), threads or 0, report, write
        )
    )
    others = (other, difference) if plan.against else ()
    return Simulation(plan.without_functions(), (span,), own, others)
