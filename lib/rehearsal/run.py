"""Restart and Run All with errors allowed, and then every check."""

import os
import re
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import lib.grader
from lib.checks.calls import CutOutput
from lib.checks.reports import Report
from lib.checks.verdicts import Failure, Verdict
from lib.checks.wording import show
from lib.rehearsal.packages import unlisted_packages
from lib.rehearsal.shell import QuietShell
from lib.rehearsal.surroundings import Surroundings
from lib.time_limit import MARGIN, OutOfTime, place_in, run_within

CHECK_CELL = re.compile(r"""\s*grader\.check\(["']\w+["']\)\s*""")
GRACE_SECONDS = 1


class Run:
    def __init__(self, request: dict[str, Any], send: Callable[..., None]) -> None:
        self._send = send
        self._cells: list[tuple[int, str]] = request["cells"]
        self._limits = request["limits"]
        self._stopped: dict[int | str, str] = dict(request["stopped"])  # "hung" or "crashed"
        self._folder = Path(request["folder"])
        self._own_modules: list[str] = request["own_modules"]
        self._shell = QuietShell.make()
        self._namespace = self._shell.user_ns
        os.chdir(self._folder)
        self._grader = self._supply_grader(request["assignment"], request["variant"])
        self._surroundings = Surroundings(self._folder, Path(request["original"]), send)

    def run(self) -> None:
        self._surroundings.enter(may_start_processes=self._limits["processes"] > 0)
        sys.stdout = sys.stderr = CutOutput()
        start = time.process_time()
        for number, source in self._cells:
            if not CHECK_CELL.fullmatch(source) and (error := self._run_cell(number, source)):
                self._send(cell=number, error=error)
        if (seconds := time.process_time() - start) > self._limits["notebook_seconds"]:
            self._send(
                lacking=f"The cells took {seconds:.0f} s here. The grader allows them "
                f"{self._limits['notebook_seconds']:g} s, and then runs only definitions."
            )
        for question in self._grader._data["questions"]:
            self._check(question)
        sources = [source for _, source in self._cells]
        sources += self._surroundings.sources_used(self._own_modules)
        for name in unlisted_packages(sources, self._folder):
            self._send(lacking=f"The grader may lack `{name}`, which is not in `requirements.txt`.")

    def _supply_grader(self, assignment: str, variant: str) -> lib.grader.Grader:
        """The grader supplies this too, whatever became of the notebook's setup cell."""
        grader = lib.grader.Grader(assignment, variant)
        grader._namespace, grader._is_timed = self._namespace, True
        self._namespace.update(grader=grader, given=grader.given)
        vars(lib.grader).update(Grader=lambda *arguments, **keywords: grader)
        return grader

    def _starting(self, step: int | str, seconds: float) -> None:
        """Tell the export how long to wait before it takes this process to be stuck."""
        # On Windows, the process that the export started may be only a launcher.
        self._send(step=step, seconds=seconds * MARGIN + GRACE_SECONDS, pid=os.getpid())

    def _run_cell(self, number: int, source: str) -> str:
        """How the cell went wrong, if it did."""
        if number in self._stopped:
            return f"{self._stopped[number]} Python."
        seconds = self._limits["cell_seconds"]
        self._starting(number, seconds)
        running = partial(self._shell.run_cell, source, store_history=True)
        try:
            result = run_within(seconds, self._limits["wait_factor"], self._namespace, running)
        except OutOfTime as stopped:
            return f"ran past the grader's limit of {seconds:g} s, and was stopped{stopped.place}."
        finally:
            sys.modules["matplotlib.pyplot"].close("all")
        error = result.error_before_exec or result.error_in_exec
        if error is None:
            return ""
        place = place_in(traceback.walk_tb(error.__traceback__), self._namespace)
        return f"stopped{place}. {type(error).__name__}: {str(error)[:300]}"

    def _check(self, question: str) -> None:
        if question in self._stopped:
            failure = Failure(Verdict.ERROR, f"It {self._stopped[question]} Python.")
            report = Report(question, failure)
        else:
            self._starting(question, self._limits["test_seconds"])
            report = self._grader._report(question)
        if report.failure and not report.is_defined:
            message = f"No cell that ran defines `{question}`."
            report = Report(question, Failure(Verdict.ERROR, message))
        has_value = report.passed and report.form_only and report.is_defined
        self._send(
            question=question,
            verdict=report.failure.verdict if report.failure else "",
            message=report.failure.message if report.failure else "",
            form_only=report.form_only,
            value=" ".join(show(self._namespace[question]).split()) if has_value else "",
        )
