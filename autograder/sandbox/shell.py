"""A shell that lets its caller run a cell one statement at a time."""

import ast
import re
from collections.abc import Awaitable, Callable
from typing import Any

from lib.rehearsal.shell import QuietShell

ONE_LINE = re.compile(r"\s*(\w+)(?![\w.]| *=).*\s*\Z")  # that starts with a bare word

# Runs the statement at a position in its cell, and gives what it raised.
RunStatement = Callable[[int], Awaitable[BaseException | None]]
RunStatements = Callable[[str, RunStatement], Awaitable[None]]


class Shell(QuietShell):
    _run_statements: RunStatements | None = None
    _python = ""

    def run_cell_with(
        self, source: str, run_statements: RunStatements, is_counted: bool
    ) -> BaseException | None:
        """Run a cell. Gives the error if it isn't Python.

        `run_statements` gets the cell as plain Python, and decides which statements to run.
        """
        self._run_statements = run_statements
        result = self.run_cell(source, store_history=is_counted)
        self._run_statements = None
        return result.error_before_exec

    def may_be_bare_magic(self, source: str) -> bool:
        """Whether IPython may read a one-line cell such as `ls` or `pwd` as a magic."""
        first = ONE_LINE.match(source)
        return bool(first and first[1] not in self.user_ns and self.is_magic(first[1]))

    def is_magic(self, name: str) -> bool:
        manager = self.magics_manager
        return name in manager.magics["line"] or name in manager.lazy_magics

    async def run_cell_async(self, *arguments: Any, **keywords: Any) -> Any:
        self._python = keywords.get("transformed_cell") or ""
        return await super().run_cell_async(*arguments, **keywords)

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
            self.last_error = None
            await run_nodes(nodelist[position : position + 1], cell_name, shown, compiler)
            return self.last_error

        await run_statements(self._python, run)
        return False
