"""The marks that TAs give: `DIR/marks/<student>/<change>.json`.

Every change is a new file that names the changes it replaces, and no file is ever rewritten. So
two TAs need no lock and no common clock, and copies of the folder can be merged by copying files.
"""

import hashlib
import secrets
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field

from autograder.formats.manifest import QuestionInfo, RubricItem
from autograder.formats.records import Record
from autograder.formats.stored import Stored


def _new_id() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}-{secrets.token_hex(3)}"


class Mark(Stored):
    """A mark for a written answer, or an override of an automatic one."""

    id: str = Field(default_factory=_new_id)
    question: str
    answer: str  # the digest of the answer that the TA saw
    points: float | None = Field(allow_inf_nan=False)  # None: no mark yet, or one taken back
    items: list[RubricItem] = []  # the parts of the rubric that were earned
    comment: str = ""  # shown to the student; for an override, its reason
    by: str = ""
    replaces: list[str] = []
    while_pending: bool = False  # given when the grader could not mark the question

    def save_for(self, out: Path, student: str) -> None:
        self.save(out / "marks" / student / f"{self.id}.json")


Marks = dict[str, list[Mark]]  # by question; several where TAs marked without seeing each other


def read_marks(out: Path, student: str) -> Marks:
    """The marks that nothing has replaced, oldest first."""
    paths = (out / "marks" / student).glob("[!.]*.json")
    changes = {mark.id: mark for mark in map(Mark.load, paths)}
    replaced = {earlier for mark in changes.values() for earlier in mark.replaces}
    standing: Marks = defaultdict(list)
    for name in sorted(changes.keys() - replaced):
        standing[changes[name].question].append(changes[name])
    return dict(standing)


def answer_digest(record: Record, question: QuestionInfo) -> str:
    """Changes when the student's answer does, and not when the tests or the other answers do."""
    if cells := record.written.get(question.name):
        parts = [text for c in cells for text in (c.source, c.output, *c.images.values())]
    elif result := record.questions.get(question.name):
        parts = [result.code or result.verdict]
    else:
        parts = ["" if question.name in record.written else record.status]
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]


def doubt(standing: list[Mark], record: Record, question: QuestionInfo) -> str:
    """Why the standing marks can't count until a TA has looked again, if there is a reason."""
    mark = standing[-1]
    if any((other.points, other.answer) != (mark.points, mark.answer) for other in standing):
        return "two markers disagree"
    if mark.points is None:
        return ""
    if mark.answer != answer_digest(record, question):
        return "the answer changed after it was marked"
    if any(item not in question.rubric for item in mark.items):
        return "the rubric changed after it was marked"
    if not 0 <= mark.points <= question.points:
        return "the mark is outside the question's points"
    result = record.questions.get(question.name)
    if mark.while_pending and result and (result.score or 0) > mark.points:
        return "the grader can mark it now, and gives more"
    return ""
