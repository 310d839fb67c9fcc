"""Locks against other basketql processes and threads."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock, RLock
from weakref import WeakValueDictionary

_turns: WeakValueDictionary[object, RLock] = WeakValueDictionary()
_turns_lock = Lock()


@contextmanager
def locked(file: Path, wait: float = 0) -> Iterator[None]:
    """Held for as long as the holder lives. Raises BlockingIOError if another still has it after `wait` seconds.

    On NFS, the lock on a file holds for all hosts, and that on a folder only for this one.
    """
    deadline = time.monotonic() + wait
    mode = os.O_RDONLY if file.is_dir() else os.O_RDWR | os.O_CREAT
    handle = os.open(file, mode | getattr(os, "O_NOFOLLOW", 0), 0o666)
    try:
        while True:
            try:
                _lock(handle)
                break
            except (BlockingIOError, PermissionError) as error:
                if time.monotonic() >= deadline:
                    raise BlockingIOError(error.errno, "Another job has it locked") from error
            time.sleep(0.02)
        yield
    finally:
        os.close(handle)


def _lock(handle: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def one_thread_at_a_time(key: object) -> Iterator[None]:
    with _turns_lock:
        turn = _turns.setdefault(key, RLock())
    with turn:
        yield
