"""Work that grading saves, which must change neither a mark nor a word of feedback."""

import inspect
import json
import sys

import narwhals.stable.v2.dependencies as narwhals
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

from autograder.formats.limits import Limits
from autograder.grading.assignment import Assignment
from autograder.grading.job import open_judge
from autograder.grading.runs import Run
from autograder.sandbox.class_caches import remember_what_classes_have
from lib.checks.calls import Call
from lib.checks.plain import to_plain
from tests.grading.kit import FULL, assignment, grade, scores

SHIFTED = "def logistic(z):\n    return 1 / (2 + np.exp(-z))"


@pytest.fixture
def modes(monkeypatch):
    """The kind of each run so far."""
    modes, running = [], Run.running
    monkeypatch.setattr(Run, "running", lambda run: modes.append(run.mode.name) or running(run))
    return modes


@pytest.mark.parametrize(
    ("call", "needs_it"),
    [('dict(weight="heavy")', False), ('dict(expr="heavy")', True), ('str("heavy")', True)],
)
def test_an_option_that_spells_a_labs_variable_needs_no_full_run(
    patient_judge, modes, call, needs_it
):
    grade(patient_judge, logistic=SHIFTED.replace("return", f"{call}; return"))
    assert ("FULL" in modes) == needs_it


def test_an_answer_that_needed_the_full_run_is_explained_without_another(patient_judge, modes):
    plain = grade(patient_judge, logistic=SHIFTED).questions["logistic"]
    modes.clear()
    reused = grade(patient_judge, logistic=SHIFTED, last=["logistic = logistic(heavy)"])
    assert modes == ["QUICK", "FULL"]
    assert reused.questions["logistic"].explained == plain.explained == "line"
    assert reused.questions["logistic"].score == plain.score


def test_a_function_that_keeps_no_state_is_explained_in_the_same_process(patient_judge, modes):
    assert grade(patient_judge, logistic=SHIFTED).questions["logistic"].explained == "line"
    assert modes == ["QUICK"]


DEPENDS_ON_CALLS = "    return np.exp(-np.logaddexp(0, -z)) + (calls < 40) * 0.01"
KEEPS_STATE = {
    "a global": "calls = 0\ndef logistic(z):\n    global calls\n    calls += 1",
    "a list": "seen = []\ndef logistic(z):\n    seen.append(z)\n    calls = len(seen)",
    "a default": "def logistic(z, seen=[]):\n    seen.append(z)\n    calls = len(seen)",
    "itself": "def logistic(z):\n    calls = logistic.n = getattr(logistic, 'n', 0) + 1",
    "a module": "def logistic(z):\n    calls = np.n = getattr(np, 'n', 0) + 1",
    "a file": "def logistic(z):\n    with open('n', 'a') as file:\n        file.write('+')\n"
    "        calls = file.tell()",
}


@pytest.mark.parametrize("start", KEEPS_STATE.values(), ids=KEEPS_STATE)
def test_a_function_that_keeps_state_is_explained_in_a_fresh_process(patient_judge, modes, start):
    grade(patient_judge, logistic=f"{start}\n{DEPENDS_ON_CALLS}")
    assert modes.count(modes[-1]) == 2


@pytest.mark.parametrize(
    ("setting", "needs_it"),
    [
        ("plt.plot(heavy)", False),
        ("plt.rcParams['lines.marker'] = 'o'", True),
        ("plt.rcParams.update({'lines.marker': 'o'})", True),
        ("plt.style.use('ggplot')", True),
        ("plt = heavy", True),
    ],
)
def test_a_function_that_draws_needs_the_full_run_only_for_a_setting(
    patient_judge, modes, setting, needs_it
):
    first = ["import matplotlib.pyplot as plt"]
    draws = SHIFTED.replace("return", "plt.close(); return")
    grade(patient_judge, first=first, logistic=draws, last=[setting])
    assert ("FULL" in modes) == needs_it


def test_pickled_arguments_are_the_same_and_a_students_to_change():
    series = pd.Series([1, 0], index=[7, 3])
    call = Call("f", json.dumps(to_plain([(np.arange(500.0), series, [1, (2, "3")], None)])))
    [(array, *_)] = sent = call.pickled().arguments()
    assert to_plain(sent) == to_plain(call.arguments())
    array[0] = 9
    assert call.pickled().arguments()[0][0][0] == 0


@pytest.fixture
def remembering(monkeypatch):
    monkeypatch.setattr(inspect, "getattr_static", inspect.getattr_static)
    monkeypatch.setattr(BaseEstimator, "_get_param_names", vars(BaseEstimator)["_get_param_names"])
    for name in ("is_into_dataframe", "is_into_series"):
        monkeypatch.setattr(narwhals, name, getattr(narwhals, name))
    remember_what_classes_have()


def test_inspection_finds_what_it_did_before(remembering):
    hook = "__narwhals_dataframe__"
    own_table = type("Table", (pd.DataFrame,), {hook: 1})()
    assert inspect.getattr_static(own_table, hook, None) == 1
    assert inspect.getattr_static(pd.DataFrame(), hook, 2) == 2
    assert inspect.getattr_static(pd.DataFrame(), hook, default=3) == 3
    assert inspect.getattr_static(np.ones(1), "sum", None) is np.ndarray.sum
    with pytest.raises(AttributeError):
        inspect.getattr_static(np.ones(1), hook)


def test_tables_are_told_from_other_things_as_before(request):
    own_table = type("Table", (list,), {"__narwhals_dataframe__": lambda self: self})()
    things = [
        None,
        [1],
        (1,),
        np.eye(2),
        pd.Series(["a"]),
        pd.DataFrame(),
        pd.Index([1]),
        own_table,
    ]

    def kinds():
        return [(narwhals.is_into_dataframe(x), narwhals.is_into_series(x)) for x in things]

    before = kinds()
    request.getfixturevalue("remembering")
    assert kinds() == kinds() == before
    assert len(set(before)) == 3


def test_a_models_parameters_follow_its_constructor(remembering):
    class Model(BaseEstimator):
        def __init__(self, depth=1):
            self.depth = depth

    assert Model().get_params() == {"depth": 1}
    Model.__init__ = lambda self, width=2: vars(self).update(width=width)
    assert Model().get_params() == {"width": 2}


def test_a_handouts_matplotlibrc_is_read():
    styled = Assignment(assignment().archive)
    styled.handout_files["matplotlibrc"] = b"lines.linewidth: 7"
    check = "import matplotlib\nassert matplotlib.rcParams['lines.linewidth'] == 7"
    with open_judge(styled, Limits(), confined=sys.platform == "linux") as judge:
        record = grade(judge, last=[check])
    assert scores(record) == FULL and not record.problems
