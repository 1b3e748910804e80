"""What a notebook finds around it while it is graded: no person, no screen and no chance."""

import builtins
import os
import random
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

PROCESS_STARTERS = ("fork", "forkpty", "system", "posix_spawn", "posix_spawnp")


class OverLimit(PermissionError):
    """`lib.checks` knows this error by its name."""


def settle_in(scratch: Path, may_start_processes: bool) -> None:
    sys.path[:0] = ["", str(scratch)]  # as in Jupyter, imports follow the current folder
    sys.dont_write_bytecode = True
    tempfile.tempdir = str(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    warnings.resetwarnings()  # scikit-learn sets each filter again at every step of a fit
    warnings.simplefilter("ignore")
    vars(builtins).update(input=_no_input, breakpoint=lambda: None)
    if not may_start_processes:
        _name_the_process_limit()
    # The handout's `lib` is already imported. The student may have added modules to their copy.
    getattr(sys.modules.get("lib"), "__path__", []).append(str(scratch / "lib"))


def restore_removed_names() -> None:
    """Names that a student's NumPy or pandas may still have, and that ours has only renamed."""
    import pandas as pd

    def in1d(values: Any, among: Any, *arguments: Any, **keywords: Any) -> Any:
        return np.isin(np.ravel(values), among, *arguments, **keywords)

    trapezoid = vars(np).get("trapezoid")  # an assignment may pin NumPy 1, which has the old names
    for name, same in {"trapz": trapezoid, "row_stack": np.vstack, "in1d": in1d}.items():
        if name not in vars(np):
            setattr(np, name, same)
            np.__all__.append(name)
    vars(np).update(NaN=np.nan, Inf=np.inf, infty=np.inf, float_=np.float64, product=np.prod)
    if not hasattr(pd.DataFrame, "applymap"):
        pd.DataFrame.applymap = pd.DataFrame.map


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() waits for a person, and nobody is there while a notebook is graded")


def _name_the_process_limit() -> None:
    """The kernel refuses new processes in any case. This says why."""

    def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
        raise OverLimit("starting a process goes past the limit processes = 0")

    for name in PROCESS_STARTERS:
        setattr(os, name, refuse)
    setattr(subprocess.Popen, "_execute_child", refuse)  # noqa: B010


def repeatable_randomness() -> Callable[[], None]:
    """Make unseeded generators repeat from run to run. Gives a function that starts them afresh."""
    entropy = random.Random(0)
    seed = random.Random.seed

    def seed_without_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed_without_entropy)  # noqa: B010
    vars(random).update(seed=random._inst.seed)
    vars(np.random.bit_generator).update(randbits=entropy.getrandbits)

    def restart() -> None:
        entropy.seed(0)
        random.seed(0)
        np.random.seed(0)

    return restart
