"""The `grader` that a notebook gets while it is graded. Its checks work as they do in Jupyter."""

import contextlib
import importlib
import sys
from functools import cache
from pathlib import Path
from typing import Any

from autograder.sandbox.messages import Explanation
from autograder.sandbox.notebook import Notebook
from lib.checks.calls import as_tried

AXES_FOR_A_QUESTION = 8  # each call takes one, and any more are made when they are needed


def read_tests_once(handout: Path) -> None:
    """Read the generated public tests before the fork, for every check and explanation."""
    module = sys.modules["lib.grader"]
    read_cases = cache(module.read_cases)
    vars(module).update(read_cases=read_cases)
    for path in handout.glob("tests/*.py"):
        with contextlib.suppress(Exception):  # the check will meet the error itself
            source = path.read_text(encoding="utf-8")
            if "blank_axes(" in source:
                importlib.import_module("lib.checks.figures").stock_axes(AXES_FOR_A_QUESTION)
            if "FunctionTest(" in source or "AnswerTest(" in source:
                file = read_cases(source, path.name)
                file.load_data()  # an older handout's has no such method, and is only slower
                for runner in file.runners:
                    as_tried(None, runner)  # which compiles it


def supply_grader(notebook: Notebook, assignment: str) -> None:
    module = sys.modules["lib.grader"]  # the handout's, which may be from an earlier release
    grader = module.Grader(assignment, notebook.request.variant)
    report = grader._report

    def report_unless_endless(question: str) -> Any:
        if question not in notebook.request.unfinished:
            return report(question)
        return module.Report(question, module.Failure(module.Verdict.ERROR, "It does not finish."))

    def check(question: str) -> Any:
        notebook.versions.at_check(question)
        return report_unless_endless(question)

    vars(grader).update(
        _namespace=notebook.namespace,
        _report=report_unless_endless,
        check=check,
    )
    notebook.namespace.update(grader=grader, given=grader.given)
    # The notebook's own setup cell may name another variant, or run after `os.chdir`.
    vars(module).update(Grader=lambda *arguments, **keywords: grader)


def explanation_of(question: str) -> Explanation:
    """What the student's own check says. The checks that the notebook makes leave that work out."""
    grader = sys.modules["lib.grader"].Grader()
    failure = type(grader).check(grader, question).failure
    if not failure or not failure.explained:
        return Explanation()
    return Explanation(failure.explained, failure.hint, failure.example)
