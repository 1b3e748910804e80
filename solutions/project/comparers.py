"""Judging `fit_and_score`: its form in public, and its held-out score in private."""

import numpy as np

from lib.checks.compare import Mismatch, Note, as_array


def as_scores(got, count=None):
    scores = as_array(got, (count,))
    if not np.isfinite(scores).all():
        raise Mismatch("Some scores are `nan` or infinite, but all should be finite numbers.")
    return scores


def lead_of_positives(labels, scores):
    """How far a typical positive scores above a typical negative, by medians and then by means."""
    positives, negatives = scores[labels == 1], scores[labels == 0]
    return np.median(positives) - np.median(negatives) or positives.mean() - negatives.mean()


def sensible_scores(got, labels, *inputs):
    scores = as_scores(got, len(labels))
    values = len(np.unique(scores))
    if values == 1:
        raise Mismatch("Every row has the same score, so no threshold can tell them apart.")
    # On an easy sample, honest probabilities can all be 0.0 or 1.0.
    separated = scores[labels == 1].min() > scores[labels == 0].max()
    if values == 2 and (not separated or np.asarray(got).dtype.kind in "biu"):
        raise Mismatch("The scores take only two values, which leaves no threshold to choose.")
    if lead_of_positives(labels, scores) <= 0:
        raise Mismatch(
            "The scores tend to be higher for label 0, but should be higher for label 1."
        )


def symptom(got):
    """What is wrong with some scores, whichever model made them. The example's labels alternate."""
    try:
        scores = as_scores(got)
    except Mismatch:
        return f"shape {getattr(got, 'shape', None)}"
    if len(np.unique(scores)) <= 2:
        return f"{len(scores)} scores with {len(np.unique(scores))} values"
    if len(scores) > 100:
        return f"{len(scores)} scores"
    backwards = lead_of_positives(np.arange(len(scores)) % 2, scores) < 0
    return f"{len(scores)} scores" + " that run backwards" * bool(backwards)


def false_alarms_allowed(labels, max_fpr):
    negatives = np.sum(labels == 0)
    return int(np.sum(np.arange(1, negatives + 1) / negatives <= max_fpr))


def held_out_tpr(labels, scores, max_fpr):
    """The share of positives above the first negative that the budget can't pay for."""
    negatives = np.sort(scores[labels == 0])[::-1]
    return float(np.mean(scores[labels == 1] > negatives[false_alarms_allowed(labels, max_fpr)]))


def reaches_level(got, key, *inputs):
    labels, max_fpr, level, ceiling = key
    tpr = held_out_tpr(labels, as_scores(got, len(labels)), max_fpr)
    # Rounded down, so that a near miss never reads as the level itself.
    result = f"held-out TPR is {np.floor(tpr * 1000 + 1e-9) / 1000:.3f}"
    told = Note(f"Your {result}, at an FPR of at most {max_fpr}.")
    if tpr < level:
        raise Mismatch("The score is below this level.", note=told)
    if tpr > ceiling:
        return Note(
            f"the {result}, and honest models are not expected to pass {ceiling:.2f}. "
            "See whether the code draws on another copy of the data.",
            for_staff=True,
        )
    return told
