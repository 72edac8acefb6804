"""The window."""

import builtins

import PySide6  # noqa: F401

# PySide reads the source of every module that is imported after it, to see whether it asks for a `__feature__`. None
# of ours does, and that reading is a twentieth of the time to open the window.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
