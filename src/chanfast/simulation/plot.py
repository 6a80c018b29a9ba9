"""A simulation in four panels."""

from collections.abc import Sequence
from textwrap import shorten

from .._core import Rules
from .figures import Estimate, Figures
from .labels import cuoc_shares, player_names, rules_name
from .plan import Plan

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
except ImportError as cause:
    raise ImportError("a plot needs Matplotlib: pip install matplotlib") from cause

COLOURS = ("#1f6fb2", "#d9730d")


def draw(sides: Sequence[Figures], plan: Plan) -> Figure:
    simulation, rules = sides[0], plan.all_rules
    figure = Figure(figsize=(11, 7.5), layout="constrained")
    panels = figure.subplot_mosaic([["wins", "cuoc"], ["points", "cuoc"], ["scores", "cuoc"]])
    kinds = [bot.kind for bot in plan.bots]
    figure.suptitle(f"{simulation.rounds:,} rounds of {', '.join(kinds)}, with 95% intervals")

    if simulation.rounds > simulation.deals:
        names = player_names(plan.bots)[1]
        wins, points = [s.bot_wins for s in sides], [s.bot_payments for s in sides]
    else:
        names = player_names(plan.bots)[0]
        wins, points = [s.wins for s in sides], [s.payments for s in sides]
    ends = [[*won, side.draws] for won, side in zip(wins, sides, strict=True)]
    _dots(panels["wins"], "Share of rounds won", [*names, "draw"], ends)
    panels["wins"].set_xlim(left=0)
    panels["wins"].xaxis.set_major_formatter(PercentFormatter(1))
    _dots(panels["points"], "Points gained in a round", names, points)
    panels["points"].axvline(0, color="grey", linewidth=0.8)
    _cuoc(panels["cuoc"], sides, rules)
    _scores(panels["scores"], sides)

    for panel in panels.values():
        panel.spines[["top", "right"]].set_visible(False)
    labels = [shorten(rules_name(each), 60) for each in rules]
    marks = [Line2D([], [], marker="o", color=colour) for colour in COLOURS[: len(sides)]]
    figure.legend(marks, labels, loc="outside lower center", ncols=2, frameon=False)
    return figure


def _dots(
    panel: Axes, title: str, names: Sequence[str], sides: Sequence[Sequence[Estimate]]
) -> None:
    for side, estimates in enumerate(sides):
        shift = 0.3 * (side - (len(sides) - 1) / 2)
        panel.errorbar(
            [each.mean for each in estimates],
            [row + shift for row in range(len(names))],
            xerr=[[e.mean - e.low for e in estimates], [e.high - e.mean for e in estimates]],
            fmt="o",
            markersize=4,
            color=COLOURS[side],
        )
    panel.set_yticks(range(len(names)), names)
    panel.set_ylim(max(len(names), 1) - 0.4, -0.6)
    panel.set_title(title, loc="left")
    panel.grid(alpha=0.25)


def _cuoc(panel: Axes, sides: Sequence[Figures], rules: Sequence[Rules]) -> None:
    shares = cuoc_shares(sides, rules)
    seen = sorted(shares, key=lambda name: -shares[name][0].mean)
    rows = [[shares[name][side] for name in seen] for side in range(len(sides))]
    # A house's name for a picture may have a dollar sign, which would start a formula.
    _dots(panel, "Share of rounds won with each cước", [n.replace("$", r"\$") for n in seen], rows)
    if seen:
        panel.set_xscale("log")
    panel.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:g}%"))


def _scores(panel: Axes, sides: Sequence[Figures]) -> None:
    width = 0.8 / len(sides)
    for side, figures in enumerate(sides):
        totals = [total + width * (side - (len(sides) - 1) / 2) for total in figures.scores]
        shares = [wins / figures.rounds for wins in figures.scores.values()]
        panel.bar(totals, shares, width, color=COLOURS[side], log=bool(shares))
    panel.set_title("Share of rounds won with each total", loc="left")
    panel.set_xlabel("points")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:g}%"))
