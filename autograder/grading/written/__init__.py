"""Finding what a student wrote, so that none of it is out of the marker's sight."""

from autograder.grading.written.reading import read_writing

__all__ = ["read_writing"]
