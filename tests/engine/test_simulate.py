"""`simulate`: it counts what tables would have, however the work is split."""

import json
import math
import pickle
import statistics
from collections import Counter

import pytest

import chanfast as cf

MIXED = ("greedy", "random", cf.Bot("search", 3, rollouts=6))


def on_tables(deals, rules, bots, seed, thong=None):
    """For each deal, the finished table of each rotation, with the seat of the first bot."""
    match = cf.Match(rules, seed=seed)
    for _ in range(deals):
        deck = match.table.record()["deck"]
        tables = [cf.Table(rules, deck=deck, thong=thong) for _ in bots]
        for first, table in enumerate([*tables, match.table]):
            while (seat := table.to_act) is not None:
                table.play(seat, bots[(seat - first) % len(bots)].move(table, seat))
        yield list(enumerate(tables))
        match.next_round()


def interval(sample):
    mean, reach = statistics.mean(sample), 1.96 * statistics.stdev(sample) / len(sample) ** 0.5
    return pytest.approx((mean, mean - reach, mean + reach), abs=1e-3)


def test_the_figures_are_those_of_the_same_rounds_played_on_tables():
    rules, other = cf.Rules("dan_gian", seats=3), cf.Rules("u_4_11", seats=3)
    result = cf.simulate(40, rules, bots=MIXED, seed=9, rotate=True, thong=True, against=other)
    steps, gains = 0, []
    for figures, under in ((result, rules), (result.against, other)):
        deals = list(on_tables(40, under, result.bots, 9, thong=0))
        tables = [table for deal in deals for _, table in deal]
        ends = [table.result for table in tables]
        steps += sum(len(table.record()["moves"]) for table in tables)
        gains.append([statistics.mean(t.result.payments[seat] for seat, t in d) for d in deals])

        assert figures.rounds == len(ends) == 120
        assert figures.scores == Counter(end.score.total for end in ends if end.score)
        assert figures.payout.mean == sum(end.score.total for end in ends if end.score) / 120
        assert figures.draws.mean == sum(end.seat is None for end in ends) / 120
        assert figures.bot_payments[0] == interval(gains[-1])
        assert (
            figures.bot_wins[0].mean == sum(t.result.seat == s for d in deals for s, t in d) / 120
        )
        for seat in range(3):
            assert figures.wins[seat].mean == sum(end.seat == seat for end in ends) / 120
            assert figures.payments[seat].mean == sum(end.payments[seat] for end in ends) / 120
        for cuoc, share in figures.cuoc.items():
            assert share.mean == sum(cuoc in (end.cuoc or ()) for end in ends) / 120
    assert result.steps == steps
    assert result.difference.bot_payments[0] == interval(
        [a - b for a, b in zip(*gains, strict=True)]
    )


def test_any_threads_and_any_split_give_the_same_result():
    def part(start, stop, threads):
        rules, other = cf.Rules(seats=3), cf.Rules("san_dinh", seats=3)
        options = {"bots": MIXED, "seed": 2**64 - 1, "against": other, "rotate": True}
        return cf.simulate(stop - start, rules, start=start, threads=threads, **options)

    whole = part(0, 60, 1)
    assert part(0, 60, 7) == whole
    apart = part(41, 60, 2) + pickle.loads(pickle.dumps(part(0, 1, None)))
    assert apart.spans == (range(1), range(41, 60))
    assert apart + part(1, 41, 3) == whole
    assert (apart + part(1, 41, 3)).to_dict() == whole.to_dict()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": 9}, "both simulations have played deal 9"),
        ({"seed": 2}, "differ in bots, seed"),
        ({"rules": cf.Rules(ga_points=0)}, "differ in rules"),
        ({"against": cf.Rules()}, "differ in against"),
        ({"bots": "random"}, "differ in bots"),
        ({"rotate": True, "thong": True}, "differ in rotate, thong"),
    ],
)
def test_parts_that_overlap_or_differ_do_not_merge(change, message):
    with pytest.raises(cf.ArgumentError, match=message):
        cf.simulate(10, seed=1) + cf.simulate(10, **{"seed": 1, "start": 10} | change)


def test_a_seed_is_drawn_and_kept():
    first = cf.simulate(20)
    assert cf.simulate(20, seed=first.seed) == first != cf.simulate(20)


def test_intervals_cover_the_truth_95_times_in_100():
    truth = cf.simulate(40_000, seed=1000)
    trials = [cf.simulate(100, seed=seed) for seed in range(300)]
    for figure in (lambda result: result.wins[0], lambda result: result.payments[1]):
        covered = sum(figure(t).low <= figure(truth).mean <= figure(t).high for t in trials)
        assert 270 <= covered <= 296


def test_what_never_happened_still_has_an_interval():
    assert cf.simulate(1000, seed=1).cuoc["nha_lau"] == pytest.approx((0, 0, 0.00383), abs=1e-5)


def test_one_deal_has_no_bounds_and_is_still_json():
    result = cf.simulate(1, seed=1)
    assert result.payout.high == math.inf
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["payout"]["high"] is None


def test_the_largest_prices_do_not_overflow():
    dear = cf.Rules(ga_points=100_000, ga_chi_bach_thu=100)
    result = cf.simulate(300, dear, seed=1, rotate=True)
    assert max(result.scores) > 10**7
    assert 0 < result.payout.low < result.payout.high < max(result.scores)


def test_progress_counts_up_to_the_deals():
    done = []
    cf.simulate(30_000, seed=1, threads=1, progress=done.append)
    assert done == sorted(done)
    assert done[-1] == 30_000


def test_an_exception_from_progress_stops_a_simulation_that_would_never_end():
    def stop(_done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cf.simulate(10**15, bots=cf.Bot("search", rollouts=200), progress=stop)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"deals": 0}, cf.ArgumentError),
        ({"deals": 2**60}, cf.ArgumentError),
        ({"start": -1}, cf.ArgumentError),
        ({"seed": 2**64}, cf.ArgumentError),
        ({"threads": 0}, cf.ArgumentError),
        ({"bots": "clever"}, cf.ArgumentError),
        ({"bots": ["greedy"] * 3}, cf.ArgumentError),
        ({"bots": ["greedy"] * 5}, cf.ArgumentError),
        ({"against": cf.Rules(seats=3)}, cf.ArgumentError),
        ({"deals": 1e6}, TypeError),
        ({"rules": {"seats": 3}}, TypeError),
        ({"bots": 3}, TypeError),
        ({"rotate": "yes"}, TypeError),
    ],
)
def test_bad_arguments_are_refused(arguments, problem):
    with pytest.raises(problem):
        cf.simulate(**{"deals": 10} | arguments)
