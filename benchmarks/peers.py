"""Timing otter and nbgrader on a sample of the same class, with the same tests.

Each gives the time that it would take on the whole class. Its start-up is counted only once.
"""

import copy
import csv
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from classes import WORKERS, Course, seconds

from autograder.authoring.building.notebooks import notebook_bytes
from autograder.authoring.source.master import question_of, role_of
from autograder.common.archives import under, write_files
from autograder.simulation.students import Simulated

OTTER = """
import json, sys
from otter.api import grade_submission
for path in sys.argv[2:]:
    total = grade_submission(path, sys.argv[1], quiet=True).total
    json.dump(total, open(path + ".total", "w"))
"""
NBGRADER_TEST = """from lib.checks.testfiles import read_cases as _read
_file = _read(open("hidden/{name}.py").read(), "")
_file.score([not _file.run(_case, globals()) for _case in _file.cases])"""


def scaled(sample_seconds: float, start_up: float, sample: int, size: int) -> float:
    return start_up + (sample_seconds - start_up) * size / sample


def otter_seconds(course: Course, sample: list[Simulated], size: int) -> tuple[float, float]:
    """The scaled time, and the points that it gave the sample."""
    paths = sorted(course.hand_in(sample).iterdir())
    command = [sys.executable, "-c", OTTER, course.autograder]
    start_up = seconds(*[command] * WORKERS)
    taken = seconds(*([*command, *paths[worker::WORKERS]] for worker in range(WORKERS)))
    points = sum(json.loads(Path(f"{path}.total").read_text()) for path in paths)
    return scaled(taken, start_up, len(sample), size), points


def nbgrader_seconds(course: Course, sample: list[Simulated], size: int) -> tuple[float, float]:
    """Each worker has a course folder of its own, because nbgrader's database takes one writer."""
    name = course.plan.name
    roots = [course.folder / f"nbgrader-{worker}" for worker in range(WORKERS)]
    source = roots[0] / "source" / name
    shutil.copytree(course.folder / "solution", source)
    hidden = {f"{question}.py": test.full.encode() for question, test in course.built.tests.items()}
    write_files(source, under("hidden", hidden))
    (source / f"{name}.ipynb").write_bytes(_for_nbgrader(course, course.built.notebook("", True)))
    seconds(["nbgrader", "generate_assignment", name], cwd=roots[0])
    for root in roots[1:]:
        shutil.copytree(roots[0], root)
    for number, student in enumerate(sample):
        folder = roots[number % WORKERS] / "submitted" / student.name / name
        write_files(folder, {f"{name}.ipynb": _for_nbgrader(course, student.notebook)})

    commands = [["nbgrader", "autograde", name, f"--CourseDirectory.root={r}"] for r in roots]
    taken = seconds(*commands)
    start_up = seconds(*commands)  # with nothing left to grade
    points = 0.0
    for root in roots:
        with closing(sqlite3.connect(root / "gradebook.db")) as database:
            points += database.execute("SELECT total(auto_score) FROM grade").fetchone()[0]
    return scaled(taken, start_up, len(sample), size), points


def _for_nbgrader(course: Course, notebook: dict) -> bytes:
    """Each check cell becomes a graded cell that runs the question's whole test file."""
    points = {question.name: question.points for question in course.built.manifest.questions}
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        about = {"grade_id": cell["id"], "schema_version": 3, "task": False}
        if role_of(cell) == "check":
            cell["source"] = NBGRADER_TEST.format(name=question_of(cell))
            about |= {"grade": True, "solution": False, "locked": True}
            cell["metadata"]["nbgrader"] = about | {"points": points[question_of(cell)]}
        elif role_of(cell) == "answer" and cell["cell_type"] == "code":
            cell["metadata"]["nbgrader"] = about | {
                "grade": False,
                "solution": True,
                "locked": False,
            }
    return notebook_bytes(notebook)


def our_points(grades: Path, sample: list[Simulated]) -> float:
    names = {student.name for student in sample}
    with grades.open(encoding="utf-8") as file:
        return sum(
            float(row["autograded"]) for row in csv.DictReader(file) if row["student"] in names
        )
