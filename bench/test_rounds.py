"""Whole rounds between native bots, the deal and the tally included, on one thread.

A step is one move of one bot. test_steps.py measures the peers: `pytest bench -k "peer or native"`.
"""

import pytest
from report import Measure, Target
from test_steps import GIN_RUMMY, RIICHIENV

import chanfast as cf

DEALS = 50_000


@pytest.mark.parametrize(("kind", "target"), [("random", 400), ("greedy", 100)])
def test_native_rounds(measure: Measure, kind, target):
    def play():
        return cf.simulate(DEALS, bots=kind, seed=1, threads=1)

    first = play()
    targets = [Target(RIICHIENV, faster=target), Target(GIN_RUMMY)]
    assert measure(f"simulate, a {kind} step", play, first.steps, targets) == first
    assert sum(first.scores.values()) + round(first.draws.mean * DEALS) == DEALS
