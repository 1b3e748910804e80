import numpy as np
import pytest
from otter.test_files.exception_test import ExceptionTestFile

from autograder.authoring.building.build import build
from autograder.authoring.building.guards import try_cases
from autograder.authoring.planning.plans import plan_for
from autograder.errors import UserError
from lib.checks.testfiles import read_cases
from tests.authoring.course import block, built_from, cell, new_lab, prose, score, solved, text_of

SQUARE = "def square(x):\n    return x * x  # SOLUTION"
PUBLIC = "def test_two(square):\n    assert square(2) == 4\n\ntest_two(square)"
HIDDEN = "# HIDDEN\ndef test_more(square):\n    assert square(-4321) == 18671041"
CONFIGURED = '''""" # BEGIN TEST CONFIG
points: 2
hidden: true
""" # END TEST CONFIG
def test_arrays(np, square):
    assert square(np.array([7654])).tolist() == [58583716]'''
FILE = '''"""The hidden cases try 4321."""
import numpy as np
from otter.test_files import test_case

OK_FORMAT = False
name = "square"
points = [1, 3]
SMALL = [2]
SECRET = [-4321]  # a negative number


def agrees(square, numbers):
    return np.allclose([square(x) for x in numbers], np.power(numbers, 2))


def secret_helper():
    return SECRET


@test_case(hidden=True, failure_message="Try negative numbers.")
def test_more(square):
    assert agrees(square, secret_helper())


@test_case()
def test_two(env):
    # Unlike 4321, this is small.
    assert agrees(env["square"], SMALL)
'''


def with_file(folder, source, *parts):
    lab = new_lab(folder, "plain", *parts, block("square", SQUARE))
    (lab / "tests").mkdir()
    (lab / "tests" / "square.py").write_text(source, encoding="utf-8")
    return lab


def otter_score(source, namespace):
    file = ExceptionTestFile.from_string(source)
    file.run(namespace)
    return file.score, file.possible


def test_test_cells_make_a_question_with_no_checks_file(tmp_path):
    lab = new_lab(
        tmp_path, "plain", block("square", SQUARE, PUBLIC, HIDDEN, CONFIGURED, settings="points: 4")
    )
    built = build(plan_for(str(lab)))
    [question] = built.manifest.questions
    assert (question.kind, question.points) == ("otter", 4)
    handout = built.tests["square"].public + text_of(built.student_cells)
    assert "square(2) == 4" in handout
    assert not [secret for secret in ("4321", "7654", "x * x") if secret in handout]
    assert handout.count('grader.check("square")') == 1
    assert "return x * x" in built.references["square"]
    for function, points in ((lambda x: x**2, 4), (lambda x: x * abs(x), 3), (lambda x: x + 2, 1)):
        namespace = {"np": np, "square": function}
        assert score(built, "square", namespace) == points
        assert otter_score(built.tests["square"].full, namespace) == (points, 4)


def test_a_test_file_loses_its_hidden_cases_and_what_only_they_use(tmp_path):
    built = build(plan_for(str(with_file(tmp_path, FILE))))
    public = built.tests["square"].public
    assert not [word for word in ("4321", "secret", "negative", "more") if word in public.lower()]
    assert try_cases(read_cases(public, "square.py"), {"square": lambda x: 4}) == (3, [])
    assert otter_score(public, {"square": lambda x: 5})[0] == 0
    assert score(built, "square", {"square": lambda x: 4}) == 3
    assert not built.tests["square"].form_only


@pytest.mark.parametrize(
    ("lines", "small"),
    [
        ("SMALL = [2, 90]\ndropped = SMALL.pop()", [2]),
        ("np.random.seed(0)\nSMALL = np.random.rand(1)", np.random.RandomState(0).rand(1)),
    ],
)
def test_public_cases_keep_the_data_that_they_have_in_the_whole_file(tmp_path, lines, small):
    built = build(plan_for(str(with_file(tmp_path, FILE.replace("SMALL = [2]", lines)))))
    public = built.tests["square"].public
    assert read_cases(public, "square.py").cases[0].function.__globals__["SMALL"] == small
    assert "4321" not in public


