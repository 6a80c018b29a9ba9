"""How many points a round `search` takes from three `greedy` seats, and how long it thinks.

Each deal is replayed with `search` in every seat, and the interval is over deals. It takes minutes.
"""

import argparse
import statistics
import time

import chanfast as cf


def thinking_times(bots: list[cf.Bot], seed: int) -> list[float]:
    """The processor's milliseconds for each decision of the first bot that is not forced."""
    match, times = cf.Match(seed=seed), []
    while len(times) < 300:
        table = match.table
        while (seat := table.to_act) is not None:
            before = time.process_time()
            move = bots[seat].move(table, seat)
            spent = time.process_time() - before
            if seat == 0 and len(cf.advise(table, seat, rollouts=1)) > 1:
                times.append(1000 * spent)
            table.play(seat, move)
        match.next_round()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=77001)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()

    bots = [cf.Bot(kind, options.seed) for kind in ("search", "greedy", "greedy", "greedy")]
    times = thinking_times(bots, options.seed)
    print(f"A decision: {statistics.mean(times):.1f} ms on average, {max(times):.1f} at most")
    result = cf.simulate(
        options.deals,
        bots=bots,
        seed=options.seed,
        rotate=True,
        threads=options.threads,
        progress=True,
    )
    gain = result.bot_payments[0]
    print(
        f"Over {result.rounds:,} rounds: {gain.mean:+.2f} points a round, "
        f"95% interval {gain.low:+.2f} to {gain.high:+.2f} "
        f"(target above 1{'' if gain.low > 1 else ', MISSED'})"
    )


if __name__ == "__main__":
    main()
