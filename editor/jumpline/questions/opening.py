"""What is checked in a file before any question is put to it."""

from jumpline.checks.scenario_checks import broken_references, repaired_outlines
from jumpline.problems import InputError, Problem
from jumpline.session.session import Session


def refuse_broken_references(session: Session) -> None:
    """Raise InputError if the viewer's scenario names a missing id, since an answer would be quietly wrong."""
    if errors := session.locate_problem(broken_references(session.view)):
        raise InputError(*errors)


def list_file_warnings(session: Session) -> list[Problem]:
    """Return what was guessed, repaired or not understood in the file, as far as the viewer may be told."""
    found = session.problems(lambda view: [*broken_references(view), *repaired_outlines(view)])
    return [*session.file_warnings, *found]
