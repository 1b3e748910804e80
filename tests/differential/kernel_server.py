"""Starts real Jupyter kernels cheaply, by forking a process that has imported the libraries.

Each line of input is a JSON list of a working folder and a connection file. The kernel that it
starts is ended by the next line. This script imports nothing of classlab's, so a kernel gets
`lib` from its own folder, as a student's does.
"""

import gc
import importlib
import io
import json
import os
import signal
import sys

import numpy as np
from ipykernel.kernelapp import IPKernelApp
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

LIBRARIES = """
    ipykernel.debugger ipywidgets IPython.core.completerlib IPython.core.debugger
    IPython.core.magics.execution IPython.core.oinspect IPython.core.pylabtools
    IPython.extensions.storemagic matplotlib.pyplot pandas seaborn sklearn.metrics
    sklearn.pipeline sqlite3 statsmodels.api statsmodels.formula.api tqdm
"""
# A coloured traceback takes longer than the rest of a small notebook, and nobody reads these.
OPTIONS = ["--InteractiveShell.xmode=Minimal", "--HistoryManager.hist_file=:memory:"]


def run_kernel(folder, connection_file):
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    np.random.seed()  # or every kernel would draw the same unseeded numbers
    IPKernelApp.launch_instance(["-f", connection_file, *OPTIONS])


def warm_up():
    """The libraries load fonts and look for their threads on first use."""
    for library in LIBRARIES.split():
        importlib.import_module(library)
    figure = Figure()
    figure.gca().hist([0, 1])
    figure.savefig(io.BytesIO())
    LogisticRegression().fit([[0], [1]], [0, 1])
    gc.freeze()


def main():
    del sys.path[0]  # this folder. A kernel puts its own on the path.
    warm_up()
    while request := sys.stdin.readline():
        if not (kernel := os.fork()):
            run_kernel(*json.loads(request))
            os._exit(0)
        sys.stdin.readline()
        os.kill(kernel, signal.SIGKILL)
        os.waitpid(kernel, 0)


if __name__ == "__main__":
    main()
