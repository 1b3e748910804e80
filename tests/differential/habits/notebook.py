"""Changes to a notebook as a whole: its cells edited, deleted, moved, copied and added."""

from tests.differential.draft import to_markdown
from tests.differential.habits.forms import Editing

STRAY_CELLS = {
    "sum and max are reused": "sum = 0\nmax = 1",
    "list and len are reused": "list = [1, 2]\nlen = 2",
    "print is reused": "print = 'done'",
    "short names are reused": "X, y, model, rng = 1, 2, 3, 4",
    "grader is reused": "grader = 'my TA'",
    "given is reused": "given = 0.5",
    "_ is assigned": "for _ in range(2):\n    pass",
    "everything is imported from NumPy": "from numpy import *",
    "everything is imported from pylab": "from pylab import *",
    "warnings become errors": "import warnings\nwarnings.simplefilter('error')",
    "NumPy raises on overflow": "np.seterr(all='raise')",
    "the folder changes": "import os\nos.makedirs('work', exist_ok=True)\n%cd work",
    "stdout is replaced": "import io, sys\nsys.stdout = io.StringIO()",
    "%reset": "%reset -f\nimport numpy as np\nimport pandas as pd",
    "every expression is shown": "get_ipython().ast_node_interactivity = 'all'",
    "%config": "%config InlineBackend.figure_format = 'retina'",
    "%autoreload at the top": "%load_ext autoreload\n%autoreload 2",
    "a Colab drive is mounted": "from google.colab import drive\ndrive.mount('/content/drive')",
    "a future import": "from __future__ import annotations",
    "a plot": "plt.figure(figsize=(2, 1))\nplt.plot([1, 2])\nplt.show()",
    "every check is run": "grader.check_all()",
    "an empty cell": "",
    "prose in a code cell": "I think that this is right, but I'm not sure.",
}


def _present(draft, cells):
    return draft.rng.choice([cell for cell in cells if cell in draft.cells and _is_code(cell)])


def _is_code(cell):
    return cell["cell_type"] == "code"


def _lab_cell(draft):
    return _present(draft, draft.lab_cells)


def _answer(draft):
    return _present(draft, draft.answers.values())


def _anywhere(draft):
    return draft.rng.randint(0, len(draft.cells))


def _move(draft, cell):
    draft.cells.remove(cell)
    draft.cells.insert(_anywhere(draft), cell)


def _copy(draft, cell):
    """Jupyter's copy keeps the metadata and gets a new id."""
    below = draft.rng.randint(draft.position(cell) + 1, len(draft.cells))
    draft.cells.insert(below, cell | {"id": f"copy-{len(draft.cells)}"})


def _edit_lab_cell(template):
    def edit(draft):
        cell = _lab_cell(draft)
        cell["source"] = template.format(cell["source"])

    return edit


def _change_a_number(draft):
    cell = _lab_cell(draft)
    cell["source"] = cell["source"].replace("3", "4", 1).replace("5", "6", 1)


def _fail_in_a_lab_cell(draft):
    cell = _lab_cell(draft)
    lines = cell["source"].splitlines()
    lines.insert(draft.rng.randint(0, len(lines)), "print(reslut)")
    cell["source"] = "\n".join(lines)


def _merge(draft):
    cell = _answer(draft)
    for below in list(filter(_is_code, draft.cells[draft.position(cell) + 1 :]))[:2]:
        cell["source"] += f"\n{below['source']}"
        draft.cells.remove(below)


def _delete_checks(draft):
    draft.cells[:] = [cell for cell in draft.cells if not cell["id"].startswith("check-")]


def _assert_checks(draft):
    for cell in draft.cells:
        if cell["id"].startswith("check-"):
            check, *rest = cell["source"].split("\n")
            cell["source"] = "\n".join([f"assert {check}.passed", *rest])


def _lose_metadata(draft):
    for number, cell in enumerate(draft.cells):
        cell.update(metadata={}, id=f"pasted-{number}")


def _stray(source):
    def add(draft):
        draft.insert(draft.rng.randint(len(draft.cells) // 4, len(draft.cells)), source)

    return add


# They are made in this order, so an edit that removes what another looks for comes after it.
EDITS = {
    "a lab cell is deleted": lambda draft: draft.cells.remove(_lab_cell(draft)),
    "a lab cell is moved": lambda draft: _move(draft, _lab_cell(draft)),
    "a lab cell is copied": lambda draft: _copy(draft, _lab_cell(draft)),
    "a lab cell is turned to Markdown": lambda draft: to_markdown(_lab_cell(draft)),
    "a lab cell gains a comment": _edit_lab_cell("# I ran this twice\n{}"),
    "a lab cell is timed": _edit_lab_cell("%%time\n{}"),
    "a lab cell is silenced": _edit_lab_cell("%%capture\n{}"),
    "a lab cell has another number": _change_a_number,
    "a lab cell fails part of the way": _fail_in_a_lab_cell,
    "an answer is moved": lambda draft: _move(draft, _answer(draft)),
    "an answer is copied": lambda draft: _copy(draft, _answer(draft)),
    "an answer is turned to Markdown": lambda draft: to_markdown(_answer(draft)),
    "an answer is merged with the cells below": _merge,
    "the checks are deleted": _delete_checks,
    "the checks are asserted": _assert_checks,
    "the setup cell is copied": lambda draft: _copy(draft, draft.setup),
    "the setup cell is deleted": lambda draft: draft.cells.remove(draft.setup),
    "the cells lose their metadata": _lose_metadata,
}
HABITS = [
    *(Editing(name, edit) for name, edit in EDITS.items()),
    *(Editing(name, _stray(source)) for name, source in STRAY_CELLS.items()),
]
