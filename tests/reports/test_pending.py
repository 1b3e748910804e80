"""An autograded question that waits for staff, in everything that is derived from its record."""

import json

import pytest

from autograder.errors import UserError
from autograder.formats.records import Status
from autograder.gradebook.export import Choices, fill_gradebook
from autograder.gradescope.results import Pass, compose
from autograder.grading.job import fingerprint
from autograder.grading.writer import ResultsWriter
from autograder.intake import find_submissions
from autograder.reports.publish import publish_all
from tests.gradebook.classes import MANIFEST, give, pending, record, sheet, unreadable, write_class
from tests.grading import kit

CAUSE = "The grader has no package `plotly`"


def marked_class(out, records):
    write_class(out, records)
    for each in records:
        give(out, each, 3)
    return publish_all(out)


def test_its_cell_is_empty_and_the_status_names_it(tmp_path):
    summary = marked_class(tmp_path, [pending("a"), pending("b", "precision", "recall")])
    a, b = sheet(tmp_path).values()
    assert (a["precision"], a["recall"], a["total"], a["autograded"]) == ("4", "", "7", "")
    assert a["status"] == f"pending: recall ({CAUSE})"
    assert b["status"] == f"pending: precision, recall ({CAUSE})"
    assert (summary.final, summary.faults, summary.to_mark.total()) == (0, 0, 0)


def test_staff_see_students_with_one_cause_together_and_no_mistake(tmp_path):
    records = [pending("a", package="polars"), pending("b"), pending("c", "precision"), record("d")]
    lines = marked_class(tmp_path, records).lines()
    at = lines.index(f"  {CAUSE}.")
    assert lines[at + 1 : at + 4] == [
        "    2 students (b, c): recall, precision",
        "    Install `plotly` and grade again.",
        "  The grader has no package `polars`.",
    ]
    assert "mean 10," in lines[1]
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert report.count("Install <code>plotly</code> and grade again.") == 1
    assert "Swapped" not in report and "Every grade is final" not in report


def test_what_holds_up_a_grade_comes_before_what_is_only_worth_a_look(tmp_path):
    records = [record("a", flags=["Two notebooks."]), pending("b"), unreadable("c")]
    terminal = "\n".join(publish_all(write_class(tmp_path, records)).lines())
    order = ["unreadable submissions", "wait for staff", "answers to mark", "worth a look"]
    for text in (terminal, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert sorted(order, key=text.lower().index) == order


def test_the_student_is_told_why_and_that_it_is_not_a_zero(tmp_path):
    marked_class(tmp_path, [pending("a")])
    results = json.loads((tmp_path / "results/a.json").read_bytes())
    assert "score" not in results["tests"][1] and not results["extra_data"]["final"]
    page = (tmp_path / "feedback/a.html").read_text(encoding="utf-8")
    for text in (page, results["tests"][1]["output"]):
        assert all(part in text.lower() for part in ("waits for staff", "no package", "not a zero"))
        assert "Install" not in text and "Swapped" not in text


def test_it_does_not_excuse_a_fault_of_the_whole_submission(tmp_path):
    broken = pending("a").model_copy(update={"status": Status.FAULT, "cause": "no space"})
    assert marked_class(tmp_path, [broken]).faults == 1
    assert sheet(tmp_path)["a"]["precision"] == ""


def test_not_even_a_provisional_total_reaches_the_gradebook(tmp_path):
    marked_class(tmp_path, [pending("a")])
    export = tmp_path / "export.csv"
    export.write_text("Student,ID,SIS Login ID,Section,metrics (7)\nA,1,a,One,\n")
    with pytest.raises(UserError, match=r"not filled in \(1\):\n  a: pending: recall"):
        fill_gradebook(tmp_path, export, tmp_path / "upload.csv", Choices(provisional=True))


def test_gradescope_counts_what_it_earned_and_tells_staff():
    document = compose(MANIFEST, [], Pass(pending("a")), Pass(pending("a")))
    tests = {test["name"]: test for test in document["tests"]}
    assert (document["score"], tests["recall"]["score"]) == (5, 1)
    assert not document["extra_data"]["final"] and "recall" in tests["Not final"]["output"]
    assert CAUSE in tests["Check: recall"]["output"]
    assert [test["visibility"] for test in tests.values() if "Install" in test["output"]] == [
        "hidden"
    ]


def test_it_is_graded_again_until_it_is_settled(tmp_path):
    assignment = kit.assignment()
    limits = assignment.manifest.limits
    kit.write_class(tmp_path, {"a": kit.notebook()})
    [submission] = find_submissions(tmp_path / "in", limits).submissions
    writer = ResultsWriter(tmp_path / "out", assignment, limits)
    writer.open()
    digest = fingerprint(assignment, limits, submission.identity, submission.read(limits))
    records = (
        made.model_copy(update={"fingerprint": digest}) for made in (pending("a"), record("a"))
    )
    graded = [writer.process(submission, lambda *_: next(records)) for _ in range(3)]
    assert graded == [True, True, False]
