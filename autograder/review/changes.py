"""What the page sends when a TA changes a mark, and whether it can be accepted."""

import re

from pydantic import BaseModel

from autograder.errors import UserError
from autograder.formats.manifest import QuestionInfo, RubricItem
from autograder.gradebook.totals import DECIMALS

MAX_COMMENT = 10_000
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)")
FRACTION = re.compile(r"(\d+)\s*/\s*(\d+)")


class Change(BaseModel):
    answer: str  # the digest of the answer on the page
    replaces: list[str]  # the marks that the form was filled from, or has saved since
    items: list[RubricItem] = []
    points: str | float | None  # as typed
    comment: str = ""
    comment_only: bool = False  # the TA has touched neither the points nor the rubric

    def checked_comment(self) -> str:
        comment = self.comment.strip()
        if len(comment) > MAX_COMMENT:
            raise UserError(
                f"The comment has {len(comment):,} characters. Shorten it to {MAX_COMMENT:,}."
            )
        return comment

    def checked_points(self, question: QuestionInfo) -> float | None:
        typed = "" if self.points is None else str(self.points).strip()
        if not typed:
            return None
        if not NUMBER.fullmatch(typed):
            raise UserError(f"{_why_not_a_number(typed)} Type one number, such as 2 or 0.5.")
        points = float(typed.replace(",", "."))
        if not 0 <= round(points, DECIMALS) <= round(question.points, DECIMALS):
            raise UserError(f"The mark must be between 0 and {question.points:g}.")
        return min(abs(points), question.points)


def _why_not_a_number(typed: str) -> str:
    if fraction := FRACTION.fullmatch(typed):
        return f"“{typed}” could be a fraction, or {fraction[1]} out of {fraction[2]}."
    return f"“{typed}” is not a number of points."
