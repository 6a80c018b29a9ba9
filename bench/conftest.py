"""The `measure` fixture, and the table and chart of all that it measured."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pytest
from report import Measure, Report, Target

REPORT = Report()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--chart", type=Path, help="draw the chart into this file")


def pytest_configure(config: pytest.Config) -> None:
    # pytest-benchmark's own table is per call; this one is per hand or per step.
    config.option.benchmark_quiet = True


@pytest.fixture
def report() -> Report:
    return REPORT


@pytest.fixture
def measure(benchmark: Any) -> Measure:
    def run(
        label: str,
        function: Callable[[], Any],
        items: int,
        targets: Sequence[Target] = (),
        rounds: int = 7,
    ) -> Any:
        result = benchmark.pedantic(function, rounds=rounds, warmup_rounds=1)
        if benchmark.stats:
            nanoseconds = benchmark.stats.stats.min / items * 1e9
            benchmark.extra_info.update(label=label, nanoseconds_each=nanoseconds)
            REPORT.add(label, nanoseconds, targets)
        return result

    return run


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    terminalreporter.write_line(REPORT.table())
    if chart := config.getoption("--chart"):
        from chart import draw  # noqa: PLC0415 - only the chart needs Matplotlib

        draw(REPORT.nanoseconds, chart)
