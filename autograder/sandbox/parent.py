"""The warm parent: it imports what the lab imports, then forks a process for each submission.

It serves each judge through a socket, and cleans up when they close, however the judges ended.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import traceback
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NoReturn

from autograder.common.cores import keep_to
from autograder.sandbox import syscalls
from autograder.sandbox.confinement import Confinement
from autograder.sandbox.messages import Settings
from autograder.sandbox.runner import Runner
from autograder.sandbox.scratch import remove_tree


def main() -> None:
    gc.disable()  # collecting while importing is slow and frees little
    for name in ("pandas", "matplotlib.pyplot"):  # while the command is reading the submissions
        importlib.import_module(name)
    controls, settings = _read_orders()
    try:
        os.chdir(Path(settings.folder, "handout"))
        if Path("matplotlibrc").is_file():  # an import in this folder would have read it
            importlib.import_module("matplotlib").rc_file("matplotlibrc")
        runner = Runner(settings)
        runner.warm_up()
        for control, core in zip_longest(controls, settings.own_cores):
            _fork(partial(_serve, control, core, settings, runner))
    finally:
        for control in controls:
            os.close(control)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        remove_tree(Path(settings.folder))
    os._exit(0)  # unloading the libraries would take longer than grading a notebook


def _read_orders() -> tuple[list[int], Settings]:
    """A socket for each judge, and then the settings. They come on the standard input."""
    controls: list[int] = []
    with socket.socket(fileno=os.dup(0)) as orders, orders.makefile("rb") as rest:
        while received := socket.recv_fds(orders, 1, 1)[1]:
            controls += received
        if not (text := rest.read()):
            os._exit(0)  # the command has ended without grading here
    return controls, Settings(**json.loads(text))


def _fork(work: Callable[[], None]) -> int:
    return os.fork() or _run_and_exit(work)


def _run_and_exit(work: Callable[[], None]) -> NoReturn:
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _serve(descriptor: int, core: int | None, settings: Settings, runner: Runner) -> None:
    keep_to(core)
    control = socket.socket(fileno=descriptor)
    os.closerange(3, descriptor)
    os.closerange(descriptor + 1, 2**16)
    null = os.open(os.devnull, os.O_RDWR)
    confinement = Confinement(settings)
    syscalls.prctl(syscalls.PR_SET_CHILD_SUBREAPER, 1)
    gc.freeze()  # keeps the collector from touching, and so copying, shared pages

    def become_student(scratch: Path, channel: int) -> None:
        os.setpgid(0, 0)
        control.close()
        for standard in range(3):
            os.dup2(null, standard)
        os.closerange(3, channel)
        os.closerange(channel + 1, 2**16)
        connection = socket.socket(fileno=channel)
        gc.enable()
        runner.serve(connection, scratch, confinement)

    with contextlib.suppress(ConnectionError):
        while True:
            scratch, channels, _, _ = socket.recv_fds(control, 4096, 1)
            if not scratch:
                return
            child = _fork(partial(become_student, Path(os.fsdecode(scratch)), channels[0]))
            os.close(channels[0])
            try:
                control.send(str(child).encode())
                control.recv(16)  # the judge is done with it, or has gone
            finally:
                status = _end(child)
                confinement.tidy()
            control.send(str(status).encode())


def _end(child: int) -> int:
    """End a process and all that it started. Gives its exit code."""
    os.kill(child, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    _, status = os.waitpid(child, 0)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-child, 0)
    return os.waitstatus_to_exitcode(status)
