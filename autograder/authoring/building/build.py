"""From a plan to an assignment, in memory: notebooks, tests and data for every variant."""

import contextlib
import json
import re
import tempfile
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.authoring.building import guards, notebooks
from autograder.authoring.keys.testfiles import TestSources, write_tests
from autograder.authoring.keys.variants import PLACEHOLDER, Variant, draw_variant
from autograder.authoring.source import otter_tools
from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.master import Cell, question_of, role_of
from autograder.authoring.source.otter_tests import OtterTest
from autograder.authoring.source.roster import Recipient, variants_by_identifier
from autograder.common import dataflow
from autograder.common.archives import Files, package_files, under, write_files
from autograder.errors import UserError
from autograder.formats.limits import Limits
from autograder.formats.manifest import Manifest, QuestionInfo, RubricItem
from autograder.questions import Function, Question, Written
from lib import datasets
from lib.checks.plain import to_plain
from lib.checks.testfiles import read_cases

LIB = Path(datasets.__file__).parent
REQUIREMENTS = """jupyterlab
ipywidgets>=8.1
matplotlib>=3.9
numpy>=2.0
pandas>=2.2
scikit-learn>=1.6
scipy>=1.13
seaborn>=0.13
statsmodels>=0.14.4
tqdm>=4.66
"""


@dataclass
class Plan:
    """What to build: the master cells to use, and the lab of each question among them."""

    name: str
    title: str
    cells: list[Cell]
    questions: list[tuple[LoadedLab, Question]]
    seed: int = 0
    variants: list[str] = field(default_factory=lambda: [""])
    recipients: list[Recipient] = field(default_factory=list)
    limits: Limits = field(default_factory=Limits)
    due: datetime | None = None
    timezone: str = ""
    notes: list[str] = field(default_factory=list)  # what the instructor should know

    @property
    def labs(self) -> list[LoadedLab]:
        return list(dict.fromkeys(lab for lab, _ in self.questions))


def whole_lab(lab: LoadedLab, seed: int = 0) -> Plan:
    questions = [(lab, question) for question in lab.questions]
    limits = Limits(**lab.declared.limits)
    return Plan(lab.name, lab.master.title, list(lab.master.cells), questions, seed, limits=limits)


@dataclass
class Built:
    manifest: Manifest
    variants: dict[str, Variant]
    student_cells: list[Cell]
    solution_cells: list[Cell]
    tests: dict[str, TestSources]
    support: Files  # `lib` and the data
    references: dict[str, str]  # source that defines each function or query
    recipients: list[Recipient] = field(default_factory=list)
    number: int = 0  # of the first lab, in the course

    @property
    def first_variant(self) -> str:
        return self.manifest.variants[0]

    def notebook(self, variant: str, solved: bool = False) -> dict[str, Any]:
        cells = self.solution_cells if solved else self.student_cells
        return notebooks.notebook_for(cells, self.manifest.name, variant, self.variants[variant])

    def public_tests(self) -> Files:
        return {f"{name}.py": test.public.encode() for name, test in self.tests.items()}

    def given_file(self, *variants: str) -> bytes:
        questions = {
            q.name: {"builds_on": q.builds_on, "form_only": self.tests[q.name].form_only}
            for q in self.manifest.questions
            if q.kind != "written"
        }
        given = {name: to_plain(self.variants[name].given) for name in variants}
        data = {"assignment": self.manifest.name, "questions": questions, "variants": given}
        return f"{json.dumps(data)}\n".encode()


def build(plan: Plan) -> Built:
    support = _support(plan)
    # The master's cells read their data from where a student's would.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(Path(), {n: c for n, c in support.items() if n.startswith("datasets/")})
        built = _assemble(plan, support)
        _guard(plan, built)
    return built


def _support(plan: Plan) -> Files:
    files = under("lib", package_files(LIB, without=["data"]))
    for lab in plan.labs:
        files |= lab.dataset_files()
    # These come last, so that a lab which holds rows of `own_data` back does so for all.
    for lab in plan.labs:
        files |= lab.table_files()
    return files | {"requirements.txt": REQUIREMENTS.encode()}


