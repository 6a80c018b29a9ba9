"""What a simulation counted, and the estimates that follow from it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core import Bot, Rules, __version__, simulation_play
from .._types import Cuoc, error
from .plan import Plan, Policy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Z = 1.959964  # Of a 95% interval.


class Estimate(NamedTuple):
    """A mean for one round, and its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Tally:
    """Integers only, so that the order in which parts are added cannot show."""

    histograms: dict[tuple[str, int], Counter[int]]
    """For each figure, how many deals gave each value but 0."""
    scores: Counter[int]
    steps: int

    def __add__(self, other: Tally) -> Tally:
        # One that an earlier release pickled lacks the figures that came later.
        none: Counter[int] = Counter()
        both = self.histograms, other.histograms
        histograms = {k: both[0].get(k, none) + both[1].get(k, none) for k in both[0] | both[1]}
        return Tally(histograms, self.scores + other.scores, self.steps + other.steps)


@dataclass(frozen=True, repr=False)
class Figures:
    """The estimates under one set of rules, or their differences between two."""

    _plan: Plan
    _spans: tuple[range, ...]
    _tally: Tally
    _is_difference: bool = field(default=False, kw_only=True)

    @property
    def deals(self) -> int:
        return sum(map(len, self._spans))

    @property
    def rounds(self) -> int:
        """The deals, times the seats where the bots were rotated."""
        return self.deals * (self._plan.rules.seats if self._plan.rotate else 1)

    @property
    def draws(self) -> Estimate:
        """The share of rounds that nobody won."""
        return self._share("draws")

    @property
    def payout(self) -> Estimate:
        """What each loser pays in a round, counting a draw as 0."""
        return self._points("payout")

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """The share of rounds that each seat won. Seat 0 deals."""
        return self._for_each_seat(self._share, "wins")

    @property
    def payments(self) -> tuple[Estimate, ...]:
        """The points that each seat gains in a round."""
        return self._for_each_seat(self._points, "payments")

    @property
    def bot_wins(self) -> tuple[Estimate, ...]:
        """The share of rounds that each bot won, wherever it sat."""
        return self._for_each_seat(self._share, "bot_wins")

    @property
    def bot_payments(self) -> tuple[Estimate, ...]:
        """The points that each bot gains in a round, wherever it sits."""
        return self._for_each_seat(self._points, "bot_payments")

    @property
    def pot_paid(self) -> tuple[Estimate, ...]:
        """The points that each seat pays into the pot in a round, the ante included."""
        return self._for_each_seat(self._points, "pot_paid")

    @property
    def pot_taken(self) -> tuple[Estimate, ...]:
        """The share of rounds in which each seat takes the pot."""
        return self._for_each_seat(self._share, "pot_taken")

    @property
    def cuoc(self) -> dict[Cuoc | str, Estimate]:
        """The share of rounds that were won with each cước, and then with each house picture."""
        house = sorted({key for rules in self._plan.all_rules for key in rules.pictures})
        return {cuoc: self._share("cuoc", code) for code, cuoc in enumerate([*Cuoc, *house])}

    @property
    def scores(self) -> dict[int, int]:
        """How many wins had each total. A difference has none."""
        return dict(sorted(self._tally.scores.items()))

    def to_dict(self) -> dict[str, Any]:
        """The estimates, ready for JSON. A bound that one deal cannot give is None."""

        def plain(estimate: Estimate) -> dict[str, float | None]:
            return {k: v if math.isfinite(v) else None for k, v in estimate._asdict().items()}

        by_seat = ["wins", "payments", "bot_wins", "bot_payments"]
        by_seat += ["pot_paid", "pot_taken"] * self._plan.has_pot
        return {
            "draws": plain(self.draws),
            "payout": plain(self.payout),
            **{name: [plain(each) for each in getattr(self, name)] for name in by_seat},
            "cuoc": {str(cuoc): plain(each) for cuoc, each in self.cuoc.items()},
            "scores": [list(pair) for pair in self.scores.items()],
        }

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} of {self.rounds:,} rounds: "
            f"draws {self.draws.mean:.1%}, payout {self.payout.mean:.2f}>"
        )

    def _for_each_seat(
        self, estimate: Callable[[str, int], Estimate], name: str
    ) -> tuple[Estimate, ...]:
        return tuple(estimate(name, seat) for seat in range(self._plan.rules.seats))

    def _moments(self, name: str, index: int) -> tuple[float, float]:
        """The mean for a round, and its variance. Rounds of one deal are not independent, so the
        deals are the sample."""
        histogram = self._tally.histograms.get((name, index), Counter()).items()
        total = sum(value * times for value, times in histogram)
        squares = sum(value * value * times for value, times in histogram)
        spread = self.deals * squares - total * total
        return total / self.rounds, spread / (self.deals * self.rounds**2)

    def _points(self, name: str, index: int = 0) -> Estimate:
        mean, variance = self._moments(name, index)
        deals = self.deals
        reach = Z * math.sqrt(variance * deals / (deals - 1)) if deals > 1 else math.inf
        return Estimate(mean, mean - reach, mean + reach)

    def _share(self, name: str, index: int = 0) -> Estimate:
        """Wilson's interval, which holds for rare cước too, at the effective sample size."""
        if self._is_difference:
            return self._points(name, index)
        share, variance = self._moments(name, index)
        weight = Z * Z * (variance / (share * (1 - share)) if variance else 1 / self.deals)
        centre = (share + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
        low, high = centre - reach, centre + reach
        return Estimate(share, low if share > 0 else 0.0, high if share < 1 else 1.0)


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

        return draw(self, self._plan.all_rules)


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
    own, other, difference = (
        Tally({key: Counter(each) for key, each in histograms.items()}, Counter(scores), steps)
        for histograms, scores, steps in simulation_play(
            plan, span.start, len(span), threads or 0, report, write
        )
    )
    others = (other, difference) if plan.against else ()
    return Simulation(plan.without_functions(), (span,), own, others)
