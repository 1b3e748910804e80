"""Notebooks and zips for a two-question assignment."""

import io
import json
import zipfile

from autograder.formats.limits import Limits
from autograder.intake import find_submissions, unpack

LIMITS = Limits()
QUESTIONS = ["precision", "threshold"]
SETUP = 'from lib.grader import Grader\ngrader = Grader("metrics")'
ANSWERS = ["def precision(y, p):\n    return 1", "threshold = 0.5"]
BLANKS = ['def precision(y, p):\n    """A docstring."""\n    ...', "threshold = ..."]
CHECKS = ['grader.check("precision")', 'grader.check("threshold")']


def notebook(*sources, label=None, **metadata):
    cells = [
        {"cell_type": "code", "metadata": {}, "source": source.splitlines(True), "outputs": []}
        for source in sources
    ]
    metadata |= {"classlab": label} if label else {}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1).encode()


WORKED = notebook(SETUP, *ANSWERS, *CHECKS, label={"assignment": "metrics", "variant": ""})
HANDOUT = notebook(SETUP, *BLANKS, *CHECKS, label={"assignment": "metrics", "variant": ""})
OTHER_LAB = notebook('Grader("roc")', "def auc(): pass", label={"assignment": "roc"})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write_folder(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def opened(files, limits=LIMITS):
    return unpack(files, "metrics", QUESTIONS, limits)


def contents(intake):
    return {each.identity.student: each.read(LIMITS) for each in intake.submissions}


def students(path, **options):
    return list(contents(find_submissions(path, LIMITS, **options)))
