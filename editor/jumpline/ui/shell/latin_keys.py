"""Shortcuts on a keyboard that has no Latin letters, by where each key lies."""

import sys

from PySide6.QtGui import QKeyEvent

_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,."}  # by the PC's code for the first key of each
_PC_KEYS = {first + n: letter for first, row in _ROWS.items() for n, letter in enumerate(row)}
_MAC_KEYS = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;")) | {45: "N", 46: "M"}
_LAST_LATIN, _FIRST_SPECIAL = 0x24F, 0x1000000  # among Qt's key codes
_X11_OFFSET = 8  # X11 and Wayland add this to the PC's codes


def as_latin(event: QKeyEvent) -> QKeyEvent | None:
    """The same press on a US keyboard, if it was of a letter of another script."""
    if not _LAST_LATIN < event.key() < _FIRST_SPECIAL:
        return None
    if sys.platform == "darwin":
        letter = _MAC_KEYS.get(event.nativeVirtualKey())
    elif sys.platform == "win32":
        letter = _PC_KEYS.get(event.nativeScanCode())
    else:
        letter = _PC_KEYS.get(event.nativeScanCode() - _X11_OFFSET)
    return QKeyEvent(event.type(), ord(letter), event.modifiers()) if letter else None
