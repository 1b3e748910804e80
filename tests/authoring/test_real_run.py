"""Keys are what a real run of the master computes, however its cells reach them."""

import json

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from autograder.authoring.building.build import build
from autograder.authoring.planning.plans import plan_for
from autograder.authoring.source.labs import load_lab
from autograder.authoring.source.master import code_of
from autograder.errors import UserError
from autograder.verification.verify import verify_lab
from tests.authoring.course import block, built_from, cell, new_lab, planned, score, solved, text_of

GIVEN = 'lab.given(lambda rng: {"k": int(rng.integers(1, 7)), "rows": [4, 5, 60]})\n'
ANSWER = f"{GIVEN}lab.answer('result', points=1)\n"
HEIGHTS = "heights = [1, 2, 3, 90, given.k]"
MEAN = "np.mean(heights)"
DRAWS = "noise = np.random.rand(2)"

# The cells before the question, and its solution.
MASTERS = {
    "pop in an assignment": ([HEIGHTS, "outlier = heights.pop(3)"], MEAN),
    "shuffle": (
        [HEIGHTS, "from random import Random\nshuffle = Random(3).shuffle", "shuffle(heights)"],
        "heights[0] + 100 * heights[1]",
    ),
    "alias": ([HEIGHTS, "same = {'all': heights}", "same['all'].remove(90)"], MEAN),
    "view": (["table = np.arange(6.0)", "top = table[:2]", "top += given.k"], "table.sum()"),
    "out argument": (["table = np.ones(3)", "np.add(table, given.k, out=table)"], "table.sum()"),
    "global seed": (["np.random.seed(given.k)", DRAWS], "np.random.rand()"),
    "seed for a library": (
        ["import pandas as pd", "np.random.seed(given.k)", "rows = pd.Series(range(999))"],
        "rows.sample(3).sum()",
    ),
    "python's seed": (["import random", "random.seed(4)\nx = random.random()"], "random.random()"),
    "generator": (["dice = np.random.default_rng(given.k)", "x = dice.random(4)"], "dice.random()"),
    "iterator": (["steps = iter(range(given.k, 99))", "first = next(steps)"], "next(steps)"),
    "helper": ([HEIGHTS, "def tidy():\n    del heights[3]", "def go():\n    tidy()", "go()"], MEAN),
    "global": (["n = 1", "def up():\n    global n\n    n += given.k", "up()"], "n"),
    "default": (["def log(seen=[]):\n    seen.append(1)\n    return len(seen)", "log()"], "log()"),
    "given changed": (["last = given.rows.pop()"], "sum(given.rows)"),
    "query": (
        ["import pandas as pd\nrows = pd.DataFrame({'a': range(9)})", "limit = given.k"],
        "len(rows.query('a > @limit'))",
    ),
    "formula": (
        ["import statsmodels.formula.api as smf", "rate = np.array([1, 2, 4, given.k])"],
        "smf.ols('y ~ rate', {'y': [1, 3, 2, 7]}).fit().params['rate']",
    ),
    "file": (["np.savetxt('t.txt', [given.k, 1])"], "np.loadtxt('t.txt').sum()"),
    "star import": (["from math import *"], "sqrt(given.k)"),
    "module's state": (["import os", "was = os.environ.update(K='7')"], "len(os.getenv('K', ''))"),
    "placeholder": (["size = {{ k }}"], "size / 2"),
    "in some variants": ([HEIGHTS, "gone = given.k == 2 and heights.pop(3)"], MEAN),
    "afterwards": ([HEIGHTS], "heights"),
}


def lab_of(folder, case, *more, checks=ANSWER):
    cells, solution = MASTERS[case]
    question = block("result", f"result = {solution}  # SOLUTION")
    after = cell("last = heights.pop()") if case == "afterwards" else ""
    return new_lab(folder, "mine", *map(cell, cells), question, after, *more, checks=checks)


