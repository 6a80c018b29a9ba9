"""Includes point one way, as the table in docs/architecture.md says."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
CPP = ROOT / "src" / "cpp"


def layers():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("\nThe Python package")[0], re.MULTILINE)
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"\w+", row)}


def test_a_folder_includes_only_those_above_it():
    depth = layers()
    assert set(depth) == {path.name for path in CPP.iterdir() if path.is_dir()}
    for path in CPP.rglob("*.[ch]pp"):
        own = path.relative_to(CPP).parts[0]
        for other in re.findall(r'#include "(\w+)/', path.read_text("utf-8")):
            assert other == own or depth[other] < depth[own], f"{path} includes {other}"
