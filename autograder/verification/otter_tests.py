"""Verifying a question that a hand-written otter test marks. It declares no mistakes to try."""

import contextlib
import io
from collections.abc import Sequence

from autograder.authoring.building.guards import variables_of
from autograder.authoring.keys.variants import Variant
from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.master import question_of, role_of
from autograder.authoring.source.otter_tests import OtterTest
from autograder.verification.findings import Findings
from autograder.verification.trials import Namespace, Trial, blanked
from lib.checks.testfiles import read_cases


def verify_otter_test(
    lab: LoadedLab, question: OtterTest, variants: Sequence[Variant], findings: Findings
) -> None:
    def variables(variant: Variant, blank: bool) -> Namespace:
        cells = []
        for cell in (cell for cell in lab.master.cells if role_of(cell) != "test"):
            source = cell["source"]
            if blank and (question_of(cell), role_of(cell)) == (question.name, "answer"):
                source = blanked(source)
            cells.append({"cell_type": cell["cell_type"], "id": "", "source": variant.fill(source)})
        return variables_of({"cells": cells}, {question.name, *question.reads}, variant.given)

    findings.tried.append("a hand-written otter test")
    _, full = question.sources()
    with contextlib.redirect_stdout(io.StringIO()):
        for seed, variant in enumerate(variants):
            trial = Trial(read_cases(full, f"{question.name}.py"), seed, findings)
            trial.must_pass("the reference", variables(variant, blank=False))
            trial.must_earn_nothing("a blank", variables(variant, blank=True))
