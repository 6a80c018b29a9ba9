"""What a Cython module that cimports chanfast.capi finds at run time. It has nothing for Python."""

from ._core import _c_functions
from ._types import Fault, error

__all__: list[str] = []

# Cython takes each function from here as the user's module is imported, and checks its signature.
__pyx_capi__ = _c_functions()


def _exception(
    status: int, key: bytes, message: bytes, row: int, position: int, fault: int
) -> Exception:
    """Build the exception for the fields of a chanfast_error."""
    if status < 0:
        return (
            MemoryError()
            if key == b"out_of_memory"
            else RuntimeError(message.decode(errors="replace"))
        )
    details: dict[str, object] = {}
    if row >= 0:
        details["row"] = row
    if position >= 0:
        details["position"] = position
    if fault >= 0:
        details["fault"] = list(Fault)[fault]
    return error(key.decode(), message.decode(errors="replace"), **details)
