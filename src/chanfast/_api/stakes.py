"""Points as money."""

import decimal
import math
from collections.abc import Mapping
from numbers import Integral, Rational, Real
from typing import Any

from .._types import error


def due(points: Mapping[str, int], stake: Any) -> dict[str, Any]:
    """Each player's points times the stake, with no rounding, so that the amounts sum to 0."""
    if isinstance(stake, bool) or not isinstance(stake, Real | decimal.Decimal):
        raise TypeError(f"stake must be a number, not {type(stake).__name__}")
    if not _is_finite(stake) or stake < 0:
        raise error("bad_argument", f"stake must be a finite amount of 0 or more, not {stake}")
    # A NumPy integer would overflow, a float would round, and so would a Decimal, to the
    # caller's precision.
    amount: Any = int(stake) if isinstance(stake, Integral) else stake
    if not isinstance(amount, Rational):
        amount = decimal.Decimal(str(amount))
    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
        return {player: each * amount for player, each in points.items()}


def _is_finite(stake: Real | decimal.Decimal) -> bool:
    if isinstance(stake, decimal.Decimal):
        return stake.is_finite()
    return isinstance(stake, Rational) or math.isfinite(stake)
