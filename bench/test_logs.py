"""Puts the figures of eval_files.py in a table. It needs a process of its own, to pin to a core."""

import subprocess
import sys
from pathlib import Path


def test_logs(report):
    script = Path(__file__).with_name("eval_files.py")
    for line in subprocess.check_output([sys.executable, script], encoding="utf-8").splitlines():
        report.figure(*line.split(": ", 1))
