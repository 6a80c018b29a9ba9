"""The names that reports and plots give to things."""

from collections.abc import Sequence

from .._core import Bot, Rules
from .figures import Estimate, Figures
from .plan import Policy


def cuoc_shares(sides: Sequence[Figures], rules: Sequence[Rules]) -> dict[str, list[Estimate]]:
    """By the name of each cước that won a round, its share on each side."""
    names = {each["key"]: each["name"] for one in rules for each in one.callable_cuoc()}
    shares = [side.cuoc for side in sides]
    seen = (cuoc for cuoc in shares[0] if any(each[cuoc].mean for each in shares))
    return {names[cuoc]: [each[cuoc] for each in shares] for cuoc in seen}


def rules_name(rules: Rules) -> str:
    """The nearest preset, and the fields that differ from it."""
    return repr(rules).removeprefix("Rules(").removesuffix(")").replace("'", "")


def player_names(bots: Sequence[Bot | Policy]) -> tuple[list[str], list[str]]:
    """The names of the seats, and of the bots."""
    seats = ["seat 0 (dealer)", *(f"seat {seat}" for seat in range(1, len(bots)))]
    return seats, [f"bot {number}: {bot.kind}" for number, bot in enumerate(bots)]
