"""`chanfast simulate`: many rounds between bots, and what came of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import click

from .._base.files import atomic_output
from .._base.terminal import console
from .._core import Bot, Rules
from .._types import error
from ..simulation import Estimate, Figures, Simulation, new_seed, simulate
from ..simulation.labels import cuoc_shares, player_names, rules_name
from ._shared import format_option, option_files, print_json, read_rules, rules_option

_PICTURES = ("png", "svg", "pdf")


@click.command("simulate")
@click.argument("deals", type=click.IntRange(min=1), default=100_000)
@rules_option
@click.option(
    "--against",
    metavar="PRESET|FILE",
    callback=lambda _context, _option, name: None if name is None else read_rules(name),
    help="Play the same deals under these rules too, and compare.",
)
@click.option(
    "--bots",
    default="greedy",
    metavar="KIND[,KIND...]",
    help=f"{', '.join(Bot.KINDS)}: one for all seats, or one for each. The default is greedy.",
)
@click.option("--rollouts", type=int, help="The budget of search for one decision.")
@click.option("--rotate", is_flag=True, help="Replay each deal with every bot in every seat.")
@click.option("--thong", is_flag=True, help="The dealer holds thông.")
@click.option("--seed", type=int, help="The default is a new one, which the report gives.")
@click.option("--threads", type=click.IntRange(min=1), help="The default is one for each core.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the results into this .png, .svg or .pdf file. Needs Matplotlib.",
)
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every round into this file, as a record a line.",
)
@format_option
def command(
    deals: int,
    rules: Rules,
    against: Rules | None,
    bots: str,
    rollouts: int | None,
    rotate: bool,
    thong: bool,
    seed: int | None,
    threads: int | None,
    plot: Path | None,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play DEALS deals (100,000) between bots, and report wins, cước and payouts.

    \b
    Examples:
      chanfast simulate 1000000 --seed 1
      chanfast simulate --rules san_dinh --against standard --plot compared.png
      chanfast simulate 200 --bots search,greedy,greedy,greedy --rotate
    """
    seed = new_seed() if seed is None else seed
    budget = {} if rollouts is None else {"rollouts": rollouts}
    players = [Bot(kind.strip().lower(), seed, **budget) for kind in bots.split(",")]
    if records and records.resolve() in (Path(p).resolve() for p in (*option_files(), plot) if p):
        raise error("bad_argument", f"{records}: the records would overwrite the rules or the plot")
    with ExitStack() as stack:
        # A plot that cannot be made is refused before the wait, not after it.
        picture = _picture_format(plot) if plot else None
        stream = stack.enter_context(atomic_output(plot)) if plot else None
        result = simulate(
            deals,
            rules,
            bots=players if len(players) > 1 else players[0],
            seed=seed,
            against=against,
            rotate=rotate,
            thong=thong,
            threads=threads,
            progress=True,
            records=records,
        )
        if stream:
            result.plot().savefig(stream, format=picture)
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result, against)


def _picture_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in _PICTURES:
        raise error("bad_argument", f"{path}: the name of a plot ends in .png, .svg or .pdf")
    if path.exists() and any(path.samefile(other) for other in option_files()):
        raise error("bad_argument", f"{path}: the plot would overwrite the rules")
    try:
        import_module("..simulation.plot", __package__)
    except ImportError as problem:
        raise click.ClickException(str(problem)) from None
    return suffix


def _show(result: Simulation, against: Rules | None) -> None:
    from rich.table import Table  # noqa: PLC0415

    sides = [side for side in (result, result.against, result.difference) if side]
    names = [rules_name(result.rules), *([rules_name(against), "difference"] if against else [])]
    table = Table(box=None, pad_edge=False)
    table.add_column(no_wrap=True)
    for name in names:
        table.add_column(name, justify="right", overflow="fold")
    for title, show, rows in _sections(result, sides, [result.rules, *filter(None, [against])]):
        table.add_row(title, style="bold")
        for label, estimates in rows:
            table.add_row(f"  {label}", *map(show, estimates))

    screen = console()
    kinds = ", ".join(bot.kind for bot in result.bots)
    screen.print(f"{result.rounds:,} rounds of {kinds}, from seed {result.seed}")
    screen.print("Each figure is a mean for one round, with its 95% interval.\n")
    screen.print(table)


_Row = tuple[str, Sequence[Estimate]]


def _sections(
    result: Simulation, sides: Sequence[Figures], rules: Sequence[Rules]
) -> Iterator[tuple[str, Callable[[Estimate], str], list[_Row]]]:
    def rows(names: Sequence[str], figure: str) -> list[_Row]:
        by_name = zip(*(getattr(side, figure) for side in sides), strict=True)
        return list(zip(names, by_name, strict=True))

    seats, bots = player_names(result.bots)
    wins, points = rows(seats, "wins"), rows(seats, "payments")
    if result.rounds > result.deals:
        wins, points = wins + rows(bots, "bot_wins"), points + rows(bots, "bot_payments")
    yield "Wins", _share, [*wins, ("draws", [side.draws for side in sides])]
    yield "Points", _points, [*points, ("paid by each loser", [side.payout for side in sides])]
    if any(each.pot for each in rules):
        yield "Paid into the pot", _points, rows(seats, "pot_paid")
        yield "Took the pot", _share, rows(seats, "pot_taken")
    yield "Won with", _share, list(cuoc_shares(sides, rules).items())


def _reach(estimate: Estimate) -> float:
    """The longer side of the interval."""
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low)


def _share(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:.3f}% ±{100 * _reach(estimate):.3f}"


def _points(estimate: Estimate) -> str:
    return f"{estimate.mean:.3f}  ±{_reach(estimate):.3f}"
