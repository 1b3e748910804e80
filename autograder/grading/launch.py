"""Starting and ending students' processes: forked from a warm parent on Linux, else spawned."""

import atexit
import contextlib
import dataclasses
import json
import os
import socket
import tempfile
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Protocol

from autograder.common.cores import one_each
from autograder.errors import UserError
from autograder.formats.limits import Limits
from autograder.grading.assignment import Assignment
from autograder.grading.spawning import WarmingProcess
from autograder.grading.warm_parent import can_fork, sandbox_variables, warm_parent
from autograder.sandbox import visible
from autograder.sandbox.messages import Settings
from autograder.sandbox.scratch import remove_tree

SETTINGS = "settings.json"
HOW_TO_CONFINE = (
    "Use --on ssh://HOST or --on docker to reach a Linux with Landlock (kernel 5.13 or later), "
    "or pass --unconfined if you trust every submission."
)


class GraderFault(BaseException):
    """Something failed on our side. No test's `except Exception` can turn it into a zero."""


class Launcher(Protocol):
    """Starts and ends students' processes, one at a time. Each judge has a launcher of its own.

    To run submissions in another way, implement this. The process must work in `scratch`, and
    speak `sandbox.messages` on `channel`, as `sandbox.runner.Runner.serve` does. The judge watches
    its time and its files by its id, so it must be on the judge's machine. `folder` holds the
    handout and the scratch folders. A failure to start or stop is a `GraderFault`.
    """

    folder: Path
    confined: bool

    def start(self, scratch: Path, channel: socket.socket) -> int:
        """Start a process, and give its id. It is stopped before the next is started."""

    def stop(self) -> int:
        """End the process and all that it started. Gives its exit code."""


@dataclasses.dataclass
class Forking:
    folder: Path
    control: socket.socket
    confined: bool
    core: int | None  # to which its processes keep, as its judge should

    def start(self, scratch: Path, channel: socket.socket) -> int:
        return self._ask(os.fsencode(scratch), [channel.fileno()])

    def stop(self) -> int:
        return self._ask(b"stop", [])

    def _ask(self, message: bytes, descriptors: list[int]) -> int:
        try:
            socket.send_fds(self.control, [message], descriptors)
            return int(self.control.recv(32))
        except (OSError, ValueError):
            raise GraderFault("the process that starts submissions has stopped") from None


@dataclasses.dataclass
class Spawning:
    folder: Path
    confined: bool = False
    spare: WarmingProcess | None = None  # warms up while the one before it works

    def keep_one_warm(self) -> None:
        """For a worker, which will start many processes."""
        self.spare = self._spawn()
        atexit.register(lambda: self.spare and self.spare.end())

    def start(self, scratch: Path, channel: socket.socket) -> int:
        self._process = self.spare or self._spawn()
        if self.spare:
            self.spare = self._spawn()
        try:
            return self._process.hand_over(scratch, channel)
        except (OSError, ValueError):
            self.stop()
            raise GraderFault("a submission's process stopped as it started") from None

    def stop(self) -> int:
        process = self._process
        del self._process  # so that this launcher can still be sent to a worker
        return process.end()

    def _spawn(self) -> WarmingProcess:
        settings = {"CLASSLAB_SETTINGS": str(self.folder / SETTINGS)}
        return WarmingProcess(self.folder, sandbox_variables() | settings)


def best_confinement() -> str:
    if not can_fork():
        raise UserError(f"Submissions can't be confined on this system. {HOW_TO_CONFINE}")
    try:
        import pyseccomp  # noqa: F401
    except (ImportError, OSError, RuntimeError):
        raise UserError(f"Install libseccomp (Debian: libseccomp2). Or: {HOW_TO_CONFINE}") from None
    from autograder.sandbox.landlock import is_available

    if is_available():
        return "landlock"
    if os.geteuid() == 0:
        return "user"
    raise UserError(f"This kernel has no Landlock to confine submissions. {HOW_TO_CONFINE}")


def has_landlock() -> bool:
    """For staff's own notebooks, which are confined where that is easy and run anyway elsewhere."""
    try:
        return best_confinement() == "landlock"
    except UserError:
        return False


def can_confine_own_environment() -> bool:
    """False if a confined process couldn't read this Python's packages, on the disk they are on."""
    if best_confinement() != "landlock":
        return True
    from autograder.sandbox.landlock import rules_hold_in

    return all(map(rules_hold_in, visible.site_folders()))


@contextlib.contextmanager
def launchers(
    assignment: Assignment, limits: Limits, count: int, confinement: str, private: Iterable[Path]
) -> Iterator[list[Launcher]]:
    """Returns at once. The parent warms up while the caller gets ready."""
    folder = Path(tempfile.mkdtemp(prefix="classlab-")).resolve()
    folder.chmod(0o711)
    settings = Settings(
        str(folder),
        assignment.manifest.name,
        assignment.asked,
        assignment.values,
        assignment.lab_cells,
        assignment.setup_cells,
        assignment.datasets,
        limits.model_dump(),
        confinement,
        [str(path.resolve()) for path in private],
        assignment.manifest.otter.model_dump() if assignment.manifest.otter else None,
        [] if limits.processes else one_each(count),  # a notebook's own processes may need more
    )
    try:
        _write_handout(assignment, folder)
        if confinement == "landlock":
            _require_usable_disks(folder)
        if can_fork():
            with warm_parent().serving(dataclasses.asdict(settings), count) as controls:
                yield [
                    Forking(folder, control, confinement != "none", core)
                    for control, core in zip_longest(controls, settings.own_cores)
                ]
        else:
            (folder / SETTINGS).write_bytes(json.dumps(dataclasses.asdict(settings)).encode())
            yield [Spawning(folder) for _ in range(count)]
    finally:
        if folder.exists():
            remove_tree(folder)


def _require_usable_disks(folder: Path) -> None:
    from autograder.sandbox.landlock import rules_hold_in

    remedies = {folder: "Set TMPDIR to a folder"} | dict.fromkeys(
        [Path(os.__file__).parent, *visible.site_folders()], "Use a Python environment"
    )
    for place, remedy in remedies.items():
        if not rules_hold_in(place):
            raise UserError(
                f"A confined submission couldn't read {place}, because Landlock doesn't work on "
                f"that disk. {remedy} on Linux's own disk, not on one shared with Windows or macOS."
            )


def _write_handout(assignment: Assignment, folder: Path) -> None:
    try:
        assignment.write_handout(folder / "handout")
    except OSError as error:
        raise UserError(
            f"Grading needs temporary space in {folder.parent}: {error.strerror}. "
            "Free some, or set TMPDIR to another folder."
        ) from None
