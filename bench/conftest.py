"""The `measure` fixture, and the table and chart of all that it measured."""

import importlib
import os
import shutil
import subprocess
import sys
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from report import Measure, Report, Target

import chanfast as cf

REPORT = Report()
LEAST_SECONDS = 1.5
"""Quick work gets more rounds, or one busy moment on a shared host would slow all of them."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--chart", type=Path, help="draw the chart into this file")


def pytest_configure(config: pytest.Config) -> None:
    # pytest-benchmark's own table is per call; this one is per hand or per step.
    config.option.benchmark_quiet = True


@pytest.fixture
def report() -> Report:
    return REPORT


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
        rounds: int = 15,
    ) -> Any:
        warm_up = timeit.timeit(function, number=1)
        result = benchmark.pedantic(function, rounds=max(rounds, int(LEAST_SECONDS / warm_up)))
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
