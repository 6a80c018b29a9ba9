"""The `measure` and `race` fixtures, and the tables and chart of all that they measured."""

import importlib
import os
import shutil
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Generator, Sequence
from copy import deepcopy
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from report import KERNELS, Entry, Measure, Report, Target

import chanfast as cf

REPORT = Report()
LEAST_SECONDS = 0.4
"""Quick work gets more rounds, or one busy moment on a shared host would slow all of them."""
RACE_SECONDS = 1.5
DOCS = Path(__file__).parents[1] / "docs"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--write", action="store_true", help="write the tables and the chart in docs/")


def pytest_configure(config: pytest.Config) -> None:
    # pytest-benchmark's own table is per call; this one is per hand or per step.
    config.option.benchmark_quiet = True
    config.addinivalue_line("markers", "table(name): the table that a benchmark's rows go in")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """A benchmark that fails, as one does at a wrong answer, leaves no row behind."""
    mark = item.get_closest_marker("table")
    REPORT.current = mark.args[0] if mark else item.path.stem.removeprefix("test_")
    before = deepcopy(vars(REPORT))
    try:
        return (yield)
    except BaseException:
        vars(REPORT).update(before)
        raise
    finally:
        cf.batch.set_kernel(KERNELS[0])


@pytest.fixture
def report() -> Report:
    return REPORT


@pytest.fixture(params=KERNELS)
def kernel(request):
    cf.batch.set_kernel(request.param)
    return request.param


@pytest.fixture(scope="session")
def cythonize(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], ModuleType]:
    """Gives a function that builds and imports one of the .pyx files here."""

    def build(name: str) -> ModuleType:
        folder = tmp_path_factory.mktemp("cython")
        source = shutil.copy(Path(__file__).with_name(f"{name}.pyx"), folder)
        subprocess.run(
            [sys.executable, "-m", "Cython.Build.Cythonize", "-i", "-q", source],
            env=os.environ | {"CFLAGS": f"-O3 -I{cf.get_include()}"},
            check=True,
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(folder)
            return importlib.import_module(name)

    return build


@pytest.fixture
def measure(benchmark: Any) -> Measure:
    def run(
        label: str,
        function: Callable[[], Any],
        items: int,
        targets: Sequence[Target] = (),
        rounds: int = 5,
    ) -> Any:
        warm_up = timeit.timeit(function, number=1)
        result = benchmark.pedantic(function, rounds=max(rounds, int(LEAST_SECONDS / warm_up)))
        if benchmark.stats:
            nanoseconds = benchmark.stats.stats.min / items * 1e9
            benchmark.extra_info.update(label=label, nanoseconds_each=nanoseconds)
            REPORT.add(label, nanoseconds, targets)
        return result

    return run


@pytest.fixture
def race() -> Callable[[Sequence[Entry], int], None]:
    """Times some calls in turn, over and over, so that a busy spell on the host slows them all."""

    def run(entries: Sequence[Entry], items: int) -> None:
        for entry in entries:
            entry.check(entry.call())
        laps: list[list[float]] = []
        end = time.monotonic() + RACE_SECONDS
        while len(laps) < 3 or time.monotonic() < end:
            laps.append([timeit.timeit(entry.call, number=1) for entry in entries])
        for entry, seconds in zip(entries, zip(*laps, strict=True), strict=True):
            REPORT.add(entry.label, min(seconds) / items * 1e9, entry.targets)

    return run


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    terminalreporter.write_line(f"\n{REPORT.text()}")
    if not config.getoption("--write"):
        return
    page = DOCS / "performance.md"
    page.write_text(REPORT.into(page.read_text("utf-8")), "utf-8")
    if ways := REPORT.tables.get("detecting_a_win"):
        from chart import draw  # noqa: PLC0415 - only the chart needs Matplotlib

        draw({label: REPORT.nanoseconds[label] for label in ways.timed}, DOCS / "speed.svg")
