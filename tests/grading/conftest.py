import sys

import pytest

from autograder.formats.limits import Limits
from autograder.grading.job import open_judge
from tests.grading.kit import assignment

TIGHT = Limits(cell_seconds=0.6, test_seconds=0.6, notebook_seconds=3, memory_mb=300, disk_mb=5)


@pytest.fixture(scope="session")
def judge():
    with open_judge(assignment(), TIGHT, confined=sys.platform == "linux") as opened:
        yield opened


@pytest.fixture(scope="session")
def patient_judge():
    with open_judge(assignment(), Limits(), confined=sys.platform == "linux") as opened:
        yield opened
