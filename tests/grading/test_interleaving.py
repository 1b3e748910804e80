"""Any mix of commands on one results folder, run at once and killed at random.

A seed fixes the commands, their pauses and where they are killed. For a longer run, set
INTERLEAVINGS to a number of seeds.
"""

import contextlib
import multiprocessing
import os
import random
import shutil
import signal
import sys
import time
from functools import partial

import pytest

from autograder.cli import main
from autograder.formats import layout
from autograder.gradebook.marks import Mark, read_marks
from autograder.gradebook.totals import Gradebook
from autograder.reports.publish import publish_all, publish_class
from autograder.review.queue import ReviewQueue
from autograder.simulation.downloads import write_download
from tests.gradebook.classes import sheet
from tests.grading.kit import assignment, notebook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, and needs confinement")

ROUNDS = 4
STUDENTS = {f"simulated-00{n}": f"4000{n}" for n in range(1, 7)}
ON_TIME = ["40001", "40002", "40003"]
REPLACED = "40002"
WRITTEN = "why_not_accuracy"
DERIVED = (layout.GRADES, layout.REPORT, layout.RESULTS, layout.FEEDBACK)


def classlab(*arguments):
    with contextlib.suppress(SystemExit):  # a fault, while another run is left unfinished
        main(list(map(str, arguments)), standalone_mode=False)


class Course:
    """The commands, each of which notes what it was told had been saved."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        (folder / "saved").mkdir()
        (folder / "autograder.zip").write_bytes(assignment().archive)
        (folder / f"{REPLACED}.ipynb").write_bytes(notebook())
        work = {
            name: notebook(logistic=f"def logistic(z): return z  # {name}") for name in STUDENTS
        }
        first = {name: work[name] for name in STUDENTS if STUDENTS[name] in ON_TIME}
        write_download("canvas", first, folder / "first.zip")
        write_download("canvas", work, folder / "later.zip", late=work.keys() - first.keys())

    def grade(self, source):
        zipped, submissions = self.folder / "autograder.zip", self.folder / source
        classlab("grade", zipped, submissions, "--out", self.out, "--workers", 2)
        self._note("graded", source)

    def set_policy(self, draw):
        for _ in range(3):
            absent = f"absent{draw.randrange(10**9)}"
            penalty = ["--late-penalty", draw.randrange(1, 50), "--max-penalty", draw.randrange(50)]
            due = ["--due", f"2026-10-{draw.randrange(10, 30)}"]
            classlab("policy", self.out, *due, *penalty, "--extend", absent, "1 day")
            self._note("extended", absent)

    def mark(self, draw, queue=None, answers=6):
        """As a review page that stays open, with the class as it was when the page was loaded."""
        queue = queue or ReviewQueue(self.out)
        for _ in range(answers):
            key = draw.choice(list(queue.submissions))
            answer = queue.answer(WRITTEN, key)
            seen = [mark.id for mark in answer.standing]
            mark = Mark(question=WRITTEN, answer=answer.digest, points=draw.random(), replaces=seen)
            (student,) = queue.submission(key).students
            mark.save_for(self.out, student)
            self._note("marked", f"{student} {mark.id}")
            queue.publish(key)
            publish_class(self.out)
            time.sleep(draw.random() / 4)

    def _note(self, kind, what):
        (self.folder / "saved" / f"{kind} {what}").touch()

    def saved(self, kind):
        return [path.name.partition(" ")[2] for path in self.folder.glob(f"saved/{kind} *")]


def disturbed(command, draw, killed_at):
    """Run a command that pauses before it replaces a file, and may be killed at one of them."""
    process, writes = os.getpid(), 0

    def before_replacing(event, arguments):
        nonlocal writes
        if event == "os.rename":
            writes += 1
            if writes == killed_at:
                os.kill(process, signal.SIGKILL)
            time.sleep(draw.choice([0, 0, 0, 0.01, 0.1]))

    sys.addaudithook(before_replacing)
    command()


def run_together(commands, draw, kills):
    """Says whether any was killed."""
    context, processes = multiprocessing.get_context("fork"), []
    for command in commands:
        killed_at = draw.randrange(1, 9) if kills and draw.random() < 0.6 else None
        arguments = (command, random.Random(draw.random()), killed_at)
        processes.append(context.Process(target=disturbed, args=arguments))
    try:
        for process in processes:
            process.start()
        for process in processes:
            process.join(120)
        codes = {process.exitcode for process in processes}
    finally:
        for process in processes:
            process.kill()
    assert codes <= {0, -signal.SIGKILL}
    return -signal.SIGKILL in codes


def derived_files(out):
    paths = [out / layout.GRADES, out / layout.REPORT, *layout.published_files(out)]
    return {path.relative_to(out).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def assert_as_if_computed_afresh(out, scratch):
    shutil.copytree(out, scratch, ignore=shutil.ignore_patterns(*DERIVED, ".*"))
    publish_all(scratch)
    assert derived_files(out) == derived_files(scratch)


def assert_nothing_saved_is_lost(course):
    assert set(course.saved("extended")) <= Gradebook(course.out).policy.extensions.keys()
    for student, mark in map(str.split, course.saved("marked")):
        assert (layout.marks_folder(course.out, student) / f"{mark}.json").exists()
        assert read_marks(course.out, student)
    rows, graded = sheet(course.out), course.saved("graded")
    assert rows.keys() >= set(STUDENTS.values() if "later.zip" in graded else ON_TIME)
    if f"{REPLACED}.ipynb" in graded:
        assert (rows[REPLACED]["autograded"], rows[REPLACED]["name"]) == ("8", "002simulated")


@pytest.mark.parametrize("seed", range(int(os.environ.get("INTERLEAVINGS", 1))))
def test_derived_files_equal_a_fresh_computation(tmp_path, seed):
    draw, course = random.Random(seed), Course(tmp_path)
    course.grade("first.zip")
    # A page names an extended deadline, so each change of the due date shows on every page.
    extended = [word for student in STUDENTS.values() for word in ("--extend", student, "1 day")]
    classlab("policy", course.out, "--due", "2026-10-05", "--timezone", "UTC", *extended)
    for number in range(ROUNDS):
        sources = draw.sample(["first.zip", "later.zip", f"{REPLACED}.ipynb"], draw.choice([1, 2]))
        commands = [partial(course.grade, source) for source in sources]
        for command in (course.set_policy, course.mark) * 2:
            commands.append(partial(command, random.Random(draw.random())))
        left_open = ReviewQueue(course.out)
        if run_together(commands, draw, kills=number % 2 == 0):
            classlab("policy", course.out)  # the next command finishes a killed one's files
        assert_as_if_computed_afresh(course.out, tmp_path / f"afresh-{number}")
        course.mark(draw, left_open, answers=1)
        assert_as_if_computed_afresh(course.out, tmp_path / f"marked-{number}")
        assert_nothing_saved_is_lost(course)
