"""`chanfast play`: a person against bots. The table judges every move."""

import io
import os
import sys
import time
from contextlib import suppress

import click

from .._api.advice import advise
from .._core import Bot, Match, Move, Rules, Table
from .._types import ChanError
from ._screen import PERSON, Screen
from ._shared import rules_option, style_option
from ._words import HELP, HINT, LANGUAGES, QUIT, VERBS, Language, Words, fold


def _system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return "vi" if next(filter(None, names), "").startswith("vi") else "en"


@click.command("play")
@rules_option
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=_system_language,
    help="English or Vietnamese. The default follows the locale.",
)
@click.option(
    "--bots",
    type=click.Choice(Bot.KINDS, case_sensitive=False),
    default="search",
    help="Who takes the other seats. The default is search, the strongest.",
)
@click.option("--rounds", type=click.IntRange(min=1), help="Stop after this many rounds.")
@click.option("--seed", type=click.IntRange(0, 2**64 - 1), help="Deal the same match again.")
@click.option("--hints", is_flag=True, help="Show a hint at every choice.")
@click.option(
    "--pause",
    type=click.IntRange(0, 10_000),
    default=350,
    metavar="MS",
    help="Wait this long before each of a bot's moves, on a terminal. The default is 350.",
)
@style_option
def command(
    rules: Rules,
    lang: Language,
    bots: str,
    rounds: int | None,
    seed: int | None,
    hints: bool,
    pause: int,
    style: str,
) -> None:
    """Play a match against bots.

    \b
    Examples:
      chanfast play
      chanfast play --lang vi --style vi --rules dan_gian
      chanfast play --bots greedy --rounds 4 --hints
    """
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would read a pipe in its code page.
        piped = not sys.stdin.isatty()
        sys.stdin.reconfigure(encoding="utf-8-sig" if piped else None, errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401, PLC0415 - it gives `input` line editing

    words = Words(lang)
    screen = Screen(words, rules, style)
    match = Match(rules, seed=seed)
    game = _Game(screen, words, Bot(bots, seed), hints, pause / 1000 if sys.stdout.isatty() else 0)
    try:
        with suppress(EOFError):
            game.play_match(match, rounds)
    finally:
        match.close()
        screen.totals(match.totals)


class _Game:
    def __init__(self, screen: Screen, words: Words, bot: Bot, hints: bool, pause: float) -> None:
        self._screen = screen
        self._words = words
        self._bot = bot
        self._hints = hints
        self._pause = pause

    def play_match(self, match: Match, rounds: int | None) -> None:
        """Raises EOFError when the person leaves."""
        while True:
            table = match.table
            self._screen.round(match.round + 1)
            self._play_round(table)
            self._screen.standings(table.view(PERSON), table.events(PERSON)[-1], match.totals)
            if match.round + 1 == rounds:
                return
            self._screen.console.print()
            self._screen.say("again", "dim")
            _read()
            match.next_round()

    def _play_round(self, table: Table) -> None:
        told = 0
        while True:
            for event in table.events(PERSON, told):
                if event.get("seat", PERSON) != PERSON:
                    time.sleep(self._pause)
                self._screen.event(event)
                told += 1
            seat = table.to_act
            if seat is None:
                return
            if seat == PERSON:
                self._take_turn(table)
            else:
                table.play(seat, self._bot.move(table, seat))

    def _take_turn(self, table: Table) -> None:
        view = table.view(PERSON)
        # A card names its own discard, and the call is the person's to work out.
        menu = [move for move in table.legal_moves(PERSON) if move.kind not in ("discard", "call")]
        self._screen.table(view, table.hand(PERSON))
        if self._hints and (len(view["legal"]) > 1 or not menu):
            self._screen.console.print()
            self._screen.hints(advise(table, PERSON))
        self._screen.menu(view, menu)
        while True:
            line = _read()
            if fold(line) in HINT:
                self._screen.hints(advise(table, PERSON))
            elif fold(line) in HELP:
                self._screen.say("help")
            elif line.isdecimal() and line not in _numbered(menu):
                self._screen.say("refused", "yellow", why=self._words["no_number"])
            else:
                move = _as_move(line, menu, view["phase"])
                try:
                    return table.play(PERSON, move)
                except ChanError as problem:
                    if problem.position is not None:
                        # The verb was put in or translated, and the rest is as it was typed.
                        shift = len(line) - len(str(move))
                        problem.particulars["position"] = max(problem.position + shift, 0)
                    self._screen.refusal(problem)


def _read() -> str:
    if sys.stdin is None:
        raise EOFError
    line = " ".join(input("> ").split())
    if not sys.stdin.isatty():
        print()  # Nobody pressed Enter on this screen.
    if fold(line) in QUIT:
        raise EOFError
    return line


def _numbered(menu: list[Move]) -> dict[str, Move]:
    """The moves by what is typed for them. Enter is for those that only let play go on."""
    numbered = {str(number): move for number, move in enumerate(menu, 1)}
    if menu and menu[-1].kind in ("draw", "pass"):
        numbered[""] = menu[-1]
    return numbered


def _as_move(line: str, menu: list[Move], phase: str) -> Move | str:
    """What was typed, in the table's own words."""
    if line in _numbered(menu):
        return _numbered(menu)[line]
    if not line:
        return line
    first, _, rest = line.partition(" ")
    verb = VERBS.get(fold(first))
    # A call may start with a word that is also a move, as "chíu ù" and "ù bòn" do.
    if verb is None or (phase == "call" and verb != "call"):
        return f"{'eat' if phase == 'open' else phase} {line}"
    return f"{verb} {rest}".strip()
