"""What `rate` gives: sums over rounds, and the tables that follow from them."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Self
from unicodedata import normalize

from .._core import _Rating
from ._base import Options, Sink, with_extra
from ._pipeline import Log, Report

FLAG_BELOW = 0.01
CAUTION = "A flag is a reason to look at the rounds, not a proof."

_PLAYER = ("player", "rounds", "points", "luck", "skill", "low", "high", "luck_z", "chance")
_PAIR = ("giver", "taker", "rounds", "gift", "z", "chance")
_FLAG = ("player", "taker", "z", "chance", "look_at")
_EXHIBIT = ("file", "record", "points")

Row = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Rating:
    """Players' skill and luck, and pairs' gifts. `a + b` is exactly the rating of both's rounds."""

    _sums: _Rating = field(default_factory=lambda: _Rating({}, {}))
    records: int = 0
    """How many were read, with those that are left out as `unfinished` or as `bad`."""
    unfinished: int = 0
    bad: int = 0

    @cached_property
    def players(self) -> Any:
        """A pyarrow Table, with the highest `low` first."""
        return _table(self._players(), _PLAYER)

    @cached_property
    def pairs(self) -> Any:
        """A pyarrow Table, with the highest `z` first."""
        return _table(self._pairs(), _PAIR)

    @cached_property
    def flags(self) -> Any:
        """A pyarrow Table of the players and pairs to look into. A flag is no proof."""
        return _table(self.to_dict()["flags"], _FLAG)

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for JSON. It needs no pyarrow."""
        players, pairs = self._players(), self._pairs()
        flags = []
        for row in players + pairs:
            exhibits = row.pop("exhibits")
            if row["chance"] < FLAG_BELOW:
                flags.append(_flag(row, exhibits))
        return {
            "records": self.records,
            "unfinished": self.unfinished,
            "bad": self.bad,
            "players": players,
            "pairs": pairs,
            "flags": sorted(flags, key=lambda flag: flag["chance"]),
            "caution": CAUTION,
        }

    def __add__(self, other: Self) -> "Rating":
        if not isinstance(other, Rating):
            return NotImplemented
        return Rating(
            self._sums.plus(other._sums, self.records),
            self.records + other.records,
            self.unfinished + other.unfinished,
            self.bad + other.bad,
        )

    def __radd__(self, start: int) -> Self:
        """For `sum`."""
        return self if start == 0 else NotImplemented

    def __repr__(self) -> str:
        whole = self.to_dict()
        counts = ", ".join(f"{key}: {len(whole[key]):,}" for key in ("players", "pairs", "flags"))
        caution = f". {CAUTION}" * bool(whole["flags"])
        return (
            f"<Rating of {self.records - self.unfinished - self.bad:,} rounds; {counts}{caution}>"
        )

    def _players(self) -> list[Row]:
        return _ranked(self._sums.players(), _PLAYER, "low")

    def _pairs(self) -> list[Row]:
        return _ranked(self._sums.pairs(), _PAIR, "z")


class Rater:
    """Adds up the logs that are run with its options and its sink."""

    def __init__(self, numbers: tuple[int, ...], padding: int, **settings: Any) -> None:
        self._sums = _Rating({}, {})
        new_job = partial(self._sums.job, numbers, padding)
        self.options = Options.of_rounds(new_job, answers=(), **settings)

    @staticmethod
    def sink(log: Log) -> Sink:
        return Sink(log.layout("text"), lambda _batch: None, lambda _output: None)

    def rating(self, report: Report) -> Rating:
        """It adds a warning to the report for names that may be one player's."""
        spellings: dict[str, str] = {}
        for name, *_ in self._sums.players():
            if (other := spellings.setdefault(normalize("NFC", name.strip()), name)) != name:
                report.warnings.append(f"{other!a} and {name!a} look alike, but are rated apart")
        return Rating(self._sums, report.rows, report.findings["unfinished"], report.bad)


def _ranked(rows: list[tuple[Any, ...]], names: tuple[str, ...], by: str) -> list[Row]:
    named = [dict(zip((*names, "exhibits"), row, strict=True)) for row in rows]
    return sorted(named, key=lambda row: -row[by])


def _flag(row: Row, exhibits: list[tuple[float, str, int]]) -> Row:
    player, z = (row["giver"], row["z"]) if "giver" in row else (row["player"], row["luck_z"])
    look_at = [
        dict(zip(_EXHIBIT, (file or None, record, points), strict=True))
        for points, file, record in exhibits
    ]
    return dict(zip(_FLAG, (player, row.get("taker"), z, row["chance"], look_at), strict=True))


def _table(rows: list[Row], names: tuple[str, ...]) -> Any:
    pa = with_extra("pyarrow", "a table", "frames")
    types = dict.fromkeys(("player", "giver", "taker", "file"), pa.string())
    types |= dict.fromkeys(("rounds", "record"), pa.int64())

    def fields(keys: tuple[str, ...]) -> list[tuple[str, Any]]:
        return [(key, types.get(key, pa.float64())) for key in keys]

    types["look_at"] = pa.list_(pa.struct(fields(_EXHIBIT)))
    return pa.Table.from_pylist(rows, pa.schema(fields(names)))
