"""House rules: a preset with fields overridden, checked once and then immutable."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NoReturn, Self

from .._enums import Cuoc
from .._errors import ChanError, error
from .presets import PRESETS, STANDARD

Price = tuple[int, int] | Literal[False]
"""The points and the dịch of a cước, or False where it is off."""

PICTURE_CUOC = frozenset(
    {Cuoc.HOA_ROI, Cuoc.CA_LOI, Cuoc.NHA_LAU, Cuoc.NGU_ONG, Cuoc.CA_NHAY, Cuoc.CUOC_DAT}
)

_CAN_BE_OFF = PICTURE_CUOC | {Cuoc.PHA_THIEN}
_GA_COUNTS = ("ga_chi_bach_thu", "ga_bach_thu_chi", "ga_picture")
_MOST_GA = 100
_MOST_POINTS = 100_000


class Rules:
    """The rules of one table. `points` is merged into the preset's; other fields replace it."""

    seats: int
    faults: Literal["refuse", "penalize"]
    auto_call: bool
    points: Mapping[Cuoc, Price]
    wide_chi: bool
    thien_u_bach_thu: bool
    picture_needs_chan: bool
    thap_thanh_adds_points: bool
    dia_u_first_lap: bool
    forbid_changing_wait: bool
    cut_every_round: bool
    ga_points: int
    ga_chi_bach_thu: int
    ga_bach_thu_chi: int
    ga_picture: int
    ga_bach_dinh_needs_tom: bool
    ga_tam_do_needs_leo: bool
    minimum: int
    below_minimum_fine: int
    fine: int

    def __init__(self, /, preset: str = "standard", **fields: object) -> None:
        if not isinstance(preset, str):
            raise _wrong_type("preset", "text", preset)
        if preset not in PRESETS:
            raise error("bad_rules", f"unknown preset {preset!r}; try {', '.join(PRESETS)}")
        points: dict[Cuoc, Price] = {}
        for layer in (STANDARD, PRESETS[preset], fields):
            for name, value in layer.items():
                if name == "points":
                    points.update(_checked_points(value))
                else:
                    vars(self)[name] = _checked_field(name, value)
        vars(self)["points"] = MappingProxyType(points)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """From an optional "preset" and the fields that override it."""
        if not isinstance(fields, Mapping):
            raise _wrong_type("rules", "a mapping", fields)
        for name in fields:
            if not isinstance(name, str):
                raise _wrong_type("the name of a field", "text", name)
        return cls(**fields)

    def to_dict(self) -> dict[str, Any]:
        """Every field in full, ready for JSON."""
        fields = {name: getattr(self, name) for name in STANDARD}
        fields["points"] = {
            cuoc.value: list(price) if price else False for cuoc, price in self.points.items()
        }
        return fields

    def _values(self) -> tuple[object, ...]:
        plain = (getattr(self, name) for name in STANDARD if name != "points")
        return (*plain, *self.points.values())

    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("rules are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("rules are immutable")

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[dict[str, Any]]]:
        return self.from_dict, (self.to_dict(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        fields, standard = self.to_dict(), _STANDARD_RULES.to_dict()
        changes = (f"{name}={value!r}" for name, value in fields.items() if value != standard[name])
        return f"Rules({', '.join(changes)})"


def as_rules(rules: Rules | None) -> Rules:
    if rules is None:
        return _STANDARD_RULES
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be reference.Rules or None, not {type(rules).__name__}")
    return rules


def _checked_field(name: str, value: object) -> object:
    if name not in STANDARD:
        raise error("bad_rules", f"unknown field {name!r}")
    if name == "faults":
        if not isinstance(value, str):
            raise _wrong_type(name, "text", value)
        if value not in ("refuse", "penalize"):
            raise error("bad_rules", f"faults must be 'refuse' or 'penalize', not {value!r}")
        return value
    if isinstance(STANDARD[name], bool):
        if not isinstance(value, bool):
            raise _wrong_type(name, "true or false", value)
        return value
    if name == "seats":
        if isinstance(value, int) and value == 5:
            raise error(
                "bad_rules",
                "five seats (Chắn bí ngũ) are not supported: "
                "five hands would leave this deck a stock of four",
            )
        return _checked_number(name, value, 2, 4)
    return _checked_number(name, value, 0, _MOST_GA if name in _GA_COUNTS else _MOST_POINTS)


def _checked_points(table: object) -> dict[Cuoc, Price]:
    if not isinstance(table, Mapping):
        raise _wrong_type("points", "a mapping", table)
    points = {}
    for key, price in table.items():
        if not isinstance(key, str):
            raise _wrong_type("a key of points", "text", key)
        if key not in STANDARD["points"]:
            raise error("bad_rules", f"unknown cước {key!r} in points")
        points[Cuoc(key)] = _checked_price(Cuoc(key), price)
    return points


def _checked_price(cuoc: Cuoc, price: object) -> Price:
    name = f"points.{cuoc}"
    if price is False:
        if cuoc not in _CAN_BE_OFF:
            raise error("bad_rules", f"{name}: only phá thiên and the picture cước can be off")
        return False
    if not isinstance(price, list | tuple):
        raise _wrong_type(name, "[points, dịch] or false", price)
    if len(price) != 2:
        raise error("bad_rules", f"{name} must be two numbers, not {len(price)}")
    points, dich = (_checked_number(name, number, 0, _MOST_POINTS) for number in price)
    return points, dich


def _checked_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise _wrong_type(name, "an integer", value)
    if not least <= value <= most:
        raise error("bad_rules", f"{name} must be from {least} to {most}, not {value}")
    return value


def _wrong_type(name: str, expected: str, value: object) -> ChanError:
    return error("wrong_type", f"{name} must be {expected}, not {type(value).__name__}")


_STANDARD_RULES = Rules()
