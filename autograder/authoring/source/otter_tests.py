"""Questions that are marked by a hand-written otter test, with no entry in `checks.py`."""

import ast
import re
from collections import Counter
from dataclasses import dataclass

from autograder.authoring.source import otter_tools
from autograder.authoring.source.influence import Influence
from autograder.authoring.source.master import Block, Master
from autograder.common import dataflow
from autograder.errors import UserError
from autograder.formats.manifest import Kind
from autograder.questions import Question
from lib.checks.plain import to_plain
from lib.checks.testfiles import Case, CaseFile, read_cases

SETTINGS = {"name", "all_or_nothing"}
# Without a public case, a check would pass an untouched notebook.
ATTEMPTED = """@test_case(name="attempted", points=0)
def test_was_attempted({name}):
    assert {name} is not ..."""


@dataclass
class OtterTest(Question):
    full: str
    public: str
    file: CaseFile

    @property
    def kind(self) -> Kind:
        return "otter"

    @property
    def form_only(self) -> bool:
        return all(case.hidden or case.name == "attempted" for case in self.file.cases)

    @property
    def tested_names(self) -> set[str]:
        """The notebook's variables that the cases ask for, as arguments or from `env`."""
        names = {self.name, *(name for case in self.file.cases for name in case.parameters)}
        if "env" in names:
            names |= set(re.findall(r"""["'](\w+)["']""", self.full))
        return names

    def hidden_code(self) -> list[list[str]]:
        hidden = {case.function.__name__ for case in self.file.cases if case.hidden}
        return [
            [ast.unparse(statement) for statement in node.body]
            for node in ast.parse(self.full).body
            if isinstance(node, ast.FunctionDef) and node.name in hidden
        ]

    def sources(self) -> tuple[str, str]:
        """The public file and the full one, whose cases share `points` in their own proportions."""
        scale = self.points / sum(case.points or 0 for case in self.file.cases)
        shares = [(case.hidden, (case.points or 0) * scale) for case in self.file.cases]
        public = [share for hidden, share in shares if not hidden]
        footer = "{}\n\n\nOK_FORMAT = False\npoints = {}\n".format
        return footer(self.public, public), footer(self.full, [share for _, share in shares])


def otter_test(master: Master, block: Block) -> OtterTest | None:
    """The test from the block's test cells or from `tests/<question>.py`, if it has either."""
    path = master.path.parent / "tests" / f"{block.name}.py"
    in_master = bool(block.text("test", "code"))
    if in_master and path.is_file():
        raise master.error(block.name, f"it has tests here and in {path}. Keep one of them.")
    if not in_master and not path.is_file():
        return None
    try:
        if in_master:
            source = otter_tools.assign(block.cells)[f"autograder/tests/{block.name}.py"].decode()
            return _question(block.name, source.replace("\r\n", "\n"))
        return _question(block.name, path.read_text(encoding="utf-8-sig"), block.config)
    except Exception as error:
        problem = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
        where = master.path if in_master else path
        raise UserError(f"{where}, question {block.name}: {problem}") from error


def _question(name: str, source: str, config: dict[str, float] | None = None) -> OtterTest:
    source = source.rstrip()
    if not re.search(r"^@.*test_case\(", source, re.MULTILINE):
        raise ValueError("write its tests as functions under `@test_case()`, not as doctests.")
    if not re.search(rf"""^name\s*=\s*["']{name}["']""", source, re.MULTILINE):
        raise ValueError(f'its test file must say `name = "{name}"`.')
    for setting in sorted({"points", "all_or_nothing"} & (config or {}).keys()):
        source += f"\n{setting} = {(config or {})[setting]!r}"
    file = read_cases(source, f"{name}.py")
    if all(case.hidden for case in file.cases):
        source += "\n\n\nfrom otter.test_files import test_case\n" + ATTEMPTED.format(name=name)
        file.cases.append(read_cases(f"{source}\npoints = None", f"{name}.py").cases[-1])
    shares = [case.points or 0 for case in file.cases]
    if min(shares) < 0 or not sum(shares):
        raise ValueError("its cases must be worth more than 0 points, and no more than `points`.")
    return OtterTest(name, round(sum(shares), 6), source, _public_part(source, file.cases), file)


def _needed_by(
    program: list[dataflow.Statement], names: set[str], cases: list[Case]
) -> list[dataflow.Statement]:
    """The statements that give the public cases the data that they have in the whole file."""
    whole = cases[0].function.__globals__
    possible = [p for p in Influence(program).on(names) if not program[p].is_definition]
    visible, cautious = (
        [program[position] for position in dataflow.needed(program, names, always)]
        for always in ([], possible)
    )

    def has_same_data(kept: list[dataflow.Statement]) -> bool:
        source = "\n".join(statement.source for statement in kept)
        used = set().union(*(s.reads | s.reads_later for s in kept)) & whole.keys()
        try:
            part = read_cases(source, "public.py").cases[0].function.__globals__
            return all(repr(to_plain(part[n])) == repr(to_plain(whole[n])) for n in used)
        except Exception:
            return False

    return next(filter(has_same_data, [visible, cautious]), visible)


def _public_part(source: str, cases: list[Case]) -> str:
    """The public cases and what they use, without comments, which may speak of the others."""
    program = dataflow.statements(source)
    defined = Counter(name for s in program if s.is_definition for name in s.binds)
    for name in (case.function.__name__ for case in cases):
        if defined[name] != 1:
            raise ValueError(f"each test needs a top-level `def` and a name of its own: `{name}`.")
    public = {case.function.__name__ for case in cases if not case.hidden}
    hidden = {case.function.__name__ for case in cases if case.hidden}
    kept = _needed_by(program, public | SETTINGS, cases)

    used = public.union(SETTINGS, *(s.reads | s.reads_later for s in kept))
    for statement in (s for s in kept if not s.is_import):
        rest = (s.reads | s.reads_later for s in program if s not in kept)
        if secret := (statement.binds - used) & hidden.union(*rest):
            raise ValueError(
                f"`{min(secret)}` is for hidden cases, but the public ones depend on the line that "
                "sets it. Give each side its own lines and its own random generator."
            )
    for statement in (s for s in kept if s.is_import):
        allowed = statement.source == "from otter.test_files import test_case"
        if not allowed and re.search(r"\b(otter|autograder|classlab)\b", statement.source):
            raise ValueError(f"students can't run `{statement.source}`, which a public case needs.")
    return "\n\n\n".join(ast.unparse(ast.parse(statement.source)) for statement in kept)
