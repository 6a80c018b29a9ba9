"""What a simulation counted, and the estimates that follow from it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._types import Cuoc
from .plan import Plan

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
        histograms = {key: each + other.histograms[key] for key, each in self.histograms.items()}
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

        by_seat = ["wins", "payments", "bot_wins", "bot_payments", "pot_paid", "pot_taken"]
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
