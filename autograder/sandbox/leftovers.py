"""Files and threads that outlast the code that made them.

The judge enforces these limits, but it looks only now and then, and could blame whatever runs next.
"""

import os
import threading
from pathlib import Path
from typing import Any

from autograder.common.sizes import MB
from autograder.sandbox.messages import Exit
from autograder.sandbox.scratch import bytes_used


class Leftovers:
    def __init__(self, scratch: Path, limits: dict[str, Any]) -> None:
        self._scratch = scratch
        self._threads = limits["threads"]
        self._at_start = bytes_used(scratch, 2**60)
        self._disk = self._at_start + limits["disk_mb"] * MB
        self.has_written = False  # as of the last look

    def exit_if_too_many(self) -> None:
        if threading.active_count() > self._threads:
            os._exit(Exit.THREADS)
        used = bytes_used(self._scratch, self._disk)
        self.has_written |= used != self._at_start
        if used > self._disk:
            os._exit(Exit.DISK_MB)
