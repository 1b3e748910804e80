"""Grading a class: one judge to a worker process, each storing its results as they finish."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from autograder.errors import UserError
from autograder.formats import locks
from autograder.formats.limits import Limits
from autograder.gradebook.amend import rematch_policy
from autograder.grading.assignment import Assignment
from autograder.grading.class_update import ClassUpdate
from autograder.grading.cluster import open_cluster
from autograder.grading.job import grade_files, require_working
from autograder.grading.judge import Judge
from autograder.grading.launch import Launcher, best_confinement, can_fork, launchers
from autograder.grading.writer import ResultsWriter
from autograder.intake import Submission, find_submissions
from autograder.reports.publish import publish_all
from autograder.reports.summary import UNMATCHED, Summary

Progress = Callable[[Iterable[bool], int], Iterable[bool]]


@dataclass
class ClassResult:
    summary: Summary
    marked: int
    unchanged: int
    notices: dict[str, list[str]]  # what this run changed, by heading


def grade_class(
    assignment: Assignment,
    source: Path,
    out: Path,
    *,
    limits: Limits | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    confined: bool = True,
    private: Iterable[Path] = (),
    revert: Collection[str] = (),
    remove: Collection[str] = (),
    progress: Progress = lambda results, total: results,
    say: Callable[[str], object] = lambda text: None,
) -> ClassResult:
    limits = limits or assignment.manifest.limits
    confinement = best_confinement() if confined and not scheduler else "none"
    intake = find_submissions(source, limits, ignore=out)
    writer = ResultsWriter(out, assignment, limits)
    writer.check()  # before the lock, which would leave a file in a folder that isn't ours
    private = [source, out, *private]

    def grade(submissions: list[Submission]) -> int:
        """How many of them had to be marked."""
        with contextlib.ExitStack() as stack:
            if scheduler:
                results = _on_a_cluster(writer, scheduler, confined, private, submissions)
            else:
                count = min(workers or _cores(), len(submissions))
                starting = launchers(assignment, limits, count, confinement, private)
                results = _on_this_machine(writer, stack.enter_context(starting), submissions)
            with contextlib.closing(results):
                return sum(progress(results, len(submissions)))

    with _turn_to_grade(out, say):
        update = ClassUpdate(writer, intake, source, revert, remove)
        writer.open()
        update.start()
        submissions = update.submissions
        marked = grade(submissions) if submissions else 0
        update.finish()
        published = {submission.identity.student for submission in submissions}
        summary = publish_all(out, done=published)
        if UNMATCHED in summary.attention and rematch_policy(out):
            summary = publish_all(out)
    return ClassResult(summary, marked, len(submissions) - marked, update.notices)


@contextlib.contextmanager
def _turn_to_grade(out: Path, say: Callable[[str], object]) -> Iterator[None]:
    lock = locks.for_grading(out)
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        say(f"Waiting for another `classlab grade` on {out} to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def as_finished(
    executor: Executor, work: Callable[[Submission], bool], items: Iterable[Submission], ahead: int
) -> Iterator[bool]:
    """Keeps only a few jobs waiting, so that memory doesn't grow with the class."""
    remaining = iter(items)
    running = {executor.submit(work, item) for item in islice(remaining, ahead)}
    while running:
        done, running = wait(running, return_when=FIRST_COMPLETED)
        running |= {executor.submit(work, item) for item in islice(remaining, len(done))}
        yield from (future.result() for future in done)


def _on_a_cluster(
    writer: ResultsWriter,
    address: str,
    confined: bool,
    private: list[Path],
    submissions: list[Submission],
) -> Any:
    """A thread here sees each submission through, and waits while a worker marks it."""
    with (
        contextlib.ExitStack() as last,  # the threads stop waiting once the cluster is closed
        open_cluster(address, writer.assignment, writer.limits, confined, private) as cluster,
    ):
        ahead = 2 * cluster.threads + 2
        threads = last.enter_context(ThreadPoolExecutor(ahead))
        work = partial(writer.process, grade=cluster.grade)
        yield from as_finished(threads, work, submissions, ahead)


def _on_this_machine(
    writer: ResultsWriter, started: list[Launcher], submissions: list[Submission]
) -> Any:
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    if can_fork():
        writer.assignment.tests, writer.publisher  # noqa: B018 (loaded once, as the parent warms)
    require_working(started[0], writer.limits)
    arguments = (writer, started, context.Value("i", 0))
    pool = ProcessPoolExecutor(len(started), context, _start_worker, arguments)
    try:
        yield from as_finished(pool, _work, submissions, ahead=3 * len(started))
    except BrokenProcessPool:
        raise UserError("A worker was killed. Run the same command to carry on.") from None
    except BaseException:
        for worker in list(pool._processes.values()):
            worker.kill()  # results are written atomically, so nothing is left half done
        raise
    finally:
        pool.shutdown(cancel_futures=True)


_process: Callable[[Submission], bool]


def _start_worker(writer: ResultsWriter, started: list[Launcher], taken: Any) -> None:
    global _process
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with taken.get_lock():
        launcher = started[taken.value]
        taken.value += 1
    judge = Judge(writer.assignment, writer.limits, launcher)
    _process = partial(writer.process, grade=partial(grade_files, judge))


def _work(submission: Submission) -> bool:
    return _process(submission)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
