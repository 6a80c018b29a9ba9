"""Enums, errors and plain values. The extension, the reference and all else build on them."""

from .enums import NO_CARD, Card, Cuoc, Fault, Outcome, Source
from .errors import (
    CODES,
    AmbiguousError,
    ArgumentError,
    CallError,
    ChanError,
    FaultError,
    FieldTypeError,
    FormatError,
    HandError,
    LimitError,
    MoveError,
    ParseError,
    RulesError,
    error,
)
from .values import Advice, Decomposition, Discard, Result, Transfer, Update

__all__ = [
    "CODES",
    "NO_CARD",
    "Advice",
    "AmbiguousError",
    "ArgumentError",
    "CallError",
    "Card",
    "ChanError",
    "Cuoc",
    "Decomposition",
    "Discard",
    "Fault",
    "FaultError",
    "FieldTypeError",
    "FormatError",
    "HandError",
    "LimitError",
    "MoveError",
    "Outcome",
    "ParseError",
    "Result",
    "RulesError",
    "Source",
    "Transfer",
    "Update",
    "error",
]
