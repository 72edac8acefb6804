"""`check` and `export`."""

import argparse
from dataclasses import replace
from pathlib import Path

from jumpline.checks.scenario_checks import find_problems
from jumpline.cli import common
from jumpline.cli.common import Command
from jumpline.formats.files import write_atomically
from jumpline.formats.geojson.export import geojson_bytes
from jumpline.formats.reading import read_file
from jumpline.formats.values import Number, Squares
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError, Problem

_ENDINGS = (".yaml", ".yml", ".png", ".svg", ".pdf", ".geojson")


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=_("the scenarios"))
    common.add_view_arguments(parser)


def _problems_in(path: Path, args: argparse.Namespace) -> list[Problem]:
    try:
        source = read_file(path)
        return [*map(source.located, find_problems(common.view_of(source, args))), *common.file_warnings(source, args)]
    except InputError as error:
        return list(error.problems)


def _check(args: argparse.Namespace) -> int:
    problems: list[Problem] = []
    rows: list[tuple[object, ...]] = [(_("File"), _("Errors"), _("Warnings"))]
    for path in args.files:
        found = _problems_in(path, args)
        errors = sum(problem.severity == "error" for problem in found)
        rows.append((path, errors, len(found) - errors))
        problems += found
    common.warn(*problems)
    data = [
        {"file": each.file, "line": each.line, "severity": each.severity, "message": each.message} for each in problems
    ]
    common.answer(args, {"problems": data}, common.table(rows))
    return int(any(problem.severity == "error" for problem in problems))


def _export_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    common.add_output_arguments(parser, _ENDINGS)
    parser.add_argument(
        "--true-scale", action="store_true", help=_("make the PDF the map at table scale, not the pack")
    )
    parser.add_argument(
        "--part", metavar="SQUARES", type=common.typed(Squares()), help=_("only this part of it, such as C3-H8")
    )
    pixels = common.typed(Number(16, 12_000, whole=True))
    parser.add_argument("--width", metavar="PX", type=pixels, default=2000, help=_("a picture’s width in pixels"))
    parser.add_argument("--difficulty", action="store_true", help=_("colour a picture by difficulty"))


def _pdf(view: Scenario, args: argparse.Namespace) -> bytes:
    common.start_qt_for_drawing()
    from jumpline.sheets import output, pack, table_map

    if not (args.true_scale or args.part):
        return output.written(pack.pack_pages(view, args.paper), ".pdf", view.title)
    part = Squares.bounds(args.part, view.board.cell) if args.part else None
    return output.written(table_map.table_map_pages(view, args.paper, part), ".pdf", view.title)


def _export(args: argparse.Namespace) -> None:
    source, view = common.open_view(args)
    if args.output.suffix.lower() in (".yaml", ".yml"):
        # The file's own text holds comments and hidden things, so a side's file starts from nothing.
        if warning := write_file(args.output, view, None if args.side else source):
            common.warn(warning)
    elif args.output.suffix.lower() == ".geojson":
        write_atomically(args.output, geojson_bytes(view))
    elif args.output.suffix.lower() == ".pdf":
        write_atomically(
            args.output, _pdf(common.view_of(replace(source, scenario=replace(source.scenario, game=None)), args), args)
        )
    else:
        common.start_qt_for_drawing()
        from jumpline.sheets.exports import map_picture

        write_atomically(args.output, map_picture(view, args.output.suffix, args.width, by_difficulty=args.difficulty))
    common.answer(args, {"output": str(args.output)}, _("Wrote {file}.").format(file=args.output))


CHECK = Command("check", N_("list what is wrong or unplayable in scenarios"), _check_arguments, _check)
EXPORT = Command("export", N_("write a scenario as YAML, GeoJSON, a picture or a PDF pack"), _export_arguments, _export)
