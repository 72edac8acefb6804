"""Telling a side that its file has a fault, without telling it what the fault is about."""

from pathlib import Path

from jumpline.formats.decoding import read_text
from jumpline.formats.nodes import Fault, parse
from jumpline.formats.records import child
from jumpline.formats.values import key_name
from jumpline.i18n import _
from jumpline.model.content import LISTS
from jumpline.problems import InputError, Problem

_OPEN_SETTINGS = ("format", "turns", "board", "wind", "rules")


def redact_problem(problem: Problem) -> Problem:
    """Return a problem that gives the line of a fault, and nothing of what it is about."""
    if problem.key == "encoding":  # it quotes nothing
        return problem
    message = (
        _("There is a mistake here. It may be in something hidden from this side, so ask the umpire to check the file.")
        if problem.severity == "error"
        else _("Something here may not work as it was meant to. Ask the umpire to check the file.")
    )
    return Problem(message, problem.severity, problem.file, problem.line)


def redact_error(error: InputError, path: Path, side: str | None) -> InputError:
    """Why a file did not open, as a side may be told it. With no side, any player may be looking."""
    try:
        hidden = _hidden_lines(read_text(path).text.replace("\r\n", "\n").replace("\r", "\n"), side)
    except (InputError, Fault):
        hidden = set()  # such messages are about the file or its punctuation

    def quotes_a_name(problem: Problem) -> bool:
        """That of an anchor, or of a terrain type that was suggested."""
        return problem.severity == "warning" or "&" in problem.message or "terrain_types" in problem.message

    return InputError(
        *(
            redact_problem(each) if each.line in hidden or (each.line and quotes_a_name(each)) else each
            for each in error.problems
        )
    )


def _hidden_lines(text: str, side: str | None) -> set[int]:
    """Find the lines that may hold a secret: all but those of the open settings and of the side's own things."""
    root, lines = parse(text), set[int]()
    for key, value in root.pairs if root.kind == "map" else ():
        if key_name(key.text) not in _OPEN_SETTINGS:
            lines.add(key.line)
            for entry in value.items if value.kind == "list" else [value]:
                owner = child(entry, "side")
                is_own = owner and owner.text == side and key_name(key.text) in LISTS.values()
                if not is_own:
                    lines.update(range(entry.line, entry.line + text.count("\n", entry.start, entry.end) + 1))
    return lines
