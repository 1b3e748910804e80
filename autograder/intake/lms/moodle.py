"""Moodle: `Name_participantid_assignsubmission_file`, as a folder or as a prefix."""

import re

from autograder.formats.limits import Limits
from autograder.formats.records import Identity
from autograder.intake.attempts import Attempt, Reading
from autograder.intake.entries import Entry

NAME = re.compile(r"(?P<name>[^/]+?)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+_?/?(?P<file>.*)")


def read(entries: list[Entry], limits: Limits) -> Reading:
    reading = Reading()
    for entry in entries:
        if not (match := NAME.fullmatch(entry.name)):
            reading.unmatched(entry)
            continue
        # In a team download the number may be the team's. Only the worksheet can tell.
        identity = Identity(
            student=match["id"] or match["name"],
            name=match["name"],
            lms="moodle",
            ids={"participant": match["id"]} if match["id"] else {},
            group="" if match["id"] else match["name"],
            source=entry.name,
        )
        reading.attempts.append(Attempt(identity, [entry.named(match["file"])]))
    return reading
