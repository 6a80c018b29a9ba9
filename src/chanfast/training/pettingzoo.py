"""One round of Chắn as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import Move, Rules, Table, as_rules
from .._types import error
from . import _MOST, ACTION_COUNT, observe

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as cause:
    raise ImportError(
        "chanfast.training.pettingzoo needs PettingZoo: pip install pettingzoo"
    ) from cause

__all__ = ["ChanEnv", "env"]

_Observation = dict[str, NDArray[Any]]


def env(
    rules: Rules | str | None = None, render_mode: str | None = None
) -> AECEnv[str, _Observation, int | None]:
    """The environment, wrapped so that using it before `reset` is a clear error."""
    return OrderEnforcingWrapper(ChanEnv(rules, render_mode))


class ChanEnv(AECEnv[str, _Observation, int | None]):
    """An episode is a round, and the rewards are its payments. Seat 0 is the agent `seat_0`."""

    metadata: dict[str, Any] = {  # noqa: RUF012 - PettingZoo does not declare it a ClassVar
        "name": "chan_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    table: Table
    """The round in play, with every seat's cards. It is for the trainer, not for the agents."""

    def __init__(self, rules: Rules | str | None = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            message = f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}"
            raise error("bad_argument", message)
        self.rules = as_rules(rules).replace(auto_call=True)
        self.render_mode = render_mode
        self.possible_agents = [f"seat_{seat}" for seat in range(self.rules.seats)]
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[_Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[int | None]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        deal, dealer = self._random.integers((2**63, self.rules.seats)).tolist()
        self.table = Table(self.rules, seed=deal, dealer=dealer)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> _Observation:
        observation, mask = observe(self.table, self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        """Make the selected agent's move. One outside its mask raises, and changes nothing."""
        seat = self.table.to_act
        if seat is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still in play, so it needs an action")
        move = Move(operator.index(action))
        if move.kind == "win" and move not in self.table.legal_moves(seat):
            # A table that penalizes faults would take this, and fine the seat.
            raise error("illegal_move", f"seat {seat} cannot win: it is not in its mask")
        self.table.play(seat, move)
        self._go_on()

    def render(self) -> str | None:
        """Every seat's cards and door, for a person who watches."""
        if self.render_mode is None:
            return None
        view = self.table.view(None)
        lines = [f"stock {view['stock']}"]
        for seat, agent in enumerate(self.possible_agents):
            mark = ">" if seat == self.table.to_act else " "
            door = " ".join(view["doors"][seat])
            lines.append(f"{mark} {agent}: {self.table.hand(seat)} | {door}".rstrip())
        text = "\n".join(lines)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_on(self) -> None:
        if (seat := self.table.to_act) is not None:
            self.agent_selection = self.possible_agents[seat]
        elif result := self.table.result:
            self.rewards = dict(zip(self.agents, map(float, result.payments), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, _MOST, dtype=np.uint8),
        action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
    )


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTION_COUNT)
