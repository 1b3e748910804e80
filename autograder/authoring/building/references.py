"""Reference functions as source that runs alone, and the rule that they serve every variant."""

from collections.abc import Mapping

from autograder.authoring.building.guards import failures_of
from autograder.authoring.keys.variants import Variant
from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.running import Run
from lib.checks.testfiles import CaseFile


def standalone_source(lab: LoadedLab, file: CaseFile, variants: Mapping[str, Variant]) -> str:
    """Source that defines this test's function in an empty namespace, as the real run does."""
    assert lab.real_run, "the tests' keys come from a real run"
    part = _sufficient_part(lab, file, next(iter(variants.values())))
    may_vary = lab.has_variants and (not part or lab.influence.varies([file.name]))
    if file.generated and may_vary:
        _require_same_for_all(lab, file, variants, whole=not part)
    return (part or lab.real_run).script()


def _require_same_for_all(
    lab: LoadedLab, file: CaseFile, variants: Mapping[str, Variant], whole: bool
) -> None:
    """One test file marks a function in every variant, so its results can't follow the variant."""
    _, *others = variants.items()
    for name, variant in others:
        if whole:
            solved = lab.run_whole(variant.given, variant.fill).variables
        else:
            solved = lab.solve([file.name], variant.given, variant.fill)
        if failures_of(lab, file, solved, name):
            raise lab.master.error(
                file.name,
                "its results depend on the given values, but one test marks every variant. "
                "Pass those values as arguments.",
            )


def _sufficient_part(lab: LoadedLab, file: CaseFile, variant: Variant) -> Run | None:
    """A run of only what may influence this function, if it then passes its test."""
    part = lab.run_part([file.name], variant.given, variant.fill)
    if not part.is_self_contained:
        return None
    solved = lab.references | {file.name: part.variables[file.name]}
    return None if failures_of(lab, file, solved) else part
