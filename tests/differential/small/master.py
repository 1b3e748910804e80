# %% [markdown]
# # A small lab
#
# It runs quickly, and its cells change their variables in ways that are easy to overlook.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd  # noqa: F401 (students use it)

from lib import datasets

# %%
heart = datasets.load("heart")
rate = heart["max_heart_rate"].to_numpy(dtype=float, copy=True)
y_heart = heart["disease"].to_numpy()

# %%
LIMIT = 5
heights = [1, 2, 3, 90]
history = []
settings = {"threshold": 0.5}
rows = iter(range(10))


def remember(step):
    history.append(step)


def widen():
    global LIMIT
    LIMIT = 500


def clipped(values):
    return np.clip(values, -LIMIT, LIMIT)


# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

models = {"logistic regression": make_pipeline(StandardScaler(), LogisticRegression())}
for model in models.values():
    model.fit(rate[:, None], y_heart)

# %%
outlier = heights.pop()
remember("fitted")
widen()
options = settings
options["threshold"] = 0.25
print(next(rows))

# %%
fastest = rate[:]
np.minimum(fastest, 190, out=fastest)
heart.rename(columns={"age": "years"}, inplace=True)
np.set_printoptions(precision=3)

# %%
import random

random.seed(1)
np.random.seed(2)
generator = np.random.default_rng(3)
print(random.random(), np.random.rand(), generator.random())

# %%
np.savetxt("heights.txt", heights)
bars, edges, patches = plt.hist(heights, bins=3)
plt.close()

# %%
len(heart)

# %% [raw]
# # BEGIN QUESTION
# name: counts

# %% [markdown]
# Write `counts(y_true, y_pred)`, which returns `(tp, fp, fn, tn)`.

# %% [raw]
# # BEGIN SOLUTION


# %%
def counts(y_true, y_pred):
    # BEGIN SOLUTION
    pairs = [(1, 1), (0, 1), (1, 0), (0, 0)]
    return tuple(np.sum((y_true == a) & (y_pred == b)) for a, b in pairs)
    # END SOLUTION


# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: hand_recall

# %% [markdown]
# A filter catches {{ caught }} spam emails and misses {{ missed }}. Set `hand_recall`.

# %% [raw]
# # BEGIN SOLUTION

# %%
hand_recall = given.caught / (given.caught + given.missed)  # SOLUTION

# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: precision

# %% [markdown]
# Write `precision(y_true, y_pred)`. It is 0.0 when nothing is predicted positive.

# %% [raw]
# # BEGIN SOLUTION


# %%
def precision(y_true, y_pred):
    # BEGIN SOLUTION
    hits, false_alarms = counts(y_true, y_pred)[:2]
    return hits / (hits + false_alarms) if hits else 0.0
    # END SOLUTION


# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %%
if grader.ready("precision"):
    settings["precision"] = precision(y_heart, (rate < 140).astype(int))

# %% [raw]
# # BEGIN QUESTION
# name: higher_threshold

# %% [markdown]
# The threshold goes up. Set `higher_threshold` to the letter of what must be true.
#
# {{ higher_threshold.options }}

# %% [raw]
# # BEGIN SOLUTION

# %%
higher_threshold = "{{ higher_threshold.answer }}"  # SOLUTION

# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: sigmoid

# %% [markdown]
# Write `sigmoid(z)` for an array `z`, without `scipy.special.expit`.

# %% [raw]
# # BEGIN SOLUTION


# %%
def sigmoid(z):
    # BEGIN SOLUTION
    return np.exp(-np.logaddexp(0, -z))
    # END SOLUTION


# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: hand_loss

# %% [markdown]
# The true labels got the probabilities {{ chances }}. Set `hand_loss` to the mean cross-entropy.

# %% [raw]
# # BEGIN SOLUTION

# %%
hand_loss = -np.log(given.chances).mean()  # SOLUTION

# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: area

# %% [markdown]
# Write `area(x, y)`, the area under a curve by trapezoids.

# %% [raw]
# # BEGIN SOLUTION


# %%
def area(x, y):
    # BEGIN SOLUTION
    return np.diff(x) @ (y[1:] + y[:-1]) / 2
    # END SOLUTION


# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: hand_totals

# %% [markdown]
# Set `hand_totals` to the number of spam emails, and how many more were caught than missed.

# %% [raw]
# # BEGIN SOLUTION

# %%
hand_totals = (given.caught + given.missed, given.caught - given.missed)  # SOLUTION

# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: need_positives

# %% [markdown]
# Set `need_positives` to the letters of the measures that use only the positives.
#
# {{ need_positives.options }}

# %% [raw]
# # BEGIN SOLUTION

# %%
need_positives = "{{ need_positives.answer }}"  # SOLUTION

# %% [raw]
# # END SOLUTION

# %% [raw]
# # END QUESTION

# %%
import math

settings["finished"] = True
remember(math.pi)
