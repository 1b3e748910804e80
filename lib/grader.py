"""The notebook's `grader`: it checks your answers and packs your submission."""

import json
import sys
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from lib import submission
from lib.checks.plain import from_plain
from lib.checks.reports import Report
from lib.checks.testfiles import CaseFile, read_cases
from lib.checks.verdicts import Failure, Verdict
from lib.checks.workspace import NotebookWorkspace


class Grader:
    """Runs the public tests of one assignment, from the `tests` folder beside the notebook."""

    def __init__(self, assignment: str, variant: str = "") -> None:
        self.assignment = assignment
        self.variant = variant
        self._namespace = sys._getframe(1).f_globals
        self._files: dict[str, CaseFile] = {}
        homes = [Path.cwd(), Path(__file__).parent.parent]
        folders = [home / "tests" / sub for home in homes for sub in (assignment, "")]
        found = [folder for folder in folders if (folder / "given.json").is_file()]
        if not found:
            raise FileNotFoundError(
                f"There is no `tests` folder for {assignment} in {Path.cwd()}. Unzip the whole "
                "handout, and keep the notebook beside its `lib`, `tests` and `datasets` folders."
            )
        self._tests = found[0]

    @cached_property
    def _data(self) -> dict[str, Any]:
        data = json.loads((self._tests / "given.json").read_bytes())
        if data["assignment"] != self.assignment or self.variant not in data["variants"]:
            raise ValueError(
                f"The files in {self._tests} came with another handout. "
                "Keep this notebook in the folder that it came in."
            )
        return data

    @property
    def given(self) -> SimpleNamespace:
        """The numbers and seeds of your copy of the assignment."""
        return SimpleNamespace(**from_plain(self._data["variants"][self.variant]))

    def check(self, question: str) -> Report:
        """Try one answer on the public examples: `grader.check("roc_curve")`."""
        report = self._report(question)
        if report.failure and report.failure.verdict in (Verdict.WRONG, Verdict.ERROR):
            earlier = self._data["questions"][question]["builds_on"]
            if unfinished := [name for name in earlier if not self._report(name).passed]:
                report.note = f"If it calls `{unfinished[0]}`, mend that first: its check fails."
        return report

    def check_all(self) -> None:
        """Print one line for each autograded question."""
        print("\n".join(self._report(name).headline for name in self._data["questions"]))

    def ready(self, *questions: str) -> bool:
        """Whether these answers pass their checks. A cell that needs them asks this first."""
        waiting = [name for name in questions if not self._report(name).passed]
        if waiting:
            print(f"This cell uses {', '.join(waiting)}. Run it again once your check passes.")
        return not waiting

    def export(self) -> None:
        """Pack the saved notebook, and any `.py` files beside it, into the zip to hand in."""
        self.check_all()
        history = self._namespace.get("_ih", [])
        folder = next(p for p in (self._tests, *self._tests.parents) if p.name == "tests").parent
        print(submission.export(folder, self.assignment, list(self._data["questions"]), history))

    def _report(self, question: str) -> Report:
        questions = self._data["questions"]
        if question not in questions:
            nearest = get_close_matches(str(question), questions, n=1) or list(questions)
            message = f"No check has this name. Did you mean `{'`, `'.join(nearest)}`?"
            return Report(question, Failure(Verdict.FAULT, message))
        workspace = NotebookWorkspace(self._namespace, self.variant)
        try:
            failure = self._first_failure(question, workspace)
        except Exception as error:
            message = f"The check itself failed ({error!r}). Please tell your instructor."
            failure = Failure(Verdict.FAULT, message)
        note = " ".join(note.text for note in workspace.notes)
        return Report(question, failure, questions[question]["form_only"], note)

    def _first_failure(self, question: str, workspace: NotebookWorkspace) -> Failure | None:
        if question not in self._files:
            path = self._tests / f"{question}.py"
            self._files[question] = read_cases(path.read_text(encoding="utf-8"), path.name)
        file = self._files[question]
        failures = (file.run(case, workspace) for case in file.cases if not case.hidden)
        return next(filter(None, failures), None)
