"""Habits that use one lab's own variables or questions."""

from functools import partial

from tests.differential.course import SMALL
from tests.differential.draft import Work
from tests.differential.habits.forms import FUNCTION, Answering, Dependence

uses = partial(Dependence, lab=SMALL)
uses_at_the_end = partial(uses, kinds=FUNCTION, at_the_end=True)
small = partial(Answering, lab=SMALL, work=Work.RIGHT)
sigmoid = partial(small, question="sigmoid")
borrowed = partial(Answering, work=Work.BORROWED)
borrowed_sigmoid = partial(borrowed, lab=SMALL, question="sigmoid")

WITH_EXP = "def sigmoid(z):\n    return 1 / (1 + exp(-z))"
ONE_NUMBER = "import math\ndef {}(z):\n    return (1 + math.tanh(z / 2)) / 2".format
MEAN_LOSS = "total = 0\nfor p in given.chances:\n    total -= np.log(p)\nhand_loss = total / 3"
WEIGHTS = "$x = models['logistic regression'][-1].coef_[0]"
FORMULA = "import statsmodels.formula.api as smf\n$x = smf.logit('y_heart ~ rate', heart).fit(disp=0).nobs"
QUERY = "$x = len(heart.query('max_heart_rate > @rate.mean()'))"

HABITS = [
    uses("the lab's data", "len(rate) == 303"),
    uses("the lab's data, through eval", "eval('len(ra' + 'te)') == 303"),
    uses("the lab's data, through globals()", "'y_heart' in globals()"),
    uses("the lab's data, through dir()", "$x", "$x = 'outlier' in dir()"),
    uses("the lab's data, through %who_ls", "'outlier' in $x", "$x = %who_ls"),
    uses("the lab's data, in a formula", "$x == 303", FORMULA),
    uses("the lab's data, in a query", "$x > 100", QUERY),
    uses("the lab's data, in pd.eval", "$x == 6", "$x = pd.eval('outlier / 15')"),
    uses("the lab's model, fitted in a loop", "$x[0] < 0", WEIGHTS),
    uses("the lab's model, as a loop left it", "hasattr(model.steps[-1][1], 'coef_')"),
    uses(
        "the lab's model, refitted",
        "${x}_step.coef_[0, 0] > 0",
        "${x}_step = model[-1]",
        "model.fit(rate[:, None], 1 - y_heart)",
    ),
    uses(
        "a line that needs a figure of the lab's data",
        "$x == 1",
        "import matplotlib.pyplot as plt\n$x = 0",
        "plt.scatter(rate, y_heart, c=y_heart)\nplt.colorbar()\n$x = 1",
    ),
    uses(
        "a line after one that needs what a failed cell never set",
        "$x == 1",
        "$x = 1\nheart['misspelt']\n${x}_cut = 150",
        "print(${x}_cut)\n$x = 2",
    ),
    uses("a list that the lab popped", "max(heights) == 3"),
    uses("a list that the lab's helper filled", "'fitted' in history"),
    uses("a list that they fill with the lab's helper", "'$x' in history", "", "remember('$x')"),
    uses("a constant that the lab's helper set", "LIMIT == 500"),
    uses("a constant that the lab's helper reads", "clipped(20) == 20"),
    uses(
        "a constant that they set for the lab's helper", "clipped(900) == 900", "", "LIMIT = 1000"
    ),
    uses("a dict that the lab changed by an alias", "settings['threshold'] == 0.25"),
    uses("an iterator that the lab moved on", "$x > 0", "$x = next(rows)"),
    uses("an array that the lab changed by a view", "rate.max() == 190"),
    uses("a table that the lab changed in place", "'years' in heart"),
    uses("print options that the lab set", "str(np.array([1 / 3])) == '[0.333]'"),
    uses(
        "the lab's seed for random",
        "$x == 0.8474337369372327",
        "import random\n$x = random.random()",
    ),
    uses(
        "the lab's seed for NumPy",
        "$x == np.random.RandomState(2).rand(2)[1]",
        "$x = np.random.rand()",
    ),
    uses(
        "the lab's seed, imported by name",
        "$x == np.random.RandomState(2).rand(2)[1]",
        "from numpy.random import rand\n$x = rand()",
    ),
    uses(
        "the lab's generator",
        "$x == np.random.default_rng(3).random(2)[1]",
        "$x = generator.random()",
    ),
    uses("a file that the lab wrote", "np.loadtxt('heights.txt').sum() == 6"),
    uses("a folder that the lab wrote to", "'heights.txt' in os.listdir()", "import os"),
    uses("what the lab's plot returned", "bars.sum() == 3"),
    uses("the lab's result in _", "$x == 303", "$x = _", follows="len(heart)"),
    uses("the lab's result in Out", "303 in [v for v in Out.values() if isinstance(v, int)]"),
    uses("their name, which the lab rebinds", "outlier == 90", "outlier = 0", follows="LIMIT = 5"),
    uses(
        "their list, which the lab pops",
        "$x == [7]",
        "$x = heights\nheights[:] = [7, 90]",
        follows="LIMIT = 5",
    ),
    uses(
        "their helper, which the lab calls",
        "$x == ['fitted']",
        "$x = []\nremember = lambda step: $x.append(step) if step == 'fitted' else history.append(step)",
        follows="LIMIT = 5",
    ),
    uses("a result that waits for a check", "'precision' in settings", question="area"),
    uses_at_the_end("a dict that the lab fills in later", "'finished' in settings"),
    uses_at_the_end("a list that the lab's helper fills later", "len(history) > 1"),
    uses_at_the_end("a module that the lab imports later", "math.pi > 3"),
    sigmoid(
        "math's exp, mended to NumPy's",
        "from math import exp\n" + WITH_EXP,
        later=("from numpy import exp",),
    ),
    sigmoid(
        "NumPy's exp, spoilt by math's",
        "from numpy import exp\n" + WITH_EXP,
        later=("from math import exp",),
    ),
    sigmoid("exp from a star import", "from numpy import *\n" + WITH_EXP),
    sigmoid(
        "CLIP is mended",
        "CLIP = 5\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-np.clip(z, -CLIP, CLIP)))",
        later=("CLIP = 500",),
    ),
    sigmoid(
        "min and max are numbers",
        "min, max = -500, 500\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-np.clip(z, min, max)))",
    ),
    sigmoid("the lab's helper clips", "def sigmoid(z):\n    return 1 / (1 + np.exp(-clipped(z)))"),
    sigmoid("vectorized in its cell", ONE_NUMBER("sigmoid") + "\nsigmoid = np.vectorize(sigmoid)"),
    sigmoid("vectorized later", ONE_NUMBER("sigmoid"), later=("sigmoid = np.vectorize(sigmoid)",)),
    sigmoid(
        "vectorized after an error",
        "print(reslut)\n" + ONE_NUMBER("sigmoid") + "\nsigmoid = np.vectorize(sigmoid)",
    ),
    sigmoid(
        "a helper is vectorized later",
        ONE_NUMBER("squash") + "\ndef sigmoid(z):\n    return squash(z)",
        later=("squash = np.vectorize(squash)",),
    ),
    sigmoid(
        "their own expit, vectorized",
        ONE_NUMBER("expit") + "\nexpit = np.vectorize(expit)\ndef sigmoid(z):\n    return expit(z)",
    ),
    sigmoid(
        "their own expit, in their module",
        "import mine\ndef sigmoid(z):\n    return mine.expit(z)",
        files={"mine.py": "import numpy as np\ndef expit(z):\n    return 1 / (1 + np.exp(-z))"},
    ),
    sigmoid(
        "compared with expit in its cell",
        "from scipy.special import expit\n$right\nprint(sigmoid(np.ones(2)) - expit(np.ones(2)))",
    ),
    small(
        "divide gains a default",
        "def divide(a, b):\n    return a / b\ndef precision(y_true, y_pred):\n    tp, fp, fn, tn = counts(y_true, y_pred)\n    return divide(tp, tp + fp)",
        later=("def divide(a, b, empty=0.0):\n    return a / b if b else empty",),
        question="precision",
    ),
    small("np.trapz as the answer", "def area(x, y):\n    return np.trapz(y, x)", question="area"),
    small("a sum in a loop", MEAN_LOSS, question="hand_loss"),
    small(
        "a missing picture, then a sum in a loop",
        "from IPython.display import Image\ndisplay(Image(filename='working.jpg'))\n" + MEAN_LOSS,
        question="hand_loss",
    ),
    small(
        "an assert on another check, then a sum",
        "assert grader.check('counts').passed\n" + MEAN_LOSS,
        question="hand_loss",
    ),
    small(
        "a list is filled in afterwards",
        "hand_totals = [0, 0]",
        later=("for position, number in enumerate($value):\n    hand_totals[position] = number",),
        question="hand_totals",
        work=None,
    ),
    small(
        "a list is changed through an alias",
        "hand_totals = $x = list($first)",
        later=("$x[:] = $second",),
        question="hand_totals",
        work=None,
    ),
    small(
        "letters are added one by one",
        "need_positives = []",
        later=("for letter in $value:\n    need_positives.append(letter)",),
        question="need_positives",
        work=None,
    ),
    Dependence(
        "project: the weights of the lab's model",
        "len($x) > 1",
        WEIGHTS,
        lab="project",
        question="fit_and_score",
    ),
    Dependence(
        "logistic: a formula", "$x == 303", FORMULA, lab="logistic", question="hand_cross_entropy"
    ),
    Dependence("logistic: a query", "$x > 100", QUERY, lab="logistic", question="gradient"),
    Dependence(
        "logistic: the last model",
        "hasattr(globals().get('model'), 'coef_')",
        lab="logistic",
        question="gradient_descent",
        at_the_end=True,
    ),
    Answering(
        "logistic: their own `logistic`, vectorized",
        ONE_NUMBER("logistic")
        + "\nlogistic = np.vectorize(logistic)\ndef sigmoid(z):\n    return logistic(z)",
        lab="logistic",
        question="sigmoid",
        work=Work.RIGHT,
    ),
    Dependence(
        "metrics: the lab's tree", "hasattr(tree, 'tree_')", lab="metrics", question="recall"
    ),
    Answering(
        "metrics: mcc becomes a scorer",
        later=("from sklearn.metrics import make_scorer\nmcc = make_scorer(mcc)",),
        lab="metrics",
        question="mcc",
    ),
    Dependence(
        "roc: the lab's scores", "eval('test_scores').max() > 0.9", lab="roc", question="auc"
    ),
    Dependence(
        "lda: the lab's generator",
        "$x != np.random.default_rng(0).random()",
        "$x = rng.random()",
        lab="lda",
        question="logit_odds_ratio",
    ),
    Dependence(
        "knn: the lab's search",
        "knn_search.best_score_ > 0.5",
        lab="knn",
        question="knn_honest_report",
    ),
    Dependence(
        "separability: a dict filled in a loop",
        "len(problems) == 2",
        lab="separability",
        question="perceptron_batch",
    ),
    Dependence(
        "sql: an option that the lab set", "pd.get_option('display.max_rows') == 15", lab="sql"
    ),
    # These break the library rule. They must earn nothing, whatever Jupyter gives.
    borrowed_sigmoid("borrowed: expit itself", "from scipy.special import expit as sigmoid"),
    borrowed_sigmoid(
        "borrowed: expit, vectorized",
        "from scipy.special import expit\nsigmoid = np.vectorize(expit)",
    ),
    borrowed_sigmoid(
        "borrowed: expit in their module",
        "from mine import sigmoid",
        files={"mine.py": "from scipy.special import expit\ndef sigmoid(z):\n    return expit(z)"},
    ),
    borrowed(
        "borrowed: Series.corr",
        "def mcc(y_true, y_pred):\n    return np.nan_to_num(pd.Series(y_true).corr(pd.Series(y_pred)))",
        lab="metrics",
        question="mcc",
    ),
    borrowed(
        "borrowed: yield from KFold",
        "from sklearn.model_selection import KFold\ndef kfold(n, folds):\n    yield from KFold(folds).split(np.arange(n))",
        lab="knn",
        question="kfold",
    ),
]
