"""How many points a round the bots take from one another.

Each deal is replayed with the bot in every seat, and the interval is over deals. None of the deals
was used to learn or tune a bot. It takes about a quarter of an hour.
"""

import argparse

import chanfast as cf

# The bot, its three rivals, the rules, and the points a round that it should take.
CONTESTS = [
    ("planner", "greedy", "standard", 1.2),
    ("planner", "greedy", "u_4_11", 0),
    ("search", "greedy", "standard", 2.5),
    ("search", "planner", "standard", 0.7),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=6000, help="planner plays 50 times as many")
    parser.add_argument("--seed", type=int, default=77001)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()

    for bot, rival, preset, target in CONTESTS:
        result = cf.simulate(
            options.deals * (1 if bot == "search" else 50),
            cf.Rules(preset),
            bots=[bot, rival, rival, rival],
            seed=options.seed,
            rotate=True,
            threads=options.threads,
            progress=True,
        )
        gain = result.bot_payments[0]
        print(
            f"{bot} against {rival}, {preset}, {result.rounds:,} rounds: {gain.mean:+.2f} a round, "
            f"95% interval {gain.low:+.2f} to {gain.high:+.2f} "
            f"(target {target:+}{'' if gain.low > target else ', MISSED'})",
            flush=True,
        )


if __name__ == "__main__":
    main()
