"""Holding back the marks of a notebook that was not made with this autograder's numbers."""

from dataclasses import dataclass, field
from typing import Any

from autograder.formats.records import Pending, QuestionResult, Record
from autograder.grading.assignment import Assignment
from autograder.grading.shown_values import Match, compare
from lib.checks.verdicts import Verdict

FLAG = "This notebook comes from a build with other numbers, such as last term's."
OTHER_NUMBERS = Pending(
    cause="The notebook has other numbers, or another order of options, than the grader has.",
    remedy="Grade with the autograder.zip that was built with this handout, or with a rebuild "
    "from `classlab build --keep` that zip. Or give a mark in `classlab review`.",
    earned=0,
)


@dataclass(frozen=True)
class Doubt:
    """The questions whose numbers in a notebook may not be the autograder's."""

    questions: set[str] = field(default_factory=set)
    is_other_build: bool = False  # otherwise the student may just have edited a number


def doubt_about(notebook: dict[str, Any], variant: str, assignment: Assignment) -> Doubt:
    """Go by the notebook's metadata if that confirms the numbers, and otherwise by its text."""
    edition, ours = _edition(notebook), assignment.manifest.editions.get(variant)
    if edition and edition == ours:
        return Doubt()
    issued = assignment.issued
    cells = [cell["source"] for cell in notebook["cells"]]
    found: dict[Match, list[str]] = {match: [] for match in Match}
    for passage in issued.passages:
        found[compare(issued, issued.variants[variant], passage, cells)].append(passage.question)
    differing = found[Match.OTHER] + found[Match.REDRAWN]
    is_labelled_other = bool(edition and ours)
    if not differing and not is_labelled_other:
        return Doubt()

    confirmed = set(found[Match.SAME]).difference(differing, found[Match.UNKNOWN], issued.unshown)
    if "" in differing:  # any value may rest on a passage outside the questions
        confirmed &= issued.options.keys()
    questions = (set(issued.varying) - confirmed).union(filter(None, differing))
    is_other_build = is_labelled_other or len(differing) > 1 or bool(found[Match.REDRAWN])
    return Doubt(questions, is_other_build)


def _edition(notebook: dict[str, Any]) -> str:
    match notebook["metadata"]:
        case {"classlab": {"edition": str(edition)}}:
            return edition
    return ""


def hold_marks(record: Record, doubt: Doubt, assignment: Assignment) -> None:
    """Leave each doubtful question to staff, unless its mark would be the same on any numbers."""
    for name in doubt.questions & record.questions.keys():
        result = record.questions[name]
        # On other numbers, a value or a letter can equal our key by chance.
        may_be_luck = doubt.is_other_build and name in assignment.values
        is_earned = result.verdict is Verdict.RIGHT and not may_be_luck
        if not (is_earned or result.verdict in (Verdict.NOT_ATTEMPTED, Verdict.FAULT)):
            record.questions[name] = _waiting(result, is_value=name in assignment.values)
    if doubt.is_other_build and doubt.questions:
        record.flags.append(FLAG)


def _waiting(result: QuestionResult, is_value: bool) -> QuestionResult:
    """Without what the hidden tests said, which was about other numbers."""
    public = [case for case in result.cases if not case.hidden]
    earned = 0 if is_value else result.score or 0
    return QuestionResult(
        verdict=result.verdict,
        score=None,
        pending=OTHER_NUMBERS.model_copy(update={"earned": earned}),
        message="" if all(case.passed for case in public) else result.message,
        code=result.code,
        cases=public,
    )
