"""The vector environment plays as so many tables would."""

import copy
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest
from rows import SKIP, play_bots, tables_of_row

import chanfast as cf
from chanfast.training import Step, VectorEnv, observe

SEARCH = cf.Bot("search", 3, rollouts=4)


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
        VectorEnv(4, 5)
    env = VectorEnv(4, seed=1)
    for early in (env.sample, lambda: env.step([0] * 4), lambda: env.bot_actions("greedy")):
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


@pytest.mark.parametrize(
    ("rules", "bots", "tables"),
    [
        (cf.Rules(), "greedy", 60),
        (cf.Rules("dan_gian", seats=3), ["random", SEARCH, None], 8),
        (cf.Rules("u_4_11", auto_call=False), ["greedy", None, cf.Bot("random", 5), None], 8),
    ],
)
def test_seated_bots_play_as_at_a_table_and_no_round_is_lost(rules, bots, tables):
    env, teacher = VectorEnv(tables, rules, seed=7, bots=bots), cf.Bot("greedy", 2)
    rounds = [tables_of_row(env.rules, 7, row) for row in range(len(env))]
    played = [play_bots(next(each), env.bots) for each in rounds]
    step, paid, unplayed = env.reset(), 0, 0
    for number in range(200):
        targets = env.bot_actions(teacher)
        actions = targets if number % 3 else env.sample()
        for row, table in enumerate(played):
            seat = env.bots.index(None) if table.result else table.to_act
            observation, mask = observe(table, seat)
            assert step.seats[row] == seat
            assert step.observations[row].tobytes() == observation.tobytes()
            if table.result:
                unplayed += 1
                assert np.flatnonzero(step.masks[row]).tolist() == [targets[row]] == [SKIP]
                continue
            assert step.masks[row].tobytes() == mask.tobytes()
            assert targets[row] == int(teacher.move(table, seat))
            table.play(seat, cf.Move(actions[row]))
            play_bots(table, env.bots)
        step = env.step(actions)
        for row, result in enumerate(table.result for table in played.copy()):
            assert step.dones[row] == (result is not None)
            assert tuple(step.rewards[row]) == (result.payments if result else (0,) * rules.seats)
            if result:
                paid += any(result.payments)
                played[row] = play_bots(next(rounds[row]), env.bots)
    assert paid > 0
    assert unplayed > 0 or tables < 60


@pytest.mark.parametrize("kind", cf.Bot.KINDS)
def test_every_kind_can_sit_and_teach_beside_a_seat_that_commits_faults(kind):
    bot = cf.Bot(kind, 1, rollouts=4)
    env = VectorEnv(32, cf.Rules("dan_gian", seats=3), seed=1, bots=bot)
    assert env.bots == (None, bot, bot)
    env.reset()
    steps = [env.step(env.bot_actions(bot) if n % 4 else env.sample()) for n in range(80)]
    assert sum(step.dones.sum() for step in steps) >= 32
    assert repickled(env).__getstate__() == env.__getstate__()


def steps_of(env, steps=40):
    """Each depends on the deals, on the bots and on `sample`."""
    return [env.step(env.sample() if n % 4 else env.bot_actions("greedy")) for n in range(steps)]


def assert_go_on_alike(env, other):
    for ours, theirs in zip(steps_of(env), steps_of(other), strict=True):
        assert_same(ours, theirs)
    assert_same(env.reset(), other.reset())


def test_the_seed_of_reset_decides_a_run_against_kinds():
    env, other = VectorEnv(16, bots="random"), VectorEnv(16, bots="random")
    assert_same(env.reset(seed=4), other.reset(seed=4))
    assert_go_on_alike(env, other)


@pytest.mark.parametrize(("bots", "tables"), [(None, 800), ("greedy", 800), (SEARCH, 9)])
@pytest.mark.parametrize("threads", [3, None])
def test_any_threads_give_the_same_steps(bots, tables, threads):
    env, other = (VectorEnv(tables, seed=1, bots=bots, threads=n) for n in (1, threads))
    assert_same(env.reset(), other.reset())
    assert_go_on_alike(env, other)


def repickled(env):
    return pickle.loads(pickle.dumps(env))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, repickled])
