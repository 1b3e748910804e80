"""A submission as tests see it: a workspace whose answers live in a confined process."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from autograder.common.dataflow import defined_in
from autograder.formats.limits import Limits
from autograder.formats.records import CellProblem
from autograder.grading.launch import Launcher
from autograder.grading.process import Budget, Stopped, StudentProcess, garbled
from lib.checks.verdicts import Failure, Verdict
from lib.checks.wording import advice_for
from lib.checks.workspace import Reply, Workspace

MOST_RESTARTS = 40
HURRY_AFTER_RESTARTS = 20
NAMES_USED = TypeAdapter(dict[str, list[str]])


@dataclass(frozen=True)
class Work:
    """What is run: a notebook's code cells by number, and the files that came with it."""

    cells: dict[int, str]
    files: Mapping[str, bytes]
    variant: str

    def line_at(self, cell: int, line: int) -> str:
        return "".join(self.cells.get(cell, "").split("\n")[line - 1 : line])


class ReportedProblem(BaseModel):
    cell: int
    line: int
    error: str
    message: str
    names: list[str]
    output: str


class RunReport(BaseModel):
    problems: list[ReportedProblem] = []
    cells: dict[str, int] = {}  # where each answer was defined


class Detours:
    """The statements that hung or crashed, which every later run of the notebook goes around."""

    def __init__(self, limits: Limits) -> None:
        self.places: dict[tuple[int, int], Stopped] = {}
        self.hurry_from = limits.cells + 1  # from this cell on, only definitions and answers run
        self._limits = limits

    def add(self, cell: int, line: int, stopped: Stopped) -> None:
        self.places[cell, line] = stopped
        timeouts = sum(stop.verdict == Verdict.OUT_OF_TIME for stop in self.places.values())
        if (
            stopped.limit == "notebook_seconds"
            or timeouts * self._limits.cell_seconds >= self._limits.notebook_seconds
            or len(self.places) >= HURRY_AFTER_RESTARTS
        ):
            self.hurry_from = min(self.hurry_from, cell)


class RemoteWorkspace(Workspace):
    def __init__(
        self,
        launcher: Launcher,
        limits: Limits,
        work: Work,
        pins: Mapping[str, str] | None = None,
        detours: Detours | None = None,
    ) -> None:
        super().__init__(work.variant)
        self.work = work
        self.detours = detours or Detours(limits)
        self.report = RunReport()
        self._launcher = launcher
        self._limits = limits
        self._pins = pins or {}
        self._process: StudentProcess | None = None
        self._values: dict[str, Reply] = {}
        self._absent: dict[str, Reply] = {}
        self._last_call: tuple[dict[str, Any], Reply] = ({}, Reply())

    def __enter__(self) -> "RemoteWorkspace":
        # Only this first report is kept. It was made before the process saw any hidden input.
        try:
            self.report = self._start()
        except Failure:
            pass  # each test will meet it again
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def value(self, name: str) -> Reply:
        # Read once, so that a function can't store hidden inputs in an answer that gets quoted.
        if name not in self._values:
            plain = self._ask({"do": "value", "name": name})
            self._values[name] = Reply.parse(plain, 1, self._limits.reply_depth)
        return self._values[name]

    def call(self, request: dict[str, Any], count: int) -> Reply:
        if request["name"] in self._absent:
            return self._absent[request["name"]]
        if request != self._last_call[0] or "keywords" in request:
            reply = Reply.parse(
                self._ask(request | {"do": "call"}), count, self._limits.reply_depth
            )
            self._last_call = (request, reply)
            if reply.state:
                self._absent[request["name"]] = reply
        return self._last_call[1]

    def uses(self, names: list[str]) -> dict[str, list[str]]:
        """The other answers that each of these mentions."""
        try:
            return NAMES_USED.validate_python(self._ask({"do": "uses", "names": names}))
        except (Failure, ValidationError):
            return {}

    def problems(self) -> list[tuple[CellProblem, list[str]]]:
        """What went wrong in the cells, each with the names that were left undefined."""
        found = []
        for (cell, line), stopped in self.detours.places.items():
            problem = self._problem(cell, line, stopped.verdict, f"This {stopped.what}.")
            found.append((problem, defined_in(problem.code)))
        for reported in self.report.problems[:50]:
            error = f"{reported.error[:80]}: {reported.message[:600]}"
            verdict = Verdict.OVER_LIMIT if reported.error == "OverLimit" else Verdict.ERROR
            message = f"{error}\n{advice_for(error)}".strip()
            problem = self._problem(reported.cell, reported.line, verdict, message)
            problem.output = reported.output[: self._limits.output_kb * 1024 + 40]
            found.append((problem, reported.names))
        return sorted(found, key=lambda pair: (pair[0].cell, pair[0].line))

    def _problem(self, cell: int, line: int, verdict: Verdict, message: str) -> CellProblem:
        cell, line = cell if cell in self.work.cells else 0, line % 1_000_000
        code = self.work.line_at(cell, line)
        return CellProblem(cell=cell, line=line, verdict=verdict, message=message, code=code[:300])

    def _ask(self, request: dict[str, Any]) -> Any:
        if not self._process:
            self._start()
        assert self._process
        try:
            self._process.budgets = [Budget("test_seconds", self._limits.test_seconds)]
            self._process.send(request)
            return self._process.receive()
        except Stopped as stopped:
            self.close()
            endless = stopped.verdict == Verdict.OUT_OF_TIME
            hint = "Look for a loop that never ends on some input." if endless else ""
            message = f"`{request.get('name')}` {stopped.what}."
            raise Failure(stopped.verdict, message, hint=hint) from None

    def _start(self) -> RunReport:
        """Run the notebook, starting again without each statement that hangs or crashes."""
        while len(self.detours.places) < MOST_RESTARTS:
            self._process = StudentProcess(self._launcher, self._limits, self.work.files)
            self._place = (0, 0)
            try:
                return self._run(self._process)
            except Stopped as stopped:
                self.close()
                if self._place in self.detours.places:
                    raise Failure(stopped.verdict, f"The notebook {stopped.what}.") from None
                self.detours.add(*self._place, stopped)
        raise Failure(Verdict.ERROR, f"The notebook hung or crashed in {MOST_RESTARTS} places.")

    def _run(self, process: StudentProcess) -> RunReport:
        limits = self._limits
        # The cells before the hurry may use up the notebook's time, so the rest get their own.
        notebook = Budget("notebook_seconds", limits.notebook_seconds)
        process.budgets = [notebook]
        process.send(
            {
                "do": "run",
                "cells": list(self.work.cells.items()),
                "variant": self.work.variant,
                "skip": list(self.detours.places),
                "hurry_from": self.detours.hurry_from,
                "pins": self._pins,
            }
        )
        while True:
            match message := process.receive():
                case {"at": [int(cell), int(line)]} if cell >= self._place[0]:
                    if self._place[0] < self.detours.hurry_from <= cell:
                        notebook = Budget("notebook_seconds", limits.notebook_seconds)
                    if cell > self._place[0]:
                        process.budgets = [notebook, Budget("cell_seconds", limits.cell_seconds)]
                    self._place = (cell, line)
                case _:
                    try:
                        return RunReport.model_validate(message)
                    except ValidationError:
                        raise garbled() from None
