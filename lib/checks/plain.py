"""Values as plain JSON data, and back.

Every answer makes this round trip before it is compared, so no method that a student wrote (an
`__eq__` that always agrees, say) takes part in marking. `from_plain` trusts nothing in its input.
"""

import binascii
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

DEPTH = 20
MOST_ITEMS = 1_000_000
MOST_AXES = 8
LARGEST = 2**1000  # of a whole number, so that it converts to a float
SIMPLE = {type(None), bool, float, str}
DTYPES = {"b": "|b1", "i": "<i8", "u": "<u8", "f": "<f8"}


class NotPlain(ValueError):
    """The data isn't what `to_plain` writes."""


class TooLarge(ValueError):
    """A value is nested too deeply or has too many items. The argument names the limit."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that isn't data, and equals no data."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind} object>"


def to_plain(value: Any, depth: int = DEPTH) -> Any:
    if depth < 0:
        raise TooLarge("reply_depth")
    if type(value) in SIMPLE or (type(value) is int and -LARGEST < value < LARGEST):
        return value
    if type(value) is list:
        return _plain_items(value, depth)
    if type(value) is np.float64:
        return float(value)
    if isinstance(value, np.ndarray):
        return _plain_array(np.asarray(value), depth)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        return int(value) if abs(int(value)) < LARGEST else {"opaque": "very large int"}
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return {"tuple": _plain_items(value, depth)}
    if isinstance(value, list | range | Iterator | MappingView):
        return _plain_items(value, depth)  # type: ignore[arg-type]
    if isinstance(value, set | frozenset):
        return {"set": sorted(_plain_items(value, depth), key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [_plain_items(value, depth), _plain_items(value.values(), depth)]}
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.Series):
            return {"series": _plain_items([value.to_numpy(), value.index, value.name], depth)}
        if isinstance(value, pd.DataFrame):
            columns = [column.to_numpy() for _, column in value.items()]
            return {"frame": _plain_items([columns, value.index, value.columns], depth)}
        if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
            return _plain_array(value.to_numpy(), depth)
    return {"opaque": type(value).__name__}


def _plain_items(items: Iterable[Any], depth: int) -> list[Any]:
    plain = list(islice(items, MOST_ITEMS + 1))
    if len(plain) > MOST_ITEMS:
        raise TooLarge("reply_mb")
    return _each(to_plain, plain, depth - 1)


def _each(convert: Callable[[Any, int], Any], items: list[Any], depth: int) -> list[Any]:
    """Skips the call for items that are their own plain form, as most are."""
    if items and depth < 0:
        raise TooLarge("reply_depth")
    return [
        item
        if type(item) in SIMPLE or (type(item) is int and -LARGEST < item < LARGEST)
        else convert(item, depth)
        for item in items
    ]


def _plain_array(array: np.ndarray, depth: int) -> Any:
    if array.ndim > MOST_AXES:
        raise TooLarge("reply_depth")
    if dtype := DTYPES.get(array.dtype.kind):
        raw = array.astype(dtype, copy=False).tobytes()
        content = binascii.b2a_base64(raw, newline=False).decode()
        return {"array": [dtype, list(array.shape), content]}
    return {"objects": [list(array.shape), _plain_items(array.ravel(), depth)]}


def from_plain(plain: Any, depth: int = DEPTH) -> Any:
    try:
        return _rebuild(plain, depth)
    except TooLarge:
        raise
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise NotPlain(type(error).__name__) from None


def _rebuild(plain: Any, depth: int) -> Any:
    if depth < 0:
        raise TooLarge("reply_depth")
    if type(plain) is list:
        return _each(_rebuild, plain, depth - 1)
    if type(plain) is not dict:
        if type(plain) in SIMPLE or (type(plain) is int and -LARGEST < plain < LARGEST):
            return plain
        raise ValueError("unknown form")
    [(form, parts)] = plain.items()
    if form == "opaque" and isinstance(parts, str):
        return Opaque(parts[:60])
    if type(parts) is not list:
        raise ValueError("unknown form")
    match form, parts:
        case "array", [dtype, shape, content] if dtype in DTYPES.values():
            array = np.frombuffer(binascii.a2b_base64(content), dtype).reshape(_checked(shape))
            return array.view(np.uint8) != 0 if dtype == "|b1" else array.copy()
        case "tuple", items:
            return tuple(_each(_rebuild, items, depth - 1))
        case "set", items:
            return set(_rebuild(items, depth))
        case "dict", [list(keys), list(values)]:
            return dict(zip(_rebuild(keys, depth), _rebuild(values, depth), strict=True))
        case "objects", [shape, list(items)]:
            return np.fromiter(_rebuild(items, depth), object).reshape(_checked(shape))
        case "series", _:
            import pandas as pd

            values, index, name = _rebuild(parts, depth)
            return pd.Series(_vector(values), index=_labels(index), name=name)
        case "frame", _:
            import pandas as pd

            columns, index, names = _rebuild(parts, depth)
            frame = pd.DataFrame(dict(enumerate(map(_vector, columns))), index=_labels(index))
            return frame.set_axis(_labels(names), axis="columns")
    raise ValueError("unknown form")


def _checked(shape: Any) -> list[int]:
    if type(shape) is not list or len(shape) > MOST_AXES:
        raise ValueError("not a shape")
    for side in shape:
        if type(side) is not int or side < 0:
            raise ValueError("not a shape")
    # An empty array costs its sender nothing, however long its other axes are.
    if 0 in shape and math.prod(side or 1 for side in shape) > 10_000:
        raise TooLarge("reply_mb")
    return shape


def _vector(value: Any) -> np.ndarray:
    if not isinstance(value, np.ndarray) or value.ndim != 1:
        raise ValueError("not a vector")
    return value


def _labels(value: Any) -> np.ndarray:
    hash(tuple(_vector(value)))  # pandas takes a list as a label, and fails on it later
    return value
