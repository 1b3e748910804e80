"""A built lab, with the right and wrong answers that simulated notebooks are made from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder.authoring.building.build import build
from autograder.authoring.output.files import assignment_files
from autograder.authoring.planning.plans import plan_for
from autograder.authoring.source.implementations import implementation_source, reference_source
from autograder.grading.assignment import Assignment
from autograder.questions import Function, Written
from lib.checks.wording import show

SMALL = "small"


@dataclass(frozen=True)
class Question:
    name: str
    kind: str  # "function", "query" or "answer", which is a value or a choice
    points: float
    builds_on: tuple[str, ...]
    right: list[str]  # whole cells
    wrong: list[str]
    right_value: str = ""  # literals, for a value or a choice
    wrong_values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Course:
    name: str
    assignment: Assignment
    handout: dict[str, bytes]
    questions: dict[str, Question]


@cache
def course(name):
    plan = plan_for(str(Path(__file__).parent / SMALL) if name == SMALL else name)
    built = build(plan)
    files = assignment_files(built)
    handout = {
        path.removeprefix("student/"): content
        for path, content in files.items()
        if path.startswith("student/")
    }
    questions = {
        question.name: _with_answers(lab, question, built)
        for lab, question in plan.questions
        if not isinstance(question, Written)
    }
    return Course(name, Assignment(files["autograder.zip"]), handout, questions)


def _with_answers(lab, question, built):
    name, variant = question.name, built.variants[built.first_variant]
    about = name, question.kind, question.points, tuple(getattr(question, "builds_on", ()))
    solution = variant.fill(reference_source(lab, name))
    if isinstance(question, Function):
        rights = [implementation_source(lab, question, how) for how in question.rights]
        mistakes = [implementation_source(lab, question, how) for how in question.mistakes]
        return Question(*about, [solution, *rights], mistakes)
    key = variant.keys[name]
    right, wrong = show(key.answer), tuple(map(show, key.mistaken))
    mistakes = [f"{name} = {value}" for value in wrong]
    return Question(*about, [solution, f"{name} = {right}"], mistakes, right, wrong)
