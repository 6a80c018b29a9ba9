"""Chắn in plain Python: the yardstick for the engine.

It is written from the rules alone, shares only enums and errors with the engine, and searches
wherever the engine computes. It is slow, and needs neither the extension nor NumPy.
"""

from .hand import Decomposition, Hand
from .melds import Meld
from .rules import Rules
from .scoring import Score, score, score_call

__all__ = ["Decomposition", "Hand", "Meld", "Rules", "Score", "score", "score_call"]
