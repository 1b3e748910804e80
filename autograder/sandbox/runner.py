"""A student's process: it runs their notebook, then answers the judge's calls."""

import contextlib
import importlib
import os
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.common.sizes import MB
from autograder.sandbox import otter_notebook, shared_work, surroundings, visible
from autograder.sandbox.causes import describe, describe_in_test
from autograder.sandbox.class_caches import remember_what_classes_have
from autograder.sandbox.full_run import FullRun
from autograder.sandbox.leftovers import Leftovers
from autograder.sandbox.messages import (
    HEADER,
    Ask,
    AtCheck,
    Error,
    Exit,
    Explain,
    Explanation,
    Mode,
    Operate,
    Probe,
    Ready,
    Resume,
    RunNotebook,
    RunReport,
    Settings,
    frame,
    read_request,
)
from autograder.sandbox.notebook import Notebook
from autograder.sandbox.notebook_grader import explanation_of, read_tests_once, supply_grader
from autograder.sandbox.quick_run import QuickRun
from autograder.sandbox.shell import Shell
from autograder.sandbox.statements import NOT_PYTHON, Parser, Statement, dependencies
from autograder.sandbox.versions import Versions
from lib.checks.calls import read_value, run_calls
from lib.checks.objects import RUN_CODE, Objects

if TYPE_CHECKING:
    from autograder.sandbox.confinement import Confinement


