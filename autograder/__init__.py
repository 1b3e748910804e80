"""The staff tool: master, to assignment, to results, to gradebook and reports."""

from autograder.own_lib import use_own_lib

__version__ = "0.7.1"

use_own_lib()
