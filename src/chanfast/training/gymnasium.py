"""One seat against bots, as a Gymnasium vector environment. It needs the extra `gymnasium`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import Bot, Rules, flag_code
from .._types import error
from . import _MOST, ACTION_COUNT, Step, VectorEnv

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError as cause:
    raise ImportError(
        "chanfast.training.gymnasium needs Gymnasium 1.1 or later: pip install -U gymnasium"
    ) from cause

__all__ = ["ChanVectorEnv"]

_Observations = NDArray[np.uint8]
_Flags = NDArray[np.bool_]


class ChanVectorEnv(gymnasium.vector.VectorEnv[_Observations, ArrayLike, NDArray[Any]]):
    """An episode is a round, and the reward is the policy's payment at its end.

    `rules`, `bots` and `threads` are those of `VectorEnv`, and the policy has one seat. An action
    outside `infos["action_mask"]` raises, unless `replace_illegal` has a random legal one made.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012 - Gymnasium does not declare it a ClassVar
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": [],
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        *,
        bots: Bot | str | Iterable[Bot | str | None] = "greedy",
        threads: int | None = 1,
        replace_illegal: bool = False,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise error("bad_argument", f"render_mode must be None, not {render_mode!r:.40}")
        self._tables = VectorEnv(num_envs, rules, bots=bots, threads=threads)
        if (seats := self._tables.bots.count(None)) != 1:
            raise error("contradiction", f"bots must leave one seat for the policy, not {seats}")
        self._seat = self._tables.bots.index(None)
        self._replace_illegal = flag_code(replace_illegal, "replace_illegal")
        self.num_envs = len(self._tables)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._masks = np.zeros((self.num_envs, ACTION_COUNT), np.bool_)

        self.single_observation_space = gymnasium.spaces.Box(0, _MOST, dtype=np.uint8)
        self.single_action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observations, dict[str, Any]]:
        """Deal at every table: as `VectorEnv` does for `seed`, or else from `np_random`."""
        if options:
            raise error("bad_argument", f"reset takes no options, not {[*options]!r:.80}")
        deals = int(self.np_random.integers(2**63)) if seed is None else seed
        step = self._tables.reset(seed=deals)
        super().reset(seed=None if seed is None else int(seed))
        return step.observations, self._remember(step)

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observations, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """A table whose round ended in the step before ignores its action, and deals again."""
        extras = {}
        if self._replace_illegal:
            actions, extras["replaced"] = self._made_legal(np.asarray(actions))
        step = self._tables._step_or_redeal(actions, self._ended)
        rewards = step.rewards[:, self._seat].astype(np.float64)
        truncations = np.zeros(self.num_envs, np.bool_)
        return step.observations, rewards, step.dones, truncations, self._remember(step, **extras)

    def bot_actions(self, bot: Bot | str) -> NDArray[np.int64]:
        """The action that a Bot or a kind would take next at each table."""
        return self._tables.bot_actions(bot)

    def _made_legal(self, actions: NDArray[Any]) -> tuple[NDArray[Any], _Flags]:
        if actions.dtype.kind not in "iu" or actions.astype(np.int64) not in self.action_space:
            wanted = f"{self.num_envs} integers from 0 to {ACTION_COUNT - 1}"
            raise error("bad_argument", f"actions must be {wanted}")
        illegal = ~self._masks[np.arange(self.num_envs), actions] & ~self._ended
        return np.where(illegal, self._tables.sample(), actions.astype(np.int64)), illegal

    def _remember(self, step: Step, **extras: NDArray[Any]) -> dict[str, Any]:
        """Keep what the next step needs, and give the infos. Every table has each key."""
        self._ended, self._masks = step.dones.copy(), step.masks
        infos = {"action_mask": step.masks.astype(np.int8), **extras}
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}


gymnasium.register("Chan-v0", vector_entry_point=f"{__name__}:ChanVectorEnv")
