import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.errors import UserError
from autograder.formats.manifest import RubricItem
from autograder.formats.records import Status
from autograder.gradebook.marks import Mark, answer_digest
from autograder.gradebook.policy import Policy
from autograder.gradebook.totals import class_grades, grade_for
from tests.gradebook.classes import MANIFEST, RUBRIC, WHY, give, record, unreadable, write_class

PRECISION, RECALL, _ = MANIFEST.questions


def only(out):
    (grade,) = class_grades(out)
    return grade


@pytest.mark.parametrize("answer", ["Few are ill.", ""])
def test_an_unmarked_answer_is_pending_even_when_blank(tmp_path, answer):
    grade = only(write_class(tmp_path, [record("a", answer=answer)]))
    assert (grade.total, grade.possible, grade.final) == (7, 10, False)
    assert grade.status == "pending: 1 written answer to mark"
    assert grade.lines[2].score is None


def test_a_comment_alone_is_not_a_zero(tmp_path):
    give(write_class(tmp_path, [record("a")]), record("a"), None, comment="Ask the instructor")
    assert not only(tmp_path).final


def test_faults_and_unreadable_files_have_no_total(tmp_path):
    whole = record("c").model_copy(update={"status": Status.FAULT, "cause": "disk full"})
    grades = list(
        class_grades(write_class(tmp_path, [record("a", 4, None), unreadable("b"), whole]))
    )
    assert [(g.total, g.autograded, g.final) for g in grades] == [(None, None, False)] * 3
    assert [g.status for g in grades] == [
        "grader fault: no mark for recall",
        "unreadable: the file is a PDF",
        "grader fault: disk full",
    ]


def test_an_override_settles_a_fault(tmp_path):
    faulted = record("a", 4, None)
    write_class(tmp_path, [faulted])
    give(tmp_path, faulted, 2.5, RECALL, comment="Read by eye")
    give(tmp_path, faulted, 3)
    assert (only(tmp_path).total, only(tmp_path).final) == (9.5, True)


def test_marks_survive_a_regrade_that_changes_other_things(tmp_path):
    give(tmp_path, record("a"), 2, items=RUBRIC[:1])
    give(tmp_path, record("a", recall=0), 1.5, RECALL, comment="Nearly")
    grade = only(write_class(tmp_path, [record("a", precision=1, recall=1)]))
    assert (grade.total, grade.autograded, grade.status) == (4.5, 2.5, "graded")


def test_a_mark_on_a_changed_answer_is_flagged_until_the_answer_returns(tmp_path):
    give(tmp_path, record("a"), 3)
    changed = only(write_class(tmp_path, [record("a", answer="Something else.")]))
    assert (changed.total, changed.final) == (7, False)
    assert "the answer changed" in changed.status
    assert only(write_class(tmp_path, [record("a")])).total == 10


def test_an_override_of_changed_code_is_flagged(tmp_path):
    give(tmp_path, record("a"), 1, RECALL, comment="Copied")
    again = record("a")
    again.questions["recall"].code = "return 2"
    assert "recheck recall" in only(write_class(tmp_path, [again])).status


@pytest.mark.parametrize(
    ("points", "items", "cause"),
    [(1, [RubricItem(text="Old", points=1)], "rubric changed"), (4, [], "outside")],
)
def test_a_mark_that_no_longer_fits_its_question_is_flagged(tmp_path, points, items, cause):
    give(write_class(tmp_path, [record("a")]), record("a"), points, items=items)
    assert cause in only(tmp_path).status


def test_copies_marked_apart_merge_and_disagreement_is_flagged(tmp_path):
    here, there = (write_class(tmp_path / name, [record("a")]) for name in ("here", "there"))
    one, other = give(here, record("a"), 1), give(there, record("a"), 2)
    shutil.copytree(there / "marks", here / "marks", dirs_exist_ok=True)
    assert "two markers disagree" in only(here).status
    give(here, record("a"), 3, replaces=[one.id, other.id], id="0-from-a-slow-clock")
    assert (only(here).total, only(here).final) == (10, True)


def test_markers_who_agree_both_keep_their_comment(tmp_path):
    for comment in ("Clear", "Short"):
        give(write_class(tmp_path, [record("a")]), record("a"), 2, comment=comment)
    assert set(only(tmp_path).lines[2].comment.splitlines()) == {"Clear", "Short"}


def test_a_damaged_mark_is_named_and_not_skipped(tmp_path):
    mark = give(write_class(tmp_path, [record("a")]), record("a"), 2)
    (tmp_path / "marks" / "a" / f"{mark.id}.json").write_text("{")
    with pytest.raises(UserError, match=f"{mark.id}.json is damaged"):
        only(tmp_path)


def test_an_interrupted_run_is_named(tmp_path):
    (write_class(tmp_path, [record("a")]) / "records" / "a.json").unlink()
    assert only(tmp_path).total is None
    assert "grading has not finished" in only(tmp_path).status


def test_a_dropped_question_neither_counts_nor_holds_a_grade_back():
    grade = grade_for(MANIFEST, record("a", 3, None), {}, Policy(drop=["recall", "why"]))
    assert (grade.total, grade.possible, grade.final) == (3, 4, True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.floats(0, 4), st.floats(0, 3), st.floats(0, 3), st.integers(0, 100), st.integers(1, 9))
def test_a_total_is_the_sum_less_the_penalty(precision, recall, why, percent, days):
    made = record("a", precision, recall, submitted_at=f"2026-10-{10 + days}T11:00Z")
    marks = {"why": [Mark(question="why", answer=answer_digest(made, WHY), points=why)]}
    policy = Policy(due="2026-10-10T12:00Z", late_penalty=percent)
    expected = (precision + recall + why) * max(0, 1 - days * percent / 100)
    total = grade_for(MANIFEST, made, marks, policy).total
    assert total == pytest.approx(expected, abs=1e-3)
    assert 0 <= total <= 10
