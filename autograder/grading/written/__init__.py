"""Finding what a student wrote, so that none of it is out of the marker's sight."""

from autograder.grading.written.answers import read_writing

__all__ = ["read_writing"]
