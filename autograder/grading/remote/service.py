"""The process that holds judges. It ends, with all that it started, when its input closes."""

import contextlib
import os
import signal
import traceback
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from autograder.common.cores import cores
from autograder.common.wire import Wire
from autograder.errors import UserError
from autograder.grading.remote.messages import ARCHIVE, RECORD, Kind, Order


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command hears it too, and hangs up
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers fill the cores
    wire = Wire.on_standard_streams()
    with contextlib.suppress(EOFError, BrokenPipeError):
        try:
            _serve(wire)
        except UserError as error:
            wire.send(Kind.STOPPED, str(error))
        except (ImportError, ValueError, AttributeError):
            problem = traceback.format_exc(limit=-2)
            wire.send(Kind.STOPPED, f"The grader can't run in this environment.\n{problem}")
    os._exit(0)  # unloading the libraries would only keep the command waiting


def _serve(wire: Wire) -> None:
    _, body, files = wire.receive()
    order = Order(**body)
    # Imported here, so that the command is told if the environment's libraries are broken.
    from autograder.formats.limits import Limits
    from autograder.grading.assignment import Assignment
    from autograder.grading.launch import best_confinement, launchers

    assignment, limits = Assignment(files[ARCHIVE]), Limits(**order.limits)
    count = min(order.workers or cores(), order.jobs)
    confinement = best_confinement() if order.confined else "none"
    with launchers(assignment, limits, count, confinement, map(Path, order.private)) as started:
        from autograder.grading.pool import judge_pool  # as the warm parent starts

        with judge_pool(assignment, limits, started, _grade) as submit:
            wire.send(Kind.READY, count)
            while True:
                _, (number, identity), files = wire.receive()
                submit(identity, files).add_done_callback(partial(_reply, wire, number))


def _grade(judge: Any, identity: dict[str, Any], files: dict[str, bytes]) -> bytes:
    from autograder.formats.records import Identity, Status
    from autograder.grading.job import grade_files, require_working

    record = grade_files(judge, Identity.model_validate(identity), files)
    if record.status is Status.FAULT:
        require_working(judge.launcher, judge.limits)  # or every later job would fail too
    return record.model_dump_json().encode()


def _reply(wire: Wire, number: int, job: Future[bytes]) -> None:
    with contextlib.suppress(OSError):  # the command has gone
        if job.cancelled():
            return
        if error := job.exception():
            wire.send(Kind.STOPPED, f"A worker stopped: {error}")
        else:
            wire.send(Kind.RESULT, number, {RECORD: job.result()})
