"""Running a master as a notebook, without the setup cell that the build gives to students."""

from types import SimpleNamespace

from autograder.authoring.keys.variants import draw_variant
from autograder.authoring.source.labs import load_lab


def preview(seed: int = 0) -> tuple[SimpleNamespace, SimpleNamespace]:
    """`grader` and `given` for the lab in the current folder, as it was last saved."""
    given = draw_variant(load_lab("."), seed).given
    return SimpleNamespace(ready=lambda *names: True), SimpleNamespace(**given)
