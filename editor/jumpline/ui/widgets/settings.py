"""The user's settings. A damaged one is as good as none."""

from typing import TypeVar

from PySide6.QtCore import QSettings

T = TypeVar("T")


def setting(name: str, usual: T) -> T:
    """The saved value of a setting, or `usual` if there is none of that type."""
    try:
        value = QSettings().value(name)
    except Exception:  # PySide unpickles some values, which can raise anything
        return usual
    if isinstance(usual, list):
        value = [each for each in (value if isinstance(value, list) else [value]) if _is_text(each)]
    if isinstance(value, str) and not _is_text(value):
        return usual
    return value if isinstance(value, type(usual)) else usual


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value
