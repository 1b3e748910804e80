from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'threshold_to_offset'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close


test = FunctionTest(
    name,
    parameters=['T'],
    compare=Close(parts=(), atol=1e-06, rtol=1e-06),
    gist=None,
    forbidden=['sklearn', 'statsmodels', 'scipy.special.logit'],
    allowed=[],
    runner='',
)
EXAMPLES = Cases(inputs_json='[{"tuple":[0.5]},{"tuple":[0.8]},{"tuple":[0.1]},{"tuple":[0.9995]},{"tuple":[0.0005]}]', expected_json='[0.0,1.386294361,-2.197224577,7.600402335,-7.600402335]', shown_json='')
MISTAKES = [
    KnownMistake(name='The sign is flipped', hint='A threshold above one half needs a score above 0. Check each minus sign, and which way up any fraction is.', outcomes_json='[{"value": 0.0}, {"value": -1.386294361}, {"value": 2.197224577}, {"value": -7.600402335}, {"value": 7.600402335}]', symptoms=[1, 2, 3, 4]),
    KnownMistake(name='The odds, and not the score', hint='The odds are e to the power c, and the question asks for c itself.', outcomes_json='[{"value": 1.0}, {"value": 4.0}, {"value": 0.1111111111}, {"value": 1999.0}, {"value": 0.0005002501251}]', symptoms=[0, 1, 2, 3, 4]),
    KnownMistake(name='The result is log(0)', hint='The odds are T divided by all of 1 - T. Python divides before it subtracts, so a denominator needs brackets.', outcomes_json='[{"value": -Infinity, "undefined": "log"}, {"value": -Infinity, "undefined": "log"}, {"value": -Infinity, "undefined": "log"}, {"value": -Infinity, "undefined": "log"}, {"value": -Infinity, "undefined": "log"}]', symptoms=[0, 1, 2, 3, 4]),
    KnownMistake(name='A logarithm to base 10', hint='Which logarithm undoes a power of e?', outcomes_json='[{"value": 0.0}, {"value": 0.6020599913}, {"value": -0.9542425094}, {"value": 3.300812794}, {"value": -3.300812794}]', symptoms=[1, 2, 3, 4]),
    KnownMistake(name='The sigmoid, and not its inverse', hint='T is already a probability. We want the score that gives it.', outcomes_json='[{"value": 0.6224593312}, {"value": 0.6899744811}, {"value": 0.5249791875}, {"value": 0.7309602613}, {"value": 0.500125}]', symptoms=[0, 1, 2, 3, 4]),
]
COMBINED = {'95ab32d29b': (0, 1), '30e239c09e': (0, 3)}
FURTHER = Cases(inputs_json='[{"tuple":[0.699600836]},{"tuple":[0.3382308061]},{"tuple":[0.5834695527]},{"tuple":[0.8477050194]},{"tuple":[0.2021148591]},{"tuple":[0.5152361852]}]', expected_json='[0.8453978012,-0.6711883247,0.3370327082,1.716713419,-1.373128508,0.06096361504]', shown_json='')


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES, COMBINED, FURTHER)
