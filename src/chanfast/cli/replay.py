"""`chanfast replay`: tell recorded rounds."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from .._core import Rules, Table
from .._errors import error
from .._files import located, name_of, read_lines
from .._result import Result
from ._narration import narrate
from ._shared import console, format_option, print_json, style_option

MAX_DOCUMENT = 16 << 20
"""The most characters in a file that is not JSON Lines, since it has to be read whole."""


@click.command("replay")
@click.argument("file", type=click.Path(allow_dash=True))
@format_option
@style_option
def command(file: str, as_json: bool, style: str) -> None:
    """Tell recorded rounds move by move, with their faults and settlement.

    FILE holds one record, a JSON array of records, or one record a line; "-" is standard input.
    With --format json, each round's result is one line, all null for an unfinished round.

    \b
    Examples:
      chanfast replay round.json
      chanfast replay rounds.jsonl --format json
    """
    screen = None if as_json else console()
    for number, (place, record) in enumerate(_records(file), 1):
        with located(place):
            table = Table.from_record(record)
        if screen is None:
            print_json(table.view(None)["result"] or dict.fromkeys(Result._fields))
            continue
        if number > 1:
            screen.print()
        screen.print(f"Round {number}: {_rules_in_words(table.rules)}", style="bold")
        for line in narrate(table, style):
            screen.print(line, soft_wrap=True)


def _rules_in_words(rules: Rules) -> str:
    return repr(rules).removeprefix("Rules(").removesuffix(")").replace("'", "")


def _records(path: str) -> Iterator[tuple[str, Any]]:
    """Each record, after the words that say where it is."""
    name = name_of(path)
    lines = read_lines(path)
    first = next((line for line in lines if line[1].strip()), None)
    if first is None:
        raise error("bad_file", f"{name}: there is no record in it")
    lines = chain([first], lines)
    if first[1].strip().endswith("}") and first[1].strip().startswith("{"):
        for number, line in lines:
            if line.strip():
                yield f"{name}, line {number}", _parsed(line, name, number)
        return

    document = _parsed(_whole(lines, name), name, first[0])
    if not isinstance(document, list):
        yield name, document
    elif not document:
        raise error("bad_file", f"{name}: there is no record in it")
    else:
        for number, record in enumerate(document, 1):
            yield f"{name}, record {number}", record


def _whole(lines: Iterator[tuple[int, str]], name: str) -> str:
    kept, size = [], 0
    for _, line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > MAX_DOCUMENT:
            why = f"the file is over {MAX_DOCUMENT:,} characters long: write one record a line"
            raise error("too_large", f"{name}: {why}")
    return "\n".join(kept)


def _parsed(text: str, name: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as problem:
        place = f"line {first_line + problem.lineno - 1}, column {problem.colno}"
        why = problem.msg + " this place" * problem.msg.endswith(" at")
        raise error("malformed", f"{name}, {place}: this is not JSON: {why}") from None
    except (RecursionError, ValueError):
        why = "the JSON is nested too deeply, or has a number that is too long"
        raise error("too_large", f"{name}, line {first_line}: {why}") from None
