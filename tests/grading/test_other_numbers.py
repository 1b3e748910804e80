"""A notebook is never given final marks on numbers that it didn't show."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from autograder.authoring.building.build import build
from autograder.authoring.output.files import autograder_zip
from autograder.authoring.planning.plans import plan_for
from autograder.common.archives import zip_bytes
from autograder.formats.issued import Issued, IssuedVariant, Passage
from autograder.grading.assignment import Assignment
from autograder.grading.other_numbers import FLAG, doubt_about
from autograder.grading.shown_values import Match, compare
from tests.authoring.course import block, members, new_lab
from tests.grading.kit import FULL, TINY, built, grade, notebook, scores

WAITING = FULL | {"hand_recall": None, "higher_threshold": None}


@cache
def last_term():
    variants = [f"v{n}" for n in range(12)]
    return build(replace(plan_for(str(TINY)), seed=7, variants=variants))


def stripped(document):
    """As some editors save it: with no ids and no metadata."""
    cells = [cell | {"metadata": {}} for cell in document["cells"]]
    cells = [{key: part for key, part in cell.items() if key != "id"} for cell in cells]
    return document | {"metadata": {}, "cells": cells}


def with_sources(document, **sources):
    """An empty source deletes the cell."""
    cells = [
        cell | {"source": sources.get(cell["id"].replace("-", "_"), cell["source"])}
        for cell in document["cells"]
    ]
    return document | {"cells": [cell for cell in cells if cell["source"]]}


def graded(judge, document):
    return grade(judge, {"tiny.ipynb": json.dumps(document).encode()})


def old_notebook(solved=True):
    ours = built().variants[""]
    name = next(n for n, v in last_term().variants.items() if v.letters != ours.letters)
    return last_term().notebook(name, solved)


@pytest.mark.parametrize("saved", [dict, stripped])
def test_last_terms_values_wait_for_staff_and_its_functions_are_marked(judge, saved):
    # The letter is the grader's key, which on these options is only luck.
    letter = built().variants[""].keys["higher_threshold"].answer
    document = with_sources(
        old_notebook(), answer_higher_threshold=f"higher_threshold = {letter!r}"
    )
    record = graded(judge, saved(document))
    assert scores(record) == WAITING
    assert FLAG in record.flags
    result = record.questions["hand_recall"]
    assert "--keep" in result.pending.remedy
    assert result.code and not (result.message or result.hint or result.mistake)


def test_metadata_speaks_for_deleted_prompts(judge):
    document = with_sources(old_notebook(), prompt_hand_recall="", prompt_higher_threshold="")
    assert scores(graded(judge, document)) == WAITING


def test_a_blank_answer_earns_nothing_on_any_numbers(judge):
    assert set(scores(graded(judge, old_notebook(solved=False))).values()) == {0}


def test_other_metadata_over_the_same_numbers_holds_nothing_up(judge):
    document = json.loads(notebook())
    document["metadata"]["classlab"]["edition"] = "other"
    record = graded(judge, document)
    assert (scores(record), record.flags) == (FULL, [])


RIGHT, WRONG = "given.caught / (given.caught + given.missed)", "0.01"
ONE_NUMBER, BOTH_NUMBERS = (r"misses \d+", "misses 1"), (r"(catches|misses) \d+", r"\1 1")
OWN_WORKING = (r"(?s)A filter.*", "I get 1 / (1 + 2).")


@pytest.mark.parametrize(
    ("saved", "edit", "answer", "score"),
    [
        (dict, BOTH_NUMBERS, WRONG, 0),
        (stripped, (r"(?s).+", ""), WRONG, 0),
        (stripped, (r"(?s)A filter.*", "Done!"), WRONG, 0),
        (stripped, (r"decimals", "decimals, so 1 / 3 is 0.33"), WRONG, 0),
        (stripped, OWN_WORKING, RIGHT, 1),
        (stripped, ONE_NUMBER, RIGHT, 1),
        (stripped, ONE_NUMBER, WRONG, None),
        (stripped, BOTH_NUMBERS, RIGHT, None),
    ],
)
def test_an_edited_prompt_holds_a_mark_only_if_it_may_explain_it(judge, saved, edit, answer, score):
    document = json.loads(notebook(hand_recall=f"hand_recall = {answer}"))
    [prompt] = (cell["source"] for cell in document["cells"] if cell["id"] == "prompt-hand_recall")
    edited, count = re.subn(*edit, prompt)
    assert count
    record = graded(judge, saved(with_sources(document, prompt_hand_recall=edited)))
    assert scores(record) == FULL | {"hand_recall": score}


@pytest.mark.parametrize("missing", ["", "issued.json"], ids=["this release", "the first release"])
def test_each_variant_is_told_from_the_others_by_its_text(missing):
    files = members(autograder_zip(last_term()))
    assignment = Assignment(zip_bytes({n: c for n, c in files.items() if n != missing}))
    variants = last_term().variants
    for name, theirs in variants.items():
        document = stripped(last_term().notebook(name))
        for other, ours in variants.items():
            differing = {"hand_recall"} if name != other else set()
            differing |= {"higher_threshold"} if theirs.letters != ours.letters else set()
            assert doubt_about(document, other, assignment).questions == differing


@pytest.mark.parametrize(
    ("text", "match"),
    [
        ("At 0.5, flag rows of | Score | 0.2 | 0.9 | 0.4 |. Give 2 decimals.", Match.SAME),
        ("At 0.5, flag rows of | Score | 0.2 no | 0.9 yes | 0.4 no |. So 1 of 3.", Match.SAME),
        ("With a threshold of 0.5, take | Score | 0.2 | 0.9 | 0.4 | to 3 places.", Match.SAME),
        ("Take | Score | 0.2 | 0.9 | 0.4 | and flag from 0.5.", Match.UNKNOWN),
        ("At 0.5, flag rows of. Give 2 decimals.", Match.UNKNOWN),
        ("At 0.9, flag rows of | Score | 0.2 | 0.9 | 0.4 |. Give 2 decimals.", Match.OTHER),
        ("At -0.5, flag rows of | Score | 0.2 | 0.9 | 0.4 |. Give 2 decimals.", Match.OTHER),
        ("At 0.5, flag rows of | Score | 0.9 | 0.2 | 0.4 |. Give 2 decimals.", Match.OTHER),
        ("At 0.9, flag rows of | Score | 0.2 | 0.8 | 0.4 |. Give 2 decimals.", Match.REDRAWN),
        ("With a threshold of 0.5, take | Score | 0.3 | 0.9 | 0.4 | to 3 places.", Match.OTHER),
    ],
)
def test_only_a_replaced_value_is_a_difference(text, match):
    template = "At {{ threshold }}, flag rows of {{ table }}. Give 2 decimals."
    passage = Passage(question="flags", template=template, opens_question=True)
    variant = IssuedVariant(shown={"threshold": "0.5", "table": "| Score | 0.2 | 0.9 | 0.4 |"})
    assert compare(Issued(), variant, passage, [f"### Question 1: `flags`\n\n{text}"]) is match


def test_a_table_outside_the_questions_is_compared_too():
    passage = Passage(question="", template="The next questions use the scores {{ scores }}.")
    variant = IssuedVariant(shown={"scores": "[1, 5, 3]"})
    cells = ["Use 4 scores.", "The next questions use the scores [1, 6, 3]."]
    assert compare(Issued(), variant, passage, cells) is Match.OTHER
    assert compare(Issued(), variant, passage, cells[:1]) is Match.UNKNOWN


def test_a_prompt_vouches_only_for_an_answer_that_needs_nothing_else(tmp_path):
    shown = block("double", "double = 2 * given.count  # SOLUTION").replace(
        "Set", "From {{ count }}, set"
    )
    split = block("parity", "parity = given.size + given.split_seed % 2  # SOLUTION").replace(
        "Set", "From {{ size }}, set"
    )
    checks = """
        lab.given(lambda rng: {"count": 3, "size": 4})
        for name in ("double", "parity", "seven"):
            lab.answer(name, points=1)
    """
    lab = new_lab(
        tmp_path, "sums", shown, split, block("seven", "seven = 7  # SOLUTION"), checks=checks
    )
    sums = build(plan_for(str(lab)))
    document = sums.notebook("")
    document["metadata"]["classlab"]["edition"] = "other"
    assert doubt_about(document, "", Assignment(autograder_zip(sums))).questions == {"parity"}
