"""Puts the figures of live_tables.py under the table."""

import json
import subprocess
import sys

import live_tables
from report import Report


def test_live_tables(report: Report):
    # In a process of its own, which has no freed memory for the rooms to hide in.
    command = [sys.executable, live_tables.__file__, "--format", "json"]
    found = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert found["rooms"] == 100_000
    assert found["bytes_each"] > 0
    report.notes.append(live_tables.describe(found))
