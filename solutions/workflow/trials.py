"""How the checks try an answer that reads a file, returns a model or draws.

These run beside the student's code, and turn what it does into data.
"""

import tempfile
from pathlib import Path

import numpy as np

from lib.checks import figures

SPLIT_PARTS = ("X_train", "X_test", "y_train", "y_test")


def read_a_file(read_patients, lines_of_the_file):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "patients.csv"
        path.write_text("\n".join(lines_of_the_file) + "\n", encoding="utf-8")
        return read_patients(str(path))


def named_parts(parts):
    if isinstance(parts, list | tuple) and len(parts) == len(SPLIT_PARTS):
        return dict(zip(SPLIT_PARTS, parts, strict=True))
    # A student's own dictionary must not pass for the one above.
    return type(parts).__name__ if isinstance(parts, dict | str) else parts


def is_pipeline(thing):
    return hasattr(thing, "steps") and not isinstance(thing, type)


def steps_of(pipeline):
    pairs = pipeline.steps if isinstance(pipeline.steps, list | tuple) else [None]
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise ValueError(
            "Pipeline takes a list of (name, step) pairs. "
            "make_pipeline(first, second) needs no names."
        )
    if len({str(name) for name, _ in pairs}) < len(pairs):
        raise ValueError("Each step of a Pipeline needs a name of its own.")
    return [step for _, step in pairs]


def check_entry(entry):
    """Name the slips for which scikit-learn's own message would puzzle a beginner."""
    if len(entry) != 3 or isinstance(entry[1], list | tuple):
        raise ValueError(
            "Each entry of a ColumnTransformer has three items: (name, transformer, columns). "
            "make_column_transformer takes each as an argument, without the name. "
            "To use two transformers in a row, join them with make_pipeline."
        )
    _, transformer, columns = entry
    for step in steps_of(transformer) if is_pipeline(transformer) else []:
        if isinstance(step, list | tuple):
            raise ValueError(
                f"A step of a pipeline is a {type(step).__name__}. "
                "Write make_pipeline(first, second)."
            )
    if isinstance(columns, list) and any(isinstance(column, list) for column in columns):
        raise ValueError("`numeric` and `categorical` are lists already, so they need no [ ].")


def transform_new_rows(make_preprocessor, numeric, categorical, old_rows, new_rows):
    preprocessor = make_preprocessor(numeric, categorical)
    if not hasattr(preprocessor, "fit") or not hasattr(preprocessor, "transform"):
        return None if preprocessor is None else type(preprocessor).__name__
    for entry in getattr(preprocessor, "transformers", []):
        check_entry(entry)
    result = preprocessor.fit(old_rows).transform(new_rows)
    return result.toarray() if hasattr(result, "toarray") else np.asarray(result)


def names_of_steps(step):
    if is_pipeline(step):
        return [name for inner in steps_of(step) for name in names_of_steps(inner)]
    return [f"the class {step.__name__}" if isinstance(step, type) else type(step).__name__]


def list_the_steps(logistic_pipeline, preprocessor):
    """A list of names for a pipeline, and one name for anything else."""
    from sklearn import preprocessing

    pipeline = logistic_pipeline(getattr(preprocessing, preprocessor)())
    if is_pipeline(pipeline):
        return names_of_steps(pipeline)
    return None if pipeline is None else names_of_steps(pipeline)[0]


def what_is_drawn(plot_depth_curves, depths, training, validation):
    with figures.blank_axes() as ax:
        plot_depth_curves(ax, depths, training, validation)
    named = figures.line_called(ax, "train")
    return {
        "points": np.unique(figures.points(ax), axis=0),
        "training line": np.ravel(named.get_ydata() if named else []),
        "legend": sorted(figures.legend_entries(ax)),
        "both axes are labelled": figures.has_axis_labels(ax),
    }


def compare_two_copiers(paired_differences, predictions_of_a_and_b, y, number_of_folds):
    """Each model copies its predictions from a column, so the result can be checked by hand.

    It knows the labels of the rows that it was fitted on, as an overfitted model does.
    """
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.model_selection import KFold

    class Copier(ClassifierMixin, BaseEstimator):
        def __init__(self, column):
            self.column = column

        def fit(self, X, y):
            self.classes_ = np.array([0, 1])
            self.labels_ = dict(zip(np.asarray(X)[:, -1], np.ravel(y), strict=True))
            return self

        def predict(self, X):
            if not hasattr(self, "labels_"):
                raise ValueError(f"`model_{'ab'[self.column]}` is used before it is fitted.")
            rows = np.asarray(X)
            return np.array([self.labels_.get(row[-1], row[self.column]) for row in rows])

        def score(self, X, y, sample_weight=None):
            """For plain integer labels, this skips scikit-learn's slow checks of them."""
            predicted = self.predict(X)
            is_usual = type(y) is np.ndarray and (y.dtype, y.shape) == (int, predicted.shape)
            if is_usual and y.size and predicted.dtype == int and sample_weight is None:
                return float(np.mean(predicted == y))
            return super().score(X, y, sample_weight)

    folds = KFold(number_of_folds)
    return paired_differences(Copier(0), Copier(1), predictions_of_a_and_b, y, folds)
