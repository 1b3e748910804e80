"""Helpers for the labs: `from lib import datasets, plots`."""

from pkgutil import extend_path

# Without this, an editable install would hide any other `lib` folder that has no `__init__.py`.
__path__ = extend_path(__path__, __name__)
