"""What must hold before an assignment is written: right marks for the extremes, and no leak."""

import contextlib
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from autograder.authoring.source.implementations import reference_source
from autograder.authoring.source.labs import LoadedLab, run_source
from autograder.authoring.source.master import Cell, question_of
from autograder.authoring.source.otter_tests import OtterTest
from autograder.common import dataflow
from autograder.questions import Function
from lib.checks.testfiles import CaseFile
from lib.checks.verdicts import Failure
from lib.checks.workspace import NotebookWorkspace

LONG_ENOUGH = 12
MOST_OF_IT = 0.7


def variables_of(notebook: Mapping[str, Any], names: Iterable[str], given: Any) -> dict[str, Any]:
    """Run our own notebook as far as these names need. Errors show up as failed tests."""
    program = [
        statement
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and cell["id"] != "setup"
        for statement in dataflow.statements(cell["source"])
    ]
    grader = SimpleNamespace(ready=lambda *names: True)
    namespace = {"__name__": "__main__", "grader": grader, "given": SimpleNamespace(**given)}
    for position in dataflow.needed(program, names):
        with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
            run_source(program[position].source, namespace)
    return namespace


def try_cases(
    file: CaseFile, namespace: dict[str, Any], variant: str = ""
) -> tuple[float, list[Failure]]:
    """The points that our own code earns, and its failures."""
    env = NotebookWorkspace(namespace, variant)
    failures = [file.run(case, env) for case in file.cases]
    return file.score([not failure for failure in failures]), list(filter(None, failures))


def _tried(
    lab: LoadedLab, file: CaseFile, namespace: dict[str, Any], variant: str
) -> tuple[float, list[Failure]]:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return try_cases(file, namespace, variant)
    except Exception as error:
        raise lab.error(file.name, f"its test raised {error!r}") from error


def require_pass(lab: LoadedLab, file: CaseFile, solved: dict[str, Any], variant: str) -> None:
    if failures := _tried(lab, file, solved, variant)[1]:
        raise lab.master.error(file.name, f"the solution is under full marks. {failures[0]}")


def require_extremes(
    lab: LoadedLab, file: CaseFile, solved: dict[str, Any], blank: dict[str, Any], variant: str
) -> None:
    require_pass(lab, file, solved, variant)
    if earned := _tried(lab, file, blank, variant)[0]:
        raise lab.master.error(file.name, f"a blank notebook earns {earned:g} points.")


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace("'", '"')


def require_no_leak(
    lab: LoadedLab, name: str, cells: Sequence[Cell], files: Mapping[str, str]
) -> None:
    """Refuse a handout in which one cell or file holds most of a solution or model answer."""
    block = lab.master.blocks[name]
    template = _squeezed(
        "".join(
            cell["source"]
            for cell in cells
            if question_of(cell) == name and cell["cell_type"] == "code" and "answer" in cell["id"]
        )
    )
    code = [re.sub(r"\s#.*", "", line) for line in reference_source(lab, name).splitlines()]
    if isinstance(lab.declared.questions.get(name), Function):
        # Without the name, so that the same code under another one is found too.
        code = [re.sub(rf"^{name} = |^\s*return ", "", line) for line in code]
    secrets = [
        ("solution", code, MOST_OF_IT),
        ("model answer", block.text("answer", "markdown").splitlines(), MOST_OF_IT),
    ]
    if isinstance(question := lab.declared.questions.get(name), OtterTest):
        # A hidden case may differ from a public one in a single number.
        secrets += [("hidden test", body, 1) for body in question.hidden_bodies()]
    places = {f"the cell `{c['source'].splitlines()[0]}`": _squeezed(c["source"]) for c in cells}
    places |= {path: _squeezed(text) for path, text in files.items()}
    for what, lines, share in secrets:
        pieces = {piece for piece in map(_squeezed, lines) if piece not in template}
        size = sum(map(len, pieces))
        for place, text in places.items():
            if size >= LONG_ENOUGH and sum(len(p) for p in pieces if p in text) >= share * size:
                raise lab.master.error(name, f"students would get its {what}, in {place}.")
