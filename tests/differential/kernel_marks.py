"""Runs inside a kernel, after the notebook: the hidden tests, on the notebook's variables."""

import json
from pathlib import Path

from IPython import get_ipython

import lib
from lib.checks.testfiles import read_cases


def write_marks(scratch):
    assert Path(lib.__file__).resolve().is_relative_to(scratch), "this is not the handout's lib"
    namespace, marks = get_ipython().user_ns, {}
    for name, source in json.loads(Path(scratch, "tests.json").read_text()).items():
        file = read_cases(source, f"{name}.py")
        marks[name] = file.score([not file.run(case, namespace) for case in file.cases])
    Path(scratch, "marks.json").write_text(json.dumps(marks))
