"""The engine for Chắn, the 100-card game of northern Vietnam."""

from typing import TYPE_CHECKING

from . import _pickles  # noqa: F401 - it registers the modules that old pickles name
from ._base.forking import load as _load
from ._types import (
    Advice,
    AmbiguousError,
    ArgumentError,
    CallError,
    Card,
    ChanError,
    Cuoc,
    Decomposition,
    Discard,
    Fault,
    FaultError,
    FieldTypeError,
    FormatError,
    HandError,
    LimitError,
    MoveError,
    Outcome,
    ParseError,
    Result,
    RulesError,
    Source,
    Transfer,
    Update,
)

_no_engine: ImportError | None = None
try:
    from . import _methods  # noqa: F401 - it completes the classes
    from ._api.advice import advise
    from ._api.numbering import Numbering
    from ._core import (
        Bot,
        CardSet,
        Hand,
        Match,
        Meld,
        Move,
        Room,
        Rules,
        Score,
        Table,
        __version__,
        format_card,
        score,
        score_call,
    )
except ImportError as _cause:  # The reference works without the engine.
    _no_engine = _cause

__all__ = [
    "Advice",
    "AmbiguousError",
    "ArgumentError",
    "Bot",
    "CallError",
    "Card",
    "CardSet",
    "ChanError",
    "Chance",
    "Choice",
    "Cuoc",
    "Decomposition",
    "Discard",
    "Estimate",
    "Fault",
    "FaultError",
    "FieldTypeError",
    "Figures",
    "FormatError",
    "Hand",
    "HandError",
    "LimitError",
    "Match",
    "Meld",
    "Move",
    "MoveError",
    "Numbering",
    "Odds",
    "Outcome",
    "ParseError",
    "Rating",
    "Result",
    "Room",
    "Rules",
    "RulesError",
    "Score",
    "Simulation",
    "Source",
    "Table",
    "Transfer",
    "Update",
    "__version__",
    "advise",
    "audit",
    "batch",
    "display",
    "evaluate",
    "format_card",
    "get_include",
    "odds",
    "rate",
    "reference",
    "replay",
    "review",
    "review_seat",
    "score",
    "score_call",
    "simulate",
    "svg",
    "training",
]

# Submodules load on first use, which keeps the command line quick to start.
_SUBMODULES = {"batch", "display", "reference", "svg", "training"}
_HOMES = {
    **dict.fromkeys(["Chance", "Odds", "odds"], "_api.odds"),
    **dict.fromkeys(["Estimate", "Figures", "Simulation", "simulate"], "simulation"),
    **dict.fromkeys(["Choice", "review_seat"], "_api.review"),
    **dict.fromkeys(["audit", "evaluate", "rate", "replay", "review"], "eval"),
    "Rating": "eval._rating",
    "get_include": "capi",
}

if TYPE_CHECKING:
    from . import batch, display, reference, svg, training
    from ._api.odds import Chance, Odds, odds
    from ._api.review import Choice, review_seat
    from .capi import get_include
    from .eval import audit, evaluate, rate, replay, review
    from .eval._rating import Rating
    from .simulation import Estimate, Figures, Simulation, simulate
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _load(f"{__name__}.{name}")
        if _no_engine and name in __all__:
            message = f"chanfast.{name} needs the compiled engine, which did not load: {_no_engine}"
            raise ImportError(message) from _no_engine
        if name in _HOMES:
            return getattr(_load(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_SUBMODULES, *_HOMES})
