"""The parts of pandas' objects, for `exact`. Nothing here imports pandas until one turns up."""

import re
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

Convert = Callable[[Any], Any]

MOST_ROWS = 10**7  # a range of labels costs its sender nothing
MASKED = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean")


def parts(value: Any, inner: Convert) -> tuple[str, list[Any]] | None:
    pd = sys.modules.get("pandas")
    if not pd or not type(value).__module__.startswith("pandas"):
        return None
    found = _table_parts(pd, value) or _column_parts(pd, value) or _scalar_parts(pd, value)
    return (found[0], [inner(part) for part in found[1:]]) if found else None


def _table_parts(pd: Any, value: Any) -> tuple[Any, ...] | None:
    if type(value) is pd.DataFrame:
        return "frame", [_values(c) for _, c in value.items()], value.index, value.columns
    if type(value) is pd.Series:
        return "series", _values(value), value.index, value.name
    if isinstance(value, pd.RangeIndex):
        return "range index", range(value.start, value.stop, value.step), value.name
    if isinstance(value, pd.MultiIndex):
        return "multi index", list(value.levels), list(value.codes), list(value.names)
    if isinstance(value, pd.Index):
        is_timed = isinstance(value, pd.DatetimeIndex | pd.TimedeltaIndex)
        return "index", _values(value), value.name, value.freqstr if is_timed else None
    return None


def _values(column: Any) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def _column_parts(pd: Any, value: Any) -> tuple[Any, ...] | None:
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "column dtype", pd.array([], dtype=value)
    if not isinstance(value, pd.api.extensions.ExtensionArray):
        return None
    dtype = value.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return "categories", value.codes, value.categories, value.ordered
    if isinstance(dtype, pd.DatetimeTZDtype):
        return "zoned", value.tz_convert(None).to_numpy(), dtype.tz
    if isinstance(dtype, pd.PeriodDtype):
        return "periods", value.asi8, value.freqstr
    if isinstance(dtype, pd.IntervalDtype):
        return "intervals", value.left, value.right, value.closed
    if isinstance(dtype, pd.SparseDtype):
        return "sparse column", value.to_dense(), dtype.fill_value
    if isinstance(dtype, pd.StringDtype):
        texts = value.to_numpy(object, na_value=None)
        return "texts", texts, dtype.storage, dtype.na_value is pd.NA
    if MASKED.fullmatch(dtype.name):
        return "masked", value.to_numpy(dtype.numpy_dtype, na_value=0), value.isna(), dtype.name
    return "column", value.to_numpy()  # such as Arrow's, which the judge may not have


def _scalar_parts(pd: Any, value: Any) -> tuple[Any, ...] | None:
    if value is pd.NA or value is pd.NaT:
        return ("NA" if value is pd.NA else "NaT",)
    if type(value) is pd.Timestamp:
        return "timestamp", value.to_datetime64(), value.tz
    if type(value) is pd.Timedelta:
        return "duration", value.to_timedelta64()
    if type(value) is pd.Period:
        return "period", value.ordinal, value.freqstr
    if type(value) is pd.Interval:
        return "interval", value.left, value.right, value.closed
    return None


def rebuild(form: str, plain: list[Any], inner: Convert) -> Any:
    import pandas as pd

    match form, inner(plain):
        case "frame", [list(columns), index, names]:
            index = _labels(pd, index)
            numbered = {n: _column(pd, column, index) for n, column in enumerate(columns)}
            frame = pd.DataFrame(numbered, index=index)
            frame.columns = _labels(pd, names)
            return frame
        case "series", [values, index, name]:
            return _series(pd, values, _labels(pd, index), _name(name))
        case "range index", [range() as numbers, name] if len(numbers) <= MOST_ROWS:
            return pd.RangeIndex(numbers, name=_name(name))
        case "multi index", [list(levels), list(codes), list(names)]:
            levels = [_labels(pd, level) for level in levels]
            return pd.MultiIndex(levels, codes, names=list(map(_name, names)))
        case "index", [values, name, None]:
            return _index(pd, values).rename(_name(name))
        case "index", [values, name, str(frequency)]:
            index = _index(pd, values)
            return type(index)(index, freq=frequency, name=_name(name))
        case "column dtype", [pd.api.extensions.ExtensionArray() as empty]:
            return empty.dtype
        case "categories", [np.ndarray() as codes, categories, bool(ordered)]:
            return pd.Categorical.from_codes(codes, _labels(pd, categories), ordered)
        case "zoned", [np.ndarray() as instants, zone] if not isinstance(zone, str):
            return pd.DatetimeIndex(instants, tz="UTC").tz_convert(zone).array
        case "periods", [np.ndarray() as ordinals, str(frequency)]:
            return pd.arrays.PeriodArray(ordinals, dtype=pd.PeriodDtype(frequency))
        case "intervals", [pd.Index() as left, pd.Index() as right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case "sparse column", [np.ndarray() as values, fill]:
            return pd.arrays.SparseArray(values, fill_value=fill)
        case "texts", [np.ndarray() as texts, str(storage), bool(has_na)]:
            # Before 2.3, pandas has no such type, and keeps ordinary text as objects.
            if not has_na and re.match(r"2\.[0-2]\.", pd.__version__):
                return np.where(pd.isna(texts), np.nan, texts)
            dtype = pd.StringDtype(storage) if has_na else pd.StringDtype(storage, np.nan)
            return pd.array(texts, dtype=dtype)
        case "masked", [np.ndarray() as values, np.ndarray() as mask, str(name)]:
            if MASKED.fullmatch(name):
                return pd.api.types.pandas_dtype(name).construct_array_type()(values, mask)
        case "column", [np.ndarray() as values]:
            return pd.array(values, dtype=values.dtype)
        case (("NA" | "NaT"), []):
            return getattr(pd, form)
        case "timestamp", [np.datetime64() as instant, zone] if not isinstance(zone, str):
            naive = pd.Timestamp(instant)
            return naive.tz_localize("UTC").tz_convert(zone) if zone else naive
        case "duration", [np.timedelta64() as length]:
            return pd.Timedelta(length)
        case "period", [int(ordinal), str(frequency)]:
            return pd.Period(ordinal=ordinal, freq=frequency)
        case "interval", [left, right, str(closed)]:
            return pd.Interval(left, right, closed)
    raise ValueError("unknown form")


def _vector(pd: Any, values: Any) -> Any:
    if not isinstance(values, np.ndarray | pd.api.extensions.ExtensionArray) or values.ndim != 1:
        raise ValueError("not a vector")
    return values


def _series(pd: Any, values: Any, index: Any, name: Any = None) -> Any:
    if len(_vector(pd, values)) != len(index):  # pandas would repeat a single value
        raise ValueError("not a column")
    return pd.Series(values, index=index, dtype=values.dtype, name=name)


def _column(pd: Any, values: Any, index: Any) -> Any:
    """A Series is slow to make, but without one pandas would guess a type for objects."""
    is_numbers = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
    return values if is_numbers and values.shape == (len(index),) else _series(pd, values, index)


def _index(pd: Any, values: Any) -> Any:
    if _vector(pd, values).dtype == object:
        hash(tuple(values))  # pandas takes a list as a label, and fails on it later
    return pd.Index(values, dtype=values.dtype, tupleize_cols=False)


def _labels(pd: Any, labels: Any) -> Any:
    """Tests that were built by 0.1.0 hold labels as an array."""
    return labels if isinstance(labels, pd.Index) else _index(pd, labels)


def _name(name: Any) -> Any:
    hash(name)
    if callable(name):
        raise ValueError("not a name")
    return name
