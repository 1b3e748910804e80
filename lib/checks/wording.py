"""Values and errors, put into words for a student."""

import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from lib.checks.plain import Opaque

MOST_SHOWN = 40
MOST_COLUMNS = 12
LONGEST = 900
DIGITS = 6
MOST_DIGITS = 13  # any more would show the noise of arithmetic
FUNCTION_KINDS = (
    *("function", "method", "builtin_function_or_method", "ufunc", "_ArrayFunctionDispatcher"),
)
NEEDS_ONE_TRUTH = "Python needs one True or False here, and was given a whole array."

FROM_NUMPY = r"(?:'numpy' has no attribute '|Error: `np\.|import name '(?=\w+' from 'numpy'))"

# These are also given where nothing is known but an error's text.
ADVICE = {
    FROM_NUMPY + r"trapz\b": "`np.trapz` is gone from NumPy. Its new name is `np.trapezoid`.",
    FROM_NUMPY + r"(int|float|object|str)\b": r"`np.\1` is gone from NumPy. Write `\1`.",
    FROM_NUMPY + r"(Inf|Infinity|infty)\b": r"`np.\1` is gone from NumPy. Write `np.inf`.",
    FROM_NUMPY + r"math\b": "`np.math` is gone. Import `math`, or use NumPy's own functions.",
    FROM_NUMPY + r"asscalar\b": "`np.asscalar` is gone. An array's `.item()` gives its one number.",
    FROM_NUMPY + r"NaN\b": "`np.NaN` is gone from NumPy. Write `np.nan`.",
    r"truth value of an? (array|Series)": NEEDS_ONE_TRUTH,
    r"^IndexError: only integers": "An array's positions are whole numbers (`int`).",
    r"^TypeError.*'list' and '(int|float|numpy)": (
        "A list is not a number, and doesn't work item by item as an array does."
    ),
    r"can't multiply sequence by non-int": (
        "`*` repeats a list, a tuple or a text a whole number of times. Only an array is "
        "multiplied item by item."
    ),
    r"^ZeroDivisionError": (
        "Should the denominator be 0 here? If so, that case needs a result of its own. "
        "If not, trace it back."
    ),
    r"^NameError: name '([A-H]{1,5})'": r'If you mean the letter, put it in quotes: `"\1"`.',
    r"^NameError: name '(\w+)'": (
        r"Nothing called `\1` exists there. Is it the name that you meant? "
        "If so, which line should set it, and did that run?"
    ),
    r"^UnboundLocalError.*variable '(\w+)'": (
        r"`\1` is read before it has a value. A name that a function sets is its own, and hides "
        "anything else of that name."
    ),
    r"for \^=?:|ufunc 'bitwise_xor'": (
        "`^` works on the bits of integers, and takes no floats. If you mean a power, write `**`."
    ),
    r"'(int|float|numpy\.\w+)' object is not callable": (
        "A value is followed by `(`, as if it were a function."
    ),
    r"^SystemExit": "`exit()` stops Python itself. To leave a function, use `return`.",
    r"^FileNotFoundError.*: '(path|file|filename)'": (
        r"In quotes, `\1` is taken as the name of a file. If you mean a variable, leave them out."
    ),
    r"^(FileNotFoundError|PermissionError).*: '(.+)'": (
        r"Only the handout's files and those that you hand in exist when you are graded, and `\2` "
        "can't be opened. If it is the lab's data, load that with `datasets.load`."
    ),
    r"NoneType": "A value here is `None`. Which line, or which call, gave that?",
}


def advice_for(error: str) -> str:
    for pattern, advice in ADVICE.items():
        if match := re.search(pattern, error[:300]):
            return match.expand(advice)
    return ""


def show(value: Any, digits: int = DIGITS) -> str:
    """A value much as one would type it, with long ones cut short."""
    text = _show(value, 4, digits)
    return text if len(text) <= LONGEST else text[:LONGEST] + " ..."


def show_apart(values: Sequence[Any]) -> list[str]:
    """With more digits than usual, if two different numbers would otherwise look the same."""
    arrays = (np.asarray(value) for value in values if isinstance(value, float | np.ndarray))
    numbers = {x for a in arrays if a.dtype.kind == "f" for x in a.ravel()[:LONGEST].tolist()}
    usual, most = ({f"{x:.{digits}g}" for x in numbers} for digits in (DIGITS, MOST_DIGITS))
    return [show(value, MOST_DIGITS if len(most) > len(usual) else DIGITS) for value in values]


def is_table(value: Any) -> bool:
    """Whether this is a table as `lib.sql` has them: a tuple of names, then a list for each row."""
    if not isinstance(value, list) or not value or not isinstance(value[0], tuple):
        return False
    names = value[0]
    return {type(name) for name in names} == {str} and all(
        isinstance(row, list) and len(row) == len(names) for row in value[1:]
    )


def _show_table(table: list[Any]) -> str:
    def text(value: Any) -> str:
        return "NULL" if value is None else value if isinstance(value, str) else _show(value, 1)

    lines = [[text(value)[:30] for value in row[:MOST_COLUMNS]] for row in table[: MOST_SHOWN + 1]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    shown = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    ending = ["(0 rows)"] * (len(table) == 1) + ["..."] * (len(table) > len(lines))
    return "\n".join(shown + ending)


def _show(value: Any, depth: int, digits: int = DIGITS) -> str:
    if depth < 0:
        return "..."
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.DataFrame):
            is_labelled = value.index.name is not None or value.index.dtype.kind not in "iu"
            if len(value) > MOST_SHOWN or value.shape[1] > MOST_COLUMNS:
                value = value.iloc[:MOST_SHOWN, :MOST_COLUMNS]
            return value.to_string(index=is_labelled, na_rep="NaN")
        if isinstance(value, pd.Series):
            value = value.to_numpy()
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        return _show(value.item(), depth - 1, digits)
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, np.ndarray) and value.ndim > 1 and len(value) > MOST_SHOWN:
        return describe(value)
    if is_table(value):
        return _show_table(value)
    if isinstance(value, np.ndarray | list | tuple):
        items = [_show(item, depth - 1, digits) for item in value[:MOST_SHOWN]]
        inside = ", ".join(items + ["..."] * (len(value) > MOST_SHOWN))
        return f"({inside}{',' * (len(value) == 1)})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, dict):
        pairs = [
            (key, _show(item, depth - 1, digits)) for key, item in list(value.items())[:MOST_SHOWN]
        ]
        if any("\n" in text for _, text in pairs):
            return "\n\n".join(f"{key}:\n{text}" for key, text in pairs)
        return "{" + ", ".join(f"{key!r}: {text}" for key, text in pairs) + "}"
    return (
        "<function>" if isinstance(value, Opaque) and value.kind in FUNCTION_KINDS else repr(value)
    )


def describe(value: Any) -> str:
    """What kind of thing a value is: `a list of 3 items`."""
    if value is None:
        return "`None`"
    if isinstance(value, str):
        return "text"
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, int | float):
        return "a single number"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple | set | dict):
        return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
    kind = value.kind if isinstance(value, Opaque) else type(value).__name__
    if kind in FUNCTION_KINDS:
        return "a function that has not been called with `()`"
    return f"a `{kind}` object"


def listed(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def table(rows: list[tuple[str, str]]) -> str:
    """Labelled values as an indented block, which pages set in a fixed-width font."""
    width = max(len(label) for label, _ in rows) + 2
    has_tables = any("\n" in text for _, text in rows)
    return ("\n    \n" if has_tables else "\n").join(
        f"    {label:<{width}}" + text.replace("\n", "\n" + " " * (width + 4))
        for label, text in rows
    )
