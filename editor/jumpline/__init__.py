"""Jumpline, a scenario editor and planner for miniature wargames.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
