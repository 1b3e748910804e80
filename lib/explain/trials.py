"""The public cases of a question, and trying a copy of an answer on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lib.checks.compare import Close, agrees
from lib.checks.functions import Cases, Comparer
from lib.checks.not_finite import broke_down
from lib.explain.copies import Result


@dataclass(eq=False)
class Trial:
    """One input, with what the answer made of it."""

    inputs: Sequence[Any]
    key: Any  # for the comparer
    right: Any  # one right answer
    compare: Comparer
    result: Result
    is_example: bool

    def __post_init__(self) -> None:
        self.passed = self.is_met_by(self.result)

    @property
    def got(self) -> Any:
        return self.result.value

    @property
    def has_broken_down(self) -> bool:
        return broke_down(self.result.error_name, self.got, self.right)

    @property
    def has_a_result(self) -> bool:
        return not (self.result.failed or self.has_broken_down)

    @property
    def has_wrong_length(self) -> bool:
        """Of a tuple, the length of any part counts."""
        is_a_tuple = isinstance(self.right, tuple) and isinstance(self.got, tuple | list)
        pairs = zip(self.got, self.right, strict=False) if is_a_tuple else [(self.got, self.right)]
        counted = (pair for pair in pairs if not isinstance(pair[0], dict | set | str | None))
        return any(_length(got) != _length(right) for got, right in counted)

    @property
    def has_wrong_form(self) -> bool:
        """Not a wrong shape or a missing column, which can come from any step before the last."""
        got, right = _form(self.got), _form(self.right)
        is_a_shape = got[-1] == right[-1] == "number" and not isinstance(self.right, list)
        return self.got is not None and got != right and not (is_a_shape or "empty" in got + right)

    @property
    def is_off_only_at_first(self) -> bool:
        are_flat = is_array(self.got, 1) and is_array(self.right, 1)
        return are_flat and len(self.got) > 1 and agrees(Close(), self.got[1:], self.right[1:])

    @property
    def is_too_small(self) -> bool:
        return self.got is not None and _size(self.got) < _size(self.right)

    def parts_of_wrong_size(self) -> list[int]:
        if not (isinstance(self.got, tuple | list) and isinstance(self.right, tuple)):
            return []
        pairs = enumerate(zip(self.got, self.right, strict=False))
        return [i for i, (got, right) in pairs if _size(got) != _size(right)]

    def fails_like(self, other: "Trial") -> bool:
        """An error, a `nan`, a wrong shape and a wrong value tend to have different causes."""
        return self._symptoms() == other._symptoms()

    def _symptoms(self) -> tuple[str, bool, bool]:
        return self.result.error_name, self.has_broken_down, _size(self.got) == _size(self.right)

    def is_met_by(self, result: Result) -> bool:
        return not result.failed and self.accepts(result.value)

    def accepts(self, value: Any) -> bool:
        try:
            self.compare(value, self.key, *self.inputs)
        except Exception:  # an edit can return what no comparer was written for
            return False
        return True


def is_array(value: Any, axes: int, kinds: str = "iuf") -> bool:
    return isinstance(value, np.ndarray) and value.ndim == axes and value.dtype.kind in kinds


def _form(value: Any) -> list[str]:
    """What a value is, what its first item is, and so on."""
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return ["items", *_form(value[0])] if len(value) else ["empty"]
    if isinstance(value, int | float | np.number | np.bool_ | np.ndarray):
        return ["number"]
    return ["text" if isinstance(value, str) else type(value).__name__]


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, list) or getattr(value, "ndim", 0) > 0 else None


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, list | tuple) else getattr(value, "size", 1)


def trials_of(
    cases: Cases, compare: Comparer, results: Sequence[Result], are_examples: bool
) -> list[Trial]:
    columns = zip(cases.inputs, cases.expected, cases.shown, results, strict=True)
    return [
        Trial(inputs, key, right, compare, result, are_examples)
        for inputs, key, right, result in columns
    ]
