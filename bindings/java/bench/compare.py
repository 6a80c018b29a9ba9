"""Time the jar against the C library, on batches, and against Python, on live rooms."""

import ctypes as ct
import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter_ns

import numpy as np

import chanfast as cf

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
sys.path += [str(ROOT / "tests/embedding"), str(ROOT / "bench")]

from c_interface import C, Library  # noqa: E402
from live_tables import describe  # noqa: E402

ROWS, REPEATS, ROOMS = 1_000_000, 40, 100_000
JAVA = [
    *("java", "-Dfile.encoding=UTF-8", "-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"),
    *("-cp", ROOT / "build/java/chanfast.jar", HERE / "Timings.java"),
]


def against(target, ratio):
    return f"{ratio:.2f} × (target {target}{', MISSED' if ratio > target else ''})"


def batches():
    """The best of many calls in each language, which take turns, on one thread."""
    shared = ct.CDLL(ROOT / "build/java/native/engine/src/cpp/libchanfast.so")
    lib = Library(lambda name: ct.cast(shared[name], ct.c_void_p).value)
    ids = [cf.batch.deal(ROWS, size, seed=1) for size in (20, 19)]
    full, waiting = (C.batch(ROWS, each.ctypes.data, each.shape[1]) for each in ids)
    out = np.empty(ROWS, np.int32)
    calls = {
        "is_win": (full, 1, out),
        "distance": (full, 1, out),
        "waits": (waiting, None, 1, out),
        "score": (full, C.occasion(C.NO_CARD), 1, None, 1, None, None, None, out, None),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*JAVA, "batches", str(ROWS)], **pipes) as java:

        def in_java(call):
            print(call, file=java.stdin, flush=True)
            return int(java.stdout.readline())

        def in_c(name):
            start = perf_counter_ns()
            lib.call(f"batch_{name}", *calls[name])
            return perf_counter_ns() - start

        for name in calls:
            times = [
                (in_c(name), in_java(f"{name} buffer"), in_c(name), in_java(f"{name} array"))
                for _ in range(REPEATS)
            ]
            c, buffer, _, array = np.min(times, axis=0)
            print(
                f"{name}: C takes {c / ROWS:.2f} ns a hand. Into a direct buffer, Java takes "
                f"{against(1.2, buffer / c)}, and into a new array {array / c:.2f} ×."
            )


def live_rooms():
    """Java's figures, beside the time of json.dumps in Python."""
    script = [sys.executable, ROOT / "bench/live_tables.py", "--format=json", "--rooms"]
    java, python = (
        json.loads(subprocess.check_output([*command, str(ROOMS)]))
        for command in ([*JAVA, "rooms"], script)
    )
    print(describe(python | java))


if __name__ == "__main__":
    batches()
    live_rooms()
