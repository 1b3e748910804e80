"""What must hold before an assignment is written: full marks when solved, and none when blank."""

import contextlib
import io
from typing import Any

from autograder.authoring.source.labs import LoadedLab
from lib.checks.testfiles import CaseFile
from lib.checks.verdicts import Failure
from lib.checks.workspace import NotebookWorkspace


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


def failures_of(
    lab: LoadedLab, file: CaseFile, namespace: dict[str, Any], variant: str = ""
) -> list[Failure]:
    return _tried(lab, file, namespace, variant)[1]


def require_pass(lab: LoadedLab, file: CaseFile, solved: dict[str, Any], variant: str) -> None:
    if failures := failures_of(lab, file, solved, variant):
        raise lab.master.error(file.name, f"the solution is under full marks. {failures[0]}")


def require_nothing(lab: LoadedLab, file: CaseFile, blank: dict[str, Any], variant: str) -> None:
    if earned := _tried(lab, file, blank, variant)[0]:
        raise lab.master.error(file.name, f"a blank notebook earns {earned:g} points.")
