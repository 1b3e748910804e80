"""Reading and running otter test files without importing otter, which takes seconds."""

import ast
import builtins
import contextlib
import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np

from lib.checks.compare import Note
from lib.checks.functions import Cases, FunctionTest
from lib.checks.mistakes import KnownMistake
from lib.checks.otter_cases import Body, Doctest, FunctionCase, FunctionFile, Session
from lib.checks.otter_code import imported_names, is_calculating
from lib.checks.verdicts import Failure
from lib.checks.workspace import workspace_of

SETTINGS = re.compile(r"@|(name|points|all_or_nothing|test|OK_FORMAT) *=")


@dataclass
class Case:
    """Takes the place of otter's `@test_case`."""

    name: str | None = None
    points: float | None = None
    hidden: bool = False
    success_message: str | None = None
    failure_message: str | None = None
    parameters: list[str] = field(default_factory=list, init=False)
    body: Body | None = field(default=None, init=False)  # of a hand-written test

    def __call__(self, function: Callable[..., None]) -> "Case":
        self.function = function
        self.parameters = list(inspect.signature(function).parameters)
        return self


@dataclass
class CaseFile:
    name: str
    cases: list[Case]
    all_or_nothing: bool
    generated: bool  # by classlab, which words its own failures; otherwise a plain otter test
    has_looks: bool = False  # an instructor's code works on the student's object
    variables: list[Any] = field(default_factory=list)  # of a generated file

    def load_data(self) -> None:
        """Read now what would be read at first use, so that forked processes share it."""
        for variable in self.variables:
            for part in variable if isinstance(variable, list) else [variable]:
                with contextlib.suppress(ValueError):  # the test will report it as its own fault
                    if isinstance(part, Cases):
                        part.printed, part.expected  # noqa: B018 (they are cached)
                    elif isinstance(part, KnownMistake):
                        part.outcomes  # noqa: B018

    @property
    def runners(self) -> list[str]:
        return [test.runner for test in self.variables if isinstance(test, FunctionTest)]

    @property
    def names(self) -> set[str]:
        """The notebook's names that its hand-written cases may use."""
        return set().union(*(case.body.code.names for case in self.cases if case.body))

    def score(self, passed: list[bool]) -> float:
        if self.all_or_nothing and not all(passed):
            return 0
        return round(sum(c.points or 0 for c, ok in zip(self.cases, passed, strict=True) if ok), 6)

    def run(self, case: Case, env: Any) -> Failure | None:
        """Run one case. An exception that escapes is a fault of the test, not of the student."""
        if case.body:
            return _run_hand_written(case, case.body, env)
        try:
            arguments = [env if name == "env" else env.get(name) for name in case.parameters]
            with np.errstate(all="ignore"):  # whatever the notebook has set with `np.seterr`
                case.function(*arguments)
        except Failure as failure:
            return failure
        return None


def _run_hand_written(case: Case, body: Body, env: Any) -> Failure | None:
    workspace = workspace_of(env)
    if workspace.session is None or workspace.session.has_stopped:
        workspace.session = Session(workspace)
    title = f"It missed the {'hidden ' * case.hidden}test `{case.name}`."
    failure = workspace.session.run(body, title, case.hidden, case.failure_message or "")
    if not failure and case.success_message and not case.hidden:
        workspace.notes.append(Note(case.success_message))
    return failure


def _import(name: str, *arguments: Any, **keywords: Any) -> Any:
    if name == "otter.test_files":
        return SimpleNamespace(test_case=Case)
    return builtins.__import__(name, *arguments, **keywords)


def read_cases(source: str, path: str) -> CaseFile:
    """Either of otter's formats. A file that otter would refuse raises an error."""
    scope: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": _import}}
    generated = bool(re.search(r"(?m)^CLASSLAB\b", source))
    if generated:
        exec(compile(source, path, "exec"), scope)
    else:
        _run_settings(source, path, scope)
    cases = [value for value in scope.values() if isinstance(value, Case)]
    if not cases and isinstance(scope.get("test"), dict):
        scope = scope["test"]
        cases = _doctest_cases(scope)
    elif not generated:
        file = FunctionFile(source, path)
        for case in cases:
            case.body = FunctionCase(file, case.function.__name__, case.parameters)
    if "name" not in scope:
        raise ValueError("it has no `name`")
    for number, case in enumerate(cases, start=1):
        case.name = case.name or f"{scope['name']} - {number}"
    _share_points(scope.get("points"), cases)
    has_looks = generated and "ObjectTest" in scope
    variables = list(scope.values()) if generated else []
    all_or_nothing = bool(scope.get("all_or_nothing"))
    return CaseFile(scope["name"], cases, all_or_nothing, generated, has_looks, variables)


def _run_settings(source: str, path: str, scope: dict[str, Any]) -> None:
    """Enough to list the cases. The rest may need packages or files that only a student has."""
    for statement in ast.parse(source).body:
        modules = [module for _, module, _ in imported_names(statement)]
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if is_import and not all(is_calculating(m) or m == "otter.test_files" for m in modules):
            continue
        try:
            exec(compile(ast.Module([statement], []), path, "exec"), scope)
        except Exception:
            if SETTINGS.match(ast.unparse(statement)):
                raise


def _doctest_cases(test: dict[str, Any]) -> list[Case]:
    suite, *others = test["suites"]
    if others or suite.get("type", "doctest") != "doctest":
        raise ValueError("otter takes one suite, of the type `doctest`")
    if suite.get("setup") or suite.get("teardown"):
        raise ValueError("otter takes no `setup` or `teardown`")
    cases = []
    for given in suite["cases"]:
        messages = (given.get("success_message"), given.get("failure_message"))
        cases.append(
            Case(given.get("name"), given.get("points"), given.get("hidden", True), *messages)
        )
        cases[-1].body = Doctest(textwrap.dedent(given["code"]))
    return cases


def _share_points(total: float | list[float] | None, cases: list[Case]) -> None:
    """As otter does: cases without points share what is left, of 1 if no points are given."""
    if isinstance(total, list):
        if len(total) != len(cases):
            raise ValueError(f"it lists {len(total)} `points` for {len(cases)} cases")
        for case, points in zip(cases, total, strict=True):
            case.points = points
        return
    given = sum(case.points or 0 for case in cases)
    left = (0 if given else 1) if total is None else total - given
    if left < -1e-9:
        raise ValueError("its cases must be worth more than 0 points, and no more than `points`.")
    open_cases = [case for case in cases if case.points is None]
    for case in open_cases:
        case.points = left / len(open_cases)
