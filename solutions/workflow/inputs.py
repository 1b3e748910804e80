"""Small simulated inputs, which a student can read in full when a check fails."""

import numpy as np
import pandas as pd


def ages(rng, count):
    return rng.choice(np.arange(30, 80), count, replace=False)


def aged_patients(rng, on_the_limit=False):
    """The youngest of the older patients has disease, and the oldest doesn't."""
    count = int(rng.integers(9, 16))
    years = np.sort(rng.choice(np.arange(30, 80, 2), count, replace=False))
    labels = np.zeros(count, dtype=int)
    first = int(rng.integers(2, count - 4))
    labels[first:] = [1, *rng.integers(0, 2, count - first - 2), 0]
    labels[0] = 1
    order = rng.permutation(count)
    return years[order], labels[order], int(years[first]) - (not on_the_limit)


def age_on_the_limit(rng):
    return aged_patients(rng, on_the_limit=True)


def raw_table(rng, spellings=("male", "female")):
    columns = {
        "patient_id": 1001 + np.arange(4),
        "age": ages(rng, 4).astype(float),
        "sex": rng.permutation(np.resize(spellings, 4)).tolist(),
        "diagnosis": rng.permutation([1, 2, 2, 1]),
    }
    return (pd.DataFrame(columns),)


def many_spellings(rng):
    return raw_table(rng, ("Male", "female ", " male", "FEMALE"))


def repeats_and_gaps(rng):
    """One row is repeated, one has a gap, and two patients differ only in their numbers."""
    [table] = raw_table(rng)
    table.loc[1, "age"] = np.nan
    table = table.iloc[[0, 1, 2, 3, 0, 3]].reset_index(drop=True)
    table.loc[5, "patient_id"] = 1005
    return (table,)


def labelled_table(healthy, ill):
    """Sorted by its label, which is not the last column."""
    rows = np.arange(healthy + ill)
    labels = np.repeat([0, 1], [healthy, ill])
    return pd.DataFrame({"age": 41 + 2 * rows, "disease": labels, "pulse": 60 + rows * 7 % 30})


def rows_to_prepare(numeric, categorical, old, new):
    """The last column is in neither list, and must be left out."""
    columns = [*numeric, *categorical]
    frames = (pd.DataFrame(rows, columns=columns) for rows in (old, new))
    return numeric, categorical, *(frame.assign(ward=range(len(frame))) for frame in frames)


def columns_of_unequal_use(rng):
    """The best column is never among the first `k`, and the classes' gaps leave no tie."""
    y, k = np.arange(8) % 2, int(rng.integers(2, 4))
    gaps = [*rng.permutation([0, 2, 4, 6]), 9]
    names = rng.choice([f"test_{letter}" for letter in "abcdefghijklmnop"], 5, replace=False)
    wobble = np.repeat([0, 1, 2, 3], 2)
    columns = {
        str(name): wobble + gap * y + rng.integers(9) for name, gap in zip(names, gaps, strict=True)
    }
    columns[str(names[-1])] += 900  # the default score ignores a shift, and `chi2` doesn't
    return pd.DataFrame(columns), y, k


def equal_means(rng):
    """Other scores than the default keep the first column, or the last once it is scaled."""
    names = map(str, rng.choice([f"test_{c}" for c in "abcdefghijklmnop"], 3, replace=False))
    columns = [
        [70, 71, 72, 73, 50, 51, 52, 133],
        [44, 50, 56, 62, 36, 42, 48, 54],
        [20, 20, 20, 21, 20, 20, 20, 20],
    ]
    X = pd.DataFrame(dict(zip(names, columns, strict=True)))
    return X + rng.integers(99), np.repeat([0, 1], 4), 1


def two_runs(right_a, right_b, fold_size):
    """Two models' predictions, given how many each gets right in each fold."""
    # Most of the 1s come first, so `cv=` a number, which stratifies, makes other folds.
    rows = np.arange(len(right_a) * fold_size)
    y = ((rows < fold_size - 1) | (rows % 7 == 6)).astype(int)
    predictions = {
        name: np.where(np.concatenate([np.arange(fold_size) < n for n in counts]), y, 1 - y)
        for name, counts in {"a": right_a, "b": right_b}.items()
    }
    return pd.DataFrame(predictions | {"row": rows}), y, len(right_a)
