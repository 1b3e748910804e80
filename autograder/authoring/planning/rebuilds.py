"""Fitting a plan to an earlier build, whose handouts may be out."""

from autograder.authoring.building.build import Plan
from autograder.authoring.keys.earlier import EarlierBuild
from autograder.common.prose import counted
from autograder.errors import UserError


def keep_issued(plan: Plan, earlier: EarlierBuild) -> None:
    """Make the plan keep every variant of the earlier build, or say why it can't."""
    before = earlier.manifest
    if before.name != plan.name:
        raise UserError(
            f"{earlier.path} is a build of {before.name}, not of {plan.name}. "
            "Handouts name their assignment, so a rebuild must have the same `name`."
        )
    if not earlier.is_chosen and not earlier.has_seed(plan.seed):
        or_numpy = " or version of NumPy" if earlier.issued.seed is None else ""
        raise earlier.error(
            f"all of them came from another `seed`{or_numpy}. Put that back, or keep them in "
            f"spite of it with --keep {earlier.path}"
        )
    if (before.variants == [""]) != (plan.variants == [""]):
        had = counted(len(before.variants), "variant") if before.variants[0] else "no variants"
        raise earlier.error(f"it has {had}, unlike this build. Put `variants` back as it was")
    listed = set(plan.variants)
    if unlisted := [name for name in before.variants if name not in listed]:
        plan.variants = plan.variants + unlisted
        plan.notes.append(
            f"Kept {counted(len(unlisted), 'variant')} that `variants` no longer lists, such as "
            f"{unlisted[0]}, so that any handout that is out can be marked."
        )
    plan.earlier = earlier
