"""Keys as each system names and reserves them, and the ways of the arrow keys."""

import sys

from PySide6.QtCore import Qt

from jumpline.model.geometry import Point

# Qt's Ctrl is macOS's Command, and there these hide the program and minimise its window.
_ON_MACOS = {"Ctrl+H": "Ctrl+Shift+H", "Ctrl+M": "Ctrl+Shift+M"}


def shortcut_here(keys: str) -> str:
    """The shortcut to use on this system in place of `keys`."""
    return _ON_MACOS.get(keys, keys) if sys.platform == "darwin" else keys


def with_key_names(hint: str) -> str:
    """A hint with Ctrl and Alt named as on this system's keyboard."""
    return hint.replace("Ctrl", "⌘").replace("Alt", "⌥") if sys.platform == "darwin" else hint


ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
