"""Verifying a question that a hand-written otter test marks. It declares no mistakes to try."""

import contextlib
import io
from collections.abc import Sequence

from autograder.authoring.keys.variants import Variant
from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.markers import blanked
from autograder.authoring.source.master import code_of, question_of, role_of
from autograder.authoring.source.otter_tests import OtterTest
from autograder.authoring.source.running import run_notebook
from autograder.verification.findings import Findings
from autograder.verification.trials import Trial
from lib.checks.testfiles import read_cases


def verify_otter_test(
    lab: LoadedLab, question: OtterTest, variants: Sequence[Variant], findings: Findings
) -> None:
    left_blank = code_of(
        cell | {"source": blanked(cell["source"])}
        if (question_of(cell), role_of(cell)) == (question.name, "answer")
        else cell
        for cell in lab.master.cells
    )
    findings.tried.append("a hand-written otter test")
    _, full = question.sources()
    with contextlib.redirect_stdout(io.StringIO()):
        for seed, variant in enumerate(variants if lab.has_variants else variants[:1]):
            # A hand-written test may read any variable, so both runs are whole.
            solved = lab.run_whole(variant.given, variant.fill)
            blank = run_notebook([variant.fill(cell) for cell in left_blank], variant.given)
            trial = Trial(read_cases(full, f"{question.name}.py"), seed, findings)
            trial.must_pass("the reference", solved.variables)
            trial.must_earn_nothing("a blank", blank.variables)
