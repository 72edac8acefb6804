"""Every message passes through here, as a whole sentence with named placeholders.

Messages are English until `use_language` is called, so a table made on import marks its words with `N_`.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from jumpline.assets import shipped

LANGUAGES = {"en": "English", "es": "Español"}

_language = "en"
_spoken: ContextVar[str] = ContextVar("spoken")  # a document's language, for the thread that is making it


def _(message: str) -> str:
    """Translates a message into the current language."""
    return message and translated(message, language())  # the empty message stands for the catalogue's header


def ngettext(one: str, many: str, count: float) -> str:
    """Translates the form of a message that suits the count. One that is not whole takes the plural."""
    return _shipped_catalogue(language()).ngettext(one, many, int(count) if count % 1 == 0 else 2)


def N_(message: str) -> str:
    """Mark a message in a table; `_` translates it where it is shown."""
    return message


_OS_REASONS = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("File name too long"),
    N_("Too many levels of symbolic links"),
    N_("Disk quota exceeded"),
    N_("File too large"),
    N_("Input/output error"),
)


def os_reason(error: OSError | ValueError) -> str:
    """Why a file could not be used. Python gives the reason in English, and the common ones are translated."""
    reason = getattr(error, "strerror", None) or str(error)
    return _(reason) if reason in _OS_REASONS else reason


def language() -> str:
    return _spoken.get(_language)


def use_language(code: str) -> None:
    """Speak one of `LANGUAGES` from now on."""
    global _language
    _language = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak a language within a block or a function, on this thread alone. One not in `LANGUAGES` changes nothing."""
    token = _spoken.set(code if code in LANGUAGES else language())
    try:
        yield
    finally:
        _spoken.reset(token)


def translated(message: str, code: str) -> str:
    """A message in a language that need not be the current one."""
    return _shipped_catalogue(code).gettext(message)


@cache
def _shipped_catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with shipped("resources", "locale", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def preferred_language() -> str:
    return saved_language() or system_language()


def system_language() -> str:
    """The first of the user's languages that Jumpline speaks."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    names = [name for name in (*os.environ.get("LANGUAGE", "").split(":"), locale) if name] or _desktop_languages()
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def _desktop_languages() -> list[str]:
    """Windows and macOS set no variables for a program that is started from the desktop."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        try:
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(preferences).get("AppleLanguages", []))
        except (OSError, ValueError):
            return []
    return []


def saved_language() -> str | None:
    """The user's choice, or None to follow the system."""
    try:
        code = setting_path().read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return None
    return code if code in LANGUAGES else None


def save_language(code: str | None) -> None:
    path = setting_path()
    if code:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code + "\n", encoding="utf-8")
    else:
        path.unlink(missing_ok=True)


def setting_path() -> Path:
    """The file that holds the chosen language. It is apart from Qt's settings, for the command line."""
    folder = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA")
    usual = "Library/Preferences" if sys.platform == "darwin" else ".config"
    return Path(folder or Path.home() / usual, "Jumpline", "language")


def cut_short(text: str, most: int) -> str:
    """The text, or as much of it as fits in so many letters with an ellipsis."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def few(names: Iterable[str], most: int = 5) -> str:
    """The first few different names, as a list that ends with how many more there are."""
    different = [cut_short(name, 60) for name in dict.fromkeys(names)]
    shown = ", ".join(different[:most])
    return (
        _("{names} and {count} more").format(names=shown, count=len(different) - most)
        if len(different) > most
        else shown
    )
