"""Keys as each system names and reserves them."""

import sys

# Qt's Ctrl is macOS's Command, and there these hide the program and minimise its window.
_ON_MACOS = {"Ctrl+H": "Ctrl+Shift+H", "Ctrl+M": "Ctrl+Shift+M"}


def shortcut_here(keys: str) -> str:
    """The shortcut to use on this system in place of `keys`."""
    return _ON_MACOS.get(keys, keys) if sys.platform == "darwin" else keys


def with_key_names(hint: str) -> str:
    """A hint with Ctrl and Alt named as on this system's keyboard."""
    return hint.replace("Ctrl", "⌘").replace("Alt", "⌥") if sys.platform == "darwin" else hint
