"""The zip to hand in. While one has that name, it is the result of the latest export."""

import zipfile
from collections.abc import Iterable

from lib.submission.handout import Handout
from lib.submission.saved import Saved


class Archive:
    def __init__(self, handout: Handout) -> None:
        self._folder = handout.folder
        self.path = handout.folder / f"{handout.assignment}_submission.zip"
        self.outdated = self.path.with_name(f"OUTDATED_{self.path.name}")

    def set_aside(self) -> None:
        """Done first, so that however an export ends, an earlier zip doesn't look current."""
        if self.path.exists():
            self.path.replace(self.outdated)

    def write(self, saved: Saved, files: Iterable[str]) -> None:
        unfinished = self.path.with_name(f".{self.path.name}.part")
        try:
            with zipfile.ZipFile(
                unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                archive.writestr(saved.path.name, saved.content)
                for name in files:
                    archive.write(self._folder / name, name)
            unfinished.replace(self.path)
        finally:
            unfinished.unlink(missing_ok=True)
        self.outdated.unlink(missing_ok=True)