@pytest.fixture(scope="module")
def in_jupyter(tmp_path_factory):
    """Gives the value of `result` after some cells have run in a real kernel."""
    client = NotebookClient(nbformat.v4.new_notebook())
    with client.setup_kernel():

        def result(cells, given):
            start = f"import os, types\nos.chdir({str(tmp_path_factory.mktemp('kernel'))!r})\n"
            start += f"os.environ.pop('K', 0)\ngiven = types.SimpleNamespace(**{given!r})"
            sources = ["%reset -f", start, *cells, "print(np.array(result).tolist())"]
            client.nb.cells = [nbformat.v4.new_code_cell(source) for source in sources]
            for number, each in enumerate(client.nb.cells):
                client.execute_cell(each, number)
            return json.loads(each.outputs[0].text)

        yield result


@pytest.mark.xdist_group("real_run")
@pytest.mark.parametrize("picked", ["", "questions: [result]"])
@pytest.mark.parametrize("case", MASTERS)
def test_each_variants_key_is_what_jupyter_computes(tmp_path, in_jupyter, case, picked):
    master = load_lab(str(lab_of(tmp_path, case))).master
    built = built_from(tmp_path, f"name: hw\nlabs: mine\nseed: 1\nvariants: 4\n{picked}")
    drawn = [variant.given["k"] for variant in built.variants.values()]
    assert drawn[0] != 2 and 2 in drawn  # so that the first variant can agree by luck
    for name, variant in built.variants.items():
        right = in_jupyter(map(variant.fill, code_of(master.cells)), variant.given)
        assert variant.keys["result"].answer == pytest.approx(right)
        assert solved(built, name)["result"] == pytest.approx(right)


def test_verify_uses_the_real_keys(tmp_path):
    """Without the `pop`, the right answer would be this mistake's, and no draw would do."""
    mistake = "lab.questions['result'].mistake('Kept', 'Drop it.')(lambda g: (96 + g.k) / 5)"
    lab = lab_of(tmp_path, "pop in an assignment", checks=ANSWER + mistake)
    assert verify_lab(str(lab), seeds=3).passed


@pytest.mark.parametrize(
    "solution",
    [
        "np.random.rand()",
        "np.random.randint(2)",
        "np.random.default_rng().integers(2)",
        "__import__('secrets').randbits(40)",
    ],
)
def test_an_unseeded_key_is_refused(tmp_path, solution):
    lab = new_lab(
        tmp_path, "mine", block("result", f"result = {solution}  # SOLUTION"), checks=ANSWER
    )
    with pytest.raises(UserError, match="question result: its answer changes from one run"):
        build(plan_for(str(lab)))


def test_unseeded_numbers_that_no_key_uses_are_fine(tmp_path):
    lab_of(tmp_path, "alias", cell(DRAWS))
    plan = planned(tmp_path, "name: hw\nlabs: mine\nseed: 1\nvariants: 2")
    build(plan)
    assert plan.notes == []


def test_a_cell_may_fail_or_wait_for_input_unless_an_answer_needs_it(tmp_path, capsys):
    noisy = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\ndisplay(1)\nprint(2)"
    plan = plan_for(str(lab_of(tmp_path, "alias", cell(noisy), cell("who = input()"))))
    build(plan)
    assert [note.split(" raised")[0] for note in plan.notes] == ["In mine, `who = input()`"]
    assert capsys.readouterr() == ("", "")

    cells = cell("total = 0"), cell("import absent\ntotal += 1")
    lab = new_lab(
        tmp_path, "bad", *cells, block("result", "result = total  # SOLUTION"), checks=ANSWER
    )
    with pytest.raises(UserError, match="`import absent` raised ModuleNotFoundError"):
        build(plan_for(str(lab)))


def test_a_picked_question_brings_the_lines_that_change_its_key_and_no_others(tmp_path):
    cells = cell(HEIGHTS), cell("print(heights)\noutlier = heights.pop(3)\nshown = sorted(heights)")
    new_lab(
        tmp_path, "mine", *cells, block("result", f"result = {MEAN}  # SOLUTION"), checks=ANSWER
    )
    text = text_of(built_from(tmp_path, "name: hw\nlabs: mine\nquestions: [result]").student_cells)
    assert "heights.pop(3)" in text
    assert "print" not in text and "shown" not in text


