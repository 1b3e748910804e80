"""An IPython shell like the grader's: it shows nothing, installs nothing and runs no commands."""

import importlib
import re
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These install, draw or debug, and set no variable that an answer could need.
IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb")
TIMEIT_COUNTS = re.compile(r"^((?:\s*-[a-z]+(?<![nr]))*)(\s*-[nr] ?\d+)+")
CONFIG = Config(
    HistoryManager={"enabled": False}, DisplayFormatter={"active_types": ["text/plain"]}
)


class Shell(InteractiveShell):
    def showtraceback(self, *arguments: Any, **keywords: Any) -> None:
        """The caller words the error."""

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: Any = None) -> None:
        """There is no screen."""

    def system(self, cmd: str) -> None:
        """`!command` does nothing."""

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
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    # Imported now, while its cache of fonts is within reach.
    pyplot = importlib.import_module("matplotlib.pyplot")
    vars(pyplot).update(show=lambda *arguments, **keywords: pyplot.close("all"))
    return shell
