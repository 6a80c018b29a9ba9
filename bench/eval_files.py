"""Time and peak memory of `chanfast eval` from text to CSV, start-up and fsync included.

python bench/eval_files.py [ROWS ...]
"""

import csv
import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from chanfast import Card, reference

# The file repeats this many different hands, so that the reference can answer all of them. The
# command keeps nothing from one row to the next, and no branch predictor learns so many.
DISTINCT = 5000

# A child's peak memory starts from its parent's, so a small process stands between them.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def make_hands() -> list[str]:
    rng = random.Random(1)
    deck = [str(card) for card in Card] * 4
    return [" ".join(rng.sample(deck, rng.choice((19, 20)))) for _ in range(DISTINCT)]


def check(output: Path, hands: list[str], rows: int) -> None:
    """The first of each hand has the reference's answers, and every repeat is the same line."""
    with output.open() as lines:
        header = next(lines)
        first = list(itertools.islice(lines, DISTINCT))
        same = sum(line == known for line, known in zip(lines, itertools.cycle(first)))
    assert len(first) + same == rows, "rows are missing or differ"
    for row, text in zip(csv.DictReader([header, *first]), hands, strict=False):
        hand = reference.Hand(text)
        waiting = len(text.split()) == 19
        wanted = {
            "hand": text,
            "chan": " ".join(map(str, hand.decompose().chan)),
            "distance": str(hand.distance()),
            "waits": " ".join(map(str, hand.waits())) if waiting else "",
            "win": "" if waiting else str(hand.is_win()).lower(),
        }
        assert row.items() >= wanted.items(), (row, wanted)


def measure(hands: list[str], rows: int) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "hands.txt"), Path(folder, "answers.csv")
        with source.open("w") as file:
            file.writelines(itertools.islice(itertools.cycle(f"{h}\n" for h in hands), rows))
        command = [sys.executable, "-m", "chanfast", "eval", str(source), "-o", str(output)]
        start = time.perf_counter()
        peak = int(subprocess.check_output([sys.executable, "-c", MEASURE, *command]))
        seconds = time.perf_counter() - start
        check(output, hands, rows)
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    hands = make_hands()
    print(f"{'rows':>12} {'seconds':>8} {'rows/s':>12} {'peak MB':>8}")
    for rows in map(int, sys.argv[1:] or (1_000_000, 10_000_000)):
        seconds, peak = measure(hands, rows)
        print(f"{rows:12,} {seconds:8.2f} {rows / seconds:12,.0f} {peak:8.1f}", flush=True)


if __name__ == "__main__":
    main()