def test_a_solution_that_changes_a_later_key_comes_along_and_cannot_be_dropped(tmp_path):
    blocks = [
        block("outlier", "outlier = heights.pop(3)  # SOLUTION"),
        block("result", f"result = {MEAN}  # SOLUTION"),
    ]
    checks = f"{ANSWER}lab.answer('outlier', points=1)"
    new_lab(tmp_path, "mine", cell(HEIGHTS), *blocks, checks=checks)
    built = built_from(tmp_path, "name: hw\nlabs: mine\nquestions: [result]")
    assert list(built.tests) == ["outlier", "result"]
    assert "pop" not in text_of(built.student_cells)
    with pytest.raises(UserError, match="line 3: the solution of `outlier` changes"):
        planned(tmp_path, "name: hw\nlabs: mine\ndrop: [outlier]")


def test_each_labs_seed_stays_with_its_own_questions(tmp_path):
    for name in ("one", "two"):
        question = block(name, f"{name} = np.random.rand()  # SOLUTION")
        checks = f"lab.answer({name!r}, points=1)"
        new_lab(tmp_path, name, cell("np.random.seed(0)", "setup"), question, checks=checks)
    variables = solved(built_from(tmp_path, "name: hw\nlabs: [one, two]\nquestions: [one, two]"))
    assert variables["one"] == variables["two"] == np.random.RandomState(0).rand()


SHIFT = "def shift(x):\n    return x + sum(offsets)  # SOLUTION"
FUNCTION = "lab.function('shift', points=1, examples=[(1,), (2,)], draw=lambda r: (r.random(),))"
OFFSETS = {
    "pop": (["offsets = [1, 2, 90]", "outlier = offsets.pop()"], 3),
    "seed": (
        ["np.random.seed(0)", "display(given.k)\n1 / 0", "offsets = np.random.rand(1)"],
        np.random.RandomState(0).rand(),
    ),
    "beside given": (["offsets = [1, 2]", "print(offsets * given.k)"], 3),
}


@pytest.mark.parametrize("marked_by", ["checks", "otter"])
@pytest.mark.parametrize("case", OFFSETS)
def test_a_function_and_its_standalone_source_are_those_of_the_real_run(tmp_path, case, marked_by):
    cells, offset = OFFSETS[case]
    test = f"def test_one(shift):\n    assert abs(shift(1) - 1 - {offset}) < 1e-9"
    tests, checks = ([test], GIVEN) if marked_by == "otter" else ([], GIVEN + FUNCTION)
    lab = new_lab(tmp_path, "mine", *map(cell, cells), block("shift", SHIFT, *tests), checks=checks)
    built = built_from(tmp_path, "name: hw\nlabs: mine\nvariants: 2\nquestions: [shift]")
    assert score(built, "shift", {"shift": lambda x: x + offset}) == 1
    namespace = {}
    exec(built.references["shift"], namespace)
    assert namespace["shift"](5) == pytest.approx(5 + offset)
    assert verify_lab(str(lab), seeds=2, mutants=case == "seed").problems == []


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        (["offsets = [1, 90]", "gone = given.k == 2 and offsets.pop()"], "depend on the given"),
        (["np.random.seed(given.k)", "offsets = np.random.rand(1)"], "depend on the given"),
        (["offsets = [1]", "def sum(x):\n    return np.random.rand()"], "give different results"),
    ],
)
def test_a_function_without_one_key_for_all_is_refused(tmp_path, cells, says):
    new_lab(tmp_path, "mine", *map(cell, cells), block("shift", SHIFT), checks=GIVEN + FUNCTION)
    with pytest.raises(UserError, match=f"question shift: .*{says}"):
        built_from(tmp_path, "name: hw\nlabs: mine\nseed: 1\nvariants: 4")
