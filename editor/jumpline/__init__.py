"""Jumpline, a scenario editor and planner for miniature wargames.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

import importlib
from typing import Any

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Scenario",
    "__version__",
    "balance",
    "defend",
    "drop",
    "fit",
    "generate",
    "load",
    "odds",
    "odds_all",
    "plan_all",
    "reach",
    "resolve",
    "result",
    "save",
    "search",
    "sight",
    "survey",
]


def __getattr__(name: str) -> Any:
    """Return a public name. It is loaded on first use, so that the command line can set numpy up first."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(importlib.import_module("jumpline.api"), name)
