"""An answer as plain JSON data, and back.

Every answer makes this round trip before it is compared, so no method that a student wrote (an
`__eq__` that always agrees, say) takes part in marking. Spellings that a lab's questions don't tell
apart, such as `np.float32` and `float`, become one. `from_plain` trusts nothing in its input.
"""

import numbers
import sys
from collections.abc import Iterable, Iterator, Mapping, MappingView
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

from lib.checks.exact import DEPTH, LARGEST, MOST_ITEMS, SIMPLE, TooLarge, decode, encode

DTYPES = {"b": "|b1", "i": "<i8", "u": "<u8", "f": "<f8"}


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
    if isinstance(value, numbers.Integral) and not isinstance(value, np.timedelta64):
        return int(value) if abs(int(value)) < LARGEST else {"object": ["very large int"]}
    if isinstance(value, numbers.Real | Decimal) and not isinstance(value, np.timedelta64):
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
    if value is ... or isinstance(value, complex | np.complexfloating):
        return {"object": [_kind(value)]}
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
            return _plain_array(value.to_numpy(), depth)
        for table in (pd.Series, pd.DataFrame):
            if isinstance(value, table) and type(value) is not table:
                value = table(value)
    return encode(value, _kind, depth)


def _kind(value: Any) -> str:
    return type(value).__name__


def _plain_items(items: Iterable[Any], depth: int) -> list[Any]:
    plain = list(islice(items, MOST_ITEMS + 1))
    if len(plain) > MOST_ITEMS:
        raise TooLarge("reply_mb")
    if plain and depth < 1:
        raise TooLarge("reply_depth")
    return [item if type(item) in SIMPLE else to_plain(item, depth - 1) for item in plain]


def _plain_array(array: np.ndarray, depth: int) -> Any:
    if dtype := DTYPES.get(array.dtype.kind):
        return encode(array.astype(dtype, copy=False), _kind, depth)
    if array.dtype.kind in "Mm":
        return encode(array, _kind, depth)
    if array.ndim == 0 and isinstance(array.item(), Iterator | MappingView):
        # `np.array(x for x in items)` holds the generator itself, and none of its items.
        return {"object": [f"{_kind(array.item())} inside an array"]}
    return {"objects": [list(array.shape), _plain_items(array.ravel(), depth)]}


def from_plain(plain: Any, depth: int = DEPTH) -> Any:
    """Raises `NotPlain` or `TooLarge`."""
    return decode(plain, _opaque, depth)


def _opaque(kind: str) -> Opaque:
    return Opaque(str(kind)[:60])
