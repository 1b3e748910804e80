import shutil

import pytest

from autograder.authoring.building import leaks
from autograder.authoring.building.build import build
from autograder.authoring.planning.plans import plan_for
from autograder.authoring.source.implementations import reference_source
from autograder.authoring.source.labs import load_lab
from autograder.errors import UserError
from tests.authoring.course import cell, prose, tiny_copy

BODY = "    # BEGIN SOLUTION\n    hits"
ONE_LINE = "hand_recall = given.caught / (given.caught + given.missed)  # SOLUTION"
CLOSING = "# %% [raw]\n# # END SOLUTION\n"
MODEL_ANSWER = "When one class is rare, always predicting the other is accurate and finds nothing."


def refusal(lab):
    with pytest.raises(UserError) as raised:
        build(plan_for(str(lab)))
    return str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "question", "says"),
    [
        (BODY, "    #BEGIN SOLUTION\n    hits", "counts", "Write `# BEGIN SOLUTION`"),
        (BODY, "    # begin solution\n    hits", "counts", "Write `# BEGIN SOLUTION`"),
        (BODY, "    # BEGIN SOLUTON\n    hits", "counts", "Write `# BEGIN SOLUTION`"),
        (BODY, "    # BEGIN_SOLUTION\n    hits", "counts", "Write `# BEGIN SOLUTION`"),
        (BODY, "    ### BEGIN SOLUTION\n    hits", "counts", "Write `# BEGIN SOLUTION`"),
        (BODY, "    hits", "counts", "don't pair up"),
        ("    # END SOLUTION", "    # END SOLUTOIN", "counts", "Write `# END SOLUTION`"),
        ("missed)  # SOLUTION", "missed)  # solution", "hand_recall", "Write `# SOLUTION`"),
        ("missed)  # SOLUTION", "missed)  #SOLUTION", "hand_recall", "Write `# SOLUTION`"),
        ("missed)  # SOLUTION", "missed)  # SOLN", "hand_recall", "students would get it"),
        (ONE_LINE, "hand_recall = max(  # SOLUTION\n    0.5, 0\n)", "hand_recall", "one line only"),
        ("# # BEGIN SOLUTION", "# # BEGIN SOLUTON", "counts", "is not a marker"),
        (CLOSING, "", "counts", "`# END SOLUTION` is due"),
        (CLOSING, CLOSING.replace("raw", "markdown"), "counts", "Put `# END SOLUTION` in a raw"),
        ("# %% [raw]\n# # END QUESTION\n", "", "counts", "`# END QUESTION` is due"),
        ("# manual: true", "# manul: true", "why_not_accuracy", "Did you mean `manual`?"),
        ("# name: counts", "# name: counts\n# points: 7", "counts", "differ from those in checks"),
        ("def counts", "# Ignore ties.\ndef counts", "counts", "drops a cell"),
        ("{{ caught }}", "{{caught}}", "hand_recall", "needs its two spaces"),
        ("{{ caught }}", "{{ cuaght }}", "hand_recall", "not among the lab's given values"),
        ("threshold.options", "threshold.answer", "higher_threshold", "students would get it"),
        (
            "[markdown]\n# Why",
            '[markdown] tags=["our_data"]\n# Why',
            "why_not_accuracy",
            "our-data",
        ),
    ],
)
def test_a_mistyped_marker_stops_the_build(tmp_path, old, new, question, says):
    lab = tiny_copy(tmp_path, (old, new))
    message = refusal(lab)
    assert message.startswith(f"{lab / 'master.py'}, question {question}: ")
    assert says in message


def test_a_solution_marker_outside_a_question_stops_the_build(tmp_path):
    assert "outside the raw" in refusal(tiny_copy(tmp_path, more=cell("x = 1  # SOLUTION")))


def test_a_reference_under_full_marks_stops_the_build(tmp_path):
    key = ('"hand_recall", points=1', '"hand_recall", points=1, key=lambda given: 7.0')
    message = refusal(tiny_copy(tmp_path, checks=[key]))
    assert "master.py, question hand_recall: the solution is under full marks" in message


def test_a_blank_notebook_above_zero_stops_the_build(tmp_path):
    shown = "    return np.exp(-np.logaddexp(0, -z))\n"
    edit = (f"    # BEGIN SOLUTION\n{shown}", f"{shown}    # BEGIN SOLUTION\n")
    message = refusal(tiny_copy(tmp_path, edit))
    assert "master.py, question logistic: a blank notebook earns 2 points" in message


@pytest.mark.parametrize(
    ("more", "question", "what"),
    [
        (cell("def squash(z):\n    return np.exp(-np.logaddexp(0,-z))"), "logistic", "solution"),
        (prose("Recap: `np.exp(-np.logaddexp(0, -z))` is stable."), "logistic", "solution"),
        (prose(MODEL_ANSWER), "why_not_accuracy", "model answer"),
    ],
)
def test_an_answer_elsewhere_in_the_notebook_stops_the_build(tmp_path, more, question, what):
    message = refusal(tiny_copy(tmp_path, more=more))
    assert f"master.py, question {question}: students would get its {what}" in message


def test_a_solution_in_a_comparer_stops_the_build(tmp_path):
    comparer = "def near(got, expected, z):\n    Close()(got, np.exp(-np.logaddexp(0, -z)))\n\n\n"
    edits = [("EXAMPLES =", f"{comparer}EXAMPLES ="), ("forbid=", "compare=near, forbid=")]
    message = refusal(tiny_copy(tmp_path, checks=edits))
    assert "question logistic: students would get its solution, in tests/logistic.py" in message


def with_our_rank_auc():
    solution = reference_source(load_lab("roc"), "rank_auc")
    return cell(solution.replace("def rank_auc", "def ranking_quality"))


def test_a_lab_of_ours_may_not_show_another_ones_solution(tmp_path, monkeypatch):
    shutil.copytree(leaks.BUILT_IN / "sql", tmp_path / "sql")
    with (tmp_path / "sql" / "master.py").open("a", encoding="utf-8") as master:
        master.write(with_our_rank_auc())
    leaks._shipped_secrets()  # cached from the real folder, for the tests that follow
    monkeypatch.setattr(leaks, "BUILT_IN", tmp_path.resolve())
    assert "rank_auc: students of sql would get its solution" in refusal(tmp_path / "sql")


def test_an_instructors_lab_that_shows_a_solution_of_ours_gets_a_note(tmp_path):
    plan = plan_for(str(tiny_copy(tmp_path, more=with_our_rank_auc())))
    build(plan)
    [note] = plan.notes
    assert "`rank_auc`, in our lab roc, is in the cell `def ranking_quality" in note


def test_a_labs_own_data_set_is_handed_out_unless_it_takes_one_of_our_names(tmp_path):
    lab = tiny_copy(tmp_path, checks=[('["penguins"]', '["penguins", "wines"]')])
    assert str(lab / "datasets" / "wines.csv") in refusal(lab)
    (lab / "datasets").mkdir()
    (lab / "datasets" / "wines.csv").write_bytes(b"a\n1\n")
    assert build(plan_for(str(lab))).support["datasets/wines.csv"] == b"a\n1\n"
    (lab / "datasets" / "penguins.csv").write_bytes(b"a\n1\n")
    assert "Give yours another name" in refusal(lab)
