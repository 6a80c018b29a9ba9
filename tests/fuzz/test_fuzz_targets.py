"""The fuzzers' targets on their seeds, so that they keep working between runs of `make fuzz`."""

import pytest
from targets import SEEDS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_target_keeps_its_invariants_on_its_seeds(name):
    target, seeds = TARGETS[name], SEEDS[name]
    assert len(seeds()) >= 10
    for seed in seeds():
        target(seed)
