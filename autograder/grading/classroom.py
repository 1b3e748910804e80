"""Grading a class: handing out its submissions, and storing each result as it finishes."""

import compileall
import contextlib
import importlib
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from autograder.common.cores import cores
from autograder.errors import OtherAssignment, UserError
from autograder.formats import locks
from autograder.formats.limits import Limits
from autograder.gradebook.amend import rematch_policy
from autograder.grading.assignment import Assignment
from autograder.grading.class_update import ClassUpdate
from autograder.grading.job import grade_files, upload_in
from autograder.grading.judge import Judge
from autograder.grading.launch import Launcher, best_confinement, launchers
from autograder.grading.places import Judges, choose_place
from autograder.grading.pool import judge_pool
from autograder.grading.remote.messages import Order
from autograder.grading.similar import update_similar
from autograder.grading.warm_parent import can_fork
from autograder.grading.writer import ResultsWriter
from autograder.intake import Submission, find_submissions
from autograder.reports.publish import publish_all
from autograder.reports.staff import load_report
from autograder.reports.summary import UNMATCHED, Summary

SAMPLE, OTHERS_FOR_EACH_OF_OURS = 20, 4  # in telling whether a download is the right one

Progress = Callable[[Iterable[bool], int], Iterable[bool]]
Results = Generator[bool, None, None]  # for each submission, whether it had to be marked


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
    on: str | None = None,
    python: str = "",
    confined: bool = True,
    private: Iterable[Path] = (),
    revert: Collection[str] = (),
    remove: Collection[str] = (),
    progress: Progress = lambda results, total: results,
    say: Callable[[str], object] = lambda text: None,
) -> ClassResult:
    limits = limits or assignment.manifest.limits
    elsewhere = choose_place(
        assignment.manifest, scheduler=scheduler, on=on, python=python, confined=confined, say=say
    )
    intake = find_submissions(source, limits, ignore=out)
    writer = ResultsWriter(out, assignment, limits)
    writer.check()  # before the lock, which would leave a file in a folder that isn't ours
    _require_this_assignment(intake.submissions, source, writer)
    private = [source, out, *private]

    def grade(submissions: list[Submission]) -> int:
        """How many of them had to be marked."""
        with contextlib.ExitStack() as stack:
            # Entered first, because its threads stop waiting only once the judges have closed.
            last = stack.enter_context(contextlib.ExitStack())
            if elsewhere:
                paths = [str(path.resolve()) for path in private]
                order = Order(limits.model_dump(), confined, paths, workers, len(submissions))
                judges = stack.enter_context(elsewhere(order, assignment.archive))
                results = _by_threads(writer, judges, submissions, last)
            else:
                count = min(workers or cores(), len(submissions))
                confinement = best_confinement() if confined else "none"
                starting = launchers(assignment, limits, count, confinement, private)
                results = _by_own_workers(writer, stack.enter_context(starting), submissions)
            with contextlib.closing(results):
                return sum(progress(results, len(submissions)))

    with _turn_to_grade(out, say):
        update = ClassUpdate(writer, intake, source, revert, remove)
        writer.open()
        update.start()
        submissions = update.submissions
        marked = grade(submissions) if submissions else 0
        update.finish()
        update_similar(out, assignment)
        published = {submission.identity.student for submission in submissions}
        summary = publish_all(out, done=published)
        if UNMATCHED in summary.attention and rematch_policy(out):
            summary = publish_all(out)
    return ClassResult(summary, marked, len(submissions) - marked, update.notices)


def _require_this_assignment(
    submissions: list[Submission], source: Path, writer: ResultsWriter
) -> None:
    """Another assignment's download would replace everyone's marks with `unreadable`."""
    ours, others = 0, []
    for submission in submissions[:SAMPLE]:
        try:
            upload_in(submission.read(writer.limits), writer.assignment, writer.limits)
        except OtherAssignment as error:
            others.append(error)
        except Exception:  # its record will name the cause
            continue
        else:
            ours += 1
        if ours * OTHERS_FOR_EACH_OF_OURS >= SAMPLE - ours:
            return  # the rest of the sample can't outweigh these
    if len(others) > ours * OTHERS_FOR_EACH_OF_OURS:
        raise UserError(f"{source} is for another assignment, so nothing was graded. {others[0]}")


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


def as_finished(
    submit: Callable[[Submission], Future[bool]], items: Iterable[Submission], ahead: int
) -> Iterator[bool]:
    """Keeps only a few jobs waiting, so that memory doesn't grow with the class."""
    remaining = iter(items)
    running = set(map(submit, islice(remaining, ahead)))
    while running:
        done, running = wait(running, return_when=FIRST_COMPLETED)
        running |= set(map(submit, islice(remaining, len(done))))
        yield from (future.result() for future in done)


def _by_threads(
    writer: ResultsWriter, judges: Judges, submissions: list[Submission], last: contextlib.ExitStack
) -> Results:
    """A thread here sees each submission through, and waits while a judge marks it."""
    ahead = 2 * judges.workers + 2
    threads = last.enter_context(ThreadPoolExecutor(ahead))

    def process(submission: Submission) -> bool:
        return writer.process(submission, lambda identity, files, _: judges.grade(identity, files))

    yield from as_finished(lambda each: threads.submit(process, each), submissions, ahead)


def _by_own_workers(
    writer: ResultsWriter, started: list[Launcher], submissions: list[Submission]
) -> Results:
    """Each worker reads its submissions and stores their results too."""
    if can_fork():
        _load_ahead(writer, started)
    task = partial(_process, writer)
    with judge_pool(writer.assignment, writer.limits, started, task) as submit:
        yield from as_finished(submit, submissions, ahead=3 * len(started))


def _load_ahead(writer: ResultsWriter, started: list[Launcher]) -> None:
    """Use the wait for the warm parent to load what it, the workers and the last steps need."""
    if started[1:] and not writer.assignment.manifest.otter:
        compileall.compile_dir(started[0].folder / "handout" / "lib", quiet=2)
    writer.publisher  # noqa: B018 (it is cached)
    importlib.import_module("autograder.copying.evidence")
    importlib.import_module("pandas")  # for a Series among the inputs or the replies
    load_report()


def _process(writer: ResultsWriter, judge: Judge, submission: Submission) -> bool:
    return writer.process(submission, partial(grade_files, judge))
