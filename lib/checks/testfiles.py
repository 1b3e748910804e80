"""Reading and running otter test files without importing otter, which takes seconds."""

import builtins
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np

from lib.checks.forwarding import Forwarding
from lib.checks.verdicts import Failure, Verdict
from lib.checks.workspace import workspace_of


@dataclass
class Case:
    """Takes the place of otter's `@test_case`."""

    name: str | None = None
    points: float | None = None
    hidden: bool = False
    success_message: str | None = None
    failure_message: str | None = None
    parameters: list[str] = field(default_factory=list, init=False)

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

    def score(self, passed: list[bool]) -> float:
        if self.all_or_nothing and not all(passed):
            return 0
        return round(sum(c.points or 0 for c, ok in zip(self.cases, passed, strict=True) if ok), 6)

    def run(self, case: Case, env: Any) -> Failure | None:
        """Run one case. An exception that escapes is a fault of the test, not of the student."""
        try:
            if not self.generated:
                env = Forwarding(workspace_of(env))
                self._require_names(case, env)
            arguments = [env if name == "env" else env.get(name) for name in case.parameters]
            with np.errstate(all="ignore"):  # whatever the notebook has set with `np.seterr`
                case.function(*arguments)
        except Failure as failure:
            return failure
        except Exception as error:
            if self.generated:
                raise
            verdict = Verdict.WRONG if isinstance(error, AssertionError) else Verdict.ERROR
            said = "" if case.hidden else f"\n{type(error).__name__}: {error}"
            message = f"It missed the test `{case.name}`.{said}"
            return Failure(verdict, message, hint=case.failure_message or "")
        return None

    def _require_names(self, case: Case, env: Any) -> None:
        if self.name in case.parameters and env.get(self.name, ...) is ...:
            raise Failure(Verdict.NOT_ATTEMPTED, f"Write `{self.name}`, and run its cell.")


def _import(name: str, *arguments: Any, **keywords: Any) -> Any:
    if name == "otter.test_files":
        return SimpleNamespace(test_case=Case)
    return builtins.__import__(name, *arguments, **keywords)


def read_cases(source: str, path: str) -> CaseFile:
    scope: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": _import}}
    exec(compile(source, path, "exec"), scope)
    cases = [value for value in scope.values() if isinstance(value, Case)]
    for number, case in enumerate(cases, start=1):
        case.name = case.name or f"{scope['name']} - {number}"
    _share_points(scope.get("points"), cases)
    return CaseFile(scope["name"], cases, scope.get("all_or_nothing", False), "CLASSLAB" in scope)


def _share_points(total: float | list[float] | None, cases: list[Case]) -> None:
    """As otter does: cases without points share what is left, of 1 if no points are given."""
    if isinstance(total, list):
        for case, points in zip(cases, total, strict=True):
            case.points = points
        return
    given = sum(case.points or 0 for case in cases)
    left = (0 if given else 1) if total is None else total - given
    open_cases = [case for case in cases if case.points is None]
    for case in open_cases:
        case.points = left / len(open_cases)