def _assemble(plan: Plan, support: Files) -> Built:
    variants = {name: _variant(plan, name) for name in plan.variants}
    first = variants[plan.variants[0]]
    _require_placeholders(plan, first)
    questions = [_describe(lab, question, first) for lab, question in plan.questions]
    assigned = otter_tools.assign(notebooks.with_headings(plan.cells, questions))
    return Built(
        Manifest(
            name=plan.name,
            title=plan.title,
            questions=questions,
            limits=plan.limits,
            due=plan.due,
            timezone=plan.timezone,
            variants=plan.variants,
            editions={name: variant.edition for name, variant in variants.items()},
            roster=variants_by_identifier(plan.recipients),
        ),
        variants,
        notebooks.finish(assigned["student/master.ipynb"], questions),
        notebooks.worked(notebooks.finish(assigned["autograder/master.ipynb"], questions)),
        {
            question.name: write_tests(lab, question, plan.seed, variants)
            for lab, question in plan.questions
            if not isinstance(question, Written)
        },
        support,
        {
            question.name: dataflow.source_for(lab.program, [question.name])
            for lab, question in plan.questions
            if isinstance(question, Function) or _is_otter_function(lab, question)
        },
        plan.recipients,
        plan.labs[0].declared.number,
    )


def _is_otter_function(lab: LoadedLab, question: Question) -> bool:
    return isinstance(question, OtterTest) and any(
        question.name in s.binds and (s.is_definition or re.match(r"\w+ = lambda\b", s.source))
        for s in lab.program
    )


def _variant(plan: Plan, name: str) -> Variant:
    merged = Variant()
    for lab in plan.labs:
        try:
            drawn = draw_variant(lab, plan.seed, name)
        except UserError:
            raise
        except Exception as error:
            raise lab.error("", f"drawing the given values raised {error!r}") from error
        for key in sorted(merged.given.keys() & drawn.given.keys()):
            if to_plain(merged.given[key]) != to_plain(drawn.given[key]):
                raise lab.error("", f"another of these labs gives `{key}` too. Rename one.")
        asked = {question.name for owner, question in plan.questions if owner is lab}
        merged = merged.merged(drawn.about(asked))
    return merged


def _require_placeholders(plan: Plan, variant: Variant) -> None:
    known = variant.given | variant.text
    used = "\n".join(cell["source"] for cell in plan.cells)
    for lab in plan.labs:
        for cell in lab.master.cells:
            for found in re.finditer(r"\{\{\s*([\w.]+)\s*\}\}", cell["source"]):
                name, exact, problem = found[1], PLACEHOLDER.fullmatch(found[0]), ""
                if exact and name not in known and found[0] in used:
                    problem = "is not among the lab's given values."
                elif not exact and name in known:
                    problem = f"needs its two spaces: `{{{{ {name} }}}}`."
                elif name.endswith(".answer") and role_of(cell) not in ("answer", "test"):
                    problem = "is outside a solution, so students would get it."
                if problem:
                    raise lab.master.error(question_of(cell), f"`{found[0]}` {problem}")


def _describe(lab: LoadedLab, question: Question, variant: Variant) -> QuestionInfo:
    block = lab.master.blocks[question.name]
    rubric = question.rubric if isinstance(question, Written) else {}
    return QuestionInfo(
        name=question.name,
        lab=lab.name,
        kind=question.kind,
        points=question.points,
        prompt=variant.fill(block.text("prompt", "markdown")),
        builds_on=list(getattr(question, "builds_on", ())),
        rubric=[RubricItem(text=text, points=points) for text, points in rubric.items()],
        model_answer=variant.fill(block.text("answer", "markdown")),
    )


def _guard(plan: Plan, built: Built) -> None:
    variant = built.first_variant
    given = built.variants[variant].given
    names = set(built.tests).union(
        *(q.reads for _, q in plan.questions if isinstance(q, OtterTest))
    )
    solved = guards.variables_of(built.notebook(variant, solved=True), names, given)
    blank = guards.variables_of(built.notebook(variant), names, given)
    handout = built.support | under("tests", built.public_tests())
    code = {name: content.decode() for name, content in handout.items() if name.endswith(".py")}
    for lab, question in plan.questions:
        guards.require_no_leak(lab, question.name, built.student_cells, code)
        if test := built.tests.get(question.name):
            file = read_cases(test.full, f"{question.name}.py")
            guards.require_extremes(lab, file, solved, blank, variant)
            if isinstance(question, OtterTest):
                guards.require_pass(lab, read_cases(test.public, file.name), solved, variant)
