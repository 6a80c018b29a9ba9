"""The chart in the docs: win detection, every way that was measured."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

OURS, OTHERS, READ = "#b3261e", "#8a8f98", "#1f4e79"


def draw(nanoseconds: dict[str, float], path: Path) -> None:
    shown = sorted(
        (each, label)
        for label, each in nanoseconds.items()
        if label.startswith(("is_win on", "is_win, reference", "read of", "hand.is_win"))
        and "2^20" not in label
    )
    times, labels = zip(*shown, strict=True)
    figure = Figure(figsize=(8, 0.9 + 0.27 * len(shown)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(labels, times, color=[_colour(label) for label in labels], log=True)
    axes.bar_label(bars, [f"{each:,.{2 if each < 10 else 0}f}" for each in times], padding=3)
    axes.set(
        xlabel="nanoseconds a hand, on one thread, with validation", xlim=(0.1, 4 * max(times))
    )
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "chanfast"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _colour(label: str) -> str:
    if label.startswith("read"):
        return READ
    return OTHERS if label.endswith(("NumPy", "Cython loop", "reference")) else OURS
