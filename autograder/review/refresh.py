"""Keeping `grades.csv` and `report.html` up to date without making the marker wait for them."""

import threading
import time
from pathlib import Path

from autograder.errors import UserError
from autograder.reports.publish import publish_all, publish_class

PAUSE_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 20.0


class Refresher:
    """Rewrites the class's files when the markers pause, or have gone long without a pause."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.problem = ""  # such as grades.csv being open in a spreadsheet, on Windows
        self._stale = False
        self._first_change = self._last_change = 0.0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def changed(self) -> None:
        self._last_change = time.monotonic()
        if not self._stale:
            self._first_change = self._last_change
        self._stale = True

    def close(self) -> None:
        """Return once the files show every change."""
        self._closing.set()
        self._thread.join()
        publish_all(self.out)  # another command may have been killed halfway

    def _run(self) -> None:
        while not self._closing.wait(PAUSE_SECONDS / 4):
            due = min(self._last_change + PAUSE_SECONDS, self._first_change + LONGEST_WAIT_SECONDS)
            if self._stale and time.monotonic() >= due:
                self._stale = False
                try:
                    publish_class(self.out)
                    self.problem = ""
                except (UserError, OSError) as error:
                    self.problem = str(error)
                    self.changed()
