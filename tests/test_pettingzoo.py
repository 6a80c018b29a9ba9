"""The AEC environment keeps PettingZoo's contract."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import chanfast as cf
from chanfast.training.pettingzoo import env


@pytest.mark.parametrize("rules", [None, cf.Rules("dan_gian", seats=3), cf.Rules(seats=2)])
def test_pettingzoos_own_tests_pass(rules):
    api_test(env(rules))
    seed_test(lambda: env(rules))


def test_it_renders_in_each_mode():
    render_test(lambda render_mode: env(render_mode=render_mode))


def test_rewards_are_the_payments():
    game = env(cf.Rules("dan_gian"))
    paid = 0
    for seed in range(30):
        game.reset(seed=seed)
        table, rewards = game.unwrapped.table, {}
        for agent in game.agent_iter():
            _, rewards[agent], ended, _, _ = game.last()
            if ended:
                game.step(None)
                continue
            first = table.legal_moves(table.to_act)[0]
            game.step(int(first if first.kind == "eat" else table.default_move(table.to_act)))
        assert tuple(rewards[agent] for agent in game.possible_agents) == table.result.payments
        paid += any(rewards.values())
    assert paid > 0


@pytest.mark.parametrize("preset", ["standard", "dan_gian"])
def test_action_outside_the_mask_is_refused(preset):
    game = env(cf.Rules(preset))
    game.reset(seed=1)
    before = game.unwrapped.table.record()
    for action in [*np.flatnonzero(game.last()[0]["action_mask"] == 0), -1, 56]:
        with pytest.raises(cf.ChanError):
            game.step(action)
    for action in (None, 1.0, "draw"):
        with pytest.raises(TypeError):
            game.step(action)
    assert game.unwrapped.table.record() == before


def test_without_pettingzoo_the_error_names_the_extra():
    code = (
        "import sys; sys.modules['pettingzoo'] = None; import chanfast.training as t;"
        "t.VectorEnv(1).reset(); import chanfast.training.pettingzoo"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "pip install pettingzoo" in run.stderr
