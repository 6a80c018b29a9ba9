"""The call (xướng): reading it, and telling whether it is valid and whether it is right."""

from collections import Counter
from collections.abc import Iterable, Mapping

from .._enums import Cuoc
from .._errors import error
from .cards import integer
from .rules import PICTURE_CUOC, Rules

Call = str | Mapping[str, int] | Mapping[Cuoc, int] | Iterable[str]
"""Keys with their counts, keys repeated as often as they are called, or the latter as text."""

_MOST_TIMES = {Cuoc.LEO: 4, Cuoc.TOM: 4, Cuoc.THIEN_KHAI: 5, Cuoc.CHIU: 4, Cuoc.BON: 4}


def read_call(call: Call) -> dict[Cuoc, int]:
    """How often the call names each cước, in enum order."""
    named: Counter[Cuoc] = Counter()
    if isinstance(call, Mapping):
        for key, count in call.items():
            cuoc, times = _cuoc_from_key(key), integer(count, "the count of a cước")
            if times < 0:
                raise error("invalid_call", f"{cuoc} cannot be called {times} times")
            named[cuoc] += times
    else:
        keys = call.replace(",", " ").split() if isinstance(call, str) else call
        named.update(map(_cuoc_from_key, keys))
    return {cuoc: named[cuoc] for cuoc in Cuoc if named[cuoc]}


def valid_call(call: Call, rules: Rules) -> dict[Cuoc, int]:
    """Read a call, and refuse it if these rules do not let anyone make it."""
    called = read_call(call)
    for cuoc, times in called.items():
        if not rules.points[cuoc]:
            raise error("invalid_call", f"{cuoc} is off under these rules")
        most = _MOST_TIMES.get(cuoc, 1)
        if times > most:
            raise error("invalid_call", f"{cuoc} is called {times} times; the most is {most}")
    return called


def is_right(called: Mapping[Cuoc, int], held: Mapping[Cuoc, int]) -> bool:
    allowed = {**held, Cuoc.XUONG: 1}
    if PICTURE_CUOC & held.keys() and not PICTURE_CUOC & called.keys():
        allowed |= {Cuoc.CHI: 1, Cuoc.BACH_THU: 1}
    return all(times <= allowed.get(cuoc, 0) for cuoc, times in called.items())


def _cuoc_from_key(key: object) -> Cuoc:
    if not isinstance(key, str):
        raise TypeError(f"the key of a cước must be text, not {type(key).__name__}")
    try:
        return Cuoc(key.lower())
    except ValueError:
        raise error("unknown_word", f"{key!r} is not the key of a cước") from None
