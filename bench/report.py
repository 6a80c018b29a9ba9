"""Timings, their targets, and the tables of docs/performance.md. A miss is shown; it fails no test.

A benchmark's rows go in the table that is named after its file: test_one_hand.py writes between
`<!-- table: one_hand -->` and `<!-- end -->`. A test may name another, with
`@pytest.mark.table("name")`, and a table that the page lacks gets a section at its end. Rows whose
labels end in a kernel's name, as in "waits, avx2", are set side by side.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import chanfast as cf

KERNELS = cf.batch.kernels()


@dataclass(frozen=True)
class Target:
    """A ratio to the timing that has the label `against`, and perhaps a bound on it."""

    against: str
    at_most: float | None = None
    """It takes at most this many times as long."""
    faster: float | None = None
    """It is at least this many times as fast."""

    def figure(self, ratio: float, *, named: bool = True) -> str:
        if self.faster or (ratio < 0.9 and not self.at_most):
            return f"{rounded(1 / ratio)} × as fast" + f" as {self.against}" * named
        return f"{rounded(ratio)} ×" + f" {self.against}" * named

    def verdict(self, ratio: float) -> str:
        if self.faster:
            return judged(self.faster, 1 / ratio >= self.faster)
        return judged(self.at_most, ratio <= self.at_most) if self.at_most else ""


def targets(kernel: str, *wanted: Target) -> list[Target]:
    """The targets are for the SIMD paths. The portable one shows the same ratios."""
    return [Target(target.against) if kernel == "portable" else target for target in wanted]


def judged(target: float, met: bool) -> str:
    """What follows a figure in the terminal. The page leaves it out."""
    return f" (target {target:g}{'' if met else ', MISSED'})"


def rounded(number: float) -> str:
    return f"{number:,.{2 if number < 10 else 1 if number < 100 else 0}f}"


def duration(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{rounded(nanoseconds / size)} {unit}"
    return f"{rounded(nanoseconds)} ns"


def markdown(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


@dataclass(frozen=True)
class Entry:
    """One of the calls in a race."""

    label: str
    call: Callable[[], Any]
    check: Callable[[Any], None]
    targets: Sequence[Target] = ()


class Measure(Protocol):
    """Time `function`, which handles `items` hands or steps, and return its last result.

    The fastest of at least `rounds` counts, since noise only ever adds time.
    """

    def __call__(
        self,
        label: str,
        function: Callable[[], Any],
        items: int,
        targets: Sequence[Target] = (),
        rounds: int = 5,
    ) -> Any: ...


@dataclass
class Table:
    timed: list[str] = field(default_factory=list)
    figures: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Report:
    def __init__(self) -> None:
        self.nanoseconds: dict[str, float] = {}
        self.targets: dict[str, Sequence[Target]] = {}
        self.tables: dict[str, Table] = defaultdict(Table)
        self.misses: list[str] = []
        """Of targets that are no ratios. Only the terminal shows them."""
        self.current = ""
        """The table of the benchmark that is running."""

    def add(self, label: str, nanoseconds: float, targets: Sequence[Target] = ()) -> None:
        assert label not in self.nanoseconds, f"two timings are called {label!r}"
        self.nanoseconds[label] = nanoseconds
        self.targets[label] = targets
        self.tables[self.current].timed.append(label)

    def figure(self, label: str, text: str) -> None:
        """A row for anything that is no time, such as memory."""
        self.tables[self.current].figures.append((label, text))

    @property
    def notes(self) -> list[str]:
        """Sentences to go under the table."""
        return self.tables[self.current].notes

    def text(self) -> str:
        """Every table with its targets, and then the rows that missed one."""
        tables = [f"{name}\n{self._render(table)}" for name, table in self.tables.items()]
        missed = [line for table in tables for line in table.splitlines() if "MISSED" in line]
        return "\n\n".join([*tables, "\n".join(["Missed:", *(missed + self.misses or ["none"])])])

    def into(self, page: str) -> str:
        for name, table in self.tables.items():
            start, end = f"<!-- table: {name} -->\n", "<!-- end -->\n"
            if start not in page:
                page += f"\n## {name.replace('_', ' ').capitalize()}\n\n{start}{end}"
            before, _, rest = page.partition(start)
            body = re.sub(r" \(target[^)]*\)", "", self._render(table))
            page = f"{before}{start}\n{body}\n\n{rest[rest.index(end) :]}"
        return page

    def _ratios(self, label: str) -> list[tuple[Target, float]]:
        times = self.nanoseconds
        known = [target for target in self.targets[label] if target.against in times]
        return [(target, times[label] / times[target.against]) for target in known]

    def _render(self, table: Table) -> str:
        works: dict[str, dict[str, str]] = defaultdict(dict)
        for label in table.timed:
            if (parts := label.rpartition(", "))[2] in KERNELS:
                works[parts[0]][parts[2]] = label
        bases = {work: self._bases(labels) for work, labels in works.items()}
        shown = {
            label
            for each in [*bases.values(), *(w.values() for w in works.values())]
            for label in each
        }
        rest = [label for label in table.timed if label not in shown]

        parts = []
        if works:
            rows = [
                [
                    work,
                    "; ".join(
                        f"{base}, {duration(self.nanoseconds[base])}" for base in bases[work]
                    ),
                ]
                + [self._cell(labels[k], bases[work]) if k in labels else "" for k in KERNELS]
                for work, labels in works.items()
            ]
            parts.append(markdown(["Work", "Against", *(f"`{k}`" for k in KERNELS)], rows))
        if rest:
            rows = [[label, duration(self.nanoseconds[label]), self._said(label)] for label in rest]
            parts.append(markdown(["Work", "Takes", "Ratio"], rows))
        if table.figures:
            parts.append(markdown(["Measure", "Figure"], table.figures))
        return "\n\n".join(parts + table.notes)

    def _bases(self, labels: dict[str, str]) -> list[str]:
        """The timings that one work is set against on every kernel."""
        each = [[target.against for target, _ in self._ratios(label)] for label in labels.values()]
        return [base for base in each[0] if all(base in others for others in each)]

    def _said(self, label: str, unnamed: Sequence[str] = ()) -> str:
        return "; ".join(
            target.figure(ratio, named=target.against not in unnamed) + target.verdict(ratio)
            for target, ratio in self._ratios(label)
        )

    def _cell(self, label: str, bases: Sequence[str]) -> str:
        said = self._said(label, bases).replace(f", {label.rpartition(', ')[2]}", "")
        return ", ".join(filter(None, [duration(self.nanoseconds[label]), said]))
