"""Locks that a fork waits for. A child has one thread, and nothing would release another's lock."""

import importlib
import os
import sys
import threading
import weakref
from types import ModuleType

_locks: "set[weakref.ref[threading.RLock]]" = set()
_taken: "list[threading.RLock]" = []
_one_fork = threading.Lock()


def new_lock() -> "threading.RLock":
    lock = threading.RLock()
    _locks.add(weakref.ref(lock, _locks.discard))
    return lock


def load(name: str) -> ModuleType:
    """Import a module that is needed late. The child of a fork could not finish half an import."""
    with new_lock():
        return importlib.import_module(name)


def _take_all() -> None:
    _one_fork.acquire()
    while more := {each() for each in _locks.copy()} - {None, *_taken}:
        for lock in filter(None, more):
            lock.acquire()
            _taken.append(lock)


def _release_all() -> None:
    while _taken:
        _taken.pop().release()
    _one_fork.release()


if sys.platform != "win32":
    os.register_at_fork(before=_take_all, after_in_parent=_release_all, after_in_child=_release_all)
