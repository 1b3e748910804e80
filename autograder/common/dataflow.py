"""Which top-level statements of a notebook must run for some names to get their values.

Building uses this to get a reference without running a whole lab, and grading uses it to skip
the lab's own cells where no answer depends on them.
"""

import ast
import re
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
READS_ANY_NAME = {"globals", "locals", "vars", "eval", "exec"}
WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Statement:
    source: str
    line: int
    binds: frozenset[str]
    changes: frozenset[str]  # such as `model` in `model.fit(X, y)`
    reads: frozenset[str]
    reads_later: frozenset[str]  # inside functions, whenever they are called
    is_definition: bool
    is_import: bool


def statements(source: str) -> list[Statement]:
    return [statement for statement, _ in parsed_statements(source)]


def parsed_statements(source: str) -> Iterator[tuple[Statement, ast.stmt]]:
    lines = source.encode().splitlines(keepends=True)
    for node in ast.parse(source).body:
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        yield _analyse(b"".join(own)[node.col_offset :].decode(), first, node), node


def _analyse(source: str, line: int, node: ast.stmt) -> Statement:
    top = symtable.symtable(source, "<cell>", "exec")
    symbols = top.get_symbols()
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    inner = set(_inner_globals(top))
    is_definition = isinstance(node, DEFINITIONS)
    changes = set() if is_definition else set(_changed(node))
    if "get_ipython" in reads:  # a magic keeps its code in a string
        reads |= set(WORD.findall(source))
    later = is_definition or "lambda" in source or "def " in source
    return Statement(
        source,
        line,
        frozenset(binds),
        frozenset(changes),
        frozenset(reads | changes | (set() if later else inner)),
        frozenset(inner if later else ()),
        is_definition,
        isinstance(node, IMPORTS),
    )


def _inner_globals(table: symtable.SymbolTable) -> Iterator[str]:
    for child in table.get_children():
        yield from (s.get_name() for s in child.get_symbols() if s.is_global())
        yield from _inner_globals(child)


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case (
                ast.Expr(value=ast.Call(func=ast.Attribute(value=target)))
                | ast.Attribute(value=target, ctx=ast.Store())
                | ast.Subscript(value=target, ctx=ast.Store())
                | ast.AugAssign(target=target)
            ):
                while isinstance(target, ast.Attribute | ast.Subscript):
                    target = target.value
                if isinstance(target, ast.Name):
                    yield target.id
            case ast.Name(id=name) if "rng" in name:  # every draw moves a generator on
                yield name


def needed(
    program: Sequence[Statement], names: Iterable[str], always: Iterable[int] = ()
) -> list[int]:
    """Positions of the statements that give `names` their values or serve those in `always`."""
    unchanging = {"grader", "given"}.union(*(s.binds for s in program if s.is_import))
    sources = defaultdict(list)
    for position, statement in enumerate(program):
        for name in statement.binds | (statement.changes - unchanging):
            sources[name].append(position)

    chosen: set[int] = set()
    wanted_before: dict[str, int] = {}
    waiting = list(always)

    def want(name: str, before: int) -> None:
        if wanted_before.get(name, 0) < before:
            wanted_before[name] = before
            waiting.extend(position for position in sources.get(name, ()) if position < before)

    for name in names:
        want(name, len(program))
    while waiting:
        position = waiting.pop()
        if position in chosen:
            continue
        chosen.add(position)
        statement = program[position]
        reads_any = (statement.reads | statement.reads_later) & READS_ANY_NAME
        for name in statement.reads:
            want(name, position)
        for name in list(sources) if reads_any else statement.reads_later:
            want(name, len(program))
    return sorted(chosen)


def source_for(program: Sequence[Statement], names: Iterable[str]) -> str:
    return "\n\n".join(program[position].source for position in needed(program, names))


def defined_in(source: str) -> list[str]:
    """The names that some code seems meant to define, even if it isn't valid Python."""
    found = re.findall(r"^[ \t]*def\s+(\w+)|^(\w+)\s*=", source, re.MULTILINE)
    return [function or variable for function, variable in found]
