from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'paired_differences'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close


test = FunctionTest(
    name,
    parameters=['predictions_of_a_and_b', 'y', 'number_of_folds'],
    compare=Close(parts=(), atol=1e-06, rtol=1e-06),
    gist=None,
    forbidden=[],
    allowed=['sklearn', 'statsmodels'],
    runner='import numpy as np\n\n\ndef compare_two_copiers(paired_differences, predictions_of_a_and_b, y, number_of_folds):\n    """Each model copies its predictions from a column, so the result can be checked by hand.\n\n    It knows the labels of the rows that it was fitted on, as an overfitted model does.\n    """\n    from sklearn.base import BaseEstimator, ClassifierMixin\n    from sklearn.model_selection import KFold\n\n    class Copier(ClassifierMixin, BaseEstimator):\n        def __init__(self, column):\n            self.column = column\n\n        def fit(self, X, y):\n            self.classes_ = np.array([0, 1])\n            self.labels_ = dict(zip(np.asarray(X)[:, -1], np.ravel(y), strict=True))\n            return self\n\n        def predict(self, X):\n            if not hasattr(self, "labels_"):\n                raise ValueError(f"`model_{\'ab\'[self.column]}` is used before it is fitted.")\n            rows = np.asarray(X)\n            return np.array([self.labels_.get(row[-1], row[self.column]) for row in rows])\n\n        def score(self, X, y, sample_weight=None):\n            """For plain integer labels, this skips scikit-learn\'s slow checks of them."""\n            predicted = self.predict(X)\n            is_usual = type(y) is np.ndarray and (y.dtype, y.shape) == (int, predicted.shape)\n            if is_usual and y.size and predicted.dtype == int and sample_weight is None:\n                return float(np.mean(predicted == y))\n            return super().score(X, y, sample_weight)\n\n    folds = KFold(number_of_folds)\n    return paired_differences(Copier(0), Copier(1), predictions_of_a_and_b, y, folds)\nuse = compare_two_copiers\n',
)
EXAMPLES = Cases(inputs_json='[{"tuple":[{"frame":[[{"array":["<i8",[6],"AQAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAA"]},{"array":["<i8",[6],"AQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAA"]},{"array":["<i8",[6],"AAAAAAAAAAABAAAAAAAAAAIAAAAAAAAAAwAAAAAAAAAEAAAAAAAAAAUAAAAAAAAA"]}],{"range index":[{"range":["0x0","0x6","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["a","b","row"]]},"python",false]},null,null]}]},{"array":["<i8",[6],"AQAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"]},2]}]', expected_json='[{"array":["<f8",[2],"JepZVVVV5T+1K0xVVVXVvw=="]}]', shown_json='')
MISTAKES = [
    KnownMistake(name='B minus A', hint='Your differences have the opposite signs. One should be positive when `model_a` is the more accurate. Check which model each score comes from, that it is an accuracy, and the order of the subtraction.', outcomes_json='[{"value": {"array": ["<f8", [2], "JepZVVVV5b+1K0xVVVXVPw=="]}}]', symptoms=[0]),
    KnownMistake(name='One number for all the folds', hint="Return each fold's difference, and not their mean, so that their spread can be seen.", outcomes_json='[{"value": 0.1666666667}]', symptoms=[0]),
    KnownMistake(name='The signs are lost', hint='The sign says which model won the fold, so keep it.', outcomes_json='[{"value": {"array": ["<f8", [2], "JepZVVVV5T+1K0xVVVXVPw=="]}}]', symptoms=[0]),
    KnownMistake(name='Every difference is 0', hint='Are both models scored, and both results used in the subtraction? Is each scored only on rows that it was not fitted on? Our toy models get all of their training rows right.', outcomes_json='[{"value": {"array": ["<f8", [2], "AAAAAAAAAAAAAAAAAAAAAA=="]}}]', symptoms=[0]),
]
COMBINED = {}
FURTHER = Cases(inputs_json='[]', expected_json='[]', shown_json='')


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES, COMBINED, FURTHER)
