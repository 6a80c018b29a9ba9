"""The call (xướng): reading it, and telling whether it is valid and whether it is right."""

from collections import Counter
from collections.abc import Iterable, Mapping

from .._types import Cuoc, error
from .cards import integer
from .pictures import PARTS
from .rules import Key, Rules, all_keys, all_pictures, price_of

Call = str | Mapping[str, int] | Mapping[Cuoc, int] | Iterable[str]
"""Keys with their counts, keys repeated as often as they are called, or the latter as text."""

_MOST_TIMES: dict[Key, int] = {
    Cuoc.LEO: 4,
    Cuoc.TOM: 4,
    Cuoc.THIEN_KHAI: 5,
    Cuoc.CHIU: 4,
    Cuoc.BON: 4,
}


def read_call(call: Call, rules: Rules) -> dict[Key, int]:
    """How often the call names each cước, in the order of calling."""
    named: Counter[Key] = Counter()
    if isinstance(call, Mapping):
        for key, count in call.items():
            cuoc, times = _cuoc_from_key(key, rules), integer(count, "the count of a cước")
            if times < 0:
                raise error("invalid_call", f"{cuoc} cannot be called {times} times")
            named[cuoc] += times
    else:
        keys = call.replace(",", " ").split() if isinstance(call, str) else call
        named.update(_cuoc_from_key(key, rules) for key in keys)
    return {cuoc: named[cuoc] for cuoc in all_keys(rules) if named[cuoc]}


def valid_call(call: Call, rules: Rules) -> dict[Key, int]:
    """Read a call, and refuse it if these rules do not let anyone make it."""
    called = read_call(call, rules)
    for cuoc, times in called.items():
        if not price_of(cuoc, rules):
            raise error(
                "invalid_call", f"{cuoc} is off under these rules", "cuoc_off", cuoc=cuoc, key=cuoc
            )
        most = _MOST_TIMES.get(cuoc, 1)
        if times > most:
            reason = "cuoc_too_often" if most > 1 else "cuoc_once"
            raise error(
                "invalid_call",
                f"{cuoc} is called {times} times; the most is {most}",
                reason,
                cuoc=cuoc,
                key=cuoc,
                count=times,
                most=most,
            )
    return called


def after_absorption(
    called: Mapping[Key, int], held: Mapping[Key, int], rules: Rules
) -> dict[Key, int]:
    """The call as it is judged and priced."""
    absorbs = rules.picture_absorbs_parts and all_pictures(rules).keys() & called & held.keys()
    return {cuoc: times for cuoc, times in called.items() if not (absorbs and cuoc in PARTS)}


def is_right(called: Mapping[Key, int], held: Mapping[Key, int], rules: Rules) -> bool:
    """Whether the call names nothing too often, and leaves out nothing that must be called."""
    pictures, holding = all_pictures(rules).keys(), dict(held)
    if pictures & held and not pictures & called:
        holding.update(dict.fromkeys(PARTS, 1))
    required = holding.keys() & rules.must_call
    if Cuoc.THIEN_U in held:
        required.discard(Cuoc.BACH_THU)
    allowed = {**holding, Cuoc.XUONG: 1}
    too_often = any(times > allowed.get(cuoc, 0) for cuoc, times in called.items())
    return not too_often and required <= called.keys()


def _cuoc_from_key(key: object, rules: Rules) -> Key:
    if not isinstance(key, str):
        raise TypeError(f"the key of a cước must be text, not {type(key).__name__}")
    if key.lower() in rules.pictures:
        return key.lower()
    try:
        return Cuoc(key.lower())
    except ValueError:
        raise error(
            "unknown_word", f"{key!r} is not the key of a cước", "not_a_cuoc", word=str(key)[:40]
        ) from None
