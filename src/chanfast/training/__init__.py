"""Environments for training players. docs/training.md gives the layout of an observation."""

import secrets
from collections.abc import Iterable, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._base.forking import new_lock
from .._core import Bot, Rules, Table
from .._types import error

__all__ = ["ACTION_COUNT", "LAYOUT", "OBSERVATION_SIZE", "Step", "VectorEnv", "observe"]

_core.load_numpy()
_names, _sizes, _most = zip(*_core.OBSERVATION_FIELDS, strict=True)

ACTION_COUNT: Final[int] = _core.ACTION_COUNT
"""An action is the code of a move, which is below this."""

OBSERVATION_SIZE: Final[int] = sum(_sizes)

LAYOUT: Final[Mapping[str, slice]] = MappingProxyType(
    {
        name: slice(end - size, end)
        for name, size, end in zip(_names, _sizes, accumulate(_sizes), strict=True)
    }
)
"""Where each field lies in an observation."""

_MOST = np.repeat(_most, _sizes).astype(np.uint8)
"""The largest value of each byte of an observation."""

_PICKLE_FORMAT = 1
_PROGRESS = ("seed", "sample_seed", "rounds", "moves")
_OWN_ATTRIBUTES = ("_env", "_rules", "_threads", "_lock")


def observe(table: Table, seat: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """A seat's observation and mask, so that a trained player can sit at any table."""
    return _core.observe(table, seat)


class Step(NamedTuple):
    """Every table after a step, a row each."""

    observations: NDArray[np.uint8]
    """What the seat that acts next may know."""
    masks: NDArray[np.bool_]
    """Its legal actions."""
    seats: NDArray[np.int8]
    """Which seat that is."""
    rewards: NDArray[np.float32]
    """The payments of a round that has just ended, a column for each seat; otherwise zeros."""
    dones: NDArray[np.bool_]
    """Whether a round has just ended. The first three fields then belong to the next."""


class VectorEnv:
    """Many tables, each of which makes one move a step and deals again when its round ends.

    `bots` is a Bot or a kind for every seat but seat 0, or a list with one for each seat and None
    for the policy's. A step makes their moves too. `threads` is the most to use, or None for one
    for each core; the results are the same on any number. It copies and pickles at any step.
    """

    def __init__(
        self,
        tables: int,
        rules: Rules | str | None = None,
        *,
        seed: int | None = None,
        bots: Bot | str | Iterable[Bot | str | None] | None = None,
        threads: int | None = 1,
    ) -> None:
        seed = secrets.randbits(64) if seed is None else seed
        self._adopt(_core.VectorEnv(tables, rules, seed, bots, threads), threads)

    @property
    def rules(self) -> Rules:
        """The rules that were given, with the call made automatically."""
        return self._rules

    @property
    def bots(self) -> tuple[Bot | None, ...]:
        """The bot in each seat, or None where the policy sits."""
        return self._env.bots

    def __len__(self) -> int:
        return self._env.size

    def __repr__(self) -> str:
        return f"<VectorEnv of {len(self)} tables>"

    def reset(self, *, seed: int | None = None) -> Step:
        """Deal at every table: the first deals of `seed`, or without one the next deals."""
        step = self._new_step()
        with self._lock:
            self._env.reset(seed, step)
        return step

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Make one move at each table, or raise at the first illegal one and change nothing.

        The result is in new arrays, unless `out` gives an earlier step to overwrite.
        """
        if out is None:
            out = self._new_step()
        elif not isinstance(out, Step):
            raise TypeError(f"out must be a Step, not {type(out).__name__}")
        with self._lock:
            self._env.step(actions, out, None)
        return out

    def sample(self) -> NDArray[np.int64]:
        """A legal action for each table, picked uniformly. It has no effect on the deals."""
        with self._lock:
            return self._env.sample()

    def bot_actions(self, bot: Bot | str) -> NDArray[np.int64]:
        """The action that a Bot or a kind would take next at each table. Nothing is changed."""
        with self._lock:
            return self._env.bot_actions(bot)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            progress = self._env.progress()
        return {
            "format": _PICKLE_FORMAT,
            "tables": len(self),
            "rules": self.rules,
            "bots": self.bots,
            "threads": self._threads,
            **dict(zip(_PROGRESS, progress, strict=True)),
            "attributes": {k: v for k, v in vars(self).items() if k not in _OWN_ATTRIBUTES},
        }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        try:
            if (number := state["format"]) != _PICKLE_FORMAT:
                code = "newer_format" if number > _PICKLE_FORMAT else "bad_record"
                message = f"this VectorEnv is in format {number!r:.40}; this chanfast reads format"
                raise error(code, f"{message} {_PICKLE_FORMAT}")
            threads = state["threads"]
            env = _core.VectorEnv(state["tables"], state["rules"], 0, state["bots"], threads)
            env.resume(*(state[key] for key in _PROGRESS))
            vars(self).update(**state["attributes"])
        except KeyError as key:
            raise error("bad_record", f"this VectorEnv was stored without {key}") from None
        self._adopt(env, threads)

    def _adopt(self, env: _core.VectorEnv, threads: int | None) -> None:
        self._env, self._rules, self._threads, self._lock = env, env.rules, threads, new_lock()

    def _step_or_redeal(self, actions: ArrayLike, redeal: NDArray[np.bool_]) -> Step:
        """Deal again at the tables that `redeal` marks, and only there. Step the others."""
        step = self._new_step()
        with self._lock:
            self._env.step(actions, step, redeal)
        return step

    def _new_step(self) -> Step:
        rows = len(self)
        return Step(
            np.empty((rows, OBSERVATION_SIZE), np.uint8),
            np.empty((rows, ACTION_COUNT), np.bool_),
            np.empty(rows, np.int8),
            np.empty((rows, self._rules.seats), np.float32),
            np.empty(rows, np.bool_),
        )
