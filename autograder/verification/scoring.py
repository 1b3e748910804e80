"""Whether an answer loses points. This imports little, because workers are often started anew."""

import contextlib
import os
from collections.abc import Callable, Mapping
from typing import Any

from lib.checks.testfiles import CaseFile, read_cases
from lib.checks.workspace import NotebookWorkspace


def loses_points(file: CaseFile, namespace: dict[str, Any]) -> bool:
    """Quicker than a score, because it stops at the first loss."""
    workspace = NotebookWorkspace(namespace, "")
    return any(file.run(case, workspace) for case in file.cases if case.points)


def scorer(references: str, tests: Mapping[Any, str]) -> Callable[[Any, str], bool | str]:
    """A function that tells whether a cell earns every point of a test, or how the test broke."""
    solved: dict[str, Any] = {"__name__": "__main__"}
    os.environ["MPLBACKEND"] = "agg"  # the references may bring a cell that shows a figure
    with contextlib.redirect_stdout(None):
        exec(references, solved)
    files = {key: read_cases(source, str(key)) for key, source in tests.items()}

    def earns_everything(test: Any, cell: str) -> bool | str:
        namespace = dict(solved)
        try:
            exec(cell, namespace)
        except Exception:
            return False
        try:
            return not loses_points(files[test], namespace)
        except Exception as error:
            return repr(error)

    return earns_everything
