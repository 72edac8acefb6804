"""What is checked in a file before any question is put to it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from jumpline.checks.scenario_checks import broken_references, repaired_outlines
from jumpline.model.view import PUBLIC, View
from jumpline.problems import InputError, Problem
from jumpline.session.redaction import redact_error, redact_problem
from jumpline.session.session import Session


def refuse_broken_references(session: Session) -> None:
    """Raise InputError if the viewer's scenario names a missing id, since an answer would be quietly wrong."""
    if errors := session.locate_problem(broken_references(session.view)):
        raise InputError(*errors)


def open_for_everyone(path: Path, encoding: str | None) -> tuple[Session, list[Problem]]:
    """Open a file for something that every side will read, and return it with its warnings.

    A fault in anything that is hidden from a side is given by its line alone. Raises InputError.
    """
    try:
        session = Session.open(path, None, encoding)
    except InputError as error:
        raise redact_error(error, path, None) from None
    if errors := _find_for_everyone(session, broken_references):
        raise InputError(*errors)
    return session, [*map(redact_problem, session.file_warnings), *_find_for_everyone(session, repaired_outlines)]


def _find_for_everyone(session: Session, check: Callable[[View], Iterable[Problem]]) -> list[Problem]:
    """Return what a check finds in the whole file, with only the lines of what it does not find in the public view."""
    public = {(each.subject, each.message) for each in check(session.played_view(PUBLIC))}
    found = session.locate_problem(check(session.view))
    return list(
        dict.fromkeys(each if (each.subject, each.message) in public else redact_problem(each) for each in found)
    )


def list_file_warnings(session: Session) -> list[Problem]:
    """Return what was guessed, repaired or not understood in the file, as far as the viewer may be told."""
    found = session.problems(lambda view: [*broken_references(view), *repaired_outlines(view)])
    return [*session.file_warnings, *found]
