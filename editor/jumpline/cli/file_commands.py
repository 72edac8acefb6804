"""`check` and `export`."""

import argparse
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from jumpline.checks.scenario_checks import find_problems
from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.formats.output import SCENARIO_ENDINGS
from jumpline.formats.print_values import Squares
from jumpline.formats.values import Number
from jumpline.i18n import N_, _
from jumpline.model.map_options import KINDS, LAYERS, MOST_PIXELS, STYLES, MapOptions
from jumpline.model.pack_options import SECTIONS
from jumpline.model.view import PUBLIC, View
from jumpline.problems import InputError, Problem
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeWind

_ENDINGS = (".yaml", ".yml", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".uvtt", ".geojson", ".docx", ".xlsx", ".csv")


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=_("the scenarios"))
    common.add_view_arguments(parser)


def _problems_in(path: Path, args: argparse.Namespace) -> list[Problem]:
    try:
        session = Session.open(path, args.side, args.encoding)
        wind = SupposeWind(args.wind, args.force)
        found = session.problems(lambda view: find_problems(wind.previewed(view)))
        return [*found, *session.located(common.unreadable_pictures(session.view)), *session.file_warnings]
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
    pixels = common.typed(Number(16, MOST_PIXELS, whole=True))
    parser.add_argument("--width", metavar="PX", type=pixels, default=2000, help=_("a picture’s width in pixels"))
    parser.add_argument("--difficulty", action="store_true", help=_("colour a picture by difficulty"))
    parser.add_argument(
        "--px-per-inch",
        metavar="N",
        type=common.typed(Number(1, 600)),
        help=_("pixels for each inch of the table, in place of --width"),
    )
    parser.add_argument(
        "--board-only", action="store_true", help=_("the board to its very edges, with nothing round it")
    )
    parser.add_argument(
        "--without",
        metavar="LAYER,…",
        type=_among(LAYERS),
        default=(),
        help=_("leave out: {layers}").format(layers=", ".join(LAYERS)),
    )
    parser.add_argument(
        "--sections",
        metavar="NAME,…",
        type=_among(SECTIONS),
        help=_("the pack’s sections, in order: {names}; “map” alone is one page").format(names=", ".join(SECTIONS)),
    )
    parser.add_argument(
        "--handout", action="store_true", help=_("one sheet: the map on one side, and the rest on the other")
    )
    parser.add_argument("--style", choices=list(STYLES), help=_("“line” is black on white, for a photocopier"))
    parser.add_argument("--public", action="store_true", help=_("use only what every side may know"))
    parser.add_argument("--played", action="store_true", help=_("the game as it stands, not the design"))
    parser.add_argument("--report", action="store_true", help=_("the after-action report, as a PDF"))


def _among(known: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    def parse(text: str) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
        if unknown := [name for name in names if name not in known]:
            message = _("“{name}” is not one of: {names}.")
            raise argparse.ArgumentTypeError(message.format(name=unknown[0], names=", ".join(known)))
        return names

    return parse


def _map_options(args: argparse.Namespace) -> MapOptions:
    return MapOptions(
        ending=args.output.suffix.lower().replace("jpeg", "jpg"),
        style=args.style or "colour",
        without=frozenset(args.without),
        board_only=args.board_only,
        by_difficulty=args.difficulty,
        width=args.width,
        px_per_inch=args.px_per_inch,
        paper=args.paper,
    )


def _pages(view: View, args: argparse.Namespace) -> bytes:
    from jumpline.sheets import exports, output, table_map
    from jumpline.sheets.pack.contents import Edition
    from jumpline.sheets.pack.paper import pack_pages

    view = replace(
        view, pack=replace(view.pack, sections=args.sections or view.pack.sections, style=args.style or view.pack.style)
    )
    edition = Edition(view, args.paper, args.file.absolute().parent, args.handout)
    if args.output.suffix.lower() == ".docx":
        from jumpline.sheets.pack.word import word_file

        return word_file(edition)
    if args.sections == ("map",):
        return exports.map_file(view, replace(_map_options(args), style=view.pack.style))
    if not (args.true_scale or args.part):
        return output.written(pack_pages(edition), ".pdf", view.title)
    part, view = Squares.bounds(args.part, view.board) if args.part else None, replace(view, style=view.pack.style)
    return output.written(table_map.table_map_pages(view, args.paper, part), ".pdf", view.title)


def _drawn(opened: Session, view: View, args: argparse.Namespace) -> bytes:
    if args.output.suffix.lower() == ".geojson":
        from jumpline.formats.places.geojson_export import geojson_bytes

        return geojson_bytes(view)
    if args.output.suffix.lower() in (".xlsx", ".csv"):
        from jumpline.formats.forces.writing import forces_file

        return forces_file(view, args.output.suffix)
    common.start_qt_for_drawing()
    common.warn(
        *opened.located(common.unreadable_pictures(view.with_list("pictures", (p for p in view.pictures if p.printed))))
    )
    if args.report:
        from jumpline.sheets import output, report

        return output.written(report.report_pages(view, args.paper), ".pdf", view.title)
    if args.output.suffix.lower() in (".pdf", ".docx"):
        design = view if args.played else opened.printed_view(view.view_of)
        return _pages(SupposeWind(args.wind, args.force).previewed(design), args)
    from jumpline.sheets.exports import map_file

    return map_file(view, _map_options(args))


def _export(args: argparse.Namespace) -> None:
    ending = args.output.suffix.lower()
    is_map = args.sections == ("map",) if ending == ".pdf" else ending in (*KINDS, ".jpeg")
    if (args.without or args.board_only or args.px_per_inch) and not is_map:
        args.usage_error(_("--without, --board-only and --px-per-inch need a picture, or a PDF with --sections map."))
    if (args.report and ending != ".pdf") or (args.played and ending in SCENARIO_ENDINGS):
        args.usage_error(_("--report needs a PDF, and --played anything but a YAML file."))
    if args.handout and ending != ".pdf":
        args.usage_error(_("--handout needs a PDF."))
    if args.public and (args.side or ending in SCENARIO_ENDINGS):
        args.usage_error(_("--public goes with neither --side nor a YAML file."))
    opened = common.open_checked(args)
    session = common.with_wind_given(opened, args)
    if args.output.suffix.lower() in SCENARIO_ENDINGS:
        common.warn(session.exported().write(args.output))
    else:
        public = session.played_view if args.played or args.report else session.printed_view
        view = public(PUBLIC) if args.public else session.view
        if args.played and not args.report:
            from jumpline.rules.play.table import as_it_stands

            view = as_it_stands(view)
        common.warn(opened.snapshot().write_beside(args.output, _drawn(opened, view, args)))
    common.answer(args, {"output": str(args.output)}, _("Wrote {file}.").format(file=args.output))


CHECK = Subcommand("check", N_("list what is wrong or unplayable in scenarios"), _check_arguments, _check)
EXPORT = Subcommand(
    "export",
    N_("write a scenario as YAML, GeoJSON, a picture, a pack or a table of forces"),
    _export_arguments,
    _export,
)
