"""What the commands share: argument types, opening a file, and printing."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jumpline.checks.scenario_checks import broken_references, repaired_outlines
from jumpline.formats.decoding import known_encoding
from jumpline.formats.schema import FORCE
from jumpline.formats.values import Heading, Value
from jumpline.i18n import _
from jumpline.model.played import played
from jumpline.model.print_options import PAPERS
from jumpline.model.view import Played, View
from jumpline.problems import InputError, Problem
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeWind


@dataclass(frozen=True)
class Subcommand:
    name: str
    help: str
    arguments: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], int | None]


def typed(value: Value) -> Callable[[str], Any]:
    """An argument type that reads as the same value in a file does."""

    def parse(text: str) -> Any:
        try:
            return value.parse(text.strip())
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return parse


def add_view_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--side", metavar="ID", help=_("use only what this side may know"))
    parser.add_argument(
        "--wind", metavar="DEG", type=typed(Heading()), help=_("the heading that the wind blows towards")
    )
    parser.add_argument("--force", metavar="N", type=typed(FORCE), help=_("the wind’s force: 0 to 3, or I, II, III"))
    add_encoding_argument(parser)


def add_encoding_argument(parser: argparse.ArgumentParser) -> None:
    def encoding(text: str) -> str:
        try:
            return known_encoding(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    parser.add_argument(
        "--encoding",
        metavar="NAME",
        type=encoding,
        help=_("of a file that is not in UTF-8, such as cp1250 or mac_roman"),
    )


def add_scenario_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=_("the scenario"))
    add_view_arguments(parser)


def add_unit_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_arguments(parser)
    parser.add_argument("--unit", metavar="ID", required=True, help=_("the unit’s id"))


def add_output_arguments(parser: argparse.ArgumentParser, endings: tuple[str, ...]) -> None:
    def output(text: str) -> Path:
        if Path(text).suffix.lower() not in endings:
            raise argparse.ArgumentTypeError(
                _("The name must end in one of: {endings}.").format(endings=", ".join(endings))
            )
        return Path(text)

    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=output,
        required=True,
        help=_("the file to write; its ending chooses the kind"),
    )
    if ".pdf" in endings:
        parser.add_argument("--paper", choices=PAPERS, type=str.lower, default="a4")


def with_wind_given(session: Session, args: argparse.Namespace) -> Session:
    return (
        session if args.wind is None and args.force is None else session.supposing(SupposeWind(args.wind, args.force))
    )


def open_checked(args: argparse.Namespace) -> Session:
    """Read the file. A broken reference stops a command, since its answer would be quietly wrong."""
    session = Session.open(args.file, args.side, args.encoding)
    problems = session.problems(lambda view: [*broken_references(view), *repaired_outlines(view)])
    if errors := [each for each in problems if each.severity == "error"]:
        raise InputError(*errors)
    warn(*session.file_warnings, *problems)
    return session


def open_played(args: argparse.Namespace) -> Played:
    return played(with_wind_given(open_checked(args), args).view)


def warn(*problems: Problem | None) -> None:
    for problem in filter(None, problems):
        print(problem, file=sys.stderr)


def answer(args: argparse.Namespace, data: dict[str, Any], *paragraphs: str) -> None:
    print(json.dumps(data) if args.json else "\n\n".join(each for each in paragraphs if each))


def unreadable_pictures(view: View) -> list[Problem]:
    """Only Qt can tell, so it is loaded only if there are any."""
    if view.picture_files:
        with suppress(ImportError):
            from jumpline.drawing.traced import picture_problems

            return picture_problems(view)
    return []


def table(rows: Iterable[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in cells
    )


@cache
def start_qt_for_drawing() -> object:
    """Qt needs an application before it can use fonts, but drawing needs no display."""
    from PySide6.QtGui import QGuiApplication

    # Only where there may be no display: the other platforms' own plug-ins know their fonts best.
    headless = ["-platform", "offscreen"] if os.name == "posix" and sys.platform != "darwin" else []
    return QGuiApplication.instance() or QGuiApplication(["jumpline", *headless])
