"""Running the job for each submission on a Dask cluster.

Reading submissions and storing results stay on this machine, so workers share no files with it.
"""

import contextlib
import pkgutil
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder import __version__
from autograder.errors import UserError
from autograder.formats.limits import Limits
from autograder.formats.records import Identity, Record, Status
from autograder.grading.assignment import Assignment
from autograder.grading.job import fingerprint, grade_files, open_judge, require_working
from autograder.grading.judge import Judge

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
CARRY_ON = "Finished results are kept: run the same command to carry on."


@dataclass(frozen=True)
class JobSettings:
    """What every job of a run shares."""

    key: str  # under which Dask holds the judges
    version: str
    archive: bytes
    limits: Limits
    confined: bool
    private: list[Path]


class WorkerJudges:
    """A worker's copy of the settings, with a judge for each of its threads.

    Dask holds it as data, so it travels to each worker once. Dask drops it when the run ends,
    even by `kill -9`, and then the judges close.
    """

    def __init__(self, settings: JobSettings) -> None:
        self._settings = settings
        self._judges: dict[int, Judge] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return WorkerJudges, (self._settings,)

    def grade(self, identity: Identity, files: dict[str, bytes]) -> Record:
        thread = threading.get_ident()
        judge = self._judges[thread] = self._judges.get(thread) or self._open_judge()
        record = grade_files(judge, identity, files)
        if record.status is Status.FAULT:
            try:
                require_working(judge.launcher, judge.limits)
            except UserError:
                del self._judges[thread]  # or it would fail every later job at once
        return record

    def _open_judge(self) -> Judge:
        from distributed import get_worker

        settings, worker, stack = self._settings, get_worker(), contextlib.ExitStack()
        _require_version(f"The worker {worker.address}", __version__, settings.version)
        opening = open_judge(
            Assignment(settings.archive), settings.limits, settings.confined, settings.private
        )
        judge = stack.enter_context(opening)

        def close_when_dropped() -> None:
            with stack:
                while settings.key in worker.data:
                    time.sleep(0.2)

        threading.Thread(target=close_when_dropped, daemon=True).start()
        return judge


class Cluster:
    def __init__(self, client: Any, assignment: Assignment, limits: Limits, judges: Any) -> None:
        self.threads: int = sum(client.nthreads().values())
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._assignment = assignment
        self._limits = limits
        self._judges = judges

    def grade(self, identity: Identity, files: dict[str, bytes]) -> Record:
        """As `grade_files`, on some worker. Many threads may call it at once."""
        from distributed import KilledWorker

        try:
            return self._result(
                self._executor.submit(WorkerJudges.grade, self._judges, identity, files)
            )
        except KilledWorker:
            digest = fingerprint(self._assignment, self._limits, identity, files)
            cause = "several workers died while grading it"
            return Record(identity=identity, fingerprint=digest, status=Status.FAULT, cause=cause)
        except UserError:
            raise
        except Exception as error:
            lost = isinstance(error, CancelledError) or self._client.status != "running"
            problem = "The scheduler was lost" if lost else f"The cluster failed with {error!r}"
            raise UserError(f"{problem}. {CARRY_ON}") from None

    def _result(self, job: Future[Record]) -> Record:
        """Dask itself would wait for ever once the last worker has gone."""
        seen = time.monotonic()
        while not wait([job], timeout=1).done:
            if self._client.status != "running":
                raise CancelledError
            if self._client.scheduler_info()["workers"]:
                seen = time.monotonic()
            elif time.monotonic() - seen > NO_WORKER_SECONDS:
                raise UserError(f"The cluster has no workers left. {CARRY_ON}")
        return job.result()


@contextlib.contextmanager
def open_cluster(
    address: str, assignment: Assignment, limits: Limits, confined: bool, private: list[Path]
) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError(
            '--scheduler needs Dask. In a copy of classlab, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=NO_WORKER_SECONDS)
        except TimeoutError:
            raise UserError(f"{address} has no workers. Run: dask worker {address}") from None
        for who, version in _versions(client).items():
            _require_version(who, version, __version__)
        key, private = f"classlab-{uuid.uuid4().hex}", [path.resolve() for path in private]
        settings = JobSettings(key, __version__, assignment.archive, limits, confined, private)
        yield Cluster(client, assignment, limits, client.submit(WorkerJudges, settings, key=key))


def _versions(client: Any) -> dict[str, object]:
    """Asked through the standard library, which works where classlab is missing."""
    question = (pkgutil.resolve_name, "autograder:__version__")
    try:
        scheduler = client.run_on_scheduler(*question)
    except ImportError:
        scheduler = None
    workers = client.run(*question, on_error="return")
    return {"The scheduler": scheduler} | {f"The worker {w}": v for w, v in workers.items()}


def _require_version(who: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"classlab {theirs}" if isinstance(theirs, str) else "no classlab"
        raise UserError(f"{who} has {has}. Install classlab {ours} there, and restart it.")
