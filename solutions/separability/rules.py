"""Applying a linear rule, and finding the one behind a probability threshold."""

import math

import numpy as np

from . import inputs
from .declared import lab

question = lab.function(
    "linear_predict",
    points=2,
    examples=[
        ([[2.0, 1.0]], [1.0, 1.0], 2.0),
        ([[2.0, 1.0]], [1.0, -1.0], 2.0),
        ([[1.0], [2.0], [3.0]], [1.0], 2.0),
        ([[1.0, 0.0], [0.0, 1.0], [2.0, 1.0]], [2.0, -1.0], 2.5),
        ([[1.0, 2.0], [3.0, 1.0], [0.0, 4.0]], [0.0, -1.0], -3.0),
        ([[1, 2], [3, 1], [2, 2]], [1, -1], 0.5),
    ],
    draw=inputs.rule_and_rows,
    draws=5,
    edge_cases={"a score that equals c": inputs.score_on_the_line},
)
question.mistake(
    "A score equal to c gets 0", "Which label does a point on the line get?", replace=(">=", ">")
)
question.mistake(
    "The offset is ignored", "What should the score be compared with?", replace=(">= c", ">= 0")
)
question.mistake(
    "The offset has the wrong sign",
    "The results fit comparing the score with -c. Here c stands on the other side of the "
    "inequality, so check its sign wherever you use it.",
    replace=("beta >= c", "beta + c >= 0"),
)
question.mistake(
    "The products are not added up",
    "Your result has an entry for each feature. A row's score is the sum of its products.",
    replace=("X @ beta", "X * beta"),
)
question.mistake(
    "Signs for labels",
    "The labels are 0 and 1, never -1, and a score equal to c gets 1.",
    replace=("(X @ beta >= c).astype(int)", "np.sign(X @ beta - c)"),
)
question.mistake(
    "The sides are swapped", "Do high scores or low scores get label 1?", replace=(">=", "<")
)
question.mistake(
    "An array is used as one True or False",
    "A test that needs one True or False got a whole array. If you loop, does it test just the "
    "one score of the current row? Without a loop, comparing an array with a number already "
    "gives one True or False for each item.",
    replace=("(X @ beta >= c).astype(int)", "1 if X @ beta >= c else 0"),
)
question.right("True and False", replace=("(X @ beta >= c).astype(int)", "X.dot(beta) - c >= 0"))


@question.right("a loop that returns a list")
def row_by_row(X, beta, c):
    return [1.0 if sum(row * beta) >= c else 0.0 for row in X]


question = lab.function(
    "threshold_to_offset",
    points=2,
    examples=[(0.5,), (0.8,), (0.1,), (0.9995,), (0.0005,)],
    draw=lambda rng: (rng.uniform(0.05, 0.95),),
    draws=5,
    edge_cases={"thresholds near 0 and 1": [(0.0005,), (0.9995,)]},
    forbid=["scipy.special.logit"],
)
question.mistake(
    "The sign is flipped",
    "A threshold above one half needs a score above 0. Check each minus sign, and which way up "
    "any fraction is.",
    replace=("T / (1 - T)", "(1 - T) / T"),
)
question.mistake(
    "The odds, and not the score",
    "The odds are e to the power c, and the question asks for c itself.",
    replace=("np.log(", "("),
)
question.mistake(
    "The result is log(0)",
    "The odds are T divided by all of 1 - T. Python divides before it subtracts, so a "
    "denominator needs brackets.",
    replace=("(1 - T)", "1 - T"),
)
question.mistake(
    "A logarithm to base 10",
    "Which logarithm undoes a power of e?",
    replace=("np.log(", "np.log10("),
)


@question.mistake(
    "The sigmoid, and not its inverse",
    "T is already a probability. We want the score that gives it.",
)
def forwards(T):
    return 1 / (1 + np.exp(-T))


@question.right("solved for the exponent")
def with_math(T):
    return -math.log(1 / T - 1)


@question.right("a difference of logarithms")
def as_a_difference(T):
    return np.log(T) - np.log1p(-T)
