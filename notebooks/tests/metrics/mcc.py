from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'mcc'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close


test = FunctionTest(
    name,
    parameters=['y_true', 'y_pred'],
    compare=Close(parts=(), atol=1e-06, rtol=1e-06),
    gist=None,
    forbidden=['sklearn', 'statsmodels', 'numpy.corrcoef', 'scipy.stats.kendalltau', 'scipy.stats.linregress', 'scipy.spatial.distance.cdist', 'scipy.spatial.distance.pdist'],
    allowed=[],
    runner='',
)
EXAMPLES = Cases(inputs_json='[{"tuple":[{"array":["<i8",[2],"AQAAAAAAAAAAAAAAAAAAAA=="]},{"array":["<i8",[2],"AQAAAAAAAAABAAAAAAAAAA=="]}]},{"tuple":[{"array":["<i8",[2],"AQAAAAAAAAAAAAAAAAAAAA=="]},{"array":["<i8",[2],"AAAAAAAAAAAAAAAAAAAAAA=="]}]},{"tuple":[{"array":["<i8",[2],"AAAAAAAAAAAAAAAAAAAAAA=="]},{"array":["<i8",[2],"AQAAAAAAAAAAAAAAAAAAAA=="]}]},{"tuple":[{"array":["<i8",[3],"AQAAAAAAAAABAAAAAAAAAAEAAAAAAAAA"]},{"array":["<i8",[3],"AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"]}]},{"tuple":[{"array":["<i8",[3],"AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"]},{"array":["<i8",[3],"AAAAAAAAAAABAAAAAAAAAAEAAAAAAAAA"]}]},{"tuple":[{"array":["<i8",[5],"AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAA=="]},{"array":["<i8",[5],"AQAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAA=="]}]},{"tuple":[{"array":["<i8",[7],"AQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAA="]},{"array":["<i8",[7],"AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAA="]}]},{"tuple":[{"array":["<i8",[10],"AAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAA="]},{"array":["<i8",[10],"AAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAA="]}]}]', expected_json='[0.0,0.0,0.0,0.0,-1.0,0.4082482905,0.1666666667,0.4082482905]', shown_json='')
MISTAKES = [
    KnownMistake(name='No guard for a zero denominator', hint="What does the question say to return when the denominator is 0? Test for that with `if`: NumPy's 0 / 0 gives nan, and raises no error that `try` could catch.", outcomes_json='[{"value": NaN}, {"value": NaN}, {"value": NaN}, {"value": NaN}, {"value": -1.0}, {"value": 0.4082482905}, {"value": 0.1666666667}, {"value": 0.4082482905}]', symptoms=[0, 1, 2, 3]),
    KnownMistake(name='Square root missing', hint='The denominator is the square root of the product.', outcomes_json='[{"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": -0.5}, {"value": 0.08333333333}, {"value": 0.01388888889}, {"value": 0.01666666667}]', symptoms=[4, 5, 6, 7]),
    KnownMistake(name='Errors added', hint='Wrong predictions should lower the result. Check the sign in the numerator.', outcomes_json='[{"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 1.0}, {"value": 0.4082482905}, {"value": 0.5}, {"value": 0.5715476066}]', symptoms=[4, 6, 7]),
    KnownMistake(name='Brackets missing', hint='Python divides before it subtracts. Is the whole numerator in brackets?', outcomes_json='[{"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": -1.0}, {"value": 2.0}, {"value": 3.833333333}, {"value": 11.91835034}]', symptoms=[5, 6, 7]),
    KnownMistake(name='Never negative', hint='Predictions that tend to disagree with the labels have a correlation below 0.', outcomes_json='[{"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 1.0}, {"value": 0.4082482905}, {"value": 0.1666666667}, {"value": 0.4082482905}]', symptoms=[4]),
    KnownMistake(name='Counts unpacked in another order', hint='Check the order in which `confusion_counts` returns its four counts.', outcomes_json='[{"value": 1.0}, {"value": -1.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.0}, {"value": 0.6666666667}, {"value": -0.1666666667}, {"value": 0.08908708064}]', symptoms=[0, 1, 4, 5, 6, 7]),
]


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES)
