"""Which statements of a master may influence some names. When in doubt, a statement is included.

Any statement may change any object that it mentions, and may make its variables aliases of each
other. So it is included as soon as it shares a variable with one that is. Only modules, literal
constants and functions without state are taken to be safe to share.

State that lives outside variables, such as a file or NumPy's global generator, can't be seen here.
That is why a build also runs the whole master: see `keys/real_run.py`.
"""

import ast
from collections.abc import Iterable, Sequence
from functools import cache

from autograder.common.dataflow import READS_ANY_NAME, Statement


class Influence:
    def __init__(self, program: Sequence[Statement]) -> None:
        self._program = program
        self._on = cache(self._search)
        self._reach: dict[int, set[str]] = {}
        nodes = [ast.parse(statement.source).body[0] for statement in program]
        mentions = [_mentions(s, node) for s, node in zip(program, nodes, strict=True)]
        self._given = {name for names in mentions for name in names if name.startswith("given.")}
        self._mentions = [names | self._given if "given" in names else names for names in mentions]
        self._variables = (self._given - {"given.split_seed"}).union(
            *map(_variables, nodes, program)
        )

    def on(self, names: Iterable[str]) -> list[int]:
        """The positions of the statements that may influence these names."""
        return self._on(frozenset(names))

    def varies(self, names: Iterable[str]) -> bool:
        """Whether a variant's values may influence these names."""
        return any(
            self._mentions[p] & {"given", *self._given} or "{{" in self._program[p].source
            for p in self.on(names)
        )

    def _search(self, names: frozenset[str]) -> list[int]:
        chosen: set[int] = set()
        wanted = set(names)
        while more := {p for p in range(len(self._program)) if self._affects(p, wanted)} - chosen:
            chosen |= more
            wanted = wanted.union(*(self._mentions[position] for position in more))
        return sorted(chosen)

    def _affects(self, position: int, wanted: set[str]) -> bool:
        statement = self._program[position]
        if wanted & READS_ANY_NAME or statement.binds & wanted:
            return True
        if statement.is_import:
            return statement.source.endswith("*")
        reached = self._reached(position)
        variables = reached & self._variables
        # Such as `np.seterr(all="raise")`, as opposed to `np.round(scores, 2)`.
        is_setting = not variables and statement.changes & wanted
        return bool(variables & wanted or is_setting or reached & READS_ANY_NAME)

    def _reached(self, position: int) -> set[str]:
        """What a statement mentions, itself or in the functions that it may call."""
        if position not in self._reach:
            reached, size = set(self._mentions[position]), 0
            while size < len(reached):
                size = len(reached)
                for statement, names in zip(self._program, self._mentions, strict=True):
                    if statement.is_definition and statement.binds & reached:
                        reached |= names
            self._reach[position] = reached
        return self._reach[position]


def _mentions(statement: Statement, node: ast.stmt) -> set[str]:
    """Its names, with `given.x` as one. `given` alone stays only if it is used as a whole."""
    names = set(statement.binds | statement.reads | statement.reads_later)
    parts = [
        ast.unparse(part)
        for part in ast.walk(node)
        if isinstance(part, ast.Attribute) and getattr(part.value, "id", "") == "given"
    ]
    if len(parts) == sum(getattr(part, "id", "") == "given" for part in ast.walk(node)):
        names.discard("given")
    return names.union(parts)


def _variables(node: ast.stmt, statement: Statement) -> set[str]:
    """The names through which this statement lets others be influenced."""
    found = set() if _binds_constants(node) else set(statement.binds)
    for part in ast.walk(node):
        match part:
            case ast.Global(names=names):
                found.update(names)
            case ast.Attribute(value=ast.Name(id=name), ctx=ast.Store()) if name != "self":
                found.add(name)
    return found


def _binds_constants(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(decorator_list=[], args=arguments):
            defaults = filter(None, arguments.defaults + arguments.kw_defaults)
            return all(map(_is_literal, defaults))
        case ast.Assign(value=value):
            return _is_literal(value)
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_literal(value: ast.expr) -> bool:
    immutable = ast.Constant | ast.Tuple | ast.UnaryOp | ast.BinOp
    return all(isinstance(n, immutable) for n in ast.walk(value) if isinstance(n, ast.expr))
