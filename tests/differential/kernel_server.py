"""Starts real Jupyter kernels cheaply, by forking a process that has imported the libraries.

Each line of input is a JSON list of a working folder and a connection file. The kernel that it
starts is ended by the next line. This script imports nothing of classlab's, so a kernel gets
`lib` from its own folder, as a student's does.
"""

import gc
import importlib
import json
import os
import signal
import sys

import numpy as np
from ipykernel.kernelapp import IPKernelApp

LIBRARIES = """
    ipykernel.debugger ipywidgets IPython.core.completerlib IPython.extensions.storemagic
    matplotlib.backends.backend_agg matplotlib.pyplot pandas seaborn sklearn.linear_model
    sklearn.metrics sklearn.pipeline statsmodels.api statsmodels.formula.api tqdm
"""


def run_kernel(folder, connection_file):
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    np.random.seed()  # or every kernel would draw the same unseeded numbers
    IPKernelApp.launch_instance(["-f", connection_file, "--HistoryManager.hist_file=:memory:"])


def main():
    del sys.path[0]  # this folder. A kernel puts its own on the path.
    for library in LIBRARIES.split():
        importlib.import_module(library)
    gc.freeze()
    while request := sys.stdin.readline():
        if not (kernel := os.fork()):
            run_kernel(*json.loads(request))
            os._exit(0)
        sys.stdin.readline()
        os.kill(kernel, signal.SIGKILL)
        os.waitpid(kernel, 0)


if __name__ == "__main__":
    main()
