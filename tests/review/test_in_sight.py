"""Whatever a student writes, and wherever they put it, the marker can read it."""

import copy
import random

import pytest
from bs4 import BeautifulSoup

from autograder.formats.manifest import Manifest
from autograder.grading.written import read_writing
from tests.gradebook.classes import WHY, record, write_class
from tests.review.test_app import Marker
from tests.review.test_written import HANDOUT, cell, stripped

QUESTIONS = ("why", "which")
MANIFEST = Manifest(
    name="metrics",
    title="Metrics",
    questions=[WHY.model_copy(update={"name": name}) for name in QUESTIONS],
)
SENTENCE = "Hardly anyone in this sample is ill so guessing healthy nearly always works"
WRAPPINGS = ["{}", "# {}", "x = 1  # {}", '"""{}"""', "print('{}')", "<!-- {} -->", "[//]: # ({})"]


def untidy_notebook(rng):
    """The handout with cells moved, deleted or copied, and the sentence put somewhere in it."""
    cells = copy.deepcopy(HANDOUT["cells"])
    for _ in range(rng.randrange(4)):
        taken = cells.pop(rng.randrange(len(cells)))
        for _ in range(rng.choice([0, 1, 1, 2])):
            cells.insert(rng.randint(0, len(cells)), dict(taken))
    text = rng.choice(WRAPPINGS).format(SENTENCE)
    kinds = ["markdown", "code", "raw"]
    if rng.random() < 0.4:
        cells.insert(rng.randint(0, len(cells)), cell(text, rng.choice(kinds)))
    else:
        host = rng.choice(cells)
        old = host["source"]
        at, glue = rng.choice([0, len(old), rng.randrange(len(old))]), rng.choice([" ", "\n"])
        host["source"] = rng.choice([text, *[glue.join([old[:at], text, old[at:]])] * 3])
        host["cell_type"] = rng.choice([*[host["cell_type"]] * 6, *kinds])
    return stripped(cells) if rng.random() < 0.3 else cells


def record_of(student, cells):
    made = record(student)
    made.written, made.unplaced = read_writing({"cells": cells}, HANDOUT)
    return made


@pytest.fixture
def start(tmp_path):
    markers = []

    def start(records):
        markers.append(Marker(write_class(tmp_path, records, MANIFEST), "ta"))
        return markers[-1]

    yield start
    for marker in markers:
        marker.refresher.close()


def test_any_sentence_anywhere_is_beside_every_written_answer(start):
    records = [record_of(f"s{seed}", untidy_notebook(random.Random(seed))) for seed in range(200)]
    marker = start(records)
    for each in records:
        key = marker.key(each.identity.student)
        for name in QUESTIONS:
            page = marker.client.get(f"/token/answers/{name}/{key}").text
            main = BeautifulSoup(page.partition("</nav>")[2], "html.parser")
            assert SENTENCE in main.get_text(), each.identity.student
            if not each.written[name]:
                assert main.select_one(".elsewhere[open]"), each.identity.student
        in_an_answer = any(SENTENCE in c.source for cells in each.written.values() for c in cells)
        assert in_an_answer or key not in marker.queue.blanks("why"), each.identity.student


def test_bulk_zero_spares_those_who_may_have_answered_elsewhere(start):
    def notebook(place=0, *added, code="def recall(): ..."):
        cells = copy.deepcopy(HANDOUT["cells"])
        cells[6]["source"] = code
        cells[place:place] = added
        return cells

    notebooks = {
        "untouched": notebook(),
        "short comment": notebook(code="def recall():\n    # count the missed cases\n    return 1"),
        "long comment": notebook(code=f"def recall():\n    # {SENTENCE}\n    return 1"),
        "one cell too low": notebook(5, cell("Rare.")),
        "at the end": notebook(11, cell("# Rare.", "code")),
        "under the next question": notebook(9, cell("Rare."), cell("Recall.")),
    }
    marker = start([record_of(student, cells) for student, cells in notebooks.items()])
    marker.client.post("/token/blanks/why")
    zeroed = [g.identity.student for g in marker.queue.book.grades() if g.lines[0].score == 0]
    assert zeroed == ["untouched", "short comment"]
