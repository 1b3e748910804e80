"""Grading against the clock, since Gradescope gives nothing for a run that overruns."""

import contextlib
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from autograder.formats.records import Identity, Status
from autograder.gradescope.results import Pass
from autograder.grading.job import grade_files
from autograder.grading.judge import Judge
from autograder.grading.launch import GraderFault, Launcher

HURRY = 10
TIME_LIMITS = ("cell_seconds", "notebook_seconds", "test_seconds")
TOO_LATE = "grading did not finish within Gradescope's time limit"


class DeadlineLauncher:
    """A launcher whose processes end at a deadline."""

    def __init__(self, launcher: Launcher, deadline: float) -> None:
        self.folder, self.confined = launcher.folder, launcher.confined
        self._launcher = launcher
        self._deadline = deadline

    def start(self, scratch: Path, channel: socket.socket) -> int:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise GraderFault(TOO_LATE)
        process = self._launcher.start(scratch, channel)
        self._timer = threading.Timer(left, _kill, [process])
        self._timer.daemon = True
        self._timer.start()
        return process

    def stop(self) -> int:
        self._timer.cancel()
        self._timer.join()  # until it is stopped, the process keeps its id
        return self._launcher.stop()


def _kill(process: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(process, signal.SIGKILL)


def passes(
    judge: Judge, identity: Identity, files: dict[str, bytes], deadline: float
) -> Iterator[Pass]:
    """A hurried pass, for something to fall back on, then the real one if it ends in time."""
    launcher = DeadlineLauncher(judge.launcher, deadline)
    shorter = {name: getattr(judge.limits, name) / HURRY for name in TIME_LIMITS}
    fallback = False
    for limits in (judge.limits.model_copy(update=shorter), judge.limits):
        record = grade_files(Judge(judge.assignment, limits, launcher), identity, files)
        if time.monotonic() >= deadline:
            record.status, record.cause, record.questions = Status.FAULT, TOO_LATE, {}
        if record.status is Status.FAULT:
            print(f"Grader fault: {record.cause}", flush=True)
        if record.questions or not fallback:
            fallback = bool(record.questions)
            yield Pass(record, hurried=fallback and limits is not judge.limits)
