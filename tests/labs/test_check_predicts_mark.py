"""Answers that once earned the wrong mark, or lost points that the check didn't warn of."""

from functools import cache

import pytest

from autograder.authoring.building.guards import try_cases
from autograder.authoring.keys.cases import hidden_cases
from autograder.authoring.keys.testfiles import write_tests
from autograder.authoring.source.implementations import namespace_with, reference_source
from autograder.authoring.source.labs import load_lab
from lib.checks.compare import agrees
from lib.checks.testfiles import read_cases
from lib.checks.verdicts import Verdict
from lib.explain.explanation import explained

EXPANDED = """
def pairwise_distances(A, B):
    return np.sqrt((A * A).sum(axis=1, keepdims=True) - 2 * A @ B.T + (B * B).sum(axis=1))
"""
TRUNCATING = """
def sigmoid(z):
    result = np.zeros_like(z)
    result[:] = 1 / (1 + np.exp(-z))
    return result
"""
CHANGING = """
def gradient(theta, X, y, lam=0.0):
    slopes = X.T @ (predict_proba(theta, X) - y) / len(y)
    theta[0] = 0
    return slopes + 2 * lam * theta
"""
ROUNDING = """
def f_beta(y_true, y_pred, beta=1.0):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return round((1 + beta**2) * p * r / (beta**2 * p + r), 3) if p + r else 0.0
"""
GATHERING = """
recalls = []
def plot_recalls(counts, ax):
    for k, row in enumerate(counts):
        recalls.append(row[k] / max(row.sum(), 1))
    ax.bar(range(len(recalls)), recalls)
    ax.set(xlabel="True class", ylabel="Recall")
"""
FLOAT_FOLDS = """
import math
def kfold(n, folds):
    whole, rows = {whole}, np.arange(n)
    bound = lambda i: whole({bound})
    bounds = [*map(bound, range(folds)), {last}]
    parts = [rows[start:end] for start, end in zip(bounds, bounds[1:])]
    return [(np.setdiff1d(rows, valid), valid) for valid in parts]
"""
SCALED_CHI2 = """
from sklearn.feature_selection import chi2
def kept_features(X, y, k):
    scaled = (X - X.min()) / (X.max() - X.min())
    return X.columns[SelectKBest(chi2, k=k).fit(scaled, y).get_support()]
"""
ORDER = "ORDER BY model, threshold DESC"


@cache
def files(lab_name, name):
    lab = load_lab(lab_name)
    question = lab.declared.questions[name]
    sources = write_tests(lab, question, 0, {})
    return lab, question, read_cases(sources.public, name), read_cases(sources.full, name)


def outcome(lab_name, name, answer):
    """The share of the points that an answer, or an edit of the solution, earns, and the check."""
    lab, question, public, full = files(lab_name, name)
    if isinstance(answer, tuple):
        assert answer[0] in reference_source(lab, name)
        answer = reference_source(lab, name).replace(*answer)
    namespace = namespace_with(lab, answer)
    return try_cases(full, namespace)[0] / question.points, try_cases(public, namespace)[1]


@pytest.mark.parametrize(
    ("lab", "name", "answer", "mistake"),
    [
        ("knn", "pairwise_distances", EXPANDED, "The root of a number just below 0"),
        ("logistic", "sigmoid", TRUNCATING, "Probabilities lose their decimals"),
        ("logistic", "gradient", CHANGING, "An argument is changed"),
        ("sql", "roc_query", (ORDER, ""), "The order is left to chance"),
        ("sql", "roc_query", (ORDER, "ORDER BY model"), "The order is left to chance"),
    ],
)
def test_it_loses_some_points_and_the_check_says_why(lab, name, answer, mistake):
    share, failures = outcome(lab, name, answer)
    assert 0.5 <= share < 1
    assert failures[0].mistake == mistake


@pytest.mark.parametrize(
    ("lab", "name", "answer"),
    [
        ("workflow", "kept_features", SCALED_CHI2),
        ("separability", "threshold_to_offset", ("return", "T = max(T, 0.001); return")),
        ("separability", "threshold_to_offset", ("return", "T = min(T, 0.999); return")),
    ],
)
def test_a_near_miss_loses_points_and_fails_the_check(lab, name, answer):
    share, failures = outcome(lab, name, answer)
    assert share < 1 and failures


def test_a_tiny_guard_in_the_odds_is_right():
    edit = "T / (1 - T)", "(T + 1e-9) / (1 - T + 1e-9)"
    assert outcome("separability", "threshold_to_offset", edit) == (1, [])


@pytest.mark.parametrize(
    "order", ["order by 1, 2 desc; -- done", "ORDER BY model, fpr, tpr LIMIT 999"]
)
def test_any_clause_that_fixes_the_order_is_right(order):
    assert outcome("sql", "roc_query", (ORDER, order)) == (1, [])


