import numpy as np

from autograder.questions import Lab
from lib.checks.compare import Close

lab = Lab(datasets=["heart"])


@lab.given
def draw_given(rng):
    return {
        "caught": int(rng.integers(50, 90)),
        "missed": int(rng.integers(3, 40)),
        "chances": rng.integers(1, 10, 3) / 10,
    }


def labels(rng):
    return rng.integers(0, 2, 30), rng.integers(0, 2, 30)


def curve(rng):
    return np.sort(rng.random(6)), rng.random(6)


EXAMPLES = [([1, 0], [0, 0]), ([1, 0, 0], [1, 1, 1]), ([1, 1, 1, 0, 0, 1], [1, 0, 0, 1, 0, 1])]

# Most mistakes earn part of the points, so that a wrong answer can be marked too low as well.
lab.function(
    "counts",
    points=2,
    examples=EXAMPLES,
    draw=labels,
    draws=3,
    compare=Close(parts=("tp", "fp", "fn", "tn")),
).mistake("FP and FN swapped", "Which is an alarm?", replace=("(0, 1), (1, 0)", "(1, 0), (0, 1)"))

lab.function(
    "precision",
    points=2,
    examples=EXAMPLES,
    draw=labels,
    draws=3,
    edge_cases={"nothing predicted positive": [([1, 0, 1], [0, 0, 0])]},
    builds_on=["counts"],
).mistake("No guard for zero", "What if nothing is flagged?", replace=(" if hits else 0.0", ""))

lab.function(
    "sigmoid",
    points=2,
    examples=[([0.0],), ([-1.0, 2.0],), ([710.0, -710.0],)],
    draw=lambda rng: (rng.normal(0, 3, 5),),
    draws=3,
    edge_cases={"very large inputs": lambda rng: (rng.normal(0, 2000, 5),)},
    forbid=["scipy.special.expit"],
).mistake(
    "Overflow",
    "What is a huge number over a huge number?",
    replace=("np.exp(-np.logaddexp(0, -z))", "np.exp(z) / (1 + np.exp(z))"),
)

lab.function(
    "area",
    points=2,
    examples=[([0.0, 1.0], [0.0, 1.0]), ([0.0, 0.5, 1.0], [0.0, 1.0, -3.0])],
    draw=curve,
    draws=3,
    edge_cases={"below the axis": lambda rng: (curve(rng)[0], -rng.random(6))},
).mistake(
    "No sign", "Heights can be negative.", replace=("(y[1:] + y[:-1])", "abs(y[1:] + y[:-1])")
)

lab.answer("hand_recall", points=1).mistake("The miss rate", "Count what was caught.")(
    lambda given: given.missed / (given.caught + given.missed)
)
lab.answer("hand_loss", points=1).mistake("The sum", "Take the mean.")(
    lambda given: -np.log(given.chances).sum()
)
lab.answer("hand_totals", points=1, parts=("spam", "lead")).mistake("Reversed", "Which is more?")(
    lambda given: (given.caught + given.missed, given.missed - given.caught)
)

lab.choice(
    "higher_threshold",
    points=1,
    right="Recall does not rise.",
    wrong={"Precision rises.": "Must it?", "Accuracy rises.": "Try a very high threshold."},
)
lab.choice(
    "need_positives",
    points=1,
    right=["Recall", "The miss rate"],
    wrong={"Precision": "It counts false alarms.", "Accuracy": "It counts every row."},
)
