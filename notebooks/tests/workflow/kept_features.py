from otter.test_files import test_case

OK_FORMAT = False
CLASSLAB = 1
name = 'kept_features'


from lib.checks.functions import Cases, FunctionTest, KnownMistake


from lib.checks.compare import Close, Mismatch, agrees, as_array


from lib.checks.wording import describe, listed


def sorted_names(names):
    is_flat = isinstance(names, list | tuple | set) or getattr(names, "ndim", 0) == 1
    if not is_flat or not all(isinstance(name, str) for name in names):
        raise Mismatch(f"The result is {describe(names)}, but it should hold names of columns.")
    return sorted(names)


def same_names(got, expected, X, y, k):
    names = sorted_names(got)
    if len(names) != k:
        raise Mismatch(f"The number of names is {len(names)}, but `k` is {k}.")
    if missing := sorted(set(expected) - set(names)):
        raise Mismatch(f"The result lacks `{missing[0]}`, which `SelectKBest` keeps.")


from lib.checks.compare import Close, Mismatch, agrees, as_array


from lib.checks.wording import describe, listed


def sorted_names(names):
    is_flat = isinstance(names, list | tuple | set) or getattr(names, "ndim", 0) == 1
    if not is_flat or not all(isinstance(name, str) for name in names):
        raise Mismatch(f"The result is {describe(names)}, but it should hold names of columns.")
    return sorted(names)


