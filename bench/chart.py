"""The chart in the docs: each way to detect a win, on real hands."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from report import duration


def draw(nanoseconds: dict[str, float], path: Path) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    axes = figure.subplots()
    times = list(nanoseconds.values())
    # Dots, since the length of a bar would mean nothing on this scale.
    colours = ["#b3261e" if name.startswith("chanfast") else "#1f4e79" for name in nanoseconds]
    axes.scatter(times, list(nanoseconds), s=70, color=colours, zorder=2)
    for row, each in enumerate(times):
        axes.annotate(duration(each), (each, row), (9, 0), textcoords="offset points", va="center")
    axes.set(
        xscale="log",
        xlim=(min(times) / 2, max(times) * 6),
        ylim=(len(times) - 0.5, -0.5),
        xlabel="Nanoseconds to detect a win in a real hand, with its melds",
    )
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.grid(axis="x", color="#e5e5e5")
    axes.spines[["top", "right"]].set_visible(False)
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "chanfast"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
