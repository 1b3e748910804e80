"""Running a notebook one statement at a time, so that a bad one costs as little as it can."""

import linecache
import os
import sys
from collections.abc import Callable
from typing import Any

from autograder.common.dataflow import defined_in
from autograder.sandbox.cells import CellReader, Step, names_used, steps_to_run
from autograder.sandbox.definitions import Definitions
from autograder.sandbox.leftovers import Leftovers
from autograder.sandbox.protocol import EXIT_OUT_OF_MEMORY, Settings
from lib.checks.calls import CutOutput, describe_error

MOST_PROBLEMS = 50


class NotebookRun:
    def __init__(
        self,
        settings: Settings,
        reader: CellReader,
        definitions: Definitions,
        leftovers: Leftovers,
        announce: Callable[[Any], None],
    ) -> None:
        self.settings = settings
        self.reader = reader
        self.definitions = definitions
        self.leftovers = leftovers
        self.announce = announce
        self.problems: list[dict[str, Any]] = []
        self.steps: list[Step] = []

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        namespace = self.definitions.namespace
        self._read(request)
        pinned = {name: _reference(name, source) for name, source in request["pins"].items()}
        skipped = {tuple(place) for place in request["skip"]}
        cell, failed = -1, False
        for step in steps_to_run(self.steps, self.settings.asked):
            statement = step.parsed.statement
            if step.cell != cell:
                cell, failed = step.cell, False
                sys.stdout = sys.stderr = self.output = self._new_output()
            essential = (
                step.ours or step.parsed.is_quick or statement.binds & {*self.settings.asked}
            )
            # In Jupyter the rest of a failed cell never ran, so it mustn't change what did.
            changes = statement.changes or not statement.binds or statement.binds & namespace.keys()
            if (cell, statement.line) in skipped:
                failed = True
            elif (essential or cell < request["hurry_from"]) and not (
                failed and changes and not statement.is_definition
            ):
                namespace.update(pinned)
                failed |= not self._execute(step)
                if not (step.ours or step.parsed.is_quick):
                    self.leftovers.exit_if_too_many()
                namespace.update(pinned)
                self.definitions.note(step)
        self.definitions.finish()
        cells = {name: found.cell for name, found in self.definitions.found.items()}
        return {"problems": self.problems[:MOST_PROBLEMS], "cells": cells}

    def uses(self, names: list[str]) -> dict[str, list[str]]:
        questions = self.settings.kinds.keys()
        return {name: sorted(names_used(self.steps, name) & questions) for name in names}

    def _new_output(self) -> Any:
        return CutOutput(self.settings.limits["output_kb"] * 1024)

    def _read(self, request: dict[str, Any]) -> None:
        """Our setup comes first, whatever became of the student's copy of it."""
        for source in self.settings.setup_cells:
            self.steps += self.reader.steps(0, source)
        self.output = self._new_output()
        for number, source in request["cells"]:
            try:
                self.steps += self.reader.steps(number, source)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                line = getattr(error, "lineno", 0) or 0
                message = getattr(error, "msg", "the cell can't be read as Python")
                self._report(number, line, type(error).__name__, message, defined_in(source))
        for filename, source in self.reader.sources.items():
            linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)

    def _execute(self, step: Step) -> bool:
        statement = step.parsed.statement
        if not (step.ours and step.parsed.is_quick and not statement.is_import):
            self.announce({"at": [step.cell, statement.line]})
        try:
            exec(step.parsed.code, self.definitions.namespace)
        except MemoryError:
            os._exit(EXIT_OUT_OF_MEMORY)  # what was allocated would starve the cells that follow
        except BaseException as error:
            found = describe_error(error, self.definitions.namespace)
            line = _line_in(error, step.parsed.filename) or statement.line
            self._report(step.cell, line, found["error"], found["message"], sorted(statement.binds))
            return False
        return True

    def _report(self, cell: int, line: int, error: str, message: str, names: list[str]) -> None:
        output = self.output.kept + "\n[cut at the limit output_kb]" * self.output.was_cut
        self.problems.append(
            {
                "cell": cell,
                "line": line,
                "error": error,
                "message": message,
                "names": names,
                "output": output,
            }
        )


def _line_in(error: BaseException, filename: str) -> int:
    line, traceback = 0, error.__traceback__
    while traceback:
        if traceback.tb_frame.f_code.co_filename == filename:
            line = traceback.tb_lineno
        traceback = traceback.tb_next
    return line


def _reference(name: str, source: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, "<reference>", "exec"), namespace)
    return namespace[name]
