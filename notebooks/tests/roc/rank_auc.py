from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'rank_auc'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close


test = FunctionTest(
    name,
    parameters=['y_true', 'scores'],
    compare=Close(parts=(), atol=1e-06, rtol=1e-06),
    gist=None,
    forbidden=['sklearn', 'statsmodels', 'scipy.stats.mannwhitneyu', 'scipy.stats.ranksums', 'scipy.stats.somersd'],
    allowed=[],
    runner='',
)
EXAMPLES = Cases(inputs_json='[{"tuple":[{"array":["<i8",[2],"AQAAAAAAAAAAAAAAAAAAAA=="]},{"array":["<f8",[2],"mpmZmZmZ6T8zMzMzMzPTPw=="]}]},{"tuple":[{"array":["<i8",[2],"AQAAAAAAAAAAAAAAAAAAAA=="]},{"array":["<f8",[2],"AAAAAAAA4D8AAAAAAADgPw=="]}]},{"tuple":[{"array":["<i8",[3],"AAAAAAAAAAABAAAAAAAAAAAAAAAAAAAA"]},{"array":["<f8",[3],"zczMzMzM7D+amZmZmZnZPzMzMzMzM+M/"]}]},{"tuple":[{"array":["<i8",[3],"AAAAAAAAAAABAAAAAAAAAAAAAAAAAAAA"]},{"array":["<f8",[3],"F/TeGAIA4D8t6L0xBADgP5qZmZmZmbk/"]}]},{"tuple":[{"array":["<i8",[5],"AAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAA=="]},{"array":["<f8",[5],"ZmZmZmZm5j9mZmZmZmbmP5qZmZmZmdk/mpmZmZmZuT/NzMzMzMzsPw=="]}]},{"tuple":[{"array":["<i8",[9],"AQAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"]},{"array":["<f8",[9],"zczMzMzM7D+amZmZmZnpP2ZmZmZmZuY/MzMzMzMz4z+amZmZmZnJPzMzMzMzM+M/MzMzMzMz0z+amZmZmZnJP5qZmZmZmbk/"]}]}]', expected_json='[1.0,0.5,0.0,1.0,0.75,0.85]', shown_json='')
MISTAKES = [
    KnownMistake(name='Ties worth nothing', hint='What does a pair with equal scores earn?', outcomes_json='[{"value": 1.0}, {"value": 0.0}, {"value": 0.0}, {"value": 1.0}, {"value": 0.6666666667}, {"value": 0.8}]', symptoms=[1, 4, 5]),
    KnownMistake(name='Ties worth a whole win', hint='A pair with equal scores earns less than a pair in the right order.', outcomes_json='[{"value": 1.0}, {"value": 1.0}, {"value": 0.0}, {"value": 1.0}, {"value": 0.8333333333}, {"value": 0.9}]', symptoms=[1, 4, 5]),
    KnownMistake(name='Losses counted', hint='This is 1 minus the answer. Which of the two should have the higher score?', outcomes_json='[{"value": 0.0}, {"value": 0.5}, {"value": 1.0}, {"value": 0.0}, {"value": 0.25}, {"value": 0.15}]', symptoms=[0, 2, 3, 4, 5]),
    KnownMistake(name='Divided by the number of rows', hint='We want a share of the pairs. How many pairs are there?', outcomes_json='[{"value": 0.5}, {"value": 0.25}, {"value": 0.0}, {"value": 0.6666666667}, {"value": 0.9}, {"value": 1.888888889}]', symptoms=[0, 1, 3, 4, 5]),
    KnownMistake(name='Close scores counted as ties', hint='Only exactly equal scores tie. Compare them with `==`, without rounding.', outcomes_json='[{"value": 1.0}, {"value": 0.5}, {"value": 0.0}, {"value": 0.75}, {"value": 0.75}, {"value": 0.85}]', symptoms=[3]),
    KnownMistake(name='Scores rounded to predictions', hint='Compare the scores themselves. No threshold is involved.', outcomes_json='[{"value": 1.0}, {"value": 0.5}, {"value": 0.0}, {"value": 0.75}, {"value": 0.5833333333}, {"value": 0.775}]', symptoms=[3, 4, 5]),
    KnownMistake(name='Each positive meets one negative', hint='Every positive is paired with every negative.', outcomes_json='[{"value": 1.0}, {"value": 0.5}, {"value": 0.0}, {"value": 1.0}, {"value": 0.75}, {"value": 1.0}]', symptoms=[5]),
]


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES)
