"""scikit-learn inspects the class of each array and each model anew, at every step of a fit.

Here the answers are kept. Whatever a release has renamed is left alone, and is only slower.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

LIBRARIES = ("narwhals", "numpy", "pandas")
NARWHALS_HOOKS = ("__narwhals_dataframe__", "__narwhals_lazyframe__", "__narwhals_series__")
NARWHALS_TESTS = ("is_into_dataframe", "is_into_series")


def remember_what_classes_have() -> None:
    import pandas as pd

    samples: list[Any] = [None, [], np.ones(1), pd.Series([1]), pd.DataFrame([1])]
    _remember_hooks()
    narwhals = sys.modules.get("narwhals.stable.v2.dependencies")
    for name in NARWHALS_TESTS:
        if test := getattr(narwhals, name, None):
            setattr(narwhals, name, _answered_by_class(test, samples))
    _remember_parameter_names()


def _remember_hooks() -> None:
    """Only of the libraries' own classes, whose objects never have hooks of their own."""
    getattr_static, absent = inspect.getattr_static, object()
    hooks: dict[tuple[type, str], Any] = {}

    @functools.wraps(getattr_static)
    def remembered(obj: Any, attr: str, *given: Any, **named: Any) -> Any:
        kind = type(obj)
        if not (given and attr in NARWHALS_HOOKS and _package_of(kind) in LIBRARIES):
            return getattr_static(obj, attr, *given, **named)
        if (kind, attr) not in hooks:
            hooks[kind, attr] = getattr_static(obj, attr, absent)
        return given[0] if hooks[kind, attr] is absent else hooks[kind, attr]

    vars(inspect).update(getattr_static=remembered)


def _package_of(kind: type) -> str:
    return str(kind.__module__).partition(".")[0]


def _answered_by_class(test: Callable[[Any], bool], samples: list[Any]) -> Callable[[Any], bool]:
    known = {id(type(sample)): test(sample) for sample in samples}

    @functools.wraps(test)
    def answer(value: Any) -> bool:
        return known[id(type(value))] if id(type(value)) in known else test(value)

    return answer


def _remember_parameter_names() -> None:
    base = getattr(sys.modules.get("sklearn.base"), "BaseEstimator", None)
    if base and (find := getattr(base, "_get_param_names", None)):
        names: dict[Any, list[str]] = {}  # by constructor

        def parameter_names(kind: Any) -> list[str]:
            if kind.__init__ not in names:
                names[kind.__init__] = find.__func__(kind)
            return list(names[kind.__init__])

        base._get_param_names = classmethod(parameter_names)
