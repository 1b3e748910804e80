"""Who is marking, and which answer each of them has open.

An open answer is a small file in the results folder, so servers that share the folder see each
other's. This only keeps markers out of each other's way: no mark depends on it.
"""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from autograder.formats import layout

# A tab renews its claim every few seconds, but only once a minute while it is in the background.
CLAIM_SECONDS = 90
MAX_NAME = 60


def short_hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]


class Names:
    """The server's own name goes to the first browser. Others are guests until they give one."""

    def __init__(self, host: str) -> None:
        self.host = host
        self._first_browser = ""

    def default(self, browser: str) -> str:
        self._first_browser = self._first_browser or browser
        if browser in ("", self._first_browser):
            return self.host
        return f"guest {short_hash(browser)[:4]}"


class Claims:
    """Each is a file named `<question's hash>.<submission's key>.<tab's hash>`, holding a name."""

    def __init__(self, out: Path) -> None:
        self._folder = out / layout.OPEN_ANSWERS
        self._held: dict[str, tuple[Path, str]] = {}  # this server's, by browser tab

    def take(self, tab: str, marker: str, question: str, key: str) -> None:
        path = self._folder / f"{short_hash(question)}.{key}.{short_hash(tab)}"
        with suppress(OSError):
            if self._held.get(tab) == (path, marker) and path.exists():
                path.touch()
                return
            self.release(tab)
            self._folder.mkdir(exist_ok=True)
            path.write_text(marker, encoding="utf-8")
            self._held[tab] = (path, marker)

    def release(self, tab: str) -> None:
        if tab in self._held:
            with suppress(OSError):
                self._held.pop(tab)[0].unlink()

    def release_all(self) -> None:
        for tab in list(self._held):
            self.release(tab)

    def others(self, question: str, tab: str) -> dict[str, list[str]]:
        """Who has an answer to this question open in another tab, by submission's key."""
        found: dict[str, list[str]] = {}
        for path in sorted(self._folder.glob(f"{short_hash(question)}.*.*")):
            _, key, holder = path.name.split(".", 2)
            with suppress(OSError):  # its holder may have just moved on
                if time.time() - path.stat().st_mtime > CLAIM_SECONDS:
                    path.unlink()
                elif holder != short_hash(tab):
                    marker = path.read_text(encoding="utf-8", errors="replace")
                    found.setdefault(key, []).append(marker or "Someone")
        return found
