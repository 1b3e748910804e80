"""Making classlab's `lib` the `lib` of this process, beside any `lib` of the user's.

Many projects have a folder called `lib`, so the wheel installs ours inside `autograder`. Labs
and test files still say `from lib import ...`, as a student's notebook does.
"""

import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGE = Path(__file__).resolve().parent


def use_own_lib() -> None:
    # In a wheel, then in a clone. The Gradescope engine has neither, and uses the handout's.
    folders = (PACKAGE / "lib", PACKAGE.parent / "lib")
    ours = next((folder for folder in folders if folder.is_dir()), None)
    theirs = sys.modules.get("lib")
    if ours is None or _is_in(theirs, ours):
        return
    our_names = {module.name for module in pkgutil.iter_modules([str(ours)])}
    for name in list(sys.modules):
        top, _, rest = name.partition(".")
        if top == "lib" and rest.partition(".")[0] in our_names:
            del sys.modules[name]
    sys.modules["lib"] = SharedLib(ours, our_names, theirs)


class SharedLib(ModuleType):
    """A package with our modules, and with whatever else the user's own `lib` has."""

    def __init__(self, ours: Path, our_names: set[str], theirs: ModuleType | None) -> None:
        super().__init__("lib")
        self.__file__ = str(ours / "__init__.py")
        self.__spec__ = importlib.util.spec_from_file_location("lib", self.__file__)
        self.__package__ = "lib"
        self._ours, self._our_names, self._theirs = ours, our_names, theirs

    @property
    def __path__(self) -> Sequence[str]:  # type: ignore[override]
        """Worked out at each import, since a notebook may change its folder or `sys.path`."""
        imported = vars(self._theirs).get("__path__", ()) if self._theirs else ()
        spec = self._their_spec()
        return [str(self._ours), *imported, *(spec and spec.submodule_search_locations or ())]

    def __getattr__(self, name: str) -> Any:
        """The user's `lib/__init__.py` or `lib.py` runs only when a name of theirs is wanted."""
        if name not in self._our_names and not name.startswith("__"):
            if self._theirs is None and (spec := self._their_spec()) and spec.loader:
                self._theirs = importlib.util.module_from_spec(spec)
                spec.loader.exec_module(self._theirs)
            if hasattr(self._theirs, name):
                return getattr(self._theirs, name)
        raise AttributeError(f"module 'lib' has no attribute {name!r}")

    def _their_spec(self) -> ModuleSpec | None:
        elsewhere = [entry for entry in sys.path if Path(entry).resolve() != self._ours.parent]
        return PathFinder.find_spec("lib", elsewhere)


def _is_in(module: ModuleType | None, folder: Path) -> bool:
    return any(Path(first).resolve() == folder for first in [*getattr(module, "__path__", ())][:1])
