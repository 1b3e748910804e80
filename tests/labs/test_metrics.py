"""The metrics lab: its references, the numbers in its prose, and its figures."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import stats
from sklearn import metrics

from autograder.authoring.keys.variants import draw_variant
from autograder.authoring.source.labs import load_lab
from lib import plots, widgets

LAB = load_lab("metrics")
ref = SimpleNamespace(**LAB.references)
PROSE = "\n".join(cell["source"] for cell in LAB.master.cells if cell["cell_type"] == "markdown")
rows_with = LAB.solve(["rows_with"])["rows_with"]
quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)
# Many counts are 0, so that every zero denominator comes up.
counts = st.tuples(*[st.just(0) | st.integers(1, 9)] * 4).filter(any)
LABELS = np.array([1, 0, 1, 0, 0, 1, 0, 0])
SCORES = np.array([0.9, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1])


def table_row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def report(rows):
    measures = [ref.accuracy, ref.precision, ref.recall, ref.f_beta, ref.mcc]
    return [round(measure(*rows), 3) for measure in measures]


@pytest.mark.filterwarnings("ignore:A single label was found")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (ref.accuracy, metrics.accuracy_score),
        (ref.precision, partial(metrics.precision_score, zero_division=0)),
        (ref.recall, partial(metrics.recall_score, zero_division=0)),
        (ref.false_positive_rate, lambda y, p: metrics.recall_score(1 - y, p, zero_division=0)),
        (ref.f_beta, partial(metrics.f1_score, zero_division=0)),
        (partial(ref.f_beta, beta=3), partial(metrics.fbeta_score, beta=3, zero_division=0)),
        (ref.mcc, metrics.matthews_corrcoef),
    ],
    ids=["accuracy", "precision", "recall", "fpr", "f1", "f3", "mcc"],
)
@quick
@for_all(counts)
def test_measure_matches_scikit_learn(ours, theirs, four):
    assert ours(*rows_with(*four)) == pytest.approx(theirs(*rows_with(*four)))


@quick
@for_all(counts)
def test_counts_match_scikit_learn(four):
    rows = rows_with(*four)
    tn, fp, fn, tp = metrics.confusion_matrix(*rows, labels=[0, 1]).ravel()
    assert ref.confusion_counts(*rows) == (tp, fp, fn, tn) == four


def test_mcc_is_the_correlation_even_where_the_product_overflows():
    rows = rows_with(90_000, 70_000, 60_000, 80_000)
    assert ref.mcc(*rows) == pytest.approx(stats.pearsonr(*rows).statistic)


@quick
@for_all(counts, st.floats(0.01, 100))
def test_f_beta_lies_between_precision_and_recall(four, beta):
    rows = rows_with(*four)
    low, high = sorted([ref.precision(*rows), ref.recall(*rows)])
    assert low - 1e-12 <= ref.f_beta(*rows, beta) <= high + 1e-12


@quick
@for_all(st.permutations(LABELS), st.floats(0, 1), st.floats(0, 1))
def test_a_higher_threshold_trades_false_positives_for_false_negatives(labels, first, second):
    low, high = (
        ref.confusion_counts(np.array(labels), ref.classify(SCORES, threshold))
        for threshold in sorted([first, second])
    )
    assert high[1] <= low[1]
    assert high[2] >= low[2]


def test_the_eight_rows_in_the_prose():
    predictions = ref.classify(SCORES, 0.5)
    outcomes = np.array([["TN", "FP"], ["FN", "TP"]])[LABELS, predictions]
    rows = {"Score": SCORES, "Prediction": predictions, "Label": LABELS, "Outcome": outcomes}
    for title, row in rows.items():
        assert table_row(title, *row) in PROSE
    tp, fp, fn, tn = ref.confusion_counts(LABELS, predictions)
    text = " ".join(PROSE.split())
    assert text.count(f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}") == 2
    assert f"({tp} + {tn}) / 8 = {ref.accuracy(LABELS, predictions)}" in text
    assert f"is {tp}/{tp + fp}, recall is {tp}/{tp + fn} and FPR is {fp}/{fp + tn}" in text


def test_silly_filters_on_one_percent_spam():
    filters = LAB.solve(["silly_filters"])["silly_filters"]
    assert {name: report(rows)[:3] for name, rows in filters.items()} == {
        "always ham": [0.99, 0, 0],
        "one spam flagged": [0.991, 1, 0.1],
        "always spam": [0.01, 0.01, 1],
    }


def test_f_beta_of_the_eager_filter():
    cells = LAB.solve(["eager_labels"])
    rows = cells["eager_labels"], cells["eager_predictions"]
    assert (ref.precision(*rows), ref.recall(*rows)) == (0.5, 1)
    assert [round(ref.f_beta(*rows, beta), 3) for beta in (2, 1, 0.5)] == [0.833, 0.667, 0.556]


def test_the_useless_classifier_has_the_best_f1():
    contenders = LAB.solve(["contenders"])["contenders"]
    assert {name: report(rows) for name, rows in contenders.items()} == {
        "A": [0.90, 0.9, 1, 0.947, 0],
        "B": [0.90, 1, 0.889, 0.941, 0.667],
        "C": [0.88, 1, 0.867, 0.929, 0.628],
    }
    for name in "AB":
        merged = [f"{value:g}" for value in report(contenders[name])[3:]]
        assert table_row(name, *ref.confusion_counts(*contenders[name]), *merged) in PROSE
    assert ref.f_beta(*(1 - column for column in contenders["A"])) == 0


def test_a_shuffled_series_silently_spoils_half_of_the_predictions():
    cells = SimpleNamespace(**LAB.solve(["series_labels", "series_predictions"]))
    labels, predictions = cells.series_labels, cells.array_predictions
    assert predictions.tolist() == ref.classify(cells.shuffled["score"], 0.5).tolist()
    assert predictions.tolist() == labels.tolist()
    assert sum(labels[i] != predictions[i] for i in range(4)) == 2
    assert np.count_nonzero(labels - cells.series_predictions) == 2


def test_only_the_right_options_read_a_series_by_position():
    question = LAB.declared.questions["series_by_position"]
    labels = pd.Series([10, 11, 12], index=[2, 0, 1])
    for option in [*question.right, *question.wrong]:
        read = [eval(option.strip("`"), {"labels": labels, "i": i}) for i in range(3)]
        assert (read == [10, 11, 12]) == (option in question.right), option


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_memorises_spambase(seed):
    cells = SimpleNamespace(**LAB.solve(["tree"], {"split_seed": seed}))
    assert f"{len(cells.y):,} real emails" in PROSE
    assert cells.tree.score(cells.X_train, cells.y_train) > 0.998
    assert cells.tree.score(cells.X_test, cells.y_test) < 0.95


@pytest.mark.parametrize("seed", range(10))
def test_hand_worked_keys_follow_from_what_students_see(seed):
    variant = draw_variant(LAB, seed)
    shown = SimpleNamespace(**variant.given)
    scores, labels = (
        np.array(line.split("|")[2:-1], dtype=float)
        for line in shown.confusion_table.splitlines()[::2]
    )
    tn, fp, fn, tp = metrics.confusion_matrix(labels, scores >= shown.confusion_threshold).ravel()
    assert variant.keys["hand_confusion"].answer == (tp, fp, fn, tn)

    caught, spare = divmod(shown.alarm_spam * shown.alarm_recall_percent, 100)
    false_alarms, other_spare = divmod(shown.alarm_ham * shown.alarm_fpr_percent, 100)
    assert spare == other_spare == 0
    chance = metrics.precision_score(*rows_with(caught, false_alarms, 0, 0))
    assert variant.keys["hand_alarm_chance"].answer == pytest.approx((false_alarms, chance))
    assert chance < 0.5


class TestFigures:
    def test_slider_moves_its_three_panels_together(self):
        explorer = widgets.threshold_slider(LABELS, SCORES, names=("ham", "spam"))
        histograms, matrix, curve = explorer.figure.axes
        pictures = set()
        for threshold in (0.0, 0.3, 0.5, 1.0):
            explorer.move(threshold=threshold)
            tp, fp, fn, tn = ref.confusion_counts(LABELS, ref.classify(SCORES, threshold))
            shown = [text.get_text() for text in matrix.texts]
            assert shown == [f"TN\n{tn}", f"FP\n{fp}", f"FN\n{fn}", f"TP\n{tp}"]
            assert list(histograms.lines[-1].get_xdata()) == [threshold, threshold]
            assert curve.lines[-1].get_xydata()[0] == pytest.approx([fp / 5, tp / 3])
            pictures.add(explorer.png)
        assert len(pictures) == 4

    def test_slider_refuses_scores_that_it_cannot_reach(self):
        with pytest.raises(ValueError, match="between 0 and 1"):
            widgets.threshold_slider(LABELS, 10 * SCORES)

    def test_roc_curves_share_one_diagonal_and_differ_in_look(self):
        ax = plots.roc(LABELS, SCORES, "model", ax=Figure().subplots())
        _, first, second = plots.roc(LABELS, -SCORES, "reversed", ax=ax).lines
        legend = [text.get_text() for text in ax.get_legend().get_texts()]
        assert legend == ["model (AUC 0.733)", "reversed (AUC 0.267)"]
        assert first.get_color() != second.get_color()
        assert first.get_linestyle() != second.get_linestyle()

    def test_histograms_hold_every_row_and_show_names_as_typed(self):
        ax = Figure().subplots()
        plots.score_histograms(LABELS, 10 * SCORES, names=("$1_$2", "$5^$"), ax=ax)
        ax.figure.draw_without_rendering()
        assert [patch.get_data().values.sum() for patch in ax.patches] == [5, 3]

    def test_confusion_matrix_refuses_to_drop_a_third_class(self):
        with pytest.raises(ValueError, match="0 or 1"):
            plots.confusion_matrix([0, 1, 2], [0, 1, 2], ax=Figure().subplots())

    def test_area_under_the_drawn_steps_is_the_average_precision(self):
        precisions, recalls, _ = metrics.precision_recall_curve(LABELS, SCORES)
        ax = plots.precision_recall(precisions[-2::-1], recalls[-2::-1], ax=Figure().subplots())
        x, y = ax.lines[0].get_path().vertices.T
        assert np.trapezoid(y, x) == pytest.approx(metrics.average_precision_score(LABELS, SCORES))
