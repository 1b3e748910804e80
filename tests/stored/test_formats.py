"""What users stored with each format must open whole. Never regenerate a sample: add a new one.

`format-1.zip` holds the tiny lab's autograder, three simulated submissions, and their output folder
with a written mark and a policy.
"""

import csv
import shutil
import sys
from pathlib import Path

import pytest

from autograder.formats.layout import record_path
from autograder.formats.records import read_records
from autograder.grading.assignment import read_assignment
from autograder.grading.classroom import grade_class
from autograder.reports.publish import publish_all
from tests.gradebook.classes import give

SAMPLES = sorted(Path(__file__).parent.glob("format-*.zip"))


def marks(out):
    with (out / "grades.csv").open(encoding="utf-8") as file:
        return [list(row.values())[:9] for row in csv.DictReader(file)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_results_open_and_the_assignment_grades_as_it_did(sample, tmp_path):
    shutil.unpack_archive(sample, tmp_path)
    out = tmp_path / "out"
    stored = marks(out)
    assert len(stored) == 3
    (out / "grades.csv").unlink()
    publish_all(out)
    assert marks(out) == stored

    shutil.rmtree(out / "records")
    assignment = read_assignment(tmp_path / "autograder.zip")
    grade_class(assignment, tmp_path / "in", out, confined=sys.platform == "linux")
    assert marks(out) == stored


def test_marks_outlast_a_release_that_records_other_code(tmp_path):
    shutil.unpack_archive(SAMPLES[0], tmp_path)
    out = tmp_path / "out"
    assignment = read_assignment(tmp_path / "autograder.zip")
    question = assignment.autograded[0]
    for record in read_records(out):
        record.questions[question.name].code = "as an earlier release saw it"
        record.fingerprint = f"earlier:{record.fingerprint.partition(':')[2]}"
        record.save(record_path(out, record.identity.student))
        give(out, record, 0.5, question)
    publish_all(out)
    stored = marks(out)
    assert [row[1] for row in stored] == ["0.5"] * 3

    regraded = grade_class(assignment, tmp_path / "in", out, confined=sys.platform == "linux")
    assert (regraded.marked, marks(out)) == (3, stored)
