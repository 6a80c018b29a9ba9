"""The methods that are written in Python, or that give an enum what only the engine knows.

They are attached here, so that neither the extension nor `_types` has to reach above itself. A
module that few programs need is loaded when its method is first called.
"""

from collections.abc import Callable
from os import PathLike
from typing import Any, Literal, TypeVar

from ._base.forking import load as _load
from ._core import Hand, Match, Rules, attach, card_from, describe_fault
from ._types import Card, Fault, error

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _method_of(
    owner: type, kind: Callable[[Any], object] = lambda function: function, name: str = ""
) -> Callable[[_Function], _Function]:
    def attached(function: _Function) -> _Function:
        function.__name__ = name or function.__name__
        function.__qualname__ = f"{owner.__name__}.{function.__name__}"
        function.__module__ = "chanfast"
        attach(owner, function.__name__, kind(function))
        return function

    return attached


@_method_of(Card, classmethod)
def _missing_(cls: type[Card], value: object) -> Card:
    return card_from(value)


@_method_of(Card, name="_repr_svg_")
def _draw_card(self: Card) -> Any:
    return _load("chanfast.svg._canvas").draw_card(self)


@_method_of(Hand, name="_repr_svg_")
def _draw_hand(self: Hand) -> Any:
    return _load("chanfast.svg._hands").draw_hand(self)


@_method_of(Fault, property)
def penalty(self: Fault) -> str:
    """Its class: "bao", "forfeit", "hidden" or "ends_round"."""
    return describe_fault(self)[0]


@_method_of(Fault, property)
def vietnamese(self: Fault) -> str:
    """Its name as players say it."""
    return describe_fault(self)[1]


@_method_of(Fault)
def explain(self: Fault, language: Literal["en", "vi"] = "en") -> str:
    """The rule that it breaks, in one sentence."""
    if language not in ("en", "vi"):
        raise error("bad_argument", f"language must be en or vi, not {language!r}")
    return describe_fault(self)[2 if language == "en" else 3]


@_method_of(Rules)
def to_toml(self: Rules) -> Any:
    """The text of a rules file."""
    return _load("chanfast._api.rules_file").to_toml(self)


@_method_of(Rules, staticmethod)
def from_toml(text: str) -> Any:
    """Rules from the text of a rules file."""
    return _load("chanfast._api.rules_file").from_toml(text)


@_method_of(Rules)
def save(self: Rules, path: str | PathLike[str]) -> None:
    """Write a rules file."""
    _load("chanfast._api.rules_file").save(self, path)


@_method_of(Rules, staticmethod)
def load(path: str | PathLike[str]) -> Any:
    """Read a rules file."""
    return _load("chanfast._api.rules_file").load(path)


@_method_of(Match)
def due(self: Match, stake: object) -> Any:
    """What each player would gain or owe at this stake, if the match were closed now."""
    return _load("chanfast._api.stakes").due(self._points_due, stake)
