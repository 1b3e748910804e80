"""Running a lab's cells in this process, as Restart and Run All does with errors allowed."""

import ast
import contextlib
import io
import json
import os
import pickle
import random
import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from autograder.common.archives import Files, write_files
from lib.checks.plain import to_plain

# Stands in for the setup cell and for what Jupyter provides.
SETUP = """from json import loads as _loads
from types import SimpleNamespace as _Namespace
from lib.checks.plain import from_plain as _from_plain

def display(*_, **__):
    pass

grader = _Namespace(ready=lambda *_: {solved}, check=display, check_all=display, export=display)
given = _Namespace(**_from_plain(_loads({given!r})))"""


@dataclass
class CellError:
    line: str  # the first of the statement that raised
    error: str
    cell: int
    unfinished: range  # the positions of that statement and of the rest of its cell

    def __str__(self) -> str:
        return f"`{self.line}` raised {self.error}"


@dataclass
class Run:
    setup: str
    cells: Sequence[str]
    variables: dict[str, Any]
    errors: list[CellError] = field(default_factory=list)
    random_states: list[object] = field(default_factory=list)  # of global generators that it used

    @property
    def is_self_contained(self) -> bool:
        """An error, or a draw from a global generator, suggests that other cells matter too."""
        return not self.errors and not self.random_states

    def script(self) -> str:
        """Source that repeats this run in an empty namespace."""
        failed = {error.cell for error in self.errors}
        parts = [
            f"try:\n    exec({cell!r})\nexcept BaseException:\n    pass" if n in failed else cell
            for n, cell in enumerate(self.cells)
        ]
        needs_setup = bool(re.search(r"\b(given|grader|display)\b", "\n".join(self.cells)))
        return "\n\n".join([self.setup] * needs_setup + parts)


def run_cells(cells: Sequence[str], given: Mapping[str, Any], solved: bool = True) -> Run:
    """Run code cells in order. `solved` is what `grader.ready` answers."""
    setup = SETUP.format(solved=solved, given=json.dumps(to_plain(given)))
    run = Run(setup, cells, run_source(setup, {"__name__": "__main__"}))
    with _without_output(), _fresh_generators():
        start, first = _random_states(), 0
        for number, cell in enumerate(cells):
            statements = _compiled(cell)
            end = first + len(statements)
            for position, (line, code) in enumerate(statements, start=first):
                try:
                    exec(code, run.variables)
                except (Exception, SystemExit) as error:
                    run.errors.append(CellError(line, repr(error), number, range(position, end)))
                    break
            first = end
        run.random_states = [state for state in _random_states() if state not in start]
    return run


def run_notebook(cells: Sequence[str], given: Mapping[str, Any], solved: bool = True) -> Run:
    """Like `run_cells`, in a folder of its own, so that no other run sees the files it writes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if Path("datasets").is_dir():
            shutil.copytree("datasets", Path(folder, "datasets"))
        # On a lab's small tables, more threads only wait for each other.
        with contextlib.chdir(folder), threadpool_limits(1):
            return run_cells(cells, given, solved)


def run_source(source: str, namespace: dict[str, Any]) -> dict[str, Any]:
    exec(compile(source, "<implementation>", "exec"), namespace)
    return namespace


@contextlib.contextmanager
def beside(files: Files) -> Iterator[None]:
    """Work in a temporary folder that holds these files, where a student's notebook has them."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(Path(), files)
        yield


@lru_cache(maxsize=2048)
def _compiled(cell: str) -> list[tuple[str, CodeType | str]]:
    """Each statement's first line and code. What can't be compiled stays text, to fail when run."""
    try:
        lines = cell.splitlines()
        return [
            (lines[node.lineno - 1], compile(ast.Module([node], []), "<cell>", "exec"))
            for node in ast.parse(cell).body
        ]
    except SyntaxError:
        return [(cell.splitlines()[0], cell)]


@contextlib.contextmanager
def _without_output() -> Iterator[None]:
    """No text, window or prompt appears, and the settings that cells often change are put back."""
    import matplotlib
    from matplotlib import pyplot as plt

    backend, figures = plt.get_backend(), set(plt.get_fignums())
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        patch("sys.stdin", io.StringIO()),
        patch.dict(os.environ, CLASSLAB_GRADING="1"),  # `lib.widgets` then draws nothing
        warnings.catch_warnings(action="ignore"),
        np.errstate(),
        np.printoptions(),
    ):
        matplotlib.use("agg")
        try:
            yield
        finally:
            for number in set(plt.get_fignums()) - figures:
                plt.close(number)
            matplotlib.use(backend)


@contextlib.contextmanager
def _fresh_generators() -> Iterator[None]:
    """The global generators start unseeded, as in a new kernel, whatever an earlier run seeded."""
    pythons, numpys = random.getstate(), np.random.get_state()
    random.seed()
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


def _random_states() -> tuple[object, object]:
    return random.getstate(), pickle.dumps(np.random.get_state())
