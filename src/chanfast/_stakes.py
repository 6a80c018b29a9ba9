"""Points as money."""

import decimal
import math
from collections.abc import Iterable
from numbers import Integral, Rational, Real
from typing import Any

from ._errors import error


def due(points: Iterable[int], stake: Any) -> tuple[Any, ...]:
    """Each seat's points times the stake, in the stake's own type and with no rounding."""
    if isinstance(stake, bool) or not isinstance(stake, Real | decimal.Decimal):
        raise TypeError(f"stake must be a number, not {type(stake).__name__}")
    if not _is_finite(stake) or stake < 0:
        raise error("bad_argument", f"stake must be a finite amount of 0 or more, not {stake}")
    # A NumPy integer would overflow, and a Decimal would round to the caller's precision.
    amount: Any = int(stake) if isinstance(stake, Integral) else stake
    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
        return tuple(each * amount for each in points)


def _is_finite(stake: Real | decimal.Decimal) -> bool:
    if isinstance(stake, decimal.Decimal):
        return stake.is_finite()
    return isinstance(stake, Rational) or math.isfinite(stake)
