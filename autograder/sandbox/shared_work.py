"""What all the notebooks would each do alike, done once before the fork.

This runs unconfined, and an otter handout may be only what most of a class handed in. So none of
its cells runs here. We import what they import, and read the support files that they read.
"""

import ast
import contextlib
import functools
import io
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from autograder.common.dataflow import IMPORTS
from autograder.sandbox.statements import NOT_PYTHON, Statement
from lib.checks.calls import Call, run_calls
from lib.checks.otter_code import imported_names
from lib.checks.plain import to_plain

# What each adds to its options. `read_table` is that of `datascience`, which calls `read_csv`.
READERS: dict[str, dict[str, Any]] = {"read_csv": {}, "read_table": {"sep": ","}}
RUNS_TO_SPECIALISE = 10  # Python rewrites code that runs often, which in a fork copies its pages

Reading = tuple[str, str]  # a file's name, and the options as text


def import_once(imports: list[ast.stmt], handout: Path, has_support_modules: bool) -> None:
    """A support module is left to each notebook, as importing it may set a seed or open a file."""
    support = [*handout.glob("*.py"), *handout.glob("*/*.py")] if has_support_modules else []
    names = {path.relative_to(handout).parts[0].removesuffix(".py") for path in support}
    for path in support:
        if any(path.stem in ast.unparse(statement) for statement in imports):
            with contextlib.suppress(*NOT_PYTHON):
                imports = imports + [
                    s for s in ast.parse(path.read_bytes()).body if type(s) in IMPORTS
                ]
    for statement in imports:
        modules = {module.partition(".")[0] for _, module, _ in imported_names(statement)}
        if modules and names.isdisjoint(modules):
            with contextlib.suppress(Exception):  # it may be a student's own module
                exec(compile(ast.Module([statement], []), "<handout>", "exec"), {})


def skip_what_only_shows(shell: Any) -> None:
    """Nobody sees a cell's result or a figure's margins, and both take long to work out."""
    from matplotlib.figure import Figure

    vars(shell.display_formatter).update(format=lambda *given, **named: ({}, {}))
    Figure.tight_layout = lambda *given, **named: None  # type: ignore[method-assign]


def call_a_function_once() -> None:
    """NumPy, pandas and Python itself work out and cache a good deal on a test's first calls."""
    import pandas as pd

    def function(values: Any) -> Any:
        array = np.asarray(values)
        return values[0], np.unique(values), np.mean(values), (array > 0).sum(), array.argsort()

    np.linalg.solve(np.eye(2), np.eye(2) @ np.ones(2))  # BLAS maps its buffer on first use
    np.ma.array([0])
    forms = [[0, 1], np.ones(2), pd.Series([0, 1]), pd.Series([0.5, 1], index=[1, 0])]
    inputs = json.dumps(to_plain([[values] for values in forms]))
    table = pd.DataFrame({"a": [1], "b": ["x"]})
    results = [table, table["a"], table.columns, {"a": 1}, (1,), "x", np.int64(1), np.True_, None]
    echo = Call("echo", json.dumps(to_plain([[each] for each in results])), watch_inputs=True)
    run_calls({"echo": lambda value: value}, echo.pickled())
    for _ in range(RUNS_TO_SPECIALISE):
        run_calls({"function": function}, Call("function", inputs, watch_inputs=True).pickled())


def use_libraries_once() -> None:
    """They import and cache a good deal on first use."""
    import matplotlib.pyplot as plt
    import pandas as pd

    frame = pd.read_csv(io.StringIO("a,b\n1,x\n2,y"))
    try:
        ax = frame.groupby("b").mean().plot.bar(title="a")
        ax.plot([0, 1], marker="o", label="line")
        ax.scatter([0], [1], label="points")
        ax.legend()
    finally:
        plt.close("all")
    frame.merge(frame).drop_duplicates().describe().to_string()
    if linear_model := sys.modules.get("sklearn.linear_model"):
        model = linear_model.LogisticRegression(random_state=0)
        model.fit(frame[["a"]], [0, 1]).predict(frame[["a"]])
    if "sklearn.impute" in sys.modules:
        _prepare_columns(frame)


def _prepare_columns(frame: Any) -> None:
    from sklearn import compose, impute, pipeline, preprocessing

    numbers = pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    both = compose.make_column_transformer((numbers, ["a"]), (preprocessing.OneHotEncoder(), ["b"]))
    both.fit(frame).transform(frame)


def read_tables_once(statements: Iterable[Statement], handout: Path) -> None:
    """From now on, `pd.read_csv` answers these same readings with a copy."""
    import pandas as pd

    read_csv, frames = pd.read_csv, {}
    for name, options in _readings(statements):
        path = (handout / name).resolve()
        if path.is_relative_to(handout) and path.is_file() and _key(name, options) not in frames:
            with contextlib.suppress(Exception):  # the notebook will meet the error itself
                frames[_key(name, options)] = (path, read_csv(path, **options))

    @functools.wraps(read_csv)
    def read_or_copy(*given: Any, **options: Any) -> Any:
        if len(given) == 1 and type(given[0]) is str:
            path, frame = frames.get(_key(given[0], options), (None, None))
            if isinstance(frame, pd.DataFrame) and Path(given[0]).resolve() == path:
                return frame.copy()
        return read_csv(*given, **options)

    if frames:
        pd.read_csv = read_or_copy


def _key(name: str, options: dict[str, Any]) -> Reading:
    return name, repr(sorted(options.items()))


def _readings(statements: Iterable[Statement]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The calls whose arguments are all written out."""
    for node in (node for statement in statements for node in ast.walk(statement.node)):
        match node:
            case ast.Call(func=ast.Attribute(attr=reader), args=[ast.Constant(value=str(name))]):
                if reader in READERS:
                    with contextlib.suppress(ValueError):
                        written = {str(k.arg): ast.literal_eval(k.value) for k in node.keywords}
                        yield name, READERS[reader] | written