@pytest.mark.parametrize("bots", [None, ["greedy", None, "random"]])
def test_a_copy_goes_on_as_the_original_does_and_apart_from_it(duplicate, bots):
    env = VectorEnv(200, cf.Rules("dan_gian", seats=3), bots=bots)
    assert_same(duplicate(env).reset(), env.reset())
    for _ in range(4):
        other = duplicate(env)
        assert (other.rules, other.bots, len(other)) == (env.rules, env.bots, 200)
        assert_go_on_alike(env, other)
        steps_of(env, 25)


class Counting(VectorEnv):
    pass


def test_a_subclass_keeps_its_attributes():
    env = Counting(2)
    env.episodes = 3
    assert (type(repickled(env)), repickled(env).episodes) == (Counting, 3)


def test_a_pickle_in_format_1_opens_where_it_stood():
    env, step = pickle.loads((Path(__file__).parent / "frozen" / "vector_env.pickle").read_bytes())
    assert env.rules == cf.Rules("dan_gian", seats=3, auto_call=True)
    assert env.bots == (None, None, cf.Bot("greedy", 0))
    state = env.__getstate__()
    for row, (number, moves) in enumerate(zip(state["rounds"], state["moves"], strict=True)):
        table = next(islice(tables_of_row(env.rules, 5, row), number, None))
        for code in moves:
            table.play(table.to_act, cf.Move(code))
        assert observe(table, table.to_act)[0][:707].tolist() == step["observations"][row]
    assert env.sample().tolist() == step["sample"]


def with_row_1(key, value):
    return lambda state: state[key].__setitem__(1, value)


@pytest.mark.parametrize(
    ("forge", "problem", "message"),
    [
        (lambda state: state.update(format=2), cf.FormatError, "in format 2"),
        (lambda state: state.pop("moves"), cf.FormatError, "without 'moves'"),
        (lambda state: state["moves"].pop(), cf.FormatError, "as long as"),
        (lambda state: state.update(tables=5), cf.FormatError, "5 tables"),
        (lambda state: state.update(tables=2**40), cf.LimitError, "tables"),
        (lambda state: state.update(rounds=count()), cf.LimitError, "rounds"),
        (lambda state: state.update(seed=-1), cf.ArgumentError, "seed"),
        (with_row_1("rounds", -1), cf.FormatError, "row 1: there is no round"),
        (with_row_1("moves", b""), cf.FormatError, "row 1: .* a bot is to act"),
        (with_row_1("moves", b"\xff"), cf.FormatError, "row 1: stored move 0"),
        (with_row_1("moves", bytes(1000)), cf.FormatError, "row 1: stored move"),
        (with_row_1("moves", "draw"), TypeError, "bytes"),
    ],
)
def test_a_forged_pickle_is_refused(forge, problem, message):
    env, twin = (VectorEnv(4, seed=1, bots="greedy") for _ in range(2))
    assert_same(env.reset(), twin.reset())
    state = env.__getstate__()
    forge(state)
    with pytest.raises(problem, match=message):
        env.__setstate__(state)
    assert_go_on_alike(env, twin)


@pytest.mark.parametrize(
    ("options", "problem", "message"),
    [
        ({"bots": "clever"}, cf.ArgumentError, "clever"),
        ({"bots": ["greedy"] * 4}, cf.ArgumentError, "leave one as None"),
        ({"bots": ["greedy"] * 3}, cf.ArgumentError, "each of 4 seats"),
        ({"bots": count()}, cf.LimitError, "bots"),
        ({"bots": [None, 1, 2, 3]}, TypeError, "a Bot or its kind"),
        ({"bots": print}, TypeError, "a Bot or its kind"),
        ({"threads": 0}, cf.ArgumentError, "threads"),
    ],
)
def test_bad_bots_and_threads_are_refused(options, problem, message):
    with pytest.raises(problem, match=message):
        VectorEnv(4, **options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="timers")
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_search_changes_nothing(threads):
    slow = cf.Bot("search", 1)
    quick = VectorEnv(2000, cf.Rules(seats=2), seed=1, bots="greedy", threads=threads)
    step = quick.reset()
    kept, state = copy_of(step), quick.__getstate__() | {"bots": (None, slow)}
    env = VectorEnv(1)
    env.__setstate__(state)
    actions = quick.sample()
    calls = (
        lambda: env.step(actions, out=step),
        lambda: env.reset(seed=2),
        lambda: env.bot_actions(slow),
    )
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for call in calls:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
            with pytest.raises(KeyboardInterrupt):
                call()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert env.__getstate__() == state
    assert_same(step, kept)
