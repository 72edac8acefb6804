"""What other systems' shells and terminals do for a program, and Windows does not."""

import ctypes
import glob
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """One that matches nothing stays, so that the message names it. Brackets are only letters in a name."""
    expanded = []
    for each in arguments:
        found = glob.glob(each.replace("[", "[[]")) if {"*", "?"} & set(each) else []  # noqa: PTH207 - it may be absolute
        expanded += sorted(found) or [each]
    return expanded


def write_pipes_in_utf8() -> None:
    """Or they would be in the system's code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8")


def show_message(text: str) -> None:
    """Without Qt, which may be what failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text[-3000:], "Jumpline", 0x30)


def without_a_console(run: Callable[[], int]) -> int:
    """The windowed program has nowhere to print, so why it stopped, or its help, goes into a box."""
    out, errors = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            status = run()
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    if text := (errors if status else out).getvalue().strip():
        show_message(text)
    return status
