"""The LDA lab: its references against scikit-learn and SciPy, and the figures that it quotes."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import train_test_split

from autograder.authoring.keys.variants import draw_variant
from autograder.authoring.source.labs import load_lab
from lib import datasets, heart, plots, widgets
from lib.checks.compare import agrees
from lib.widgets import outlier

LAB = load_lab("lda")
ref = SimpleNamespace(**LAB.references)
quick = settings(max_examples=25, derandomize=True, deadline=None)


@st.composite
def labelled_rows(draw, most_classes=4):
    classes, features = draw(st.integers(2, most_classes)), draw(st.integers(1, 4))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    y = rng.permutation(np.repeat(np.arange(classes), rng.integers(5, 15, classes)))
    return rng.normal(size=(len(y), features)) + rng.normal(size=(classes, features))[y], y


def fit_over_n(X, y):
    """The reference's fit with the divisor of scikit-learn's `lsqr` solver."""
    priors, means, covariance = ref.lda_fit(X, y)
    return priors, means, covariance * (len(y) - len(priors)) / len(y)


@cache
def worked(*names):
    return SimpleNamespace(**LAB.solve(names, {"split_seed": 0}))


@quick
@given(labelled_rows())
def test_fit_and_predictions_match_scikit_learn(rows):
    X, y = rows
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    fitted = fit_over_n(X, y)
    for ours, theirs in zip(fitted, [model.priors_, model.means_, model.covariance_], strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-10)
    np.testing.assert_array_equal(ref.lda_predict(X, *fitted), model.predict(X))


@quick
@given(labelled_rows())
def test_discriminants_give_the_posteriors_of_bayes_theorem(rows):
    X, y = rows
    priors, means, covariance = fitted = ref.lda_fit(X, y)
    joint = priors * np.transpose([stats.multivariate_normal(m, covariance).pdf(X) for m in means])
    posteriors = special.softmax(ref.lda_discriminants(X, *fitted), axis=1)
    np.testing.assert_allclose(posteriors, joint / joint.sum(axis=1, keepdims=True), atol=1e-9)


@quick
@given(labelled_rows(most_classes=2))
def test_theta_matches_scikit_learn(rows):
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(*rows)
    theta = ref.lda_as_logit(*fit_over_n(*rows))
    np.testing.assert_allclose(theta, np.append(model.intercept_, model.coef_), atol=1e-8)


@quick
@given(labelled_rows(), st.floats(0.01, 100), st.floats(-50, 50))
def test_predictions_do_not_depend_on_units(rows, factor, shift):
    X, y = rows
    other = X.copy()
    other[:, 0] = factor * X[:, 0] + shift
    before, after = (ref.lda_predict(table, *ref.lda_fit(table, y)) for table in (X, other))
    np.testing.assert_array_equal(before, after)


@pytest.mark.parametrize("seed", range(5))
def test_hand_answers_match_independent_calculations(seed):
    variant = draw_variant(LAB, seed)
    values = SimpleNamespace(**variant.given)

    def log_odds(x):
        densities = stats.norm.logpdf(x, values.lda_means, np.sqrt(values.lda_variance))
        return np.diff(densities + np.log(values.lda_priors)).item()

    assert variant.keys["lda_cutoff"].answer == pytest.approx(optimize.brentq(log_odds, -99, 99))

    found, alarmed = round(100 * values.inverted_tpr), round(100 * values.inverted_fpr)
    healthy = np.repeat([True, False], 100)
    called_healthy = np.r_[np.arange(100) < found, np.arange(100) < alarmed]
    rates = metrics.confusion_matrix(~healthy, ~called_healthy, normalize="true")
    assert variant.keys["inverted_label_rates"].answer == pytest.approx(rates[::-1, 1])


def test_the_worked_pooled_variance():
    X, y = np.array([[1], [3], [6], [8], [10]]), np.array([0, 0, 1, 1, 1])
    priors, means, covariance = ref.lda_fit(X, y)
    assert [*priors, *means.ravel()] == pytest.approx([2 / 5, 3 / 5, 2, 8])
    assert (round(covariance.item(), 2), round(X.var(ddof=1), 1)) == (3.33, 13.3)


def test_what_the_prose_says_about_the_patients():
    X, y = heart.features_and_labels()
    assert (X.shape, y.sum()) == ((297, 13), 137)
    risks = X[["age", "cholesterol", "resting_blood_pressure"]]
    areas = risks.apply(lambda column: metrics.roc_auc_score(y, column))
    assert areas.idxmax() == "age" and areas.max() < 0.7
    spreads = risks.groupby(y).std()
    assert (spreads.max() / spreads.min() < 1.25).all()

    priors, means, covariance = ref.lda_fit(X[["age", "max_heart_rate"]].to_numpy(), y)
    assert round(priors[1], 2) == 0.46
    assert means[:, 1].round().tolist() == [159, 139]
    assert round(np.sqrt(covariance[1, 1])) == 21
    assert covariance[0, 1] < 0


def test_what_the_prose_says_about_any_split():
    X, y = heart.features_and_labels()
    age_p_values, tprs = [], []
    for seed in range(25):
        X_train, X_test, y_train, y_test = datasets.split(X, y, seed)
        logit = sm.Logit(y_train, sm.add_constant(X_train)).fit(disp=False)
        lda = LinearDiscriminantAnalysis().fit(X_train, y_train)
        theta = ref.lda_as_logit(*ref.lda_fit(X_train.to_numpy(), y_train))
        assert len(y_test) == 74
        assert logit.mle_retvals["converged"] and logit.params["chest_pain"] < 0
        np.testing.assert_allclose(theta[1:], lda.coef_[0], rtol=0.011)
        age_p_values.append(logit.pvalues["age"])
        tprs.append(lda.predict(X_test)[y_test == 1].mean())
    assert np.mean(np.array(age_p_values) > 0.1) > 0.9
    assert np.mean(np.array(tprs) < 0.85) > 0.75 and round(np.mean(tprs), 1) == 0.8


def test_lda_leads_with_few_gaussian_rows_and_the_gap_closes():
    curves = worked("error_curves").error_curves
    lead = np.subtract(curves["logistic regression"], curves["LDA"])
    assert lead[0] > 0.015 and abs(lead[-1]) < 0.005


def test_the_spread_over_splits_is_wider_than_the_gap_between_the_models():
    results = worked("many_splits").many_splits
    lead = results["LDA"] - results["Logit"]
    assert results.std().between(0.03, 0.04).all() and abs(lead.mean()) < 0.01
    assert lead.min() <= -2 / 74 + 1e-9 and lead.max() > 0


def test_the_inverted_labels_tpr_is_specificity():
    lab = worked("as_shared", "corrected")
    assert lab.as_shared["TPR"] == pytest.approx(lab.corrected["TNR"])
    assert lab.as_shared["accuracy"] == pytest.approx(lab.corrected["accuracy"])
    assert round(lab.as_shared["TPR"], 1) == 0.9
    assert lab.corrected["FNR"] == pytest.approx(1 / 4, abs=0.03)


def lecture_copy():
    """The shared file itself, which omits one patient, repeats the last and lists 1s first."""
    table = heart.kaggle_coding()
    omitted = (table["resting_blood_pressure"] == 158) & (table["cholesterol"] == 305)
    table = pd.concat([table[~omitted], table.tail(1)])
    return table.sort_values("target", ascending=False, kind="stable")


def test_the_coding_has_the_published_column_means_of_the_shared_file():
    published = [54.366337, 0.683168, 0.966997, 131.623762, 246.264026, 0.148515, 0.528053]
    published += [149.646865, 0.326733, 1.039604, 1.399340, 0.729373, 2.313531, 0.544554]
    assert lecture_copy().mean(skipna=False).tolist() == pytest.approx(published, abs=1e-6)


def test_the_lectures_rates_over_500_splits():
    table = lecture_copy()
    y, X = table.pop("target").to_numpy(), table.to_numpy(float)
    results = []
    for seed in range(500):
        train, test = train_test_split(np.arange(len(y)), random_state=seed)
        # The lecture's Logit has no intercept.
        logit = sm.Logit(y[train], X[train]).fit(disp=False).predict(X[test]) >= 0.5
        lda = ref.lda_predict(X[test], *ref.lda_fit(X[train], y[train]))
        rates = [pred[y[test] == label].mean() for pred in (logit, lda) for label in (1, 0)]
        results.append([*rates, np.mean(lda == y[test])])
    # The tolerance is the rounding of these figures plus three standard errors of a mean.
    assert np.mean(results, axis=0) == pytest.approx([0.88, 0.23, 0.91, 0.26, 0.83], abs=0.015)
    # Its single split is an ordinary one.
    low, high = np.quantile(results, [0.1, 0.9], axis=0)
    reported = np.array([0.88, 0.20, 0.91, 0.27, 0.803])
    assert ((low < reported) & (reported < high)).all()


def test_the_checks_accept_either_divisor_and_no_other():
    question = LAB.declared.questions["lda_fit"]
    X, y = question.draw(np.random.default_rng(0))
    priors, means, covariance = ref.lda_fit(X, y)
    scatter, n = covariance * (len(y) - 2), len(y)
    verdicts = [
        agrees(question.compare, (priors, means, scatter / divisor), question.key(X, y), X, y)
        for divisor in (n - 2, n - 1, n)
    ]
    assert verdicts == [True, False, True]


def test_a_far_row_turns_only_lda_on_its_own_side_and_both_on_the_wrong_side():
    explorer = widgets.outlier_sliders()
    lines = [line for line in explorer.figure.axes[0].lines if line.get_label() in outlier.LOOKS]

    def turns(x, y):
        explorer.move(x=x, y=y)
        steps = np.array([np.diff(line.get_xydata(), axis=0)[0] for line in lines])
        return np.degrees(np.arctan(steps[:, 0] / steps[:, 1]))

    start = turns(2, 0)
    lda, logistic = abs(turns(18, 8) - start)
    assert lda > 25 and logistic < 1
    assert (abs(turns(-18, 8) - start) > 25).all()


def test_the_outlier_cannot_start_outside_the_picture():
    with pytest.raises(ValueError, match="x goes from -20 to 20"):
        widgets.outlier_sliders(x=50)


def test_the_rings_lie_one_and_two_standard_deviations_from_the_mean():
    mean, covariance = np.array([3.0, -1.0]), np.array([[4.0, -1.5], [-1.5, 1.0]])
    ax = plots.gaussian_contours([mean], covariance, Figure().subplots())
    angles = np.linspace(0, 6, 7)
    for reach, ring in zip((1, 2), ax.patches, strict=True):
        offsets = ring.get_patch_transform().transform(np.c_[np.cos(angles), np.sin(angles)]) - mean
        squares = np.sum(offsets @ np.linalg.inv(covariance) * offsets, axis=1)
        np.testing.assert_allclose(squares, reach**2)
