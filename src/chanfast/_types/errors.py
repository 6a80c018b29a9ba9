"""The errors that the engine and the reference raise."""

from .enums import Fault


class ChanError(ValueError):
    """Bad input. Programs should test `code`, which is stable; the message is for people."""

    code: str
    reason: str = "other"
    """The cause within its code, as a key of `display.phrases`. It is stable too."""
    particulars: dict[str, str | int]
    """What that phrase mentions: the card, the count, the word and its place."""
    row: int | None = None
    """The first bad row of a batch, from 0."""
    position: int | None = None
    """The index in the text of the character where the trouble starts."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code
        self.particulars = {}

    def __str__(self) -> str:
        return str(self.args[0])


class HandError(ChanError):
    """Cards that cannot be, or the wrong number of them."""


class ArgumentError(ChanError):
    """An argument that is out of range, or that contradicts another."""


class FieldTypeError(ChanError, TypeError):
    """A value of the wrong type inside rules or a record, which may be data or an argument."""


class ParseError(ChanError):
    """Text that cannot be read."""


class AmbiguousError(ParseError):
    """Text that can be read in more than one way."""


class LimitError(ChanError):
    """Input that is past a stated limit."""


class RulesError(ChanError):
    """An unknown preset or field, or a value that its field cannot take."""


class CallError(ChanError):
    """A call that no hand could make under these rules."""


class MoveError(ChanError):
    """A move that the table refuses. The table is unchanged."""


class FaultError(MoveError):
    """A move that is refused because it would be a fault."""

    fault: Fault


class FormatError(ChanError):
    """A record or a file that is broken, or in a newer format."""


_CLASSES: dict[str, type[ChanError]] = {
    "bad_card": HandError,
    "bad_count": HandError,
    "too_many_copies": HandError,
    "wrong_size": HandError,
    "bad_meld": HandError,
    "bad_argument": ArgumentError,
    "contradiction": ArgumentError,
    "wrong_type": FieldTypeError,
    "malformed": ParseError,
    "unknown_word": ParseError,
    "ambiguous": AmbiguousError,
    "too_large": LimitError,
    "bad_rules": RulesError,
    "invalid_call": CallError,
    "illegal_move": MoveError,
    "out_of_turn": MoveError,
    "stale_prompt": MoveError,
    "round_over": MoveError,
    "fault": FaultError,
    "bad_record": FormatError,
    "newer_format": FormatError,
    "bad_file": FormatError,
}

CODES = ("ok", *_CLASSES)
"""By the numbers that the engine has for them."""


# Tracebacks and pickles give the public names.
for _class in (ChanError, *_CLASSES.values()):
    _class.__module__ = "chanfast"


def error(code: str, message: str, reason: str = "other", /, **particulars: object) -> ChanError:
    """Build the error of the class that `code` belongs to.

    Of the particulars, `row`, `position` and `fault` are attributes as well.
    """
    exception = _CLASSES[code](message, code)
    exception.reason = reason
    for name, value in particulars.items():
        if name in ("row", "position", "fault"):
            setattr(exception, name, value)
        if value is not None:
            # A card is an int, but goes by its text.
            exception.particulars[name] = value if type(value) is int else str(value)
    return exception