@pytest.mark.parametrize("kth", ["0", "k - 1"])
def test_a_partition_passes_only_around_the_last_voter(kth):
    edit = "np.argsort(distances,", f"np.argpartition(distances, {kth},"
    share, failures = outcome("knn", "knn_predict", edit)
    assert (share == 1) == (not failures) == (kth == "k - 1")


@pytest.mark.parametrize("whole", ["int", "round", "math.ceil"])
@pytest.mark.parametrize("last", ["bound(folds)", "n"])
@pytest.mark.parametrize(
    "bound",
    [
        "i * n / folds",
        "i * (n / folds)",
        "i / folds * n",
        "i * (1 / folds) * n",
        "i * (n * (1 / folds))",
        "i * whole(n / folds)",
        "np.cumsum([0] + [n / folds] * i)[-1]",
        "np.cumsum([0] + [1 / folds] * i)[-1] * n",
        "np.linspace(0, n, folds + 1)[i]",
        "np.linspace(0, 1, folds + 1)[i] * n",
    ],
)
def test_folds_from_floats_that_pass_the_check_pass_every_hidden_draw(whole, last, bound):
    lab, question, public, _ = files("knn", "kfold")
    namespace = namespace_with(lab, FLOAT_FOLDS.format(whole=whole, last=last, bound=bound))
    hidden = {inputs for seed in range(40) for inputs in hidden_folds(seed)}
    assert try_cases(public, namespace)[1] or all(
        agrees(question.compare, namespace["kfold"](n, folds), n // folds, n, folds)
        for n, folds in hidden
    )


@cache
def hidden_folds(seed):
    lab, question, *_ = files("knn", "kfold")
    return [
        tuple(each) for group in hidden_cases(lab, question, seed) for each in group.cases.inputs
    ]


@pytest.mark.parametrize(
    "log_odds",
    [
        "logit(probabilities).round(2)",
        "logit(probabilities.clip(0.01, 0.99))",
        "np.log((probabilities + 0.001) / (1.001 - probabilities))",
    ],
)
def test_a_slight_change_to_the_log_odds_is_right(log_odds):
    assert outcome("calibration", "fit_platt", ("logit(probabilities)", log_odds)) == (1, [])


def test_wrong_training_rows_are_not_taken_for_a_short_fold():
    edit = "np.setdiff1d(rows, valid)", "rows[: n - len(valid)]"
    assert not outcome("knn", "kfold", edit)[1][0].mistake


@pytest.mark.parametrize(
    ("bounds", "passes"),
    [
        ("1e-7, 1 - 1e-7", False),
        ("1e-8, 1", False),
        ("0, 1 - 1e-7", False),
        ("1e-9, 1 - 1e-9", True),
    ],
)
def test_the_check_notices_any_clipping_that_the_widest_shift_does(bounds, passes):
    edit = "    factor = ", f"    probabilities = np.clip(probabilities, {bounds})\n    factor = "
    share, failures = outcome("calibration", "adjust_for_prevalence", edit)
    assert (share == 1) == (not failures) == passes


def test_the_long_example_leaves_a_mistake_named_under_either_tie_rule():
    lab = files("knn", "knn_predict")[0]
    answer = reference_source(lab, "knn_predict").replace(":k]", "-k:]").replace(">=", ">")
    assert outcome("knn", "knn_predict", answer)[1][0].mistake == "The farthest rows vote"


def test_a_list_that_outlives_a_call_fails_the_first_check():
    lab, _, public, _ = files("multiclass", "plot_recalls")
    assert try_cases(public, namespace_with(lab, GATHERING))[1]


def test_the_prompt_forbids_rounding_and_the_feedback_names_it():
    lab, _, public, _ = files("metrics", "f_beta")
    assert "Don't round" in lab.master.blocks["f_beta"].text("prompt", "markdown")
    _, [failure] = try_cases(public, namespace := namespace_with(lab, ROUNDING))
    assert "rounded to 3 decimal places" in str(explained(failure, namespace, ()))


@pytest.mark.parametrize(
    ("lab", "name", "spoil"),
    [
        ("lda", "lda_as_logit", "lambda priors, means, covariance: means.shape[1] > 2"),
        ("lda", "lda_fit", "lambda X, y: X.shape[1] > 2"),
        ("lda", "lda_predict", "lambda X, *model: X.shape[1] > 2"),
        ("roc", "threshold_at_fpr", "lambda y, scores, budget: scores[y == 1].min(initial=0) < 0"),
    ],
)
def test_the_check_tries_three_features_and_negative_scores(lab, name, spoil):
    right = reference_source(files(lab, name)[0], name)
    answer = f"{right}\nright = {name}\n{name} = lambda *a: None if ({spoil})(*a) else right(*a)"
    assert outcome(lab, name, answer)[1]


@pytest.mark.parametrize(
    ("lab", "name", "old", "new"),
    [
        *(("workflow", "split_patients", "0.25", size) for size in ("0.15", "0.2", "0.3", "2")),
        ("workflow", "split_patients", "=seed", "=3"),
        ("workflow", "read_patients", '"-9"', '"-9", 0'),
        ("workflow", "read_patients", '"-9"', '"-9", 9'),
        ("workflow", "read_patients", '["?", "-9"]', '{"age": [-9], "scan": ["?"]}'),
        ("workflow", "make_preprocessor", '"ignore"', '"ignore", drop="if_binary"'),
        ("workflow", "make_preprocessor", '"ignore"', '"ignore", max_categories=2'),
        ("workflow", "make_preprocessor", '"ignore"', '"ignore", min_frequency=2'),
        ("workflow", "make_preprocessor", '"most_frequent"', '"most_frequent", add_indicator=True'),
        ("workflow", "kept_features", "k=k", "sklearn.feature_selection.chi2, k=k"),
        ("workflow", "kept_features", "k=k", "sklearn.feature_selection.r_regression, k=k"),
        ("workflow", "plot_depth_curves", "plot(depths", "plot(range(1, 2 * len(depths), 2)"),
        *(("workflow", "paired_differences", "=folds", cv) for cv in ("=2", "=folds.n_splits")),
        ("calibration", "fit_platt", "Regression()", "Regression(C=0.9)"),
        ("calibration", "fit_platt", "Regression()", "Regression(tol=0.01)"),
        ("calibration", "fit_platt", "logit(probabilities)", "logit(np.sort(probabilities))"),
        *(
            ("calibration", "fit_platt", "logit(probabilities)", log_odds)
            for log_odds in (
                "logit(probabilities).round(1)",
                "logit(probabilities.round(2))",
                "logit(probabilities.clip(0.02, 0.98))",
                "np.log((probabilities / (1 - probabilities)).round(1))",
            )
        ),
        ("calibration", "group_rates", "[groups ==", "[np.sort(groups) =="),
        ("calibration", "group_diagram", "[groups ==", "[np.sort(groups) =="),
        ("calibration", "group_diagram", "], edges)", "], np.linspace(0, 1, len(edges)))"),
        ("calibration", "group_diagram", "np.unique(groups)", "np.unique(groups)[:2]"),
        ("calibration", "group_diagram", "curve[0]", "curve[0].round(2)"),
        ("calibration", "group_diagram", "curve[1]", "curve[1].round(2)"),
    ],
)
def test_a_lone_example_tells_a_wrong_setting_from_the_right_one(lab, name, old, new):
    right = reference_source(files(lab, name)[0], name)
    answer = "import sklearn.feature_selection\n" + right.replace(old, new)
    share, failures = outcome(lab, name, answer)
    assert share < 1 and failures[0].verdict == Verdict.WRONG


@pytest.mark.parametrize("order", ["", "[::-1]"])
def test_the_check_notices_neighbours_that_are_looked_up_by_distance(order):
    answer = f"""
def knn_predict(X_train, y_train, X_test, k):
    labels = []
    for row in pairwise_distances(X_test, X_train):
        label_at = dict(zip(row{order}, y_train{order}))
        labels.append(int(np.mean([label_at[d] for d in sorted(row)[:k]]) > 0.5))
    return labels
"""
    assert outcome("knn", "knn_predict", answer)[1]


PAIRED = """
def paired_differences(model_a, model_b, X, y, folds):
    X, differences = np.asarray(X), []
    for train, valid in folds.split(X, y):
        for model in {models}:
            model.fit(X[{rows}], y[{rows}]).score(X[train], y[train])
        differences.append(model_a.score(X[valid], y[valid]) - model_b.score(X[valid], y[valid]))
    return differences
"""


@pytest.mark.parametrize(
    ("models", "rows", "share"),
    [
        ("model_a, model_b", "train", 1),
        ("model_a, model_b", "valid", 0),
        ("model_a, model_b", ":", 0),
        ("model_a, model_a", "train", 0),
    ],
)
def test_each_model_must_be_fitted_without_the_rows_that_judge_it(models, rows, share):
    earned, failures = outcome(
        "workflow", "paired_differences", PAIRED.format(models=models, rows=rows)
    )
    assert earned == share and bool(failures) == (not share)


@pytest.mark.parametrize(
    "distances",
    [
        "pairwise_distances(X_test[:, :3], X_train[:, :3])",
        "pairwise_distances(X_test, X_train).round(2)",
    ],
)
def test_the_check_notices_a_lost_feature_or_digit_in_the_distances(distances):
    assert outcome("knn", "knn_predict", ("pairwise_distances(X_test, X_train)", distances))[1]


@pytest.mark.parametrize(
    ("edit", "is_named"),
    [(('handle_unknown="ignore"', ""), True), (("numeric),", '["age"]),'), False)],
)
def test_only_the_same_unlisted_error_names_a_mistake(edit, is_named):
    [failure] = outcome("workflow", "make_preprocessor", edit)[1]
    assert "ValueError" in failure.message and bool(failure.mistake) == is_named