test = FunctionTest(
    name,
    parameters=['X', 'y', 'k'],
    compare=same_names,
    gist=sorted_names,
    forbidden=[],
    allowed=['sklearn', 'statsmodels'],
    runner='',
)
EXAMPLES = Cases(inputs_json='[{"tuple":[{"frame":[[{"array":["<i8",[4],"oAAAAAAAAAC0AAAAAAAAAKEAAAAAAAAAtwAAAAAAAAA="]},{"array":["<i8",[4],"FAAAAAAAAAAyAAAAAAAAAC0AAAAAAAAASwAAAAAAAAA="]},{"array":["<i8",[4],"UAAAAAAAAABTAAAAAAAAADwAAAAAAAAAPgAAAAAAAAA="]}],{"range index":[{"range":["0x0","0x4","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["height","age","pulse"]]},"python",false]},null,null]}]},{"array":["<i8",[4],"AAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAA="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"SwAAAAAAAABMAAAAAAAAAE0AAAAAAAAATgAAAAAAAAA3AAAAAAAAADgAAAAAAAAAOQAAAAAAAACKAAAAAAAAAA=="]},{"array":["<i8",[8],"MQAAAAAAAAA3AAAAAAAAAD0AAAAAAAAAQwAAAAAAAAApAAAAAAAAAC8AAAAAAAAANQAAAAAAAAA7AAAAAAAAAA=="]},{"array":["<i8",[8],"GQAAAAAAAAAZAAAAAAAAABkAAAAAAAAAGgAAAAAAAAAZAAAAAAAAABkAAAAAAAAAGQAAAAAAAAAZAAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_g","test_m","test_k"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"BgAAAAAAAAAMAAAAAAAAAAcAAAAAAAAADQAAAAAAAAAIAAAAAAAAAA4AAAAAAAAACQAAAAAAAAAPAAAAAAAAAA=="]},{"array":["<i8",[8],"CAAAAAAAAAAIAAAAAAAAAAkAAAAAAAAACQAAAAAAAAAKAAAAAAAAAAoAAAAAAAAACwAAAAAAAAALAAAAAAAAAA=="]},{"array":["<i8",[8],"AQAAAAAAAAADAAAAAAAAAAIAAAAAAAAABAAAAAAAAAADAAAAAAAAAAUAAAAAAAAABAAAAAAAAAAGAAAAAAAAAA=="]},{"array":["<i8",[8],"BQAAAAAAAAAJAAAAAAAAAAYAAAAAAAAACgAAAAAAAAAHAAAAAAAAAAsAAAAAAAAACAAAAAAAAAAMAAAAAAAAAA=="]},{"array":["<i8",[8],"iQMAAAAAAACSAwAAAAAAAIoDAAAAAAAAkwMAAAAAAACLAwAAAAAAAJQDAAAAAAAAjAMAAAAAAACVAwAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[5],["test_a","test_d","test_i","test_l","test_j"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAA=="]},3]}]', expected_json='[{"objects":[[1],["pulse"]]},{"objects":[[1],["test_m"]]},{"objects":[[3],["test_a","test_l","test_j"]]}]', shown_json='')
MISTAKES = [
    KnownMistake(name='A mask, not names', hint='Your result says True or False for each column. It should hold the names of the columns that are True, which are in `X.columns`.', outcomes_json='[{"value": {"array": ["|b1", [3], "AAAB"]}}, {"value": {"array": ["|b1", [3], "AAEA"]}}, {"value": {"array": ["|b1", [5], "AQAAAQE="]}}]', symptoms=[0, 1, 2]),
    KnownMistake(name='The columns that are dropped', hint='Your names are those of the columns with the lowest scores, but the highest are kept. Check how you pick the names: from a mask, take those that are True, and from a ranking, take the best.', outcomes_json='[{"value": {"objects": [[2], ["height", "age"]]}}, {"value": {"objects": [[2], ["test_g", "test_k"]]}}, {"value": {"objects": [[2], ["test_d", "test_i"]]}}]', symptoms=[0, 1, 2]),
    KnownMistake(name='Every column is named', hint='Your result names all the columns of `X`, and should name only `k`. Check both steps: is the selector asked for `k` columns, and does its choice decide which names you return?', outcomes_json='[{"value": {"objects": [[3], ["height", "age", "pulse"]]}}, {"value": {"objects": [[3], ["test_g", "test_m", "test_k"]]}}, {"value": {"objects": [[5], ["test_a", "test_d", "test_i", "test_l", "test_j"]]}}]', symptoms=[0, 1, 2]),
    KnownMistake(name='Values, not names', hint="Your result holds the values in the kept columns. It should hold only those columns' names.", outcomes_json='[{"value": {"array": ["<i8", [4, 1], "UAAAAAAAAABTAAAAAAAAADwAAAAAAAAAPgAAAAAAAAA="]}}, {"value": {"array": ["<i8", [8, 1], "MQAAAAAAAAA3AAAAAAAAAD0AAAAAAAAAQwAAAAAAAAApAAAAAAAAAC8AAAAAAAAANQAAAAAAAAA7AAAAAAAAAA=="]}}, {"value": {"array": ["<i8", [8, 3], "BgAAAAAAAAAFAAAAAAAAAIkDAAAAAAAADAAAAAAAAAAJAAAAAAAAAJIDAAAAAAAABwAAAAAAAAAGAAAAAAAAAIoDAAAAAAAADQAAAAAAAAAKAAAAAAAAAJMDAAAAAAAACAAAAAAAAAAHAAAAAAAAAIsDAAAAAAAADgAAAAAAAAALAAAAAAAAAJQDAAAAAAAACQAAAAAAAAAIAAAAAAAAAIwDAAAAAAAADwAAAAAAAAAMAAAAAAAAAJUDAAAAAAAA"]}}]', symptoms=[0, 1, 2]),
]
COMBINED = {'ed69237e7d': (2, 3)}
FURTHER = Cases(inputs_json='[{"tuple":[{"frame":[[{"array":["<i8",[8],"ZwAAAAAAAABoAAAAAAAAAGkAAAAAAAAAagAAAAAAAABTAAAAAAAAAFQAAAAAAAAAVQAAAAAAAACmAAAAAAAAAA=="]},{"array":["<i8",[8],"TQAAAAAAAABTAAAAAAAAAFkAAAAAAAAAXwAAAAAAAABFAAAAAAAAAEsAAAAAAAAAUQAAAAAAAABXAAAAAAAAAA=="]},{"array":["<i8",[8],"NQAAAAAAAAA1AAAAAAAAADUAAAAAAAAANgAAAAAAAAA1AAAAAAAAADUAAAAAAAAANQAAAAAAAAA1AAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_a","test_p","test_d"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"kwAAAAAAAACUAAAAAAAAAJUAAAAAAAAAlgAAAAAAAAB/AAAAAAAAAIAAAAAAAAAAgQAAAAAAAADSAAAAAAAAAA=="]},{"array":["<i8",[8],"eQAAAAAAAAB/AAAAAAAAAIUAAAAAAAAAiwAAAAAAAABxAAAAAAAAAHcAAAAAAAAAfQAAAAAAAACDAAAAAAAAAA=="]},{"array":["<i8",[8],"YQAAAAAAAABhAAAAAAAAAGEAAAAAAAAAYgAAAAAAAABhAAAAAAAAAGEAAAAAAAAAYQAAAAAAAABhAAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_e","test_k","test_b"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"lQAAAAAAAACWAAAAAAAAAJcAAAAAAAAAmAAAAAAAAACBAAAAAAAAAIIAAAAAAAAAgwAAAAAAAADUAAAAAAAAAA=="]},{"array":["<i8",[8],"ewAAAAAAAACBAAAAAAAAAIcAAAAAAAAAjQAAAAAAAABzAAAAAAAAAHkAAAAAAAAAfwAAAAAAAACFAAAAAAAAAA=="]},{"array":["<i8",[8],"YwAAAAAAAABjAAAAAAAAAGMAAAAAAAAAZAAAAAAAAABjAAAAAAAAAGMAAAAAAAAAYwAAAAAAAABjAAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_l","test_h","test_i"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"gAAAAAAAAACBAAAAAAAAAIIAAAAAAAAAgwAAAAAAAABsAAAAAAAAAG0AAAAAAAAAbgAAAAAAAAC/AAAAAAAAAA=="]},{"array":["<i8",[8],"ZgAAAAAAAABsAAAAAAAAAHIAAAAAAAAAeAAAAAAAAABeAAAAAAAAAGQAAAAAAAAAagAAAAAAAABwAAAAAAAAAA=="]},{"array":["<i8",[8],"TgAAAAAAAABOAAAAAAAAAE4AAAAAAAAATwAAAAAAAABOAAAAAAAAAE4AAAAAAAAATgAAAAAAAABOAAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_i","test_g","test_k"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"WAAAAAAAAABZAAAAAAAAAFoAAAAAAAAAWwAAAAAAAABEAAAAAAAAAEUAAAAAAAAARgAAAAAAAACXAAAAAAAAAA=="]},{"array":["<i8",[8],"PgAAAAAAAABEAAAAAAAAAEoAAAAAAAAAUAAAAAAAAAA2AAAAAAAAADwAAAAAAAAAQgAAAAAAAABIAAAAAAAAAA=="]},{"array":["<i8",[8],"JgAAAAAAAAAmAAAAAAAAACYAAAAAAAAAJwAAAAAAAAAmAAAAAAAAACYAAAAAAAAAJgAAAAAAAAAmAAAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[3],["test_d","test_j","test_k"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAABAAAAAAAAAA=="]},1]},{"tuple":[{"frame":[[{"array":["<i8",[8],"AwAAAAAAAAAFAAAAAAAAAAQAAAAAAAAABgAAAAAAAAAFAAAAAAAAAAcAAAAAAAAABgAAAAAAAAAIAAAAAAAAAA=="]},{"array":["<i8",[8],"AQAAAAAAAAABAAAAAAAAAAIAAAAAAAAAAgAAAAAAAAADAAAAAAAAAAMAAAAAAAAABAAAAAAAAAAEAAAAAAAAAA=="]},{"array":["<i8",[8],"BAAAAAAAAAAIAAAAAAAAAAUAAAAAAAAACQAAAAAAAAAGAAAAAAAAAAoAAAAAAAAABwAAAAAAAAALAAAAAAAAAA=="]},{"array":["<i8",[8],"AwAAAAAAAAAJAAAAAAAAAAQAAAAAAAAACgAAAAAAAAAFAAAAAAAAAAsAAAAAAAAABgAAAAAAAAAMAAAAAAAAAA=="]},{"array":["<i8",[8],"hwMAAAAAAACQAwAAAAAAAIgDAAAAAAAAkQMAAAAAAACJAwAAAAAAAJIDAAAAAAAAigMAAAAAAACTAwAAAAAAAA=="]}],{"range index":[{"range":["0x0","0x8","0x1"]},null]},{"index":[{"texts":[{"objects":[[5],["test_o","test_g","test_h","test_c","test_p"]]},"python",false]},null,null]}]},{"array":["<i8",[8],"AAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAA=="]},2]}]', expected_json='[{"objects":[[1],["test_p"]]},{"objects":[[1],["test_k"]]},{"objects":[[1],["test_h"]]},{"objects":[[1],["test_g"]]},{"objects":[[1],["test_j"]]},{"objects":[[2],["test_c","test_p"]]}]', shown_json='')


@test_case(name='examples', points=0)
def test_examples(env):
    test.examples(env, EXAMPLES, MISTAKES, COMBINED, FURTHER)
