"""Chắn in plain Python: the yardstick for the engine.

It is written from the rules alone, shares only enums and errors with the engine, and searches
wherever the engine computes. It is slow, and needs neither the extension nor NumPy.
"""

from .hand import Decomposition, Hand
from .ledger import Transfer
from .match import Match
from .melds import Meld
from .moves import Move
from .rules import Rules
from .scoring import Score, score, score_call
from .settlement import Result
from .table import Table

__all__ = [
    "Decomposition",
    "Hand",
    "Match",
    "Meld",
    "Move",
    "Result",
    "Rules",
    "Score",
    "Table",
    "Transfer",
    "score",
    "score_call",
]
