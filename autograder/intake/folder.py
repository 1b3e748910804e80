"""A plain folder, in which the student is a file's stem or a subfolder's name."""

import re

from autograder.formats import layout
from autograder.formats.records import Identity, Stray
from autograder.intake.attempts import WORK, Attempt, Reading, latest_attempts
from autograder.intake.entries import Entry

NOT_A_STUDENT = re.compile(
    r"\..*|(lib|tests)/|(readme|requirements)(\.txt)?|.*\.(csv|tsv|xlsx?|md|ya?ml|toml)", re.I
)
DOCUMENT = re.compile(r"\.(pdf|html|docx?)$", re.I)


def read(entries: list[Entry]) -> Reading:
    attempts, strays = [], {}
    names = {entry.name for entry in entries}
    for entry in entries:
        top, slash, inside = entry.name.partition("/")
        earlier_results = {f"{top}/{layout.CLASS_LIST}", f"{top}/{layout.MANIFEST}"} <= names
        if earlier_results or NOT_A_STUDENT.fullmatch(top + slash):
            strays[top] = Stray(source=top + slash, reason="It is not a student's work.")
        else:
            identity = Identity(student=top if slash else _stem(top), source=top + slash)
            attempts.append(Attempt(identity, [entry.named(inside) if slash else entry]))
    return latest_attempts(Reading(attempts, list(strays.values())))


def is_one_students(entries: list[Entry]) -> bool:
    """Whether a zip's contents are one student's rather than a class's."""
    names = [entry.name for entry in entries if not entry.is_folder]
    tops = {name.partition("/")[0] for name in names}
    if "__zip_filename__" in tops or {"lib", "tests"} <= tops:  # otter's export, or a handout
        return True
    if any("/" in name and WORK.search(name) for name in names):
        return False
    # `roc.ipynb`, `roc (1).ipynb`, `roc-Copy1.ipynb` and `roc.pdf` are all one student's.
    stems = {_stem(name) for name in names if WORK.search(name) or DOCUMENT.search(name)}
    originals = {re.sub(r" ?\(\d+\)$|-Copy\d+$|^Untitled\d*$", "", stem) for stem in stems}
    return len(originals - {""}) <= 1


def _stem(name: str) -> str:
    return re.sub(r"(\.ipynb|\.tar)?\.\w+$", "", name, flags=re.I)
