"""What the judge and a student's process agree on: JSON messages, each after its length."""

import json
import struct
from dataclasses import dataclass
from typing import Any

HEADER = struct.Struct("!Q")
EXIT_OUT_OF_MEMORY = 112
EXIT_REPLY_TOO_LARGE = 113
EXIT_DISK_FULL = 114
EXIT_TOO_MANY_THREADS = 115


def frame(message: Any) -> bytes:
    body = json.dumps(message).encode()
    return HEADER.pack(len(body)) + body


@dataclass
class Settings:
    """All that the warm parent is told. Students already have every part of it but the paths."""

    folder: str  # holds `handout` and the scratch folders
    assignment: str
    kinds: dict[str, str]  # autograded question -> kind
    asked: list[str]  # the names that tests may ask for
    lab_cells: list[str]
    setup_cells: list[str]
    datasets: list[str]
    limits: dict[str, Any]
    confinement: str  # "landlock", "user" or "none"
    private: list[str]  # paths that a submission must not read
