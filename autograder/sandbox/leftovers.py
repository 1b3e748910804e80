"""Files and threads that outlast the code that made them.

The judge enforces these limits, but it looks only now and then, and could blame whatever runs next.
"""

import os
import threading
from pathlib import Path
from typing import Any

from autograder.common.sizes import MB
from autograder.sandbox.protocol import EXIT_DISK_FULL, EXIT_TOO_MANY_THREADS
from autograder.sandbox.scratch import bytes_used


class Leftovers:
    def __init__(self, scratch: Path, limits: dict[str, Any]) -> None:
        self._scratch = scratch
        self._threads = limits["threads"]
        self._disk = bytes_used(scratch, 2**60) + limits["disk_mb"] * MB

    def exit_if_too_many(self) -> None:
        if threading.active_count() > self._threads:
            os._exit(EXIT_TOO_MANY_THREADS)
        if bytes_used(self._scratch, self._disk) > self._disk:
            os._exit(EXIT_DISK_FULL)
