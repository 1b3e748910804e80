"""Sharing this machine's cores among the judges."""

import contextlib
import os


def cores() -> int:
    return len(_usable()) or os.cpu_count() or 1


def one_each(judges: int) -> list[int]:
    """A core for each judge and its student's process, which only ever take turns.

    That spares them waking another core at every message. With fewer or more judges than cores,
    the system spreads the work better, and the list is empty.
    """
    usable = _usable()
    return usable if judges == len(usable) else []


def keep_to(core: int | None) -> None:
    """For this thread, and whatever it starts.

    Python still reports all the cores, or code that counts them could earn another mark.
    """
    if core is not None:
        usable = _usable()
        with contextlib.suppress(OSError):  # a container may refuse, which costs only time
            os.sched_setaffinity(0, [core])
        vars(os).update(sched_getaffinity=lambda pid: set(usable))


def _usable() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
