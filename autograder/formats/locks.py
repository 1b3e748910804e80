"""The locks that let any commands share a results folder.

A file is only ever computed from what is on disk, and its lock is held from the reading to the
writing. Whoever changes a record, a mark or the policy then writes the derived files again. So
the last to write a file has seen every change.

Each lock covers little, so that saving a mark never waits for a whole class. The operating system
releases a lock when its process ends, even by `kill -9`. None can be taken twice by one holder.
"""

from pathlib import Path

from filelock import BaseFileLock, FileLock

from autograder.formats import layout


def for_grading(out: Path) -> BaseFileLock:
    """Held for a whole run of `classlab grade`, the only writer of records."""
    return _lock(out, "grading")


def for_class(out: Path) -> BaseFileLock:
    """Covers the class list, `grades.csv` and the report."""
    return _lock(out, "class")


def for_student(out: Path, student: str) -> BaseFileLock:
    """Covers one student's results and page."""
    return _lock(out, f"student-{student}")


def for_policy(out: Path) -> BaseFileLock:
    return _lock(out, "policy")


def for_exports(out: Path) -> BaseFileLock:
    return _lock(out, "exports")


def _lock(out: Path, name: str) -> BaseFileLock:
    return FileLock(out / layout.LOCKS / f"{name}.lock")
