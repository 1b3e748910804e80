"""Mistakes, right answers and comparers as source code that stands alone.

Source is the one form that is checked, verified and pasted into simulated submissions.
"""

import dataclasses
import inspect
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from autograder.authoring.source.labs import LoadedLab
from autograder.authoring.source.markers import without_markers
from autograder.authoring.source.running import run_source
from autograder.common import dataflow
from autograder.questions import Function, Implementation

STAFF_NAMES = {"lab", "ref"}


def reference_source(lab: LoadedLab, name: str) -> str:
    """The solution cell without its markers."""
    return without_markers(lab.master.blocks[name].solution)


def implementation_source(lab: LoadedLab, question: Function, how: Implementation) -> str:
    """A cell that a student might have written in place of the solution."""
    name, reference = question.name, reference_source(lab, question.name)
    if how.query:
        return f'{name} = """{how.query}"""'
    if how.replace:
        if (count := reference.count(how.replace[0])) != 1:
            problem = f"`{how.replace[0]}` must occur once in the solution, not {count} times."
            raise lab.error(name, f"{how.name}: {problem}")
        return reference.replace(*how.replace)
    if how.function is None:
        raise lab.error(name, f"{how.name}: decorate a function, or give `replace=` or `query=`.")

    definition = re.sub(r"(?ms)\A.*?^def \w+", f"def {name}", inspect.getsource(how.function))
    [statement] = dataflow.statements(definition)
    helpers = _from_module(how.function, statement.reads_later | statement.reads)
    source = "\n\n".join([*(s.source for s in helpers), definition.rstrip()])
    if re.search(rf"\bref\.{name}\b", source):
        renamed = re.sub(rf"\b{name}\(", f"_{name}(", reference)
        source = f"{renamed}\n\n" + re.sub(rf"\bref\.{name}\b", f"_{name}", source)
    return re.sub(r"\bref\.", "", source)


def namespace_with(lab: LoadedLab, source: str) -> dict[str, Any]:
    """The references, with one of them replaced by running `source`."""
    return run_source(source, _light_imports(lab) | lab.references)


@cache
def _light_imports(lab: LoadedLab) -> dict[str, Any]:
    """What the first cell imports, which a student's answer may take for granted."""
    imports = (s for s in lab.program if s.is_import and s.binds & {"np", "pd", "math"})
    return run_source("\n".join(statement.source for statement in imports), {})


def _from_module(function: Callable[..., Any], names: Any) -> list[dataflow.Statement]:
    program = [s for s in _module_program(function.__module__) if not s.binds & STAFF_NAMES]
    return [program[i] for i in dataflow.needed(program, names)]


@cache
def _module_program(module: str) -> list[dataflow.Statement]:
    return dataflow.statements(inspect.getsource(sys.modules[module]))


def portable(comparer: Any) -> tuple[str, str]:
    """The code that a test file needs for a comparer, and the expression for it there."""
    if comparer is None:
        return "", "None"
    if isinstance(comparer, partial):
        code, name = portable(comparer.func)
        keywords = "".join(f", {key}={value!r}" for key, value in comparer.keywords.items())
        return f"from functools import partial\n{code}", f"partial({name}{keywords})"
    is_instance = dataclasses.is_dataclass(comparer)
    maker = type(comparer) if is_instance else comparer
    expression = repr(comparer) if is_instance else maker.__name__
    if maker.__module__.startswith("lib."):
        return f"from {maker.__module__} import {maker.__name__}", expression
    used = _from_module(maker, {maker.__name__})
    if not used or maker.__qualname__ != maker.__name__:
        raise ValueError("a comparer must be a function at the top level of its file")
    if any((s.reads | s.reads_later) & STAFF_NAMES or "autograder" in s.source for s in used):
        raise ValueError(f"students get the comparer {expression}, so it can't use `lab` or `ref`")
    return "\n\n\n".join(s.source for s in used), expression
