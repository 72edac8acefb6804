"""What other systems' shells and terminals do for a program, and Windows does not."""

import ctypes
import glob
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout

_MOST_LETTERS = 3000
_WARNING_ICON = 0x30


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """Replace each pattern with the files that match it.

    One that matches nothing stays, so that the message names it. Brackets are only letters in a name.
    """
    expanded = []
    for each in arguments:
        found = glob.glob(each.replace("[", "[[]")) if {"*", "?"} & set(each) else []  # noqa: PTH207 - it may be absolute
        expanded += sorted(found) or [each]
    return expanded


def write_pipes_in_utf8() -> None:
    """Write to pipes and files in UTF-8, since the system's code page lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8")


def show_message(text: str) -> None:
    """Show text in a box, without Qt, which may be what failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text[-_MOST_LETTERS:], "Jumpline", _WARNING_ICON)


def without_a_console(run: Callable[[], int]) -> int:
    """Run with nowhere to print, as the windowed program must. Why it stopped, or its help, goes into a box."""
    out, errors = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            status = run()
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    if text := (errors if status else out).getvalue().strip():
        show_message(text)
    return status
