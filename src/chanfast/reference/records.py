"""The shape of a round's record."""

from collections.abc import Mapping
from typing import Any

from .._types import error

FORMAT = 1

_TYPES: dict[str, tuple[type, ...]] = {
    "format": (int,),
    "rules": (Mapping,),
    "deck": (str,),
    "dealer": (int,),
    "thong": (int, type(None)),
    "moves": (list, tuple),
    "held": (list, tuple),
    "pot_carried": (int, type(None)),
}


def checked_record(record: Mapping[str, Any]) -> dict[str, Any]:
    """The record with every key that this format knows, each of the right type."""
    if not isinstance(record, Mapping):
        raise error("wrong_type", f"a record must be a mapping, not {type(record).__name__}")
    fields = {"thong": None, "held": [], "pot_carried": None, **record}
    for key, types in _TYPES.items():
        if key not in fields:
            raise error("bad_record", f"the record has no {key!r}")
        value = fields[key]
        if isinstance(value, bool) or not isinstance(value, types):
            raise error("wrong_type", f"the record's {key!r} cannot be {type(value).__name__}")
        if key == "format" and value != FORMAT:
            code = "newer_format" if fields[key] > FORMAT else "bad_record"
            raise error(code, f"the record is in format {value}; only {FORMAT} can be read")
    for key in ("moves", "held"):
        for index, line in enumerate(fields[key]):
            if not isinstance(line, str):
                raise error("wrong_type", f"{key}[{index}] must be text")
    return fields


def split_line(line: str) -> tuple[int, list[str]]:
    """The seat that a line of the record starts with, and its other words."""
    words = line.split()
    if not words or words[0] not in ("0", "1", "2", "3"):
        raise error("malformed", "a move starts with its seat")
    return int(words[0]), words[1:]
