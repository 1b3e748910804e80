"""A course folder for tests: edited copies of the tiny lab, and assignment files beside them."""

import csv
import io
import shutil
import textwrap
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from autograder.authoring.building import guards
from autograder.authoring.building.build import build
from autograder.authoring.planning.plans import plan_for
from autograder.authoring.source.master import code_of
from autograder.authoring.source.running import run_notebook
from lib.checks.testfiles import read_cases

ROOT = Path(__file__).parents[2]
TINY = ROOT / "tests" / "labs" / "tiny"


def tiny_copy(folder, *edits, name="tiny", more="", checks=()):
    """The tiny lab, with each `(old, new)` applied to its master and `more` at its end."""
    lab = shutil.copytree(TINY, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file, changes in (("master.py", edits), ("checks.py", checks)):
        text = (lab / file).read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (lab / file).write_text(text + more * (file == "master.py"), encoding="utf-8")
    return lab


def new_lab(folder, name, *parts, checks=""):
    (folder / name).mkdir()
    start = f'# %% [markdown]\n# # The {name} lab\n\n# %% tags=["setup"]\nimport numpy as np\n'
    (folder / name / "master.py").write_text(start + "".join(parts), encoding="utf-8")
    if checks:
        header = "from autograder.questions import Lab\n\nlab = Lab()\n"
        (folder / name / "checks.py").write_text(header + textwrap.dedent(checks), encoding="utf-8")
    return folder / name


def cell(source, tag=""):
    tags = f' tags=["{tag}"]' if tag else ""
    return f"\n# %%{tags}\n{source}\n"


def prose(text, tag=""):
    return cell(f"# {text}", tag).replace("# %%", "# %% [markdown]", 1)


def marker(text, tag=""):
    return cell(f"# # {text}", tag).replace("# %%", "# %% [raw]", 1)


def block(name, solution, *tests, settings="", tag=""):
    parts = [marker(f"BEGIN QUESTION\n# name: {name}\n# {settings}".rstrip("# \n"), tag)]
    parts += [prose(f"Set `{name}`."), marker("BEGIN SOLUTION"), cell(solution)]
    parts.append(marker("END SOLUTION"))
    if tests:
        parts += [marker("BEGIN TESTS"), *map(cell, tests), marker("END TESTS")]
    return "".join([*parts, marker("END QUESTION")])


def planned(folder, text):
    (folder / "hw.yml").write_text(textwrap.dedent(text), encoding="utf-8")
    return plan_for(str(folder / "hw.yml"))


def built_from(folder, text):
    return build(planned(folder, text))


def text_of(cells):
    return "\n\n".join(cell["source"] for cell in cells)


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def score(built, question, namespace, variant=""):
    file = read_cases(built.tests[question].full, f"{question}.py")
    return guards.try_cases(file, namespace, variant)[0]


def solved(built, variant=""):
    notebook = built.notebook(variant, solved=True)
    return run_notebook(code_of(notebook["cells"]), built.variants[variant].given).variables


def run_cells(built, solved):
    """Run every code cell in this process, with `ready` as it would answer for this notebook."""
    variant = built.first_variant
    grader = SimpleNamespace(ready=lambda *_: solved, check=lambda _: None, export=lambda: None)
    namespace = {"grader": grader, "given": SimpleNamespace(**built.variants[variant].given)}
    for each in built.notebook(variant, solved)["cells"]:
        if each["cell_type"] == "code" and each["id"] != "setup":
            exec(each["source"], namespace)
    return namespace


def messy_csv(path, rows=240):
    """Simulated patients, as a German spreadsheet saves them. Returns the true values."""
    rng = np.random.default_rng(5)
    ill = rng.random(rows) < 0.3
    weight = np.round(rng.normal(70 + 12 * ill, 9), 1)
    fee = np.round(rng.uniform(500, 3000, rows), 2)
    ward = rng.choice(["Süd", "Nord", "Ost"], rows, p=[0.5, 0.3, 0.2])
    lines = ["Simulated clinic;;;;;;;", "", "Patient ID;Nr;Weight (kg);Fee;Ward;Remark;Site;Result"]
    for i in range(rows):
        spellings = ["Ill", "ill", "ILL "] if ill[i] else ["Well", "well."]
        cells = [
            f"P{7 * i}",
            i + 1,
            ["", "n/a"][i % 2] if i % 25 == 0 else f"{weight[i]}".replace(".", ","),
            f"{fee[i]:,.2f} €".translate(str.maketrans(",.", ".,")),
            ward[i].upper() if i % 9 == 0 else ward[i],
            f"seen on visit {i}",
            "Main",
            spellings[i % 5 % len(spellings)],
        ]
        lines.append(";".join(map(str, cells)))
    path.write_bytes("\r\n".join([*lines, ";;;;;;;", "Total;;;12,5;;;;"]).encode("cp1252"))
    weight[::25] = np.nan
    return {"ill": ill, "weight": weight, "fee": fee, "ward": ward}
