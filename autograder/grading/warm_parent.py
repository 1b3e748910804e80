"""Starting the warm parent. This imports little, so that a command can start it first of all."""

import atexit
import contextlib
import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from autograder.common.programs import BYTECODE_FOLDER, command_for

KEPT_VARIABLES = ("HOME", "USERPROFILE", "SYSTEMROOT", "LD_LIBRARY_PATH", "MPLCONFIGDIR")
KEPT_PREFIXES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2", "XDG_CACHE", BYTECODE_FOLDER)


class WarmParent:
    """It imports what every assignment needs, and then waits to be told of one."""

    def __init__(self) -> None:
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                command_for("autograder.sandbox.parent", sys.executable, sys.path),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=sandbox_variables(),
                cwd="/",
                start_new_session=True,  # so it outlives a kill of ours, long enough to clean up
            )

    @contextlib.contextmanager
    def serving(self, settings: dict[str, Any], count: int) -> Iterator[list[socket.socket]]:
        """Gives a socket for each judge."""
        pairs = [socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in range(count)]
        try:
            # If it has stopped, the first judge to use it says so.
            with self._orders, contextlib.suppress(ConnectionError):
                for _, far in pairs:
                    socket.send_fds(self._orders, [b"+"], [far.fileno()])
                self._orders.sendall(b"." + json.dumps(settings).encode())
                self._orders.shutdown(socket.SHUT_WR)
            for _, far in pairs:
                far.close()
            yield [near for near, _ in pairs]
        finally:
            for near, _ in pairs:
                near.shutdown(socket.SHUT_RDWR)  # workers hold copies, so closing isn't enough
                near.close()
            self._process.wait()  # after Ctrl-C too, as it needs its folder to the end

    def dismiss(self) -> None:
        with self._orders, self._process:
            self._process.kill()


_early: list[WarmParent] = []


def start_early() -> None:
    """Its imports take longer than the command's own, so the two go side by side."""
    if can_fork() and not _early:
        _early.append(WarmParent())
        atexit.register(_dismiss_unused)


def _dismiss_unused() -> None:
    if _early:
        _early.pop().dismiss()


def warm_parent() -> WarmParent:
    return _early.pop() if _early else WarmParent()


def can_fork() -> bool:
    return sys.platform == "linux"


def sandbox_variables() -> dict[str, str]:
    """No secret of the TA's is passed on, and nothing that would make two runs differ."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.upper() in KEPT_VARIABLES or name.startswith(KEPT_PREFIXES)
    }
    threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return {
        **kept,
        **threads,
        "PATH": os.defpath,
        "USER": "student",
        "CLASSLAB_GRADING": "1",
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # a heap of large pages is quicker to fork
        "JOBLIB_MULTIPROCESSING": "0",
        "MALLOC_ARENA_MAX": "1",
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
