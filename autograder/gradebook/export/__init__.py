"""Filling in the gradebook that a TA exported from an LMS."""

from autograder.gradebook.export.fill import Choices, fill_gradebook
from autograder.gradebook.export.result import ExportResult

__all__ = ["Choices", "ExportResult", "fill_gradebook"]