def test_other_points_keep_the_cases_proportions(tmp_path):
    with_file(tmp_path, FILE)
    built = built_from(tmp_path, "name: hw\nlabs: plain\npoints: {square: 10}")
    assert otter_score(built.tests["square"].full, {"square": lambda x: 4}) == (7.5, 10)


def test_a_question_with_only_hidden_cases_still_knows_a_blank(tmp_path):
    built = build(plan_for(str(new_lab(tmp_path, "plain", block("square", SQUARE, HIDDEN)))))
    public = read_cases(built.tests["square"].public, "square.py")
    assert try_cases(public, {"square": ...})[1][0].verdict == "not attempted"
    assert try_cases(public, {"square": abs}) == (0, [])
    assert built.tests["square"].form_only
    assert otter_score(built.tests["square"].full, solved(built)) == (1, 1)


def test_a_drawn_question_brings_what_its_solution_and_its_tests_use(tmp_path):
    test = "def test_total(total, limit):\n    assert 12 < total < limit"
    total = block("total", "total = square(2) + square(3)  # SOLUTION", test)
    new_lab(tmp_path, "plain", cell("limit = 14"), block("square", SQUARE, PUBLIC), total)
    built = built_from(tmp_path, "name: hw\nlabs: plain\nquestions: [total]")
    assert {q.name: q.builds_on for q in built.manifest.questions} == {
        "square": [],
        "total": ["square"],
    }
    assert "limit = 14" in text_of(built.student_cells)
    assert list(built.references) == ["square"]


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ([HIDDEN.replace("HIDDEN", "HIDEN")], "Write `# HIDDEN`"),
        ([HIDDEN.replace("# HIDDEN\n", "") + "\n# HIDDEN"], "must be the first line"),
        ([CONFIGURED.replace("hidden:", "hiden:")], "Did you mean `hidden`?"),
        ([CONFIGURED.replace("BEGIN TEST", "BEGIN TSET")], "a function definition"),
        ([PUBLIC, HIDDEN.replace("test_more", "test_two")], "a name of its own: `test_two`"),
        ([PUBLIC.replace("== 4", "== 5")], "the solution is under full marks"),
        ([PUBLIC, "def test_nothing(np):\n    assert np"], "a blank notebook earns 0.5 points"),
    ],
)
def test_a_faulty_test_cell_stops_the_build(tmp_path, parts, says):
    lab = new_lab(tmp_path, "plain", block("square", SQUARE, *parts))
    with pytest.raises(UserError) as raised:
        build(plan_for(str(lab)))
    assert str(raised.value).startswith(f"{lab / 'master.py'}, question square: ")
    assert says in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("hidden=True", "hiden=True", "hiden"),
        ('name = "square"', 'name = "q1"', 'must say `name = "square"`'),
        ("SMALL = [2]\nSECRET = [-4321]", "SMALL, SECRET = [2], [-4321]", "`SECRET` is for hidden"),
        ('env["square"], SMALL', 'env["square"], eval("SMALL")', "is for hidden cases"),
        (
            "SMALL = [2]\nSECRET = [-4321]",
            "dice = np.random.default_rng(0)\nSECRET = dice.random(2)\nSMALL = dice.random(2)",
            "its own random generator",
        ),
        ("points = [1, 3]", "points = 0", "more than 0 points"),
    ],
)
def test_a_faulty_test_file_stops_the_build(tmp_path, old, new, says):
    lab = with_file(tmp_path, FILE.replace(old, new))
    with pytest.raises(UserError) as raised:
        plan_for(str(lab))
    assert str(raised.value).startswith(f"{lab / 'tests' / 'square.py'}, question square: ")
    assert says in str(raised.value)


def test_a_hidden_case_in_the_prose_stops_the_build(tmp_path):
    shown = prose("Try `assert square(-4321) == 18671041`.")
    lab = new_lab(tmp_path, "plain", shown, block("square", SQUARE, PUBLIC, HIDDEN))
    with pytest.raises(UserError, match="master.py, question square: .* get its hidden test"):
        build(plan_for(str(lab)))
