"""From a notebook's cells to the statements that grading has to run."""

import __future__

import ast
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from autograder.common import dataflow

WRAPPER = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
CAN_TAKE_LONG = (ast.Call, ast.For, ast.While, ast.comprehension, ast.With)


@dataclass
class Parsed:
    statement: dataflow.Statement
    node: ast.stmt
    filename: str
    flags: int

    @cached_property
    def code(self) -> CodeType:
        return compile(
            ast.Module([self.node], []), self.filename, "exec", self.flags, dont_inherit=True
        )

    @cached_property
    def is_quick(self) -> bool:
        """Whether it only defines things, and so is worth running when time is short."""
        if self.statement.is_definition or self.statement.is_import:
            return True
        return not any(isinstance(node, CAN_TAKE_LONG) for node in ast.walk(self.node))


@dataclass
class Step:
    cell: int
    parsed: Parsed
    ours: bool  # the lab's own statement, unchanged


class CellReader:
    def __init__(self, lab_cells: Iterable[str], transform: Callable[[str], str]) -> None:
        self._transform = transform
        self._flags = 0
        self._known: dict[str, list[Parsed]] = {}
        self.sources: dict[str, str] = {}  # by file name, for tracebacks
        for source in lab_cells:
            self._known[source] = self.parse(source)
        self.lab_statements = [parsed for cell in self._known.values() for parsed in cell]
        self._ours = {parsed.statement.source for parsed in self.lab_statements}

    def parse(self, source: str) -> list[Parsed]:
        if source in self._known:
            return self._known[source]
        filename = f"<cell text {len(self.sources)}>"
        self.sources[filename] = source
        source = WRAPPER.sub(lambda match: "\n" * match[0].count("\n"), source)
        try:
            found = list(dataflow.parsed_statements(source))
        except SyntaxError:  # magics, or a real mistake, which this will raise again
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            found = list(dataflow.parsed_statements("\n" * blank_lines + self._transform(source)))
        if any(s.is_import and "__future__" in s.source for s, _ in found):
            self._flags = __future__.annotations.compiler_flag  # lasts, as it does in Jupyter
        return [Parsed(statement, node, filename, self._flags) for statement, node in found]

    def steps(self, cell: int, source: str) -> list[Step]:
        return [Step(cell, p, p.statement.source in self._ours) for p in self.parse(source)]


def steps_to_run(steps: list[Step], asked: Iterable[str]) -> list[Step]:
    """All that the student wrote, and those of the lab's statements that it or an answer needs."""
    theirs = [position for position, step in enumerate(steps) if not step.ours]
    program = [step.parsed.statement for step in steps]
    return [steps[position] for position in dataflow.needed(program, asked, always=theirs)]


def names_used(steps: list[Step], name: str) -> set[str]:
    """The names that an answer's code mentions, itself or through its helpers."""
    program = [step.parsed.statement for step in steps]
    used = (program[position] for position in dataflow.needed(program, [name]))
    return set().union(*(statement.reads | statement.reads_later for statement in used))
