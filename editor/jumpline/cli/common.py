"""What the commands share: argument types, opening a file, and printing."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from jumpline.formats.decoding import known_encoding
from jumpline.formats.schema import FORCE
from jumpline.formats.story import story_pictures
from jumpline.formats.values import Heading, Value
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.print_options import PAPERS
from jumpline.model.rules import FORCES
from jumpline.model.view import Played, View
from jumpline.problems import Problem
from jumpline.questions.asker import Asker
from jumpline.questions.opening import list_file_warnings, refuse_broken_references
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeAbsent, SupposeWind


@dataclass(frozen=True)
class Subcommand:
    """A command: its help, what adds its arguments to a parser, and what runs it and may return an exit status."""

    name: str
    help: str
    arguments: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], int | None]


def argument_type(value: Value) -> Callable[[str], Any]:
    """Return an argument type that reads as the same value in a file does."""

    def parse(text: str) -> Any:
        try:
            return value.parse(text.strip())
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return parse


def add_view_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that say how a scenario is read: as which side, in what wind and in what encoding."""
    parser.add_argument("--side", metavar="ID", help=_("use only what this side may know"))
    parser.add_argument(
        "--wind", metavar="DEG", type=argument_type(Heading()), help=_("the heading that the wind blows towards")
    )
    parser.add_argument(
        "--force", metavar="N", type=argument_type(FORCE), help=_("the wind’s force: 0 to 3, or I, II, III")
    )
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


def add_output_arguments(parser: argparse.ArgumentParser, endings: tuple[str, ...], *, required: bool = True) -> None:
    """Add `-o`, for a file whose name has one of these endings."""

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
        required=required,
        help=_("the file to write; its ending chooses the kind"),
    )


def add_paper_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", choices=PAPERS, type=str.lower)


def with_wind_given(session: Session, args: argparse.Namespace) -> Session:
    """Return the session as it would be in the wind of `--wind` and `--force`."""
    if args.wind is None and args.force is None:
        return session
    return session.supposing(SupposeWind(args.wind, args.force))


def open_checked(args: argparse.Namespace) -> Session:
    """Read the file, and print its warnings. Raises InputError if a reference is broken."""
    session = Session.open(args.file, args.side, args.encoding)
    refuse_broken_references(session)
    warn(*list_file_warnings(session))
    return session


def open_played(args: argparse.Namespace) -> Played:
    """Read the file as the game has left it, in any wind that was given, and without any units supposed absent."""
    session = with_wind_given(open_checked(args), args)
    if absent := getattr(args, "absent", None):
        session = session.supposing(SupposeAbsent(tuple(absent)))
    return played(session.view)


def warn(*problems: Problem | None) -> None:
    """Print each problem on standard error."""
    for problem in filter(None, problems):
        print(problem, file=sys.stderr)


def spell_flag(option: str) -> str:
    """Return the flag for an option of that name."""
    return "--pin" if option == "pinned" else f"--{option.replace('_', '-')}"


ASKER = Asker(spell_flag, lambda message: warn(Problem(message, "warning")))


def is_given(args: argparse.Namespace, option: str) -> bool:
    """Whether a flag was typed. That can be told because its default is None, False or empty; 0 is a value."""
    value = getattr(args, option)
    return value is not None and value is not False and value not in ([], ())


def warn_of_unused(args: argparse.Namespace, options: Iterable[str], reason: str) -> None:
    """Warn of each of these flags that was given."""
    for option in options:
        if is_given(args, option):
            ASKER.warn_unused(option, reason)


def warn_of_unused_wind(args: argparse.Namespace) -> None:
    warn_of_unused(args, ("wind", "force"), _("The wind changes nothing here."))


def warn_if_none_drifts(args: argparse.Namespace, view: Played, squads: Iterable[Unit]) -> None:
    """Warn of `--wind` if it moves none of these squads at its force, and of `--force` too if it would at none."""
    from jumpline.rules.jump.methods import method_of  # only now, so that other commands start quickly

    methods = [method_of(view, squad) for squad in squads]
    if not any(replace(method, force=force).drifts for method in methods for force in range(len(FORCES))):
        warn_of_unused_wind(args)
    elif not any(method.drifts for method in methods):
        warn_of_unused(args, ("wind",), _("At this force the wind moves nobody, whichever way it blows."))


def answer(args: argparse.Namespace, data: dict[str, Any], *paragraphs: str) -> None:
    """Print the data with `--json`, and otherwise the paragraphs that are not empty."""
    print(json.dumps(data) if args.json else "\n\n".join(each for each in paragraphs if each))


def unreadable_pictures(view: View) -> list[Problem]:
    """Return a warning for each traced picture that cannot be read. Qt is loaded only if there are any to try."""
    if view.picture_files:
        with suppress(ImportError):
            from jumpline.drawing.traced_pictures import picture_problems

            return picture_problems(view)
    return []


def unreadable_story_pictures(view: View) -> list[Problem]:
    """Return the same for the story's pictures."""
    if any(each.path for each in story_pictures(view, view.folder)):
        with suppress(ImportError):
            from jumpline.drawing.traced_pictures import story_picture_problems

            return story_picture_problems(view, view.folder)
    return []


def table(rows: Iterable[Sequence[object]]) -> str:
    """Return the rows as text, in columns."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in cells
    )


@cache
def start_qt_for_drawing() -> object:
    """Start the application that Qt needs before it can use fonts. Drawing needs no display."""
    from PySide6.QtGui import QGuiApplication

    # Only where there may be no display: the other platforms' own plug-ins know their fonts best.
    headless = ["-platform", "offscreen"] if os.name == "posix" and sys.platform != "darwin" else []
    return QGuiApplication.instance() or QGuiApplication(["jumpline", *headless])
