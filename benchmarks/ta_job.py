"""Time each step of a TA's job on simulated classes of two sizes.

    python benchmarks/ta_job.py [--sizes 300 3000] [--no-browser]

No notebook is run: the records are simulated. Growth of 1.0 is linear in the size of the class.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.formats.layout import record_path
from autograder.formats.manifest import Manifest, QuestionInfo, RubricItem
from autograder.formats.records import (
    AnswerCell,
    CaseResult,
    ClassList,
    Identity,
    QuestionResult,
    Record,
    Status,
)
from autograder.gradebook.export import Choices, fill_gradebook
from autograder.gradebook.marks import Mark, answer_digest
from autograder.intake import find_submissions
from autograder.reports.publish import publish_all, publish_class
from autograder.review.queue import ReviewQueue
from autograder.simulation.downloads import write_download, write_gradebook_export
from lib.checks.verdicts import Verdict

MOVES = 40
RUBRIC = [RubricItem(text=f"Makes point {n} about $F_{n}$", points=1) for n in (1, 2, 3)]
AUTOGRADED = [QuestionInfo(name=f"task_{n}", lab="", kind="function", points=2) for n in range(10)]
MARKED, UNMARKED = (
    QuestionInfo(
        name=name,
        lab="",
        kind="written",
        points=3,
        prompt="Why is an accuracy of $0.95$ not enough?",
        rubric=RUBRIC,
        model_answer="Always saying no is right $\\frac{19}{20}$ of the time.",
    )
    for name in ("explain", "compare")
)
MANIFEST = Manifest(name="lab", title="Simulated lab", questions=[*AUTOGRADED, MARKED, UNMARKED])
CODE = 'def task(y, p):\n    """Count the hits."""\n    return ((y == 1) & (p == 1)).sum()'


def simulated_result(draw: random.Random, skill: float) -> QuestionResult:
    right = draw.random() < skill
    cases = [
        CaseResult(idea=f"idea {n}", hidden=True, passed=right or n < 1, points=0.5)
        for n in range(4)
    ]
    if right:
        return QuestionResult(verdict=Verdict.RIGHT, score=2, code=CODE, cases=cases)
    named = draw.random() < 0.7
    return QuestionResult(
        verdict=Verdict.WRONG,
        score=0.5,
        message="`task([1, 0], [1, 1])` gave 0.5, but 1.0 was expected.",
        mistake=f"Simulated mistake {draw.randrange(3)}" if named else "",
        hint="Which cases belong in the denominator?" if named else "",
        behaviour=str(int(draw.paretovariate(0.3))),
        code=CODE,
        cases=cases,
    )


def write_results(out: Path, identities: list[Identity]) -> None:
    """A results folder in which one written question is marked and the other is waiting."""
    draw = random.Random(0)
    MANIFEST.save(out / "assignment.json")
    ClassList(students=[identity.student for identity in identities]).save(out / "class.json")
    for identity in identities:
        skill = draw.betavariate(5, 2)
        formula = f"$\\frac{{{draw.randrange(10_000)}}}{{TP + FN}}$"
        text = f"Recall is {formula}. " + "Few are ill, so *accuracy* hides the missed cases. " * 6
        record = Record(
            identity=identity,
            fingerprint="",
            status=Status.GRADED,
            questions={question.name: simulated_result(draw, skill) for question in AUTOGRADED},
            written={
                q.name: [AnswerCell(kind="markdown", source=text)] for q in (MARKED, UNMARKED)
            },
        )
        record.save(record_path(out, identity.student))
        items = [item for item in RUBRIC if draw.random() < skill]
        Mark(
            question=MARKED.name,
            answer=answer_digest(record, MARKED),
            points=len(items),
            items=items,
            comment=f"Simulated comment {draw.randrange(8)}",
        ).save_for(out, identity.student)


@contextmanager
def review_server(out: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "autograder", "review", str(out), "--marker", "benchmark"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()
            server.communicate()


# From the key that gives full marks until the next answer has been painted.
TIME_ONE_MOVE = """() => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document.body, { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
})"""


def move_seconds(out: Path) -> list[float]:
    from playwright.sync_api import sync_playwright

    with review_server(out) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}next/{UNMARKED.name}")
        moves = []
        for move in range(MOVES):
            # A pause starts a rewrite of the class's files, which the next moves compete with.
            # The shorter wait is just over the time for which a new answer ignores keys.
            page.wait_for_timeout(450 if move % 20 else 1300)
            moves.append(page.evaluate(TIME_ONE_MOVE) / 1000)
        return moves


def cpu_seconds(step: Callable[[], object]) -> float:
    start = time.process_time()
    step()
    return time.process_time() - start


def measure(size: int, folder: Path, browser: bool) -> dict[str, float]:
    students = [f"simulated-{n:04}" for n in range(size)]
    cells = [{"cell_type": "code", "source": CODE, "metadata": {}, "outputs": []}] * 40
    notebook = json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}).encode()
    download, export, out = folder / "download.zip", folder / "export.csv", folder / "out"
    write_download("canvas", dict.fromkeys(students, notebook), download)
    write_gradebook_export("canvas", students, MANIFEST.name, MANIFEST.possible, export)
    identities = []

    def intake() -> None:
        for submission in find_submissions(download, MANIFEST.limits).submissions:
            submission.read(MANIFEST.limits)
            identities.append(submission.identity)

    figures = {"intake, CPU s": cpu_seconds(intake)}
    write_results(out, identities)
    figures["every page and report, CPU s"] = cpu_seconds(lambda: publish_all(out))
    figures["grades.csv and report, CPU s"] = cpu_seconds(lambda: publish_class(out))
    figures["review's index, CPU s"] = cpu_seconds(lambda: ReviewQueue(out))
    figures["export, CPU s"] = cpu_seconds(
        lambda: fill_gradebook(out, export, folder / "upload.csv", Choices(provisional=True))
    )
    tracemalloc.start()
    publish_class(out)
    figures["report's peak allocation, MB"] = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    if browser:
        moves = move_seconds(out)
        figures["mark and move on, median s"] = statistics.median(moves)
        figures["mark and move on, 95th centile s"] = statistics.quantiles(moves, n=20)[-1]
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=[300, 3000])
    parser.add_argument("--no-browser", action="store_true", help="skip the timing in Chromium")
    options = parser.parse_args()
    small, large = options.sizes
    if min(small, large) <= MOVES:
        parser.error(f"a class needs more than {MOVES} students")
    with tempfile.TemporaryDirectory() as scratch:
        measure(5, Path(scratch, "warm"), browser=False)  # imports and templates
        few, many = (
            measure(size, Path(scratch, name), not options.no_browser)
            for name, size in (("small", small), ("large", large))
        )
    print(f"{'students':34}{small:>9,}{large:>9,}{'growth':>9}")
    for step in few:
        growth = many[step] / few[step] / (large / small)
        print(f"{step:34}{few[step]:9.3f}{many[step]:9.3f}{growth:9.2f}")


if __name__ == "__main__":
    main()
