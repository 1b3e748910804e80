"""Whose automatic marks a run of grading changed."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from autograder.formats.records import Scores, stored_record
from autograder.gradebook.totals import DECIMALS
from autograder.reports.wording import number

DOWN = "Automatic marks that went down"
WITHDRAWN = "Automatic marks that no longer stand"
UP = "Automatic marks that went up"
GIVEN = "Automatic marks that were missing before"
LEVEL = "Automatic marks that changed, with the same sum"


def automatic_marks(out: Path, students: Iterable[str]) -> dict[str, Scores]:
    """From the records alone, so that a mark or a policy saved meanwhile is no change."""
    return {
        student: {name: result.score for name, result in record.questions.items()}
        for student in students
        if (record := stored_record(out, student))
    }


def changed_marks(before: dict[str, Scores], after: dict[str, Scores]) -> dict[str, list[str]]:
    """A line for each student whose marks changed, by heading, with the bad news first."""
    lines = defaultdict(list)
    for student in sorted(before.keys() & after.keys()):
        old, new = before[student], after[student]
        if names := [name for name in new | old if number(old.get(name)) != number(new.get(name))]:
            line = f"{student}: {_from_to(_sum(old), _sum(new))}"
            if old and new:
                each = (f"{name} {_from_to(old.get(name), new.get(name))}" for name in names)
                line += f" ({', '.join(each)})"
            lines[_heading(_sum(old), _sum(new))].append(line)
    return {title: lines[title] for title in (DOWN, WITHDRAWN, UP, GIVEN, LEVEL) if title in lines}


def _sum(scores: Scores) -> float | None:
    given = [score for score in scores.values() if score is not None]
    return round(sum(given), DECIMALS) if given and len(given) == len(scores) else None


def _from_to(old: float | None, new: float | None) -> str:
    return f"{number(old) or 'no mark'} -> {number(new) or 'no mark'}"


def _heading(old: float | None, new: float | None) -> str:
    if old == new:
        return LEVEL
    if new is None:
        return WITHDRAWN
    if old is None:
        return GIVEN
    return DOWN if new < old else UP
