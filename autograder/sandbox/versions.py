"""The versions of each answer that may be marked: as the notebook ends, and as it stood earlier.

A later `precision = precision(y, p)`, `sum = 0` or `from sklearn.metrics import roc_curve` breaks
the notebook from there on, but it doesn't undo work that was right.
"""

import builtins
from collections import defaultdict, deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial
from types import FunctionType
from typing import Any

from autograder.sandbox.messages import View
from lib.checks.calls import is_blank

BUILTINS = frozenset(vars(builtins)) - {"_"}
VALUES_KEPT = 10

Variables = dict[str, Any]


@dataclass
class Version:
    cell: int  # where the answer was set
    variables: Variables


class Versions:
    def __init__(
        self, namespace: Variables, questions: Collection[str], values: Collection[str], home: str
    ) -> None:
        self._namespace = namespace
        self._questions = questions
        self._values = values
        self._home = home
        self._history: dict[str, deque[Version]] = defaultdict(partial(deque, maxlen=VALUES_KEPT))
        self._defined: dict[str, Version] = {}  # each answer, as the student last wrote it
        self._checked: dict[str, Version] = {}
        self._own_functions: Variables = {}
        self._listed: dict[str, list[Version]] = {}
        self._shown: tuple[Any, ...] = ()

    def after_statement(self, cell: int, binds: Collection[str]) -> None:
        for name in binds:
            if self._is_own_function(value := self._namespace.get(name)):
                self._own_functions[name] = value
        for name in self._questions:
            history, value = self._history[name], self._namespace.get(name, ...)
            if name in self._namespace and (
                not history or history[-1].variables[name] is not value
            ):
                history.append(Version(cell, dict(self._namespace)))
                if self._is_own_function(value) or (isinstance(value, str) and not is_blank(value)):
                    self._defined[name] = history[-1]

    def at_check(self, name: str) -> None:
        if name in self._questions and self._history[name]:
            self._checked[name] = Version(self._history[name][-1].cell, dict(self._namespace))

    def finish(self, name: str, uses: Collection[str]) -> list[int]:
        """List an answer's versions, the last first. Gives the cell in which each was set."""
        history = self._history[name]
        last = Version(history[-1].cell if history else 0, dict(self._namespace))
        if name in self._values:
            candidates = [last, *self._earlier_values(name, last)]
            uses = [name]
        else:
            candidates = [last, *self._earlier_states(name, last)]
        listed: list[Version] = []
        for version in candidates:
            is_new = not any(_are_alike(version, other, uses) for other in listed)
            if is_new and self._holds_an_answer(name, version):
                listed.append(version)
        self._listed[name] = listed or [last]
        return [version.cell for version in self._listed[name]]

    def show(self, view: View) -> None:
        """Set the notebook's variables to those that a test is to see."""
        key = (view.question, view.version, *view.substitutes)
        if key != self._shown:
            self._shown = key
            self._namespace.clear()
            self._namespace.update(self._listed[view.question][view.version].variables)
            self._namespace.update({n: _reference(n, s) for n, s in view.substitutes.items()})

    def _earlier_values(self, name: str, last: Version) -> list[Version]:
        return [
            Version(version.cell, last.variables | {name: version.variables[name]})
            for version in reversed(self._history[name])
        ]

    def _earlier_states(self, name: str, last: Version) -> list[Version]:
        found = []
        if defined := self._defined.get(name):
            own_definitions = self._own_functions | {name: defined.variables[name]}
            put_back = _without_shadows(last.variables | own_definitions)
            as_defined = _without_shadows(put_back | defined.variables)
            found += [Version(defined.cell, put_back), Version(defined.cell, as_defined)]
        if checked := self._checked.get(name):
            as_checked = _without_shadows(last.variables) | checked.variables
            found.append(Version(checked.cell, as_checked))
        return found

    def _holds_an_answer(self, name: str, version: Version) -> bool:
        value = version.variables.get(name, ...)
        is_right_kind = name in self._values or callable(value) or isinstance(value, str)
        return is_right_kind and not is_blank(value)

    def _is_own_function(self, value: Any) -> bool:
        if not isinstance(value, FunctionType) or is_blank(value):
            return False
        in_notebook = value.__globals__ is self._namespace
        return in_notebook or value.__code__.co_filename.startswith(self._home)


def _are_alike(one: Version, other: Version, names: Collection[str]) -> bool:
    return all(one.variables.get(name) is other.variables.get(name) for name in names)


def _without_shadows(variables: Variables) -> Variables:
    """Without data that hides a built-in function, as `sum = 0` does."""
    kept = dict(variables)
    for name in BUILTINS.intersection(variables):
        if not callable(variables[name]):
            del kept[name]
    return kept


@cache
def _reference(name: str, source: str) -> Any:
    namespace: Variables = {"__name__": "__main__"}
    exec(compile(source, "<reference>", "exec"), namespace)
    return namespace[name]
