"""What users stored with each format must open whole. Never regenerate a sample: add a new one.

`format-1.zip` holds the tiny lab's autograder, three simulated submissions, and their output folder
with a written mark and a policy.
"""

import csv
import shutil
import sys
from pathlib import Path

import pytest

from autograder.grading.assignment import read_assignment
from autograder.grading.classroom import grade_class
from autograder.reports.publish import publish_all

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
