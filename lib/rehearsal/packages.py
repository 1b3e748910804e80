"""Packages that the student has and imports, but that the grader may lack."""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

IMPORT = re.compile(r"^\s*(?:from\s+(\w+)[\w.]*\s+import\b|import\s+([\w., ]+))", re.MULTILINE)
# The handout's requirements, and what they bring that a notebook might import.
SUPPLIED = {
    *("IPython", "ipywidgets", "matplotlib", "mpl_toolkits", "numpy", "pandas", "scipy"),
    *("seaborn", "sklearn", "statsmodels", "tqdm", "PIL", "dateutil", "joblib", "patsy", "lib"),
}


def unlisted_packages(sources: Iterable[str], folder: Path) -> list[str]:
    imported = {
        name
        for package, packages in IMPORT.findall("\n".join(sources))
        for name in re.findall(r"(?:^|,)\s*(\w+)", package or packages)
    }
    others = imported - SUPPLIED - sys.stdlib_module_names
    if not others:
        return []
    requirements = folder / "requirements.txt"
    text = requirements.read_text("utf-8") if requirements.exists() else ""
    listed = set(map(_normal, re.findall(r"(?m)^[\w.-]+", text)))
    installed = metadata.packages_distributions()
    return sorted(
        name
        for name in others & installed.keys()
        if listed.isdisjoint(map(_normal, installed[name]))
    )


def _normal(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()
