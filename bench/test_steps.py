"""Random play from Python, on one thread: steps of ours beside those of two other engines."""

import random

import numpy as np
import peers
import pytest
from report import Measure, Target

import chanfast as cf
from chanfast.training import Step, VectorEnv

RIICHIENV = "riichienv, a random step"
GIN_RUMMY = "OpenSpiel's gin rummy, a random step"
TABLES, STEPS = 4096, 200


@pytest.mark.parametrize(
    ("label", "play"), [(RIICHIENV, peers.riichienv_steps), (GIN_RUMMY, peers.gin_rummy_steps)]
)
def test_peer(measure: Measure, label, play):
    games = 50
    steps = play(games)
    assert steps > 20 * games
    # A seed does not quite fix riichienv's games, but nearly all run to the end of the wall.
    assert measure(label, lambda: play(games), steps) == pytest.approx(steps, rel=0.03)


def play_tables(rounds):
    """The loop of the peers, with our table."""
    choose = random.Random(1).choice
    steps = 0
    for seed in range(rounds):
        table = cf.Table(seed=seed)
        while (seat := table.to_act) is not None:
            table.play(seat, choose(table.legal_moves(seat)))
            steps += 1
    return steps, table


def test_table(measure: Measure):
    steps, _ = play_tables(2000)
    targets = [Target(RIICHIENV, faster=12)]
    again, last = measure("Table, a random step", lambda: play_tables(2000), steps, targets)
    assert again == steps
    assert cf.reference.Table.from_record(last.record()).result.payments == last.result.payments


def chosen_by_env(env: VectorEnv, step: Step, rng: np.random.Generator):
    return env.sample()


def chosen_by_numpy(env: VectorEnv, step: Step, rng: np.random.Generator):
    """The legal action with the highest random byte, as a policy would take its best."""
    noise = rng.bit_generator.random_raw(step.masks.size // 8).view(np.uint8) | 1
    return (noise.reshape(step.masks.shape) * step.masks.view(np.uint8)).argmax(axis=1)


@pytest.mark.parametrize(
    ("label", "choose", "target"),
    [
        ("VectorEnv, a random step", chosen_by_env, Target(RIICHIENV, faster=100)),
        ("VectorEnv, a step chosen in NumPy", chosen_by_numpy, Target("VectorEnv, a random step")),
    ],
)
def test_vector_env(measure: Measure, label, choose, target):
    env = VectorEnv(TABLES)

    def play():
        rng = np.random.default_rng(1)
        step, rounds = env.reset(seed=1), 0
        for _ in range(STEPS):
            step = env.step(choose(env, step, rng))
            rounds += np.count_nonzero(step.dones)
        return step, rounds

    step, rounds = measure(label, play, TABLES * STEPS, [target])
    assert rounds > 2 * TABLES
    assert step.masks.any(axis=1).all()
    assert not step.rewards.sum(axis=1).any()
    layout = cf.training.LAYOUT
    own_mats = step.observations[:, layout["mats"]][:, :25]
    cards = step.observations[:, layout["hand"]].sum(axis=1) + own_mats.sum(axis=1)
    assert (cards == 20 - step.observations[:, layout["open"]].sum(axis=1)).all()
