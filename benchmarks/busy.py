"""A busier class: the same simulated students, with cells of their own and unforeseen mistakes."""

import contextlib
import random
import string
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from own_cells import OWN_CELLS

from autograder.authoring.building.build import Built
from autograder.authoring.building.notebooks import code_cell
from autograder.authoring.source.master import role_of
from autograder.common import dataflow
from autograder.formats.manifest import QuestionInfo
from autograder.simulation.students import Simulated
from autograder.verification.bounded import BoundedWorker, Stopped
from autograder.verification.mutants import mutants_of
from lib.checks.testfiles import read_cases
from lib.checks.workspace import NotebookWorkspace

EXPLORING_SHARE = 0.5  # of students: they add one to four cells
CALCULATING_SHARE = 0.4  # of students: they work out their hand values in code
UNNAMED_SHARE = 0.6  # of wrong functions, queries and values: no known mistake names them
TYPO_SHARE = 0.1  # of added cells: they end in an error
MUTANT_SECONDS, MUTANT_MB = 1, 300  # a mutant that needs more is left out, as an endless loop is


def make_busy(students: list[Simulated], built: Built, seed: int) -> None:
    """Change the students in place, except the first two, who are right and blank by design."""
    solved = Simulated("", built.notebook(built.first_variant, solved=True))
    questions = [q for q in built.manifest.questions if q.kind != "written"]
    solutions = {q.name: solved.answer(q.name)["source"] for q in questions}
    unnamed = _unnamed_mistakes(built, questions, solutions)
    rng = random.Random(seed)
    others = students[2:]
    for student in others:
        calculates = rng.random() < CALCULATING_SHARE
        for question in questions:
            name, source = question.name, ""
            fault = student.faults.get(name)
            if fault not in (None, "blank") and unnamed[name] and rng.random() < UNNAMED_SHARE:
                source, student.faults[name] = rng.choice(unnamed[name]), "unnamed"
            elif not fault and calculates and question.kind == "answer":
                source = solutions[name]
            if source:
                student.answer(name)["source"] = f"# {student.name}\n{source}"

    blank = dict.fromkeys((question.name for question in built.manifest.questions), "blank")
    working = [student for student in others if student.faults != blank]
    for student in rng.sample(working, min(len(working), round(EXPLORING_SHARE * len(students)))):
        templates = rng.sample(OWN_CELLS[built.manifest.name], rng.randint(1, 4))
        for number, template in enumerate(templates):
            _add_cell(student, template, f"busy-cell-{number}", rng)


def _add_cell(student: Simulated, template: str, cell_id: str, rng: random.Random) -> None:
    """Put a cell at most a few cells below the one that makes the last name that it needs."""
    numbers = {"n": rng.randint(3, 12), "t": round(rng.uniform(0.2, 0.8), 2)}
    source = string.Template(template).substitute(numbers)
    cells = student.notebook["cells"]
    first_made: dict[str, int] = {}
    for position, cell in enumerate(cells):
        if cell["cell_type"] == "code" and not cell["id"].startswith("busy-cell"):
            for statement in dataflow.statements(cell["source"]):
                first_made = dict.fromkeys(statement.binds, position) | first_made
    needed, own = set(), set()
    for statement in dataflow.statements(source):
        needed |= statement.reads - own
        own |= statement.binds
    needed &= first_made.keys()
    position = min(max(first_made[name] for name in needed) + rng.randint(1, 4), len(cells) - 2)
    while role_of(cells[position]) in ("answer", "check"):  # not in the middle of a question
        position += 1
    if rng.random() < TYPO_SHARE:
        source += f"\nprint({rng.choice(sorted(needed))}.shpae)"
    cells.insert(position, code_cell(f"# {student.name}\n{source}") | {"id": cell_id})


def _unnamed_mistakes(
    built: Built, questions: list[QuestionInfo], solutions: Mapping[str, str]
) -> dict[str, list[str]]:
    """For each question, the mutants of its solution that lose points with no mistake named."""
    tests = {name: test.full for name, test in built.tests.items()}
    given = built.variants[built.first_variant].given
    worker = BoundedWorker(_mutant_sorter, list(built.references.values()), given, tests)

    def is_unnamed(name: str, source: str) -> bool:
        try:
            return worker.call(name, source, seconds=MUTANT_SECONDS, memory_mb=MUTANT_MB)
        except Stopped:
            return False

    with contextlib.closing(worker):
        return {
            question.name: [
                mutant.source
                for mutant in mutants_of(solutions[question.name], question.kind == "query")
                if is_unnamed(question.name, mutant.source)
            ]
            for question in questions
        }


def _mutant_sorter(
    references: list[str], given: dict[str, Any], tests: Mapping[str, str]
) -> Callable[[str, str], bool]:
    solved: dict[str, Any] = {"__name__": "__main__", "given": SimpleNamespace(**given)}
    exec("\n".join(["import numpy as np", *references]), solved)
    files = {name: read_cases(source, name) for name, source in tests.items()}

    def is_unnamed(name: str, source: str) -> bool:
        namespace = dict(solved)
        try:
            exec(source, namespace)
        except Exception:
            return False
        workspace, file = NotebookWorkspace(namespace, ""), files[name]
        failures = [failure for case in file.cases if (failure := file.run(case, workspace))]
        return bool(failures) and not any(failure.mistake for failure in failures)

    return is_unnamed
