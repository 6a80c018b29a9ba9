"""The vector environment plays as so many tables would."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np
import pytest

import chanfast as cf
from chanfast.training import Step, VectorEnv, observe


def split_mix(seed):
    for step in count(1):
        z = (seed + step * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def tables_of_row(rules, seed, row):
    """The rounds that the documentation says a row plays."""
    row_seed = next(islice(split_mix(seed), row, None))
    for number, deal in enumerate(split_mix(row_seed)):
        yield cf.Table(rules, seed=deal, dealer=(row + number) % rules.seats)


def assert_same(step, other):
    for ours, theirs in zip(step, other, strict=True):
        np.testing.assert_array_equal(ours, theirs)


def copy_of(step):
    return Step(*(array.copy() for array in step))


@pytest.mark.parametrize(
    "rules", [cf.Rules(), cf.Rules("dan_gian", seats=3), cf.Rules("san_dinh", seats=2)]
)
def test_each_row_plays_as_a_table_and_deals_again(rules):
    env = VectorEnv(12, rules, seed=7)
    assert env.rules.auto_call
    rounds = [tables_of_row(env.rules, 7, row) for row in range(len(env))]
    tables = [next(each) for each in rounds]
    step = env.reset()
    assert not step.dones.any()
    assert not step.rewards.any()
    paid = 0
    for _ in range(400):
        actions = []
        for row, table in enumerate(tables):
            assert step.seats[row] == table.to_act
            observation, mask = observe(table, table.to_act)
            assert step.observations[row].tobytes() == observation.tobytes()
            assert step.masks[row].tobytes() == mask.tobytes()
            moves = table.legal_moves(table.to_act)
            move = moves[0] if moves[0].kind == "eat" else table.default_move(table.to_act)
            table.play(table.to_act, move)
            actions.append(int(move))
        step = env.step(actions)
        for row, table in enumerate(tables):
            result = table.result
            assert step.dones[row] == (result is not None)
            assert tuple(step.rewards[row]) == (result.payments if result else (0,) * rules.seats)
            if result:
                paid += any(result.payments)
                tables[row] = next(rounds[row])
    assert paid > 0


def test_a_seed_repeats_and_reset_without_one_goes_on():
    env = VectorEnv(8, seed=1)
    first, actions = env.reset(), env.sample()
    assert (env.reset().observations != first.observations).any(axis=1).all()
    assert_same(env.reset(seed=1), first)
    assert (env.sample() == actions).all()
    assert (VectorEnv(8).reset().observations != VectorEnv(8).reset().observations).any()


def test_sample_is_uniform_over_legal_actions():
    env = VectorEnv(1, seed=1)
    (mask,) = env.reset().masks
    counts = np.bincount([env.sample()[0] for _ in range(200 * mask.sum())], minlength=len(mask))
    assert not counts[~mask].any()
    assert (abs(counts[mask] - 200) < 60).all()


@pytest.mark.parametrize(
    ("action", "code"),
    [(50, "illegal_move"), (55, "illegal_move"), (52, "fault")]
    + [(number, "bad_argument") for number in (-1, 56, 256, 2**40)],
)
@pytest.mark.parametrize("preset", ["standard", "dan_gian"])
def test_illegal_action_names_its_row_and_changes_no_table(preset, action, code):
    env, twin = (VectorEnv(8, cf.Rules(preset), seed=1) for _ in range(2))
    step = env.reset()
    before = twin.reset()
    legal = step.masks.argmax(axis=1)
    wrong = legal.copy()
    wrong[[5, 7]] = action
    with pytest.raises(cf.ChanError, match="row 5") as caught:
        env.step(wrong, out=step)
    assert (caught.value.row, caught.value.code) == (5, code)
    assert code != "fault" or caught.value.fault == "u_lao"
    assert_same(step, before)
    assert_same(env.step(legal), twin.step(legal))


def test_earlier_arrays_are_overwritten_only_when_asked():
    env, twin = VectorEnv(8, seed=1), VectorEnv(8, seed=1)
    first, reused = env.reset(), twin.reset()
    kept = copy_of(first)
    for _ in range(150):
        actions = env.sample()
        for array in reused:
            array.fill(1)
        assert twin.step(actions, out=reused) is reused
        assert_same(env.step(actions), reused)
    assert_same(first, kept)


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8"])
def test_actions_may_be_any_integer_array(dtype):
    env, twin = VectorEnv(8, seed=1), VectorEnv(8, seed=1)
    actions = env.reset().masks.argmax(axis=1)
    twin.reset()
    assert_same(env.step(actions.astype(dtype).repeat(2)[::2]), twin.step(actions))


def test_bad_arguments_are_refused():
    with pytest.raises(cf.ArgumentError, match="from 1"):
        VectorEnv(0)
    with pytest.raises(cf.LimitError):
        VectorEnv(2**40)
    with pytest.raises(TypeError):
        VectorEnv(4, "standard")
    env = VectorEnv(4, seed=1)
    for early in (env.sample, lambda: env.step([0] * 4)):
        with pytest.raises(cf.MoveError, match="reset"):
            early()
    step, actions = env.reset(), env.sample()
    for shaped in (actions[:3], actions[:, None], 0):
        with pytest.raises(cf.ArgumentError, match=r"shape \(4,\)"):
            env.step(shaped)
    with pytest.raises(TypeError, match="integers"):
        env.step(actions.astype(float))
    with pytest.raises(TypeError, match="a Step"):
        env.step(actions, out=list(step))
    frozen = step.masks.copy()
    frozen.flags.writeable = False
    for masks in (frozen, step.masks[:3], step.masks[::-1], step.masks.astype("u1"), None):
        with pytest.raises(cf.ArgumentError, match=r"out\.masks"):
            env.step(actions, out=step._replace(masks=masks))


def test_threads_that_share_an_environment_take_turns():
    env = VectorEnv(256, seed=1)
    env.reset()

    def play(_):
        made = 0
        for number in range(200):
            try:
                step = env.step(env.sample()) if number % 50 else env.reset()
            except cf.MoveError:
                continue  # The other thread moved first.
            assert step.masks.any(axis=1).all()
            made += 1
        return made

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(play, range(2))) > 8
