"""Play from Python: steps of ours beside those of two other engines, and of native bots."""

import random

import numpy as np
import peers
import pytest
from report import Entry, Measure, Target

import chanfast as cf
from chanfast.training import Step, VectorEnv

RIICHIENV = "riichienv, a random step"
GIN_RUMMY = "OpenSpiel's gin rummy, a random step"
TABLES, STEPS = 4096, 200

pytestmark = pytest.mark.table("rounds")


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


def test_against_greedy_seats(race):
    """Every seat plays as `greedy`, so both sides make moves of the same mix."""
    env, twin = (VectorEnv(TABLES, bots="greedy", threads=threads) for threads in (1, 2))
    env.reset(seed=1)
    script, rounds = [], 0
    for _ in range(STEPS):
        script.append(env.bot_actions("greedy"))
        rounds += np.count_nonzero((last := env.step(script[-1])).dones)
    # The moves of unfinished rounds are left out of the count, which is to the environment's cost.
    native = cf.simulate(int(rounds), seed=1, threads=1)

    def play(tables, choose):
        tables.reset(seed=1)
        for actions in script:
            step = tables.step(choose(actions))
        return step

    def check(step):
        assert (step.observations == last.observations).all()

    def check_native(result):
        assert result == native

    alone, seated = "simulate, a greedy move", "VectorEnv against greedy seats, a move"
    target = [Target(alone, at_most=2)]
    entries = [
        Entry(alone, lambda: cf.simulate(native.deals, seed=1, threads=1), check_native),
        Entry(seated, lambda: play(env, lambda actions: actions), check, target),
        Entry(
            f"{seated}, with bot_actions",
            lambda: play(env, lambda _: env.bot_actions("greedy")),
            check,
            target,
        ),
        Entry(
            f"{seated}, on 2 threads",
            lambda: play(twin, lambda actions: actions),
            check,
            [Target(seated)],
        ),
    ]
    race(entries, native.steps)
