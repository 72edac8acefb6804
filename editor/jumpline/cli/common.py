"""What the commands share: argument types, opening a file, and printing."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from jumpline.checks.scenario_checks import broken_references, repaired_outlines
from jumpline.formats.reading import Source, read_file
from jumpline.formats.schema import FORCE
from jumpline.formats.values import Heading, Value
from jumpline.i18n import _
from jumpline.model.played import played
from jumpline.model.print_options import PAPERS
from jumpline.model.scenario import Scenario
from jumpline.model.view import view_as
from jumpline.problems import InputError, Problem


@dataclass(frozen=True)
class Command:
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


def view_of(source: Source, args: argparse.Namespace) -> Scenario:
    """The scenario as the arguments ask to see it."""
    try:
        view = view_as(source.scenario, args.side)
    except InputError as error:
        raise InputError(*(replace(problem, file=source.file) for problem in error.problems)) from error
    overrides = {key: value for key, value in (("towards", args.wind), ("force", args.force)) if value is not None}
    if args.wind is not None and view.game:
        view = replace(view, game=replace(view.game, wind=args.wind))
    return replace(view, wind=replace(view.wind, **overrides)) if overrides else view


def file_warnings(source: Source, args: argparse.Namespace) -> tuple[Problem, ...]:
    return () if args.side else source.warnings  # they quote unknown keys, which are the umpire's alone


def open_view(args: argparse.Namespace) -> tuple[Source, Scenario]:
    """Read the file. A broken reference stops a command, since its answer would be quietly wrong."""
    source = read_file(args.file)
    view = view_of(source, args)
    if errors := [source.located(problem) for problem in broken_references(view)]:
        raise InputError(*errors)
    warn(*file_warnings(source, args), *map(source.located, repaired_outlines(view)))
    return source, view


def open_played(args: argparse.Namespace) -> Scenario:
    return played(open_view(args)[1])


def warn(*problems: Problem) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)


def answer(args: argparse.Namespace, data: dict[str, Any], *paragraphs: str) -> None:
    print(json.dumps(data) if args.json else "\n\n".join(each for each in paragraphs if each))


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
