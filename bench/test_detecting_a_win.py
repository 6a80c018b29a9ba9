"""The first table of `chanfast bench`, which checks its answers against the reference's."""

import platform
import re
from pathlib import Path

import numpy as np
import pytest
from report import Target

import chanfast as cf
from chanfast.cli.bench import ways_to_detect_a_win

ROWS = 1 << 23
REFERENCE = "the reference"
WAYS = [
    REFERENCE,
    "plain NumPy",
    "chanfast, one call at a time",
    "chanfast, a batch",
    "chanfast, packed hands",
    "read",
]


def test_each_way(report):
    for label, timing in zip(WAYS, ways_to_detect_a_win(ROWS), strict=True):
        compared = label not in (REFERENCE, "read")
        report.add(label, timing.nanoseconds, [Target(REFERENCE)] * compared)


@pytest.mark.table("machine")
def test_machine(report):
    facts = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", facts.read_text()) if facts.exists() else None
    report.notes.append(
        f"The tables were measured on {model[1] if model else platform.machine()} with"
        f" {platform.system()}, Python {platform.python_version()} and NumPy {np.__version__}."
        f" The fastest kernel there is `{cf.batch.kernels()[0]}`."
    )
