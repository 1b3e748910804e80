"""A student's process: it runs their notebook, then answers the judge's calls."""

import contextlib
import importlib
import json
import os
import socket
import sys
import tempfile
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.common.sizes import MB
from autograder.sandbox import shell, visible
from autograder.sandbox.cells import CellReader
from autograder.sandbox.definitions import Definitions
from autograder.sandbox.leftovers import Leftovers
from autograder.sandbox.notebook import NotebookRun
from autograder.sandbox.protocol import (
    EXIT_OUT_OF_MEMORY,
    EXIT_REPLY_TOO_LARGE,
    HEADER,
    Settings,
    frame,
)
from lib.checks.calls import read_value, run_calls

if TYPE_CHECKING:
    from autograder.sandbox.confinement import Confinement


class Runner:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.handout = Path(settings.folder, "handout")
        self.shell = shell.make_shell()
        self.reader = CellReader(settings.lab_cells, self.shell.transform_cell)
        self.restart_randomness = shell.repeatable_randomness()
        self._use_the_handouts_lib()

    def _use_the_handouts_lib(self) -> None:
        """The notebook gets the `lib` that it was built with, whichever release is grading it."""
        for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
            del sys.modules[name]
        python = Path(sys.base_prefix, "lib").resolve()
        sys.path[:] = [str(self.handout)] + [
            entry
            for entry in sys.path
            if Path(entry).name in visible.SITE_NAMES
            or Path(entry).resolve().is_relative_to(python)
            or os.name != "posix"
            or "lib-dynload" in entry
            or Path(entry) == Path(os.__file__).parent
        ]
        self.grader = importlib.import_module("lib.grader")

    def warm_up(self) -> None:
        """Do once, before forking, what every submission would otherwise do for itself."""
        for parsed in self.reader.lab_statements:
            code = parsed.code
            if parsed.statement.is_import:
                with contextlib.suppress(ImportError):  # it may be a student's own module
                    exec(code, {})
        importlib.import_module("matplotlib.pyplot")  # a confined process can't read its font cache
        for name in self.settings.datasets:
            importlib.import_module("lib.datasets").load(name)
        np.linalg.solve(np.eye(2), np.eye(2) @ np.ones(2))  # BLAS maps its buffer on first use
        np.unique([0]), np.ma.array([0])

    def serve(
        self, connection: socket.socket, scratch: Path, confinement: "Confinement | None" = None
    ) -> None:
        try:
            os.chdir(scratch)
            if confinement:
                confinement.enter(scratch)
            self._settle_in(scratch)
        except Exception as error:
            connection.sendall(frame({"fault": repr(error)}))
            raise
        connection.sendall(frame({"fault": ""}))

        namespace = self.shell.user_ns
        definitions = Definitions(namespace, self.settings.kinds, str(scratch))
        run = NotebookRun(
            self.settings,
            self.reader,
            definitions,
            Leftovers(scratch, self.settings.limits),
            lambda news: connection.sendall(frame(news)),
        )
        owner = os.getpid()
        with connection.makefile("rb") as incoming:
            while header := incoming.read(HEADER.size):
                request = json.loads(incoming.read(HEADER.unpack(header)[0]))
                try:
                    if request["do"] == "probe":
                        reply = frame({"fault": confinement.faults() if confinement else ""})
                    else:
                        reply = frame(self._answer(request, run))
                except MemoryError:
                    os._exit(EXIT_OUT_OF_MEMORY)
                if os.getpid() != owner:
                    os._exit(0)  # a process that the notebook forked mustn't answer as well
                if len(reply) > self.settings.limits["reply_mb"] * MB:
                    os._exit(EXIT_REPLY_TOO_LARGE)
                connection.sendall(reply)

    def _settle_in(self, scratch: Path) -> None:
        sys.path.insert(0, str(scratch))
        sys.dont_write_bytecode = True
        tempfile.tempdir = str(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        warnings.simplefilter("ignore")
        if not self.settings.limits["processes"]:
            shell.name_the_process_limit()
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            vars(pyplot).update(show=lambda *args, **keywords: pyplot.close("all"))

    def _answer(self, request: dict[str, Any], run: NotebookRun) -> Any:
        namespace, depth = self.shell.user_ns, self.settings.limits["reply_depth"]
        self.restart_randomness()
        if request["do"] == "run":
            grader = self.grader.Grader(self.settings.assignment, request["variant"])
            grader._namespace = namespace
            namespace.update(grader=grader, given=grader.given)
            # The notebook's own setup cell may name another variant, or run after `os.chdir`.
            vars(self.grader).update(Grader=lambda *arguments, **keywords: grader)
            return run.run(request)
        if request["do"] == "uses":
            return run.uses(request["names"])
        run.definitions.show(request["name"])
        if request["do"] == "value":
            return read_value(namespace, request["name"], depth)
        reply = run_calls(namespace, request, depth)
        if any(outcome.get("error") == "MemoryError" for outcome in reply.get("outcomes", ())):
            raise MemoryError
        run.leftovers.exit_if_too_many()
        return reply


def serve_alone(settings: Settings, connection: socket.socket, scratch: Path, env: Any) -> None:
    """The whole life of an unconfined process, where there is no warm parent to fork from."""
    os.environ.clear()
    os.environ.update(env)
    null = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(null, standard)
    runner = Runner(settings)
    runner.warm_up()
    connection.setblocking(True)
    runner.serve(connection, scratch)
