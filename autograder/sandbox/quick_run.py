"""The quick run: a notebook's definitions, and the student's statements that need nothing more.

It leaves out the lab's data, models and figures, which take most of a full run's time.
"""

import random
import re
from typing import Any

import numpy as np

from autograder.sandbox.exactness import Exactness, GiveUp
from autograder.sandbox.messages import RunReport
from autograder.sandbox.notebook import Cell, Notebook
from autograder.sandbox.shell import IGNORED_MAGICS, Shell
from autograder.sandbox.statements import NOT_PYTHON, Parser, Statement

DOES_NOTHING = re.compile(
    rf"get_ipython\(\)\.(system\(|run_line_magic\('({'|'.join(IGNORED_MAGICS)}|config)',).*\)"
)


class QuickRun:
    def __init__(self, notebook: Notebook, shell: Shell, parser: Parser) -> None:
        self._notebook = notebook
        self._shell = shell
        self._parser = parser
        self._exactness = Exactness(notebook.namespace)
        self._once_inexact: set[str] = set()  # in an earlier version, which may be marked too
        self._flags = 0

    def run(self) -> RunReport:
        try:
            for cell in self._notebook.cells():
                self._run_cell(cell)
        except GiveUp:
            return RunReport({}, [])
        is_exact = self._exactness.is_exact
        return self._notebook.report(lambda name: name not in self._once_inexact and is_exact(name))

    def _run_cell(self, cell: Cell) -> None:
        notebook, exactness = self._notebook, self._exactness
        cell, statements = self._parse(cell)
        notebook.statements += statements
        after_skip = False
        for position, statement in enumerate(statements):
            does_nothing = statement.hides_names and DOES_NOTHING.fullmatch(statement.source)
            if does_nothing or not notebook.has_time_for(cell, statement):
                continue
            inputs = exactness.inputs(statement)
            if self._is_lab_work(statement) or not exactness.can_run(statement, inputs):
                exactness.skipped(statement, inputs)
                notebook.versions.at_check(statement.checks)
                succeeded, after_skip = True, after_skip or not statement.checks
            else:
                rest = statements[position + 1 :]
                succeeded = self._execute(cell, statement, inputs, rest, after_skip)
            answers = notebook.asked.keys() & {*statement.binds, statement.checks}
            self._once_inexact.update(name for name in answers if not exactness.is_exact(name))
            if not succeeded:
                break

    def _is_lab_work(self, statement: Statement) -> bool:
        is_slow = statement.can_take_long and statement.source in self._notebook.lab_sources
        return is_slow and not self._exactness.configures_library(statement)

    def _parse(self, cell: Cell) -> tuple[Cell, list[Statement]]:
        """IPython's translation is slow, so it is kept for the cells that need it."""
        if not self._shell.may_be_bare_magic(cell.source):
            try:
                return cell, self._parser.parse(cell.source)
            except NOT_PYTHON:
                pass
        cell = cell.as_ipython_counts()
        try:
            return cell, self._parser.parse(self._shell.transform_cell(cell.source))
        except NOT_PYTHON as error:
            self._notebook.is_not_python(cell, error)
            return cell, []

    def _execute(
        self,
        cell: Cell,
        statement: Statement,
        inputs: set[str],
        rest: list[Statement],
        after_skip: bool,
    ) -> bool:
        notebook, exactness = self._notebook, self._exactness
        if notebook.stopped_before(cell, statement):
            notebook.failed(cell, statement, None, rest)
            return False
        try:
            code = statement.code(self._flags)
        except NOT_PYTHON:  # such as a top-level `await`
            raise GiveUp from None
        self._flags |= statement.future_flags
        is_ours = statement.source in self._notebook.lab_sources or not cell.number
        had_unknown_inputs = not exactness.unknown.isdisjoint(inputs)
        before = exactness.before_running(statement)
        randomness = None if is_ours or not statement.can_take_long else _random_state()
        if not is_ours:
            notebook.starting(cell, statement)
        error = _error_of(code, notebook.namespace)
        exactness.ran(statement, inputs, before, after_skip)
        notebook.finished(cell, statement)
        if randomness:
            notebook.leftovers.exit_if_too_many()
            if notebook.leftovers.has_written:  # skipped code may read or replace the file
                raise GiveUp
            if randomness != _random_state():  # skipped code may have seeded it, or drawn first
                exactness.skipped(statement, inputs)
        if error is not None:
            notebook.failed(cell, statement, error, rest)
            # Skipped code may have supplied what is missing.
            if had_unknown_inputs or isinstance(error, OSError | ImportError):
                raise GiveUp
        return error is None


def _error_of(code: Any, namespace: dict[str, Any]) -> BaseException | None:
    try:
        exec(code, namespace)
    except BaseException as error:
        return error
    return None


def _random_state() -> tuple[Any, ...]:
    _, keys, *position = np.random.get_state()
    return np.asarray(keys).tobytes(), position, random.getstate()
