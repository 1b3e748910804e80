"""What a plain otter test sees: the student's variables as data, and functions that forward."""

import builtins
import importlib
import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from lib.checks.calls import Call, State
from lib.checks.plain import to_plain
from lib.checks.verdicts import Failure, Verdict
from lib.checks.workspace import Outcome, Workspace

MODULES = {"np": "numpy", "pd": "pandas", "math": "math"}  # which such tests take as arguments


class Forwarding(Mapping[str, Any]):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __getitem__(self, name: str) -> Any:
        if name in MODULES:
            return importlib.import_module(MODULES[name])
        reply = self._workspace.value(name)
        if reply.state is State.MISSING:
            raise KeyError(name)
        if reply.state:
            return ... if reply.state is State.BLANK else partial(self._call, name)
        return _returned(reply.outcomes[0])

    def __iter__(self) -> Iterator[str]:
        return iter(())  # variables are fetched by name only

    def __len__(self) -> int:
        return 0

    def _call(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        inputs, named = json.dumps(to_plain([arguments])), json.dumps(to_plain(keywords))
        reply = self._workspace.call(Call(name, inputs, keywords=named), 1)
        if reply.state:
            raise Failure(Verdict.WRONG, f"`{name}` is not a function.")
        return _returned(reply.outcomes[0])


def _returned(outcome: Outcome) -> Any:
    if not outcome.error:
        return outcome.value
    kind = getattr(builtins, outcome.error, None)
    if isinstance(kind, type) and issubclass(kind, Exception) and "Unicode" not in outcome.error:
        raise kind(outcome.message)
    raise RuntimeError(f"{outcome.error}: {outcome.message}")
