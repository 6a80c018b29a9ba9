"""House rules: a preset with fields overridden, checked once and then immutable."""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NoReturn, Self

from .._types import Card, ChanError, Cuoc, error
from .cards import as_card
from .pictures import BUILT_IN_PICTURES, HousePicture, Picture
from .presets import PRESETS, STANDARD

Price = tuple[int, int] | Literal[False]
"""The points and the dịch of a cước, or False where it is off."""

Key = Cuoc | str
"""A built-in cước, or the key of a house's picture."""

_CAN_BE_OFF = {*BUILT_IN_PICTURES, Cuoc.PHA_THIEN}
_GA_COUNTS = ("ga_chi_bach_thu", "ga_bach_thu_chi", "ga_picture")
_MOST_GA = 100
_MOST_POINTS = 100_000
_MOST_PICTURES = 4
_PICTURE_KEY = re.compile(r"[a-z][a-z0-9_]{0,31}")
_PICTURE_FIELDS = ("name", "wins_on", "laid", "concealed", "points")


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
    blind_call: bool
    must_call: tuple[Key, ...]
    picture_absorbs_parts: bool
    pot: bool
    pot_ante: int
    pictures: Mapping[str, HousePicture]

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
        vars(self)["must_call"] = _known_keys(self.must_call, all_keys(self))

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
        """Every field, ready for JSON."""
        fields = {name: getattr(self, name) for name in STANDARD}
        fields["points"] = {cuoc.value: list(price or ()) for cuoc, price in self.points.items()}
        fields["must_call"] = list(map(str, self.must_call))
        fields["pictures"] = {
            key: picture.to_dict() for key, picture in self.pictures.items()
        } or None
        return fields

    def _values(self) -> tuple[object, ...]:
        plain = (getattr(self, name) for name in STANDARD if name not in ("points", "pictures"))
        return (*plain, *self.points.values(), *self.pictures.items())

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


RulesLike = Rules | str | None
"""Rules, the name of a preset, or None for the standard."""


def as_rules(rules: RulesLike) -> Rules:
    if rules is None:
        return _STANDARD_RULES
    if isinstance(rules, str):
        return Rules(rules)
    if not isinstance(rules, Rules):
        kind = type(rules).__name__
        raise TypeError(f"rules must be reference.Rules, a preset's name or None, not {kind}")
    return rules


def all_keys(rules: Rules) -> list[Key]:
    """Every cước, on or off, in the order of calling: the house's pictures come last."""
    return [*Cuoc, *rules.pictures]


def all_pictures(rules: Rules) -> dict[Key, Picture]:
    """Every picture cước, on or off."""
    return {**BUILT_IN_PICTURES, **rules.pictures}


def price_of(cuoc: Key, rules: Rules) -> Price:
    return rules.points[cuoc] if isinstance(cuoc, Cuoc) else rules.pictures[cuoc].points


def _checked_field(name: str, value: object) -> object:
    if name not in STANDARD:
        raise error("bad_rules", f"unknown field {name!r}")
    if name == "must_call":
        return _checked_list(name, value)
    if name == "pictures":
        return _checked_pictures({} if value is None else value)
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
                "five seats (Chắn bí ngũ) need the larger deck of Tổ tôm: "
                "five hands would leave this deck a stock of four",
                "five_seats",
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
    if price is False or price in ([], ()):
        if cuoc not in _CAN_BE_OFF:
            raise error("bad_rules", f"{name}: only phá thiên and the picture cước can be off")
        return False
    return _checked_pair(name, price, "[points, dịch] or false")


def _checked_pair(name: str, price: object, expected: str) -> tuple[int, int]:
    if not isinstance(price, list | tuple):
        raise _wrong_type(name, expected, price)
    if len(price) != 2:
        raise error("bad_rules", f"{name} must be two numbers, not {len(price)}")
    points, dich = (_checked_number(name, number, 0, _MOST_POINTS) for number in price)
    return points, dich


def _known_keys(must_call: tuple[object, ...], known: list[Key]) -> tuple[Key, ...]:
    for key in must_call:
        if not isinstance(key, str):
            raise _wrong_type("a key of must_call", "text", key)
        if key not in known:
            raise error("bad_rules", f"unknown cước {key!r} in must_call")
    return tuple(key for key in known if key in must_call)


def _checked_pictures(table: object) -> Mapping[str, HousePicture]:
    if not isinstance(table, Mapping):
        raise _wrong_type("pictures", "a mapping", table)
    if len(table) > _MOST_PICTURES:
        raise error("bad_rules", f"a house has at most four pictures, not {len(table)}")
    for key in table:
        if not isinstance(key, str):
            raise _wrong_type("a key of pictures", "text", key)
        if not _PICTURE_KEY.fullmatch(key):
            message = f"a picture's key is a-z and then up to 31 of a-z, 0-9 and _, not {key!r}"
            raise error("bad_rules", message)
        if key in STANDARD["points"]:
            raise error("bad_rules", f"{key!r} in pictures is the key of a built-in cước")
    return MappingProxyType(
        {str(key): _checked_picture(f"pictures.{key}", table[key]) for key in sorted(table)}
    )


def _checked_picture(name: str, given: object) -> HousePicture:
    if isinstance(given, HousePicture):
        given = given.to_dict()
    if not isinstance(given, Mapping):
        raise _wrong_type(name, "a mapping", given)
    for field in given:
        if field not in _PICTURE_FIELDS:
            raise error("bad_rules", f"unknown field {field!r} in {name}")
    fields = {"laid": [], "concealed": [], **given}
    for field in _PICTURE_FIELDS:
        if field not in fields:
            raise error("bad_rules", f"{name} has no {field!r}")
    if not isinstance(fields["name"], str):
        raise _wrong_type(f"{name}.name", "text", fields["name"])
    if not fields["name"].strip():
        raise error("bad_rules", f"{name}.name is empty")
    wins_on = _checked_card(f"{name}.wins_on", fields["wins_on"])
    if wins_on is Card.CHI:
        raise error("bad_rules", f"{name}.wins_on: a win on chi chi is never bạch thủ")
    return HousePicture(
        name=fields["name"],
        wins_on=wins_on,
        laid=_checked_cards(f"{name}.laid", fields["laid"]),
        concealed=_checked_cards(f"{name}.concealed", fields["concealed"]),
        points=_checked_pair(f"{name}.points", fields["points"], "[points, dịch]"),
    )


def _checked_cards(name: str, cards: object) -> tuple[Card, ...]:
    return tuple(sorted({_checked_card(name, card) for card in _checked_list(name, cards)}))


def _checked_card(name: str, value: object) -> Card:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise _wrong_type(name, "a card", value)
    try:
        return as_card(value)
    except ChanError as cause:
        raise error("bad_rules", f"{name}: {cause}") from cause


def _checked_list(name: str, value: object) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise _wrong_type(name, "a list", value)
    return tuple(value)


def _checked_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise _wrong_type(name, "an integer", value)
    if not least <= value <= most:
        raise error("bad_rules", f"{name} must be from {least} to {most}, not {value}")
    return value


def _wrong_type(name: str, expected: str, value: object) -> ChanError:
    return error("wrong_type", f"{name} must be {expected}, not {type(value).__name__}")


_STANDARD_RULES = Rules()
