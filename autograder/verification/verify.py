"""Verifying a whole lab."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from autograder.authoring.keys.variants import Variant, draw_variant
from autograder.authoring.source.labs import LoadedLab, find_lab, load_lab
from autograder.authoring.source.otter_tests import OtterTest
from autograder.common.archives import write_files
from autograder.errors import UserError
from autograder.questions import Answer, Choice, Function, Written
from autograder.verification.answers import verify_answer
from autograder.verification.findings import Findings, LabFindings
from autograder.verification.functions import verify_function
from autograder.verification.mutation import try_mutants
from autograder.verification.otter_tests import verify_otter_test


def labs_to_verify(names: Sequence[str], only: Sequence[str]) -> list[str]:
    """The labs that hold one of the questions in `only`, if it names any."""
    if not only:
        return [str(find_lab(name)) for name in names]
    checked = {
        name: [q.name for q in load_lab(name).questions if not isinstance(q, Written)]
        for name in names
    }
    known = [question for questions in checked.values() for question in questions]
    for question in only:
        if question not in known:
            raise UserError(
                f"There is no autograded question called {question}. "
                f"Choose from: {', '.join(known)}."
            )
    return [name for name in names if set(only) & set(checked[name])]


def verify_lab(
    name: str, seeds: int = 5, mutants: bool = True, only: Sequence[str] = ()
) -> LabFindings:
    """Verify a lab, or `only` some of its questions, on the seeds from 0 to `seeds - 1`."""
    lab = load_lab(name)
    questions = [q for q in lab.questions if not isinstance(q, Written)]
    found = {q.name: Findings(q.name) for q in questions if not only or q.name in only}

    @cache
    def variants() -> list[Variant]:
        return [_variant(lab, seed) for seed in range(seeds)]

    with _beside_its_tables(lab):
        to_mutate = []
        for question in (q for q in questions if q.name in found):
            findings = found[question.name]
            try:
                if isinstance(question, Function):
                    verify_function(lab, question, seeds, findings)
                    to_mutate.append((question, findings))
                elif isinstance(question, Answer | Choice):
                    verify_answer(lab, question, variants(), findings)
                elif isinstance(question, OtterTest):
                    verify_otter_test(lab, question, variants(), findings)
            except UserError as error:
                findings.add("it can't be built", str(error))
        if mutants:
            try_mutants(lab, to_mutate, seeds)
    return LabFindings(lab.name, seeds, list(found.values()))


def _variant(lab: LoadedLab, seed: int) -> Variant:
    try:
        return draw_variant(lab, seed)
    except UserError as error:
        raise UserError(f"With seed {seed}: {error}") from error
    except Exception as error:
        raise lab.error("", f"drawing the values for seed {seed} raised {error!r}") from error


@contextlib.contextmanager
def _beside_its_tables(lab: LoadedLab) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(Path(), lab.table_files())
        yield
