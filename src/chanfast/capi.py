"""What a Cython module that cimports chanfast.capi needs, to be built and to run."""

from pathlib import Path

from . import _core
from ._types import Fault, error

__all__ = ["get_include"]

# Cython takes each function from here as the user's module is imported, and checks its signature.
__pyx_capi__ = _core._c_functions()


def get_include() -> str:
    """Return the folder of chanfast.h, which a Cython module that cimports chanfast.capi needs."""
    # An editable install keeps the header with the extension, away from this file.
    return str(Path(_core.__file__).with_name("include"))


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
