"""Which marks still count when a record is replaced."""

from itertools import pairwise

import pytest

from autograder.formats.records import AnswerCell, Record, Status, UnplacedCell
from autograder.gradebook.marks import Mark, answer_digest, doubt, keep_marks
from tests.gradebook.classes import MANIFEST, WHY, record, result

RECALL = MANIFEST.questions[1]


def graded(files="same", code="return 1", answer=("Rare.",), prose="", score=3, **where):
    made = record("a")
    made.fingerprint = f"{code}:{files}"
    made.questions["recall"] = result(score, 3, code=code)
    made.written = {"why": [AnswerCell(kind="markdown", source=text) for text in answer]}
    if prose:
        made.unplaced = [UnplacedCell(kind="markdown", source=prose, number=1, prose=True, **where)]
    return made


def ungraded(status):
    return Record(identity=record("a").identity, fingerprint="x:same", status=status)


@pytest.mark.parametrize(
    ("question", "records", "counts"),
    [
        (RECALL, [graded(), graded(code="other cell")], True),
        (RECALL, [graded(code="", score=0), graded(code="")], True),
        (RECALL, [graded(), graded(code="b"), graded(code="c")], True),
        (RECALL, [graded(), ungraded(Status.FAULT), graded(code="b")], True),
        (RECALL, [graded(), graded(code="b"), graded("new", code="b")], True),
        (RECALL, [graded(), graded("new", code="b")], False),
        (RECALL, [graded(), graded("new", code="b"), graded("new", code="c")], False),
        (RECALL, [ungraded(Status.UNREADABLE), graded()], False),
        (WHY, [graded(), graded(prose="A note.")], True),
        (WHY, [graded(), graded(answer=(), prose="Rare.")], True),
        (WHY, [graded(answer=("Rare.", "Ours.")), graded()], True),
        (WHY, [graded(answer=("Rare.", "Ours.")), ungraded(Status.FAULT), graded()], True),
        (WHY, [graded(answer=()), graded(answer=())], True),
        (WHY, [graded(answer=()), graded(answer=(), prose="# Why.", autograded=True)], True),
        (WHY, [graded(), graded(answer=("Rare.", "And more."))], False),
        (WHY, [graded(answer=()), graded(answer=(), prose="Rare.")], False),
        (WHY, [graded(answer=(), prose="A."), graded("new", answer=(), prose="B.")], False),
    ],
)
def test_a_mark_given_on_the_first_record(question, records, counts):
    mark = Mark(question=question.name, answer=answer_digest(records[0], question), points=1)
    for earlier, later in pairwise(records):
        keep_marks(earlier, later, MANIFEST.questions)
    assert (doubt([mark], records[-1], question) == "") == counts
