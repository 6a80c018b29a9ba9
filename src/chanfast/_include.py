"""Where the C header is."""

from pathlib import Path


def get_include() -> str:
    """Return the folder of chanfast.h, which a Cython module that cimports chanfast.capi needs."""
    # An editable install keeps the header with the extension, away from this file.
    from . import _core  # noqa: PLC0415 - the package imports without the engine

    return str(Path(_core.__file__).with_name("include"))
