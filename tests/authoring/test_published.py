import json
import shutil
import subprocess
import sys

import nbformat
import pytest

from autograder.authoring.building.build import build
from autograder.authoring.planning.plans import plan_for
from autograder.authoring.published import publish, stale_files
from tests.authoring.course import ROOT, cell, tiny_copy

NOISY = """import os, time, warnings
from lib import widgets

print(os.path.abspath("here.txt"), time.strftime("%H:%M:%S"), object())
warnings.warn("careful")
slider = widgets.Slider("a", 0, 2, 1, 1)
widgets.explore(lambda f, a: f.subplots().plot([0, a]), (2, 2), a=slider)"""
TABLE = (
    "lab = Lab(",
    "import pandas as pd\n\n\ndef derived():\n    return pd.DataFrame({'a': [1]})\n\n\n"
    "lab = Lab(number=3, ",
)
CHECKS = [TABLE, ("ref = ", "lab.table(derived)\nref = ")]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    root = tmp_path_factory.mktemp("clone")
    built = build(plan_for(str(tiny_copy(root / "solutions", more=cell(NOISY), checks=CHECKS))))
    publish(built, root)
    return root, built


def test_the_worked_notebook_has_figures_and_no_trace_of_its_run(clone):
    root, _ = clone
    text = (root / "solutions/tiny/tiny.ipynb").read_text(encoding="utf-8")
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    outputs = [output for each in notebook.cells for output in each.get("outputs", [])]
    printed = {output.name: output.text for output in outputs if "text" in output}
    assert printed["stdout"].split() == ["here.txt", "<object", "object>"]
    assert printed["stderr"].startswith("cell:")
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert "counts: passed" in text
    assert not [word for word in ("vnd.jupyter", "iopub", "ipykernel_") if word in text]


def test_a_notebook_runs_in_place_without_the_package(clone):
    root, _ = clone
    for folder in ("lib", "datasets"):
        shutil.copytree(ROOT / folder, root / folder)
    cells = json.loads((root / "notebooks/03_tiny.ipynb").read_bytes())["cells"]
    code = ["".join(each["source"]) for each in cells if each["cell_type"] == "code"][:3]
    code += ["grader.check_all()", "print(datasets.load('derived').shape, datasets.__file__)"]
    run = subprocess.run(
        [sys.executable, "-c", "\n".join(code)], cwd=root / "notebooks", capture_output=True
    )
    assert b"counts: not run yet" in run.stdout, run.stderr
    assert f"(1, 1) {root.resolve() / 'lib'}".encode() in run.stdout


def test_stale_files_follow_sources_and_tests_but_not_outputs(clone, tmp_path):
    root, built = clone
    for folder in ("notebooks", "solutions"):
        shutil.copytree(root / folder, tmp_path / folder)
    worked = tmp_path / "solutions/tiny/tiny.ipynb"
    worked.write_bytes(worked.read_bytes().replace(b"counts: passed", b"another output"))
    assert stale_files(built, tmp_path) == []

    (tmp_path / "notebooks/tests/tiny/gone.py").write_bytes(b"")
    (tmp_path / "notebooks/datasets/derived.csv").unlink()
    checks = [*CHECKS, ("Divide by what", "Divide by all that")]
    edited = tiny_copy(tmp_path, ("Why can", "How can"), more=cell(NOISY), checks=checks)
    assert stale_files(build(plan_for(str(edited))), tmp_path) == [
        "notebooks/03_tiny.ipynb",
        "notebooks/datasets/derived.csv",
        "notebooks/tests/tiny/gone.py",
        "notebooks/tests/tiny/handout.json",
        "notebooks/tests/tiny/precision.py",
        "solutions/tiny/tiny.ipynb",
    ]
