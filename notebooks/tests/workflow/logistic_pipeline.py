from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'logistic_pipeline'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close, Mismatch, agrees, as_array


from lib.checks.wording import describe, listed


def same_steps(got, expected, preprocessor):
    if isinstance(got, str):
        seen = got if got.startswith("the class ") else f"a `{got}`"
        raise Mismatch(f"The result is {seen}. `make_pipeline` joins steps into a pipeline.")
    if not isinstance(got, list) or not all(isinstance(name, str) for name in got):
        raise Mismatch(f"The result is {describe(got)}, but it should be a pipeline.")
    if packed := [name for name in got if name in ("list", "tuple")]:
        raise Mismatch(
            f"The result is a pipeline, but {'its only step' if len(got) == 1 else 'a step'} is "
            f"a {packed[0]}. Each step should be one transformer or model."
        )
    if got != expected:
        raise Mismatch(
            f"Given a `{preprocessor}`, the steps are {', then '.join(got)}. "
            f"They should be {', then '.join(expected)}."
        )


test = FunctionTest(
    name,
    parameters=['preprocessor'],
    compare=same_steps,
    gist=None,
    forbidden=[],
    allowed=['sklearn', 'statsmodels'],
    runner='def is_pipeline(thing):\n    return hasattr(thing, "steps") and not isinstance(thing, type)\n\n\ndef steps_of(pipeline):\n    pairs = pipeline.steps if isinstance(pipeline.steps, list | tuple) else [None]\n    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):\n        raise ValueError(\n            "Pipeline takes a list of (name, step) pairs. "\n            "make_pipeline(first, second) needs no names."\n        )\n    if len({str(name) for name, _ in pairs}) < len(pairs):\n        raise ValueError("Each step of a Pipeline needs a name of its own.")\n    return [step for _, step in pairs]\n\n\ndef names_of_steps(step):\n    if is_pipeline(step):\n        return [name for inner in steps_of(step) for name in names_of_steps(inner)]\n    return [f"the class {step.__name__}" if isinstance(step, type) else type(step).__name__]\n\n\ndef list_the_steps(logistic_pipeline, preprocessor):\n    """A list of names for a pipeline, and one name for anything else."""\n    from sklearn import preprocessing\n\n    pipeline = logistic_pipeline(getattr(preprocessing, preprocessor)())\n    if is_pipeline(pipeline):\n        return names_of_steps(pipeline)\n    return None if pipeline is None else names_of_steps(pipeline)[0]\nuse = list_the_steps\n',
)
EXAMPLES = Cases(inputs_json='[{"tuple":["StandardScaler"]},{"tuple":["MinMaxScaler"]}]', expected_json='[["StandardScaler","LogisticRegression"],["MinMaxScaler","LogisticRegression"]]', shown_json='')
MISTAKES = [
    KnownMistake(name='The steps are reversed', hint='Rows go through the steps from left to right, so the classifier comes last.', outcomes_json='[{"value": ["LogisticRegression", "StandardScaler"]}, {"value": ["LogisticRegression", "MinMaxScaler"]}]', symptoms=[0, 1]),
    KnownMistake(name='A class in place of a model', hint='`LogisticRegression` is a kind of model. `LogisticRegression()`, with brackets, makes one.', outcomes_json='[{"value": ["StandardScaler", "the class LogisticRegression"]}, {"value": ["MinMaxScaler", "the class LogisticRegression"]}]', symptoms=[0, 1]),
    KnownMistake(name='No preprocessor', hint="The classifier is your pipeline's only step, and it can't read text or gaps. `preprocessor` should come before it.", outcomes_json='[{"value": ["LogisticRegression"]}, {"value": ["LogisticRegression"]}]', symptoms=[0, 1]),
    KnownMistake(name='A list as the only step', hint='The pipeline needs two steps, and yours has one, which is a list. If you use `make_pipeline`, each step is an argument of its own, with no square brackets.', outcomes_json='[{"value": ["list"]}, {"value": ["list"]}]', symptoms=[0, 1]),
]
COMBINED = {'12171e8dc6': (0, 1)}
FURTHER = Cases(inputs_json='[]', expected_json='[]', shown_json='')


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES, COMBINED, FURTHER)
