"""`check`."""

import argparse
from pathlib import Path

from jumpline.checks.scenario_checks import find_problems
from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.i18n import N_, _
from jumpline.problems import InputError, Problem
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeWind


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=_("the scenarios"))
    common.add_view_arguments(parser)


def _list_problems(path: Path, args: argparse.Namespace) -> list[Problem]:
    try:
        session = Session.open(path, args.side, args.encoding)
        wind = SupposeWind(args.wind, args.force)
        found = session.problems(lambda view: find_problems(wind.previewed(view)))
        pictures = [*common.unreadable_pictures(session.view), *common.unreadable_story_pictures(session.view)]
        return [*found, *session.locate_problem(pictures), *session.file_warnings]
    except InputError as error:
        return list(error.problems)


def _run_check(args: argparse.Namespace) -> int:
    problems: list[Problem] = []
    rows: list[tuple[object, ...]] = [(_("File"), _("Errors"), _("Warnings"))]
    for path in args.files:
        found = _list_problems(path, args)
        errors = sum(problem.severity == "error" for problem in found)
        rows.append((path, errors, len(found) - errors))
        problems += found
    common.warn(*problems)
    data = [
        {"file": each.file, "line": each.line, "severity": each.severity, "message": each.message} for each in problems
    ]
    common.answer(args, {"problems": data}, common.table(rows))
    return int(any(problem.severity == "error" for problem in problems))


CHECK = Subcommand("check", N_("list what is wrong or unplayable in scenarios"), _add_arguments, _run_check)
