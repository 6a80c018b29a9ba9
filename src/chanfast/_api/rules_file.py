"""The rules file: TOML with a format number and the fields of `Rules`."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from .._base.files import MAX_BYTES, StrPath, atomic_output, located, name_of, read_text
from .._core import Rules
from .._types import ChanError, error

FORMAT = 1


def to_toml(rules: Rules) -> str:
    """Write the fields as `to_dict` has them, so that the file names no preset."""
    fields = rules.to_dict()
    points, pictures = fields.pop("points"), fields.pop("pictures")
    # JSON and TOML spell these numbers, truth values, plain words and lists alike.
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"format": FORMAT, **fields}.items()]
    lines += ["", "# [points, dịch] of each cước, or [] where it is off", "[points]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in points.items()]
    lines += ["", "# The house's own picture cước", "[pictures]"]
    for name, picture in (pictures or {}).items():
        lines += ["", f"[pictures.{name}]"]
        lines += [
            f"{key} = {json.dumps(each, ensure_ascii=False)}" for key, each in picture.items()
        ]
    return "\n".join(lines) + "\n"


def from_toml(text: str) -> Rules:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise error("too_large", f"the rules are over {MAX_BYTES:,} bytes long")
    text = text.removeprefix("\ufeff")
    try:
        fields = tomllib.loads(text)
    except ValueError as problem:
        raise error("bad_file", f"bad TOML: {problem}") from None
    except RecursionError:
        raise error("too_large", "bad TOML: nested too deeply") from None
    if not fields:
        raise error("bad_file", "the rules file is empty")
    _check_format(fields.pop("format", FORMAT))
    try:
        return Rules.from_dict(fields)
    except ChanError:
        _raise_at_line(text, fields)
        raise


def load(path: StrPath) -> Rules:
    text = read_text(path)
    with located(name_of(path)):
        return from_toml(text)


def save(rules: Rules, path: StrPath) -> None:
    with atomic_output(path) as stream:
        stream.write(to_toml(rules).encode())


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise error("bad_file", f"format must be a whole number from 1, not {number!r:.40}")
    if number > FORMAT:
        message = f"these rules are in format {number}; this chanfast reads format {FORMAT}"
        raise error("newer_format", message)


def _each_setting(fields: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, value in fields.items():
        if key == "points" and isinstance(value, dict):
            yield from ((cuoc, {key: {cuoc: price}}) for cuoc, price in value.items())
        elif key == "must_call":
            yield key, {key: value, "pictures": fields.get("pictures", {})}
        else:
            yield key, {key: value}


def _raise_at_line(text: str, fields: dict[str, Any]) -> None:
    """Find the setting that is refused, and raise its error with its line, which TOML forgets."""
    for key, setting in sorted(_each_setting(fields), key=lambda each: each[0] != "pictures"):
        try:
            Rules.from_dict(setting)
        except ChanError:
            pattern = rf"""^[ \t]*(?:points\.)?["']?{re.escape(key)}["']?[ \t]*="""
            found = list(re.finditer(pattern, text, re.MULTILINE))
            if len(found) != 1:
                return
            line = text.count("\n", 0, found[0].start()) + 1
            with located(f"line {line}"):
                raise
