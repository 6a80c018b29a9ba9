"""Opens what 0.1.0 pickled. A pickle names each class by its module, and those have moved."""

import sys
from functools import partial
from math import nan
from types import ModuleType
from typing import Any

from ._base.forking import load
from ._types import values

# Each module that a pickle may name, with where its classes are now and their names.
_MOVED = {
    "_advice": ("_pickles", "Advice"),
    "_decomposition": ("_types", "Decomposition"),
    "_discard": ("_types", "Discard"),
    "_enums": ("_types", "Card Cuoc Fault Outcome Source"),
    "_numbering": ("_api.numbering", "Numbering"),
    "_odds": ("_api.odds", "Chance Odds"),
    "_result": ("_pickles", "Result"),
    "_simulation": ("simulation", ""),
    "_simulation.plan": ("simulation.plan", "Plan Policy"),
    "_simulation.results": ("simulation", "Estimate Figures Simulation Tally"),
}


# These two were tuples. A pickle makes one from its first fields, and then sets any others.
class Advice:
    def __new__(cls, *fields: Any) -> Any:
        move, distance, improving, live, value = fields
        return values.Advice(move, distance, improving, live, value, nan, nan, nan)


class Result:
    def __new__(cls, *fields: Any) -> Any:
        outcome, _, _, _, score, payments, _ = fields
        # How much was taken from a pot was not stored.
        taken = None if outcome == "won" and score.rules.pot else 0
        rest: Any = None, None, None, (0,) * len(payments), False, taken
        return values.Result(*fields, *rest)


def _moved_class(old: str, name: str) -> object:
    home, names = _MOVED[old]
    if name not in names.split():
        raise AttributeError(f"module 'chanfast.{old}' has no attribute {name!r}")
    return getattr(load(f"chanfast.{home}"), name)


for _old in _MOVED:
    _module = sys.modules[f"chanfast.{_old}"] = ModuleType(f"chanfast.{_old}")
    vars(_module).update(__getattr__=partial(_moved_class, _old), __path__=[])
