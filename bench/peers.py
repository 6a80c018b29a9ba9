"""Random play from Python in other card engines, to measure ours against.

Each function plays whole games on one thread and returns its number of steps. A step is one
decision of one player: its legal moves are listed, `random.choice` picks one, and it is made.
Dealing is part of the time but is no step, as at our own table.
"""

import random

import pyspiel
from riichienv import RiichiEnv


def riichienv_steps(games: int, seed: int = 1) -> int:
    """Play single rounds of riichi mahjong."""
    choose = random.Random(seed).choice
    env = RiichiEnv(seed=seed, skip_mjai_logging=True)  # Its fastest setting.
    steps = 0
    for _ in range(games):
        observations = env.reset()
        while not env.done():
            steps += len(observations)
            observations = env.step(
                {player: choose(seen.legal_actions()) for player, seen in observations.items()}
            )
    return steps


def gin_rummy_steps(games: int, seed: int = 1) -> int:
    """Play games of OpenSpiel's gin rummy."""
    choose = random.Random(seed).choice
    game = pyspiel.load_game("gin_rummy")
    steps = 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            # Every card is as likely as any other, so chance needs no list of probabilities.
            steps += not state.is_chance_node()
            state.apply_action(choose(state.legal_actions()))
    return steps
