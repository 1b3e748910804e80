"""Every `>>>` example in the source runs, and gives what it shows."""

import doctest
import importlib
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

ROOT = Path(__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("autograder", "lib")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_run(name):
    plt.switch_backend("agg")
    results = doctest.testmod(importlib.import_module(name))
    plt.close("all")
    assert results.attempted and not results.failed
