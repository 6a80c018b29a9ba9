"""Small C++ programs, for parts of the engine that no public call can give made-up input."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def compiled(name, patterns, folder):
    """Builds tests/native/NAME.cpp with some of the engine, and gives a function that runs it."""
    engine = ROOT / "src" / "cpp"
    sources = [path for pattern in patterns for path in sorted(engine.glob(pattern))]
    unit = "".join(f'#include "{p}"\n' for p in [*sources, ROOT / f"tests/native/{name}.cpp"])
    # Under `make asan`, the sanitizers are for Python alone.
    plain = {key: value for key, value in os.environ.items() if key != "LD_PRELOAD"}
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", f"-I{engine}", "-x", "c++", "-"]
    subprocess.run([*compiler, "-o", folder / name], input=unit, text=True, env=plain, check=True)
    return lambda *given: subprocess.check_output([folder / name, *given], text=True, env=plain)
