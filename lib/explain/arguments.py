"""Which inputs an answer gets right, and what it would have to be given to get them all right."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any

import numpy as np

from lib.explain.copies import Copy
from lib.explain.results import LEAST_WRONG, varied
from lib.explain.trials import Trial, is_array

# A condition must split the cases in a way that chance would hit less often than once in this many.
LEAST_ODDS = 45
LEAST_RIGHT = 3  # cases, before it is said to be right whenever a condition holds

Arguments = Sequence[Any]
Condition = tuple[str, Callable[[Arguments], Any]]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _are_labels(value: Any) -> bool:
    return is_array(value, 1, "iu") and bool(((value >= 0) & (value < 5)).all())


def _are_comparable(number: Any, array: Any) -> bool:
    """As a threshold is with scores, and a count of steps is not with labels."""
    return _is_number(number) and is_array(array, 1) and not _are_labels(array)


# Special cases, which code often forgets. One example of each is evidence enough.
SPECIAL: dict[str, Callable[[Any], Any]] = {
    "is empty": lambda value: len(value) == 0,
    "has a column whose values are all the same": lambda value: (
        is_array(value, 2) and len(value) > 1 and (value == value[0]).all(axis=0).any()
    ),
    "holds a very large number": lambda value: abs(value).max() > 700,
}
# The simplest conditions. Many others can't hold, or can't fail, for a single row.
SIZES: dict[str, Callable[[Any], Any]] = {
    "has one row": lambda value: is_array(value, 2) and len(value) == 1,
    "has one column": lambda value: is_array(value, 2) and value.shape[1] == 1,
    "has one item": lambda value: np.shape(value) == (1,),
}
ORDINARY: dict[str, Callable[[Any], Any]] = {
    "is 0": lambda value: _is_number(value) and value == 0,
    "is 1": lambda value: _is_number(value) and value == 1,
    "is negative": lambda value: _is_number(value) and value < 0,
    "holds only one class": lambda value: _are_labels(value) and len(set(value)) == 1,
    "holds more than two classes": lambda value: _are_labels(value) and len(set(value)) > 2,
    "holds the same value twice": lambda value: (
        not _are_labels(value) and len(set(value)) < len(value)
    ),
    "is an array of integers": lambda value: is_array(value, 2, "iu"),
}
# Each of these switches one part of a formula off, so to be right then says where the fault is.
# On other easy inputs, such as labels of one class, wrong code is often right by coincidence.
TELLING_IF_RIGHT = ("is 0", "is 1", "has one row", "has one column")
BETWEEN_TWO: dict[str, Callable[[Any, Any], Any]] = {
    "`{}` equals one of the values in `{}`": lambda a, b: _are_comparable(a, b) and a in b,
    "no value in `{1}` is as large as `{0}`": lambda a, b: _are_comparable(a, b) and a > b.max(),
    # Of a smaller number this always holds, and says nothing about a remainder.
    "`{}` is not a multiple of `{}`": lambda a, b: type(a) is type(b) is int and a > b and a % b,
}


def when_it_fails(trials: list[Trial], parameters: Sequence[str], defaults: Arguments) -> str:
    """The one simple condition on the inputs that best tells the right results from the wrong."""
    inputs = [_with_defaults(trial.inputs, len(parameters), defaults) for trial in trials]
    everything = set(range(len(trials)))
    failing = {i for i, trial in enumerate(trials) if not trial.passed}
    if len(everything - failing) < 2:
        return ""
    fitting: list[tuple[float, str]] = []
    special = dict(_on_one(SPECIAL, parameters))
    sizes = dict(_on_one(SIZES, parameters))
    by_size = [_meeting(holds, inputs) for holds in sizes.values()]
    for text, holds in [*special.items(), *sizes.items(), *_ordinary(parameters)]:
        meeting = _meeting(holds, inputs)
        if text not in sizes and (meeting in by_size or everything - meeting in by_size):
            continue  # a size picks out the same cases, and may be the real cause
        claims = [(meeting, f"It goes wrong only when {text}.")]
        if text.endswith(TELLING_IF_RIGHT) and len(meeting) >= LEAST_RIGHT:
            said = f"It is right whenever {text}, and goes wrong only otherwise."
            claims.append((everything - meeting, said))
        for suspects, said in claims:
            if failing <= suspects:
                odds = math.comb(len(trials), len(failing)) / math.comb(len(suspects), len(failing))
                if text in special and failing == meeting:
                    fitting.append((math.inf, said))
                elif odds >= LEAST_ODDS and len(failing) >= LEAST_WRONG:
                    fitting.append((odds, said))
    best = [said for odds, said in fitting if odds == max(fitting)[0]]
    return best[0] if len(best) == 1 else ""


def _meeting(holds: Callable[[Arguments], Any], inputs: list[Arguments]) -> set[int]:
    return {i for i, arguments in enumerate(inputs) if _safely(holds, arguments)}


def _with_defaults(arguments: Arguments, count: int, defaults: Arguments) -> Arguments:
    missing = count - len(arguments)
    return [*arguments, *defaults[-missing:]] if 0 < missing <= len(defaults) else arguments


def _on_one(
    tests: dict[str, Callable[[Any], Any]], parameters: Sequence[str]
) -> Iterator[Condition]:
    for text, test in tests.items():
        for i, name in enumerate(parameters):
            yield f"`{name}` {text}", partial(_applied, test, [i])


def _ordinary(parameters: Sequence[str]) -> Iterator[Condition]:
    yield from _on_one(ORDINARY, parameters)
    for text, test in BETWEEN_TWO.items():
        for i, j in permutations(range(len(parameters)), 2):
            yield text.format(parameters[i], parameters[j]), partial(_applied, test, [i, j])


def _applied(function: Callable[..., Any], positions: list[int], arguments: Arguments) -> Any:
    return function(*(arguments[i] for i in positions))


def _safely(holds: Callable[[Arguments], Any], arguments: Arguments) -> bool:
    with contextlib.suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return bool(holds(arguments))
    return False


def what_it_expects(copy: Copy, trials: list[Trial], parameters: Sequence[str]) -> str:
    """The change to the arguments after which the answer, as it stands, is right on every case.

    If two would do, at least one of them points away from the fault, so neither is given.
    """
    scope, in_order = copy.scope(), sorted(trials, key=lambda trial: trial.passed)

    def passes(change: Callable[[list[Any]], Arguments], trial: Trial) -> bool:
        try:
            arguments = change(list(trial.inputs))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return False
        result = copy.call(scope, arguments)
        return trial.is_met_by(result)

    cases = [trial.inputs for trial in in_order]
    has_evidence = len(trials) > 3 and varied(t.right for t in trials if not t.passed)
    others = _changes(cases, parameters) if has_evidence else ()
    changes = [*_as_floats(cases[0], parameters), *others]
    fitting = [text for text, change in changes if all(passes(change, t) for t in in_order)]
    return fitting[0] if len(fitting) == 1 else ""


def _as_floats(sample: Arguments, parameters: Sequence[str]) -> Iterator[Condition]:
    """The numbers stay the same, so even one case that this mends is no coincidence."""
    for i, (name, value) in enumerate(zip(parameters, sample, strict=False)):
        if is_array(value, 1, "iu") or is_array(value, 2, "iu"):
            text = f"It would be right if `{name}` held floats in place of integers."
            yield text, partial(_with_changed, [i], lambda array: array.astype(float))


def _changes(cases: list[Arguments], parameters: Sequence[str]) -> Iterator[Condition]:
    sample = cases[0]
    names = [f"`{name}`" for name in parameters[: len(sample)]]
    tables = [i for i, value in enumerate(sample) if is_array(value, 2)]
    for i, name in enumerate(names):
        is_count = all(type(c[i]) is int and c[i] >= 0 for c in cases if len(c) > i)
        for text, change in _changes_of_one(sample[i], is_count):
            yield text.format(name), partial(_with_changed, [i], change)
        if type(sample[i]) is float and tables:
            text = f"It acts as if {name} were divided by the number of rows."
            yield text, partial(_times_rows, i, tables[0], 1)
            text = f"It acts as if {name} were divided by twice the number of rows."
            yield text, partial(_times_rows, i, tables[0], 2)
    for i, j in combinations(range(len(names)), 2):
        if _are_labels(sample[i]) == _are_labels(sample[j]):
            text = f"It acts as if {names[i]} and {names[j]} had changed places."
            yield text, partial(_swapped, i, j)
    flat = [i for i, value in enumerate(sample) if is_array(value, 1)]
    if labels := [i for i in flat if is_array(sample[i], 1, "iu") and 0 in sample[i]]:
        text = "It would be right for labels that start at 1, but these start at 0."
        yield text, partial(_with_changed, labels, lambda value: value + 1)
    if binary := [i for i in flat if is_array(sample[i], 1, "iu") and set(sample[i]) <= {0, 1}]:
        text = "It would be right for labels of -1 and 1, but these are 0 and 1."
        yield text, partial(_with_changed, binary, lambda value: 2 * value - 1)
        text = "It would be right for labels of True and False, but these are the integers 1 and 0."
        yield text, partial(_with_changed, binary, lambda value: value.astype(bool))
    text = "It would be right for Python lists, but is given NumPy arrays."
    yield text, partial(_with_changed, flat + tables, np.ndarray.tolist)


def _changes_of_one(value: Any, is_count: bool) -> Iterator[tuple[str, Callable[[Any], Any]]]:
    if type(value) is int and is_count:
        yield "It acts as if {} were 1 smaller than it is.", lambda n: n + 1
        yield "It acts as if {} were 1 larger than it is.", lambda n: n - 1
    if _is_number(value):
        yield "It acts as if {} had the opposite sign.", lambda x: -x
    if type(value) is float:
        yield "It acts as if {} were half of what it is.", lambda x: x * 2
        yield "It acts as if {} were twice what it is.", lambda x: x / 2
        yield "It acts as if {} were the square root of what it is.", lambda x: x**2
        yield "It acts as if {} were the square of what it is.", math.sqrt
        yield "It acts as if {} were 1 divided by what it is.", lambda x: 1 / x
    if is_array(value, 1, "iu") and set(value) <= {0, 1}:
        yield "It acts as if the 0s and 1s of {} had changed places.", lambda y: 1 - y
    if is_array(value, 2):
        yield "It acts as if the rows of {} were its columns.", np.transpose
        if (value[:, 0] == 1).all():
            text = "It would be right if {} had no column of ones, but its first column is one."
            yield text, lambda table: table[:, 1:]


def _with_changed(
    positions: list[int], change: Callable[[Any], Any], given: Arguments
) -> Arguments:
    return [change(value) if i in positions else value for i, value in enumerate(given)]


def _times_rows(position: int, table: int, factor: int, given: Arguments) -> Arguments:
    return _with_changed([position], lambda value: value * factor * len(given[table]), given)


def _swapped(i: int, j: int, given: list[Any]) -> Arguments:
    given[i], given[j] = given[j], given[i]
    return given
