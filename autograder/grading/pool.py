"""Worker processes on this machine, with a judge in each."""

import contextlib
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any

from autograder.common.cores import keep_to
from autograder.errors import UserError
from autograder.formats.limits import Limits
from autograder.grading.assignment import Assignment
from autograder.grading.job import require_working
from autograder.grading.judge import Judge
from autograder.grading.launch import Forking, Launcher, Spawning
from autograder.grading.warm_parent import can_fork

KILLED = "A worker was killed."
CARRY_ON = "Finished results are kept: run the same command to carry on."

Submit = Callable[..., Future[Any]]


@contextlib.contextmanager
def judge_pool(
    assignment: Assignment, limits: Limits, started: list[Launcher], task: Callable[..., Any]
) -> Iterator[Submit]:
    """Gives `submit(*arguments)`, which has a free worker call `task(judge, *arguments)`."""
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    if can_fork():
        assignment.load_tests()  # once for all the workers, as the parent warms
    require_working(started[0], limits)
    arguments = (assignment, limits, started, task, context.Value("i", 0))
    pool = ProcessPoolExecutor(len(started), context, _start_worker, arguments)
    try:
        yield partial(pool.submit, _work)
    except BrokenProcessPool:
        raise UserError(f"{KILLED} {CARRY_ON}") from None
    except BaseException:
        for worker in list(pool._processes.values()):
            worker.kill()  # results are written atomically, so nothing is left half done
        raise
    finally:
        pool.shutdown(cancel_futures=True)


_task: Callable[..., Any]


def _start_worker(
    assignment: Assignment,
    limits: Limits,
    started: list[Launcher],
    task: Callable[..., Any],
    taken: Any,
) -> None:
    global _task
    gc.freeze()  # keeps the collector from touching, and so copying, shared pages
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with taken.get_lock():
        launcher = started[taken.value]
        taken.value += 1
    if isinstance(launcher, Spawning):
        launcher.keep_one_warm()
    if isinstance(launcher, Forking):
        keep_to(launcher.core)
    _task = partial(task, Judge(assignment, limits, launcher))


def _work(*arguments: Any) -> Any:
    return _task(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
