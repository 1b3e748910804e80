"""Marking each submission in Jupyter and with the engine, and naming every difference."""

import sys
from dataclasses import dataclass
from enum import StrEnum

from autograder.formats.records import Identity
from autograder.grading.job import grade_files, open_judge
from tests.differential.draft import Work
from tests.differential.generate import generate


class Kind(StrEnum):
    LOWER = "marked lower than in Jupyter"
    HEDGED = "earns the point with either of two answers"
    UNEARNED = "earns marks for wrong, blank or borrowed work"
    FAULT = "got no mark, through a fault of the grader"
    HIGHER = "marked higher than in Jupyter"
    PENDING = "pending, and earns nothing in Jupyter"
    LOST = "holds a right answer, but loses points in both"


FAILURES = (Kind.LOWER, Kind.HEDGED, Kind.UNEARNED, Kind.FAULT)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    number: int
    lab: str
    question: str
    habit: str  # the likeliest cause
    detail: str

    def __str__(self):
        return f"Notebook {self.number} ({self.lab}), {self.question}: {self.kind}. {self.detail}"


def with_mirror(seed, number, lab, only=()):
    """A submission, and the same one with the two values of every hedge swapped."""
    return tuple(generate(seed, number, lab, only, mirrored) for mirrored in (False, True))


def compare(course, pairs, jupyter):
    """Yields the findings of each submission in turn. `pairs` come from `with_mirror`."""
    assignment = course.assignment
    with open_judge(assignment, assignment.manifest.limits, sys.platform == "linux") as judge:

        def grade(submission):
            return grade_files(judge, Identity(student="simulated"), submission.files)

        for submission, mirror in pairs:
            real, record = jupyter.run(course, submission), grade(submission)
            differences = list(_differences(course, submission, real["marks"], record))
            hedges = {name for name, work in submission.work.items() if work == Work.HEDGED}
            if earned := hedges & _earning(record):
                both = sorted(earned & _earning(grade(mirror)))
                differences += [(Kind.HEDGED, name, "Its mirror earns it too.") for name in both]
            yield [_finding(course, submission, real, *difference) for difference in differences]


def kind_of(work, points, real, score):
    """How the engine's `score`, which is None while pending, stands to the `real` one."""
    if work == Work.BORROWED:
        return Kind.UNEARNED if score else None
    if (score or 0) < real:
        return Kind.LOWER
    if score is None:
        return Kind.PENDING
    if score > real:
        # A wrong function may gain points from a mended helper, but never all of them.
        unearned = work == Work.BLANK or (work == Work.WRONG and score == points)
        return Kind.UNEARNED if unearned else Kind.HIGHER
    return Kind.LOST if work == Work.RIGHT and score < points else None


def _differences(course, submission, marks, record):
    for name, question in course.questions.items():
        result, work = record.questions.get(name), submission.work[name]
        if result is None or (result.score is None and not result.pending):
            yield Kind.FAULT, name, record.cause
        elif kind := kind_of(work, question.points, marks[name], result.score):
            said = result.pending.cause if result.pending else result.message.partition("\n")[0]
            score = "pending" if result.pending else f"{result.score:g}"
            detail = f"Jupyter {marks[name]:g}, engine {score} ({result.verdict}). {said}"
            yield kind, name, detail.strip()


def _earning(record):
    return {name for name, result in record.questions.items() if result.score}


def _finding(course, submission, real, kind, name, detail):
    own, general = submission.habits.get(name), submission.general_habits
    helpers = [course.questions[earlier] for earlier in course.questions[name].builds_on]
    if kind not in FAILURES and any(real["marks"][q.name] < q.points for q in helpers):
        habit = "(it builds on an answer that loses points in Jupyter)"
    else:
        habit = own or f"({'; '.join(general) or 'a habit of another question'})"
    detail += f"\n    Habits: {submission.habits} {general}"
    if real["errors"]:
        detail += f"\n    Errors in Jupyter: {list(dict.fromkeys(real['errors']))[:3]}"
    return Finding(kind, submission.number, submission.lab, name, habit, detail)
