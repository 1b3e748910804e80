"""An IPython shell that draws nothing, and lets its caller run a cell one statement at a time."""

import ast
import builtins
import contextlib
import re
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These install, draw or debug, and set no variable that an answer could need.
IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb")
MKDIR = re.compile(r" *mkdir(?: +-p)?((?: +[\w./-]+)+) *")
TIMEIT_COUNTS = re.compile(r"^((?:\s*-[a-z]+(?<![nr]))*)(\s*-[nr] ?\d+)+")

CONFIG = Config(
    HistoryManager={"enabled": False}, DisplayFormatter={"active_types": ["text/plain"]}
)

# Runs the statement at a position in its cell, and gives what it raised.
RunStatement = Callable[[int], Awaitable[BaseException | None]]
RunStatements = Callable[[str, RunStatement], Awaitable[None]]


class Shell(InteractiveShell):
    _run_statements: RunStatements | None = None
    _python = ""
    _last_error: BaseException | None = None

    def run_cell_with(
        self, source: str, run_statements: RunStatements, is_counted: bool
    ) -> BaseException | None:
        """Run a cell. Gives the error if it isn't Python.

        `run_statements` gets the cell as plain Python, and decides which statements to run.
        """
        self._run_statements = run_statements
        result = self.run_cell(source, store_history=is_counted)
        self._run_statements = None
        close_figures()  # as Jupyter does after each cell
        return result.error_before_exec

    def may_be_bare_magic(self, source: str) -> bool:
        """Whether IPython may read a one-line cell such as `ls` or `pwd` as a magic."""
        first = re.match(r"\s*(\w+)(?![\w.]| *=).*\s*\Z", source)
        return bool(first and first[1] not in self.user_ns and self.is_magic(first[1]))

    def is_magic(self, name: str) -> bool:
        manager = self.magics_manager
        return name in manager.magics["line"] or name in manager.lazy_magics

    def transform_cell(self, raw_cell: str) -> str:
        self._python = super().transform_cell(raw_cell)
        return self._python

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        run_nodes = super().run_ast_nodes
        # Taken, so that a cell which a magic runs inside this one is left to IPython.
        run_statements, self._run_statements = self._run_statements, None
        if run_statements is None:
            return await run_nodes(nodelist, cell_name, interactivity, compiler, result)

        async def run(position: int) -> BaseException | None:
            shown = interactivity if position == len(nodelist) - 1 else "none"
            self._last_error = None
            await run_nodes(nodelist[position : position + 1], cell_name, shown, compiler)
            return self._last_error

        await run_statements(self._python, run)
        return False

    def showtraceback(self, *arguments: Any, **keywords: Any) -> None:
        self._last_error = sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    def _tee(self, channel: str) -> Any:
        """IPython would keep a copy of all that is printed."""
        return contextlib.nullcontext()

    def enable_gui(self, gui: Any = None) -> None:
        """There is no screen."""

    def system(self, cmd: str) -> None:
        """`!command` does nothing, but for making a folder, which later lines would miss."""
        if match := MKDIR.fullmatch(cmd):
            for folder in match[1].split():
                with contextlib.suppress(OSError):
                    Path(folder).mkdir(parents=True, exist_ok=True)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList()


def make_shell() -> Shell:
    shell = Shell.instance(config=CONFIG)
    timeit = shell.find_line_magic("timeit")

    def time_once(line: str, cell: str | None = None) -> Any:
        line = "-n 1 -r 1 " + TIMEIT_COUNTS.sub(r"\1", line)
        return timeit(line, cell, local_ns=shell.user_ns)

    shell.register_magic_function(time_once, "line_cell", "timeit")
    for name in IGNORED_MAGICS:
        shell.register_magic_function(_ignore, "line_cell", name)
    vars(shell.displayhook).update(write_output_prompt=_ignore, write_format_data=_ignore)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    vars(builtins).update(get_ipython=shell.get_ipython)
    return shell


def _ignore(*arguments: Any, **keywords: Any) -> None:
    pass


def close_figures(*arguments: Any, **keywords: Any) -> None:
    """Takes the place of `plt.show`, since drawing is slow and nobody looks."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