class Runner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        os.environ["IPYTHONDIR"] = str(Path(settings.folder, "ipython"))
        self._shell = Shell.make()
        self._parser = Parser()
        self._lab = [s for cell in settings.lab_cells for s in self._statements_of(cell)]
        setup = [s for cell in settings.setup_cells for s in self._parser.parse(cell)]
        self._lab_sources = {s.source for s in self._lab} - {s.source for s in setup}
        self._restart_randomness = surroundings.repeatable_randomness()
        _use_the_handout(Path(settings.folder, "handout"))
        if settings.otter is None:
            importlib.import_module("lib.grader")
        else:
            otter_notebook.replace_otter()

    def _statements_of(self, cell: str) -> list[Statement]:
        try:
            return self._parser.parse(self._shell.transform_cell(cell))
        except NOT_PYTHON:  # an otter handout may hold `def f(...):`
            return []

    def warm_up(self) -> None:
        """Do once, before forking, what every submission would otherwise do for itself."""
        handout = Path(self._settings.folder, "handout")
        imports = [statement.node for statement in self._lab if statement.is_import]
        dependencies(self._lab)  # each statement keeps its part of this
        for statement in self._lab:
            with contextlib.suppress(*NOT_PYTHON):  # such as a top-level `await`
                statement.code()
        shared_work.import_once(imports, handout, self._settings.otter is not None)
        surroundings.restore_removed_names()
        for name in self._settings.datasets:
            importlib.import_module("lib.datasets").load(name)
        if self._settings.otter is None:
            read_tests_once(handout)
        else:
            shared_work.skip_what_only_shows(self._shell)
            shared_work.read_tables_once(self._lab, handout)
        remember_what_classes_have()
        with contextlib.suppress(Exception):  # an assignment may pin any version of them
            shared_work.use_libraries_once()
        shared_work.call_a_function_once()

    def serve(
        self, connection: socket.socket, scratch: Path, confinement: "Confinement | None" = None
    ) -> None:
        self._connection, self._owner = connection, os.getpid()
        try:
            os.chdir(scratch)
            if confinement:
                confinement.enter(scratch)
            surroundings.settle_in(scratch, self._settings.limits["processes"] > 0)
        except Exception as error:
            self._send(Ready(repr(error)))
            raise
        self._send(Ready(""))

        self._scratch, self._confinement = scratch, confinement
        with connection.makefile("rb") as self._incoming:
            self._answer_until_resumed()

    def _answer_until_resumed(self) -> None:
        while header := self._incoming.read(HEADER.size):
            try:
                match read_request(self._incoming.read(HEADER.unpack(header)[0])):
                    case Probe():
                        self._send(Ready(self._confinement.faults() if self._confinement else ""))
                    case RunNotebook() as request:
                        self._send(self._run(request, self._scratch))
                    case Ask() as request:
                        self._send(self._answer(request))
                    case Operate() as request:
                        self._send(self._operate(request))
                    case Explain() as request:
                        self._send(self._explain(request))
                    case Resume():
                        return
            except MemoryError:
                os._exit(Exit.MEMORY_MB)
        os._exit(0)

    def _pause_at_check(self, question: str) -> None:
        self._send(AtCheck(question, self._notebook.problems))
        self._answer_until_resumed()

    def _send(self, message: Any) -> None:
        if os.getpid() != self._owner:
            os._exit(0)  # a process that the notebook forked mustn't answer as well
        framed = frame(message)
        if len(framed) > self._settings.limits["reply_mb"] * MB:
            os._exit(Exit.REPLY_MB)
        self._connection.sendall(framed)

    def _run(self, request: RunNotebook, scratch: Path) -> RunReport:
        settings, namespace = self._settings, self._shell.user_ns
        versions = Versions(namespace, settings.asked, settings.values, str(scratch))
        leftovers = Leftovers(scratch, settings.limits)
        self._notebook = Notebook(
            request, settings, self._lab_sources, namespace, versions, leftovers, self._send
        )
        self._objects = Objects(namespace, settings.limits["reply_depth"])
        if settings.otter is None:
            supply_grader(self._notebook, settings.assignment)
        else:
            self._stand_in_for_otter(settings.otter)
        self._restart_randomness()
        kind = QuickRun if request.mode is Mode.QUICK else FullRun
        self._last_run = kind(self._notebook, self._shell, self._parser)
        return self._last_run.run()

    def _stand_in_for_otter(self, otter: dict[str, Any]) -> None:
        notebook = self._notebook
        otter_notebook.follow_checks(notebook, otter["test_files"], self._pause_at_check)
        notebook.before_cell = partial(otter_notebook.seed_cell, notebook.namespace, otter)
        otter_notebook.copy_on_write()
        if self._settings.limits["processes"]:
            otter_notebook.run_commands(self._shell)

    def _answer(self, request: Ask) -> dict[str, Any]:
        namespace, depth = self._notebook.namespace, self._settings.limits["reply_depth"]
        self._notebook.versions.show(request.view)
        if request.call is None:
            return read_value(namespace, request.name, depth)
        self._restart_randomness()
        raised: list[BaseException] = []
        reply = run_calls(namespace, request.call, depth, raised)
        return self._after_running_code(reply, raised, describe)

    def _explain(self, request: Explain) -> Explanation | None:
        self._notebook.versions.show(request.view)
        run = self._last_run
        if request.if_harmless and not (isinstance(run, QuickRun) and run.calls_leave_no_trace()):
            return None
        self._restart_randomness()
        return explanation_of(request.view.question)

    def _operate(self, request: Operate) -> dict[str, Any]:
        if self._settings.otter is None:  # otter's tests see the notebook as it stands
            self._notebook.versions.show(request.view)
        raised: list[BaseException] = []
        reply = self._objects.operate(request.operation, raised)
        runs_code = request.operation.name in RUN_CODE
        return self._after_running_code(reply, raised, describe_in_test) if runs_code else reply

    def _after_running_code(
        self, reply: dict[str, Any], raised: list[BaseException], to_error: Callable[..., Error]
    ) -> dict[str, Any]:
        if any(isinstance(error, MemoryError) for error in raised):
            raise MemoryError
        self._notebook.leftovers.exit_if_too_many()
        errors = [to_error(error, self._notebook.namespace) for error in raised]
        return reply | {"raised": min(errors, key=lambda error: not error.cause, default=None)}


def _use_the_handout(handout: Path) -> None:
    """The notebook gets the `lib` that it was built with, whichever release is grading it."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
        del sys.modules[name]
    python = Path(sys.base_prefix, "lib").resolve()
    sys.path[:] = [str(handout)] + [
        entry
        for entry in sys.path
        if Path(entry).name in visible.SITE_NAMES
        or Path(entry).resolve().is_relative_to(python)
        or os.name != "posix"
        or "lib-dynload" in entry
        or Path(entry) == Path(os.__file__).parent
    ]
