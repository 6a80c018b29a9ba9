"""A user's batched policy among the bots of `simulate`."""

import json
import pickle
import threading

import numpy as np
import pytest

import chanfast as cf
from chanfast.training import observe

WIN = int(cf.Move("win"))
GREEDY = ["greedy"] * 3


def reckless(observations, masks):
    """It takes any win. Its other moves, faulty or not, depend on every byte that it sees."""
    liking = (observations.sum(axis=1, dtype=int)[:, None] * np.arange(1, 57)) % 59 + 1
    liking[:, WIN] = 99
    return (liking * masks).argmax(axis=1)


def keen(observations, masks):
    """It makes chắn and lets odd cards go, so it often wins, and minds no fault or minimum."""
    odd, is_open = observations[:, :25] % 2, observations[:, 25:50]
    others = np.tile([2, 2, 9, 3, 2, 0], (len(masks), 1))
    return (np.hstack([1 + odd, 1 + 2 * odd * is_open, others]) * masks).argmax(axis=1)


@pytest.mark.parametrize(
    "rules", [cf.Rules("dan_gian", seats=3, auto_call=False), cf.Rules("u_4_11", seats=3)]
)
def test_the_rounds_are_those_that_the_policies_play_at_tables(rules, tmp_path):
    players, path = [keen, cf.Bot("greedy", 1), reckless], tmp_path / "rounds.jsonl"
    result = cf.simulate(150, rules, bots=players, seed=3, rotate=True, records=path)
    gains, ends = np.zeros(3), []
    for number, line in enumerate(path.read_text("utf-8").splitlines()):
        record = json.loads(line)
        seated = [(seat + number) % 3 for seat in range(3)]
        assert record["deal"] == number // 3
        assert record["bots"] == ["greedy" if each == 1 else "policy" for each in seated]
        table = cf.Table(rules, deck=record["deck"])
        while (seat := table.to_act) is not None:
            player = players[seated[seat]]
            if isinstance(player, cf.Bot) or table.legal_moves(seat)[0].kind == "call":
                table.play(seat, players[1].move(table, seat))
            else:
                (action,) = player(*(each[None] for each in observe(table, seat)))
                table.play(seat, cf.Move(action))
        assert table.record()["moves"] == record["moves"]
        gains[seated] += table.result.payments
        ends.append(table.result)

    outcomes = [end.outcome for end in ends]
    assert len(ends) == result.rounds == 450
    assert set(outcomes) > {"won", "draw"}
    assert [each.mean for each in result.bot_payments] == (gains / 450).tolist()
    assert result.draws.mean == outcomes.count("draw") / 450
    assert sum(result.scores.values()) == outcomes.count("won")
    for seat, share in enumerate(result.wins):
        assert share.mean == sum((end.outcome, end.seat) == ("won", seat) for end in ends) / 450


def test_any_split_gives_the_same_result_and_parts_pickle():
    def part(start, stop):
        bots = [lambda *seen: keen(*seen).tolist(), *GREEDY]
        return cf.simulate(stop - start, bots=bots, seed=1, start=start, against=cf.Rules("u_4_11"))

    whole = part(0, 5000)
    assert pickle.loads(pickle.dumps(part(0, 900))) + part(900, 5000) == whole
    assert whole.to_dict()["bots"][0] == {"kind": "policy", "name": "<lambda>"}
    other = cf.simulate(5000, cf.Rules("u_4_11"), bots=[keen, *GREEDY], seed=1)
    assert whole.against.payments == other.payments
    with pytest.raises(cf.ArgumentError, match="differ in bots"):
        other + cf.simulate(1, other.rules, bots=[reckless, *GREEDY], seed=1, start=5000)


def test_a_policy_is_asked_the_same_batches_on_the_callers_thread_whatever_the_threads():
    def run(threads):
        rng, sizes = np.random.default_rng(1), []

        def policy(observations, masks):
            assert threading.current_thread() is caller
            assert observations.shape == (len(masks), 707)
            sizes.append(len(masks))
            return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)

        return cf.simulate(1500, bots=[policy, *GREEDY], seed=1, threads=threads), sizes

    caller = threading.current_thread()
    result, sizes = run(1)
    assert run(3) == (result, sizes)
    assert sizes[0] == 1500
    assert 0 not in sizes
    assert len(sizes) < 100


def test_a_network_that_is_iterable_takes_every_seat():
    class Layers(list):
        def __call__(self, observations, masks):
            return keen(observations, masks).tolist()

    result = cf.simulate(20, bots=Layers([1, 2]), seed=1)
    assert [(bot.kind, bot.name) for bot in result.bots] == [("policy", "Layers")] * 4
    assert result.payments == cf.simulate(20, bots=keen, seed=1).payments


@pytest.mark.parametrize(
    ("answer", "problem", "message"),
    [
        (
            lambda good: np.where(np.arange(9) == 5, WIN, good),
            cf.MoveError,
            "row 5: .* bot 0, in deal 105",
        ),
        (lambda good: good + 256, cf.ArgumentError, "row 0: .* bot 0, in deal 100"),
        (lambda good: good[1:], cf.ArgumentError, r"shape \(9,\)"),
        (lambda good: good / 1, TypeError, "integers"),
        (lambda good: None, TypeError, "integers"),
        (lambda good: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_bad_answer_stops_the_simulation(answer, problem, message):
    bots = [lambda *seen: answer(keen(*seen)), *GREEDY]
    with pytest.raises(problem, match=message):
        cf.simulate(9, cf.Rules("dan_gian"), bots=bots, seed=1, start=100)


@pytest.mark.parametrize("other", ["greedy", cf.Bot("search", 1)])
def test_progress_can_stop_a_simulation_with_a_policy(other):
    def stop(_done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cf.simulate(10**15, bots=[keen, other, other, other], progress=stop)
