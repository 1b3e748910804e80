"""Making the calls of a compiled function visible, by putting a stand-in wherever it is kept.

Python reports no call of a compiled function such as `scipy.special.expit`. It does report a
call of the stand-in, which then passes the call on.
"""

import builtins
import contextlib
import gc
import operator
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from lib.checks.reach import code_within

Exchange = Callable[[Any, Any], None]  # takes what a place holds, and what it is to hold

DEEPEST = 40
HOLD_NOTHING = {int, float, bool, str, type(None), np.ndarray, np.float64, np.int64}
LIBRARY_FOLDERS = (str(Path(os.__file__).parent), str(Path(__file__).parent))


def is_library(scope: Mapping[str, Any]) -> bool:
    """Whether these are the globals of Python's own code, an installed package or the checks."""
    name, file = scope.get("__name__"), str(scope.get("__file__"))
    installed = (
        file.startswith(LIBRARY_FOLDERS) or "site-packages" in file or "dist-packages" in file
    )
    return name != "__main__" and (installed or name in sys.builtin_module_names)


class StandIn:
    def __init__(self, function: Any) -> None:
        self.function = function

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "function"), name)


class Swaps:
    """The places that hold some functions. `apply` puts stand-ins there, until `undo`."""

    def __init__(self, functions: list[Any]) -> None:
        self._stand_ins = {id(function): StandIn(function) for function in functions}
        self._visited: dict[int, tuple[Any, Any]] = {}  # holding each value keeps its id unique
        self._places: list[tuple[Exchange, Any, Any]] = []

    def apply(self) -> None:
        for exchange, original, swapped in self._places:
            exchange(original, swapped)

    def undo(self) -> None:
        for exchange, original, swapped in self._places:
            exchange(swapped, original)

    def search_names(self, scope: Any) -> None:
        """Find the functions among the variables of a module or notebook, and look no deeper."""
        for name, value in list(scope.items()):
            if stand_in := self._stand_ins.get(id(value)):
                self._places.append((partial(_exchange_item, scope, name), value, stand_in))

    def search(self, value: Any, depth: int = 0) -> Any:
        """Find the functions in all that `value` leads to. Gives what must take its place."""
        if id(value) in self._stand_ins:
            return self._stand_ins[id(value)]
        if type(value) in HOLD_NOTHING or depth > DEEPEST:
            return value
        if id(value) not in self._visited:
            self._visited[id(value)] = value, value
            for exchange, part in _changeable_parts(value):
                if (swapped := self.search(part, depth + 1)) is not part:
                    self._places.append((exchange, part, swapped))
            parts, rebuild = _fixed_parts(value)
            new_parts = [self.search(part, depth + 1) for part in parts]
            if any(map(operator.is_not, parts, new_parts)):
                self._visited[id(value)] = value, rebuild(new_parts)
        return self._visited[id(value)][1]


def _changeable_parts(value: Any) -> Iterator[tuple[Exchange, Any]]:
    """What an object holds, each with a function that exchanges it for another."""
    match value:
        case dict():
            yield from _items(value, dict.items(value))
        case list():
            yield from _items(value, enumerate(value))
        case CellType():
            for part in gc.get_referents(value):  # nothing, if the cell is empty
                yield partial(_exchange_attribute, value, "cell_contents"), part
        case partial():
            yield partial(_exchange_state, value), value.__reduce__()[2]
        case FunctionType() if not is_library(value.__globals__):
            for name in ("__defaults__", "__kwdefaults__"):
                yield partial(_exchange_attribute, value, name), getattr(value, name)
            names = set(_names_in(value.__code__))
            for scope in (value.__globals__, sys.modules):
                yield from _items(scope, ((name, scope.get(name)) for name in names))
        case type():
            if not is_library(getattr(sys.modules.get(value.__module__), "__dict__", {})):
                for name, part in list(vars(value).items()):
                    yield partial(_exchange_in_class, value, name), part
            return
        case ModuleType() if is_library(vars(value)):
            return
    with contextlib.suppress(AttributeError):
        attributes = object.__getattribute__(value, "__dict__")
        yield from _items(attributes, attributes.items())


def _items(table: Any, items: Iterable[tuple[Any, Any]]) -> list[tuple[Exchange, Any]]:
    return [
        (partial(_exchange_item, table, key), part)
        for key, part in items
        if type(part) not in HOLD_NOTHING and part is not vars(builtins)
    ]


def _fixed_parts(value: Any) -> tuple[Any, Callable[[list[Any]], Any]]:
    """What an object holds for good, and a function that makes its like from other parts."""
    match value:
        case tuple():
            return value, partial(tuple.__new__, type(value))
        case staticmethod() | classmethod():
            return [value.__func__], lambda parts: type(value)(*parts)
        case MethodType():
            return [value.__func__, value.__self__], lambda parts: MethodType(*parts)
        case np.ufunc():  # one made by `np.frompyfunc` refers to its function
            wrapped = [part for part in gc.get_referents(value) if callable(part)]
            return wrapped, lambda parts: np.frompyfunc(parts[0], value.nin, value.nout)
        case FunctionType():
            return value.__closure__ or (), lambda parts: value
        case property():
            return [value.fget], lambda parts: value
        case type():
            return value.__bases__, lambda parts: value
    return [type(value)], lambda parts: value


def _names_in(code: CodeType) -> Iterator[str]:
    """The variables and modules that a function might use, even through `globals()["name"]`."""
    for block in code_within(code):
        yield from block.co_names
        yield from (constant for constant in block.co_consts if isinstance(constant, str))


def _exchange_state(function: Any, old: Any, new: Any) -> None:
    function.__setstate__(new)


# These three leave alone a place that the student's code has changed meanwhile.
def _exchange_item(table: Any, key: Any, old: Any, new: Any) -> None:
    with contextlib.suppress(LookupError):
        if table[key] is old:
            table[key] = new


def _exchange_attribute(owner: Any, name: str, old: Any, new: Any) -> None:
    with contextlib.suppress(ValueError):
        if getattr(owner, name) is old:
            setattr(owner, name, new)


def _exchange_in_class(owner: type, name: str, old: Any, new: Any) -> None:
    if vars(owner).get(name) is old:
        type.__setattr__(owner, name, new)
