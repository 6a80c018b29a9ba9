"""Opens what 0.1.0 pickled. A pickle names each class by its module, and those have moved."""

import sys
from functools import partial
from math import nan
from types import ModuleType
from typing import Any

from ._base.forking import load
from ._types import values

# Each module that a pickle may name, with the names that it had.
_MOVED = {
    "_advice": "Advice advise",
    "_decomposition": "Decomposition",
    "_discard": "Discard",
    "_enums": "Card Cuoc Fault Outcome Source",
    "_include": "get_include",
    "_numbering": "Numbering",
    "_odds": "Chance Odds odds",
    "_result": "Result",
    "_simulation": "simulate",
    "_simulation.plan": "Plan Policy",
    "_simulation.results": "Estimate Figures Simulation Tally",
}
# Where a name is now, unless that is `chanfast` itself.
_HOMES = {
    "Advice": __name__,
    "Result": __name__,
    "Plan": "chanfast.simulation.plan",
    "Policy": "chanfast.simulation.plan",
    "Tally": "chanfast.simulation.figures",
}


# These two were tuples. A pickle makes one from its first fields, and then sets any others.
class Advice:
    def __new__(cls, *fields: Any) -> Any:
        move, distance, improving, live, value = fields
        return values.Advice(move, distance, improving, live, value, nan, nan, nan)


class Result(values.Result):
    def __new__(cls, *fields: Any) -> Any:
        _, _, _, _, score, payments, _ = fields
        rest: Any = None, None, None, (0,) * len(payments), False, 0
        result = values.Result(*fields, *rest)
        if score and score.rules.pot:
            object.__setattr__(result, "__class__", cls)
        return result

    def __setstate__(self, rest: dict[str, Any]) -> None:
        # How much was taken from a pot was not stored.
        vars(self).update(rest, pot_taken=None if rest["takes_pot"] else 0)
        object.__setattr__(self, "__class__", values.Result)


def _moved(old: str, name: str) -> object:
    if name not in _MOVED[old].split():
        raise AttributeError(f"module 'chanfast.{old}' has no attribute {name!r}")
    return getattr(load(_HOMES.get(name, "chanfast")), name)


for _old in _MOVED:
    _module = sys.modules[f"chanfast.{_old}"] = ModuleType(f"chanfast.{_old}")
    vars(_module).update(__getattr__=partial(_moved, _old), __path__=[])
