"""The names that reports and plots give to things."""

from .._core import Rules, Score
from .._enums import Cuoc
from .results import Simulation

_EVERY_CUOC = Rules(points=dict.fromkeys(Cuoc, (2, 1)))


def cuoc_name(cuoc: Cuoc) -> str:
    return str(Score([cuoc], _EVERY_CUOC))


def rules_name(rules: Rules) -> str:
    """The nearest preset, and the fields that differ from it."""
    return repr(rules).removeprefix("Rules(").removesuffix(")").replace("'", "")


def player_names(simulation: Simulation) -> tuple[list[str], list[str]]:
    """The names of the seats, and of the bots."""
    seats = ["seat 0 (dealer)", *(f"seat {seat}" for seat in range(1, simulation.rules.seats))]
    return seats, [f"bot {number}: {bot.kind}" for number, bot in enumerate(simulation.bots)]
