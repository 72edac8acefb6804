"""`export`."""

import argparse
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from jumpline.checks.scenario_checks import maps_with_no_eyes, story_problems
from jumpline.cli import common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.exports.formats import (
    EXPORT_FORMATS,
    HANDOUT,
    HTML,
    PACK,
    REPORT,
    SCENARIO,
    WORD,
    ExportFormat,
    FileFormat,
    MapFormat,
    find_formats,
    list_suffixes,
)
from jumpline.exports.giveaways import giveaway_line
from jumpline.exports.unused_options import EXPORT_OPTIONS, explain_unused_in_export
from jumpline.exports.writers import Export
from jumpline.formats.print_values import Squares
from jumpline.formats.section_values import unknown_section
from jumpline.formats.values import Number
from jumpline.formats.viewpoint_value import TypedViewpoint
from jumpline.i18n import N_, _
from jumpline.model.entities.sections import section_name
from jumpline.model.map_options import LAYERS, MOST_PIXELS, STYLES, MapOptions
from jumpline.model.pack_options import SECTIONS, THEMES
from jumpline.model.pack_sections import own_names, with_only
from jumpline.model.view import PUBLIC, PUBLISHED, View
from jumpline.problems import Problem
from jumpline.progress import unwatched
from jumpline.questions.opening import open_for_everyone
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeWind


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    common.add_output_arguments(parser, list_suffixes(EXPORT_FORMATS))
    common.add_paper_argument(parser)
    parser.add_argument(
        "--true-scale", action="store_true", help=_("make the PDF the map at table scale, not the pack")
    )
    parser.add_argument(
        "--part", metavar="SQUARES", type=common.argument_type(Squares()), help=_("only this part of it, such as C3-H8")
    )
    pixels = common.argument_type(Number(16, MOST_PIXELS, whole=True))
    parser.add_argument("--width", metavar="PX", type=pixels, help=_("a picture’s width in pixels"))
    parser.add_argument("--difficulty", action="store_true", help=_("colour a picture by difficulty"))
    parser.add_argument(
        "--dead-ground",
        metavar="FROM",
        type=common.argument_type(TypedViewpoint()),
        help=_("shade on a picture what is not seen from X,Y, unit:ID, zone:ID or side:ID"),
    )
    parser.add_argument(
        "--px-per-inch",
        metavar="N",
        type=common.argument_type(Number(1, 600)),
        help=_("pixels for each inch of the table, in place of --width"),
    )
    parser.add_argument(
        "--board-only", action="store_true", help=_("the board to its very edges, with nothing round it")
    )
    parser.add_argument(
        "--without",
        metavar="LAYER,…",
        type=_among(LAYERS),
        help=_("leave out: {layers}").format(layers=", ".join(LAYERS)),
    )
    parser.add_argument(
        "--sections",
        metavar="NAME,…",
        type=_section_names,
        help=_("the pack’s sections, in order: {names}, or the titles of your own; “map” alone is one page").format(
            names=", ".join(SECTIONS)
        ),
    )
    parser.add_argument(
        "--handout", action="store_true", help=_("one sheet: the map on one side, and the rest on the other")
    )
    parser.add_argument("--style", choices=list(STYLES), help=_("“line” is black on white, for a photocopier"))
    parser.add_argument("--public", action="store_true", help=_("use only what every side may know"))
    parser.add_argument("--theme", choices=list(THEMES), help=_("how the pages look"))
    parser.add_argument(
        "--edition",
        choices=["published"],
        help=_("for a book: both briefings and all forces, but no secrets or umpire’s notes"),
    )
    parser.add_argument("--played", action="store_true", help=_("the game as it stands, not the design"))
    parser.add_argument("--report", action="store_true", help=_("the after-action report, as a PDF"))


def _among(known: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    """Return an argument type for a list of these names."""

    def parse(text: str) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
        if unknown := [name for name in names if name not in known]:
            message = _("“{name}” is not one of: {names}.")
            raise argparse.ArgumentTypeError(message.format(name=unknown[0], names=", ".join(known)))
        return names

    return parse


def _section_names(text: str) -> tuple[str, ...]:
    """Split at commas, and at spaces too where they part names of ours."""
    parts = (part.split() if {*part.lower().split()} <= SECTIONS.keys() else [part] for part in text.split(","))
    return tuple(dict.fromkeys(section_name(name) for part in parts for name in part))


def _run_export(args: argparse.Namespace) -> None:
    given = {option: getattr(args, option) for option in EXPORT_OPTIONS if common.is_given(args, option)}
    wanted = find_formats(EXPORT_FORMATS, args.output, given)
    _refuse_bad_usage(args, wanted)
    format = wanted[0]
    if args.public:
        session, warnings = open_for_everyone(args.file, args.encoding)
        common.warn(*warnings)
    else:
        session = common.open_checked(args)
    for name in args.sections or ():
        if fault := unknown_section(name, own_names(session.design_view(PUBLIC) if args.public else session.view)):
            args.usage_error(f"--sections: {fault}")
    for option, reason in explain_unused_in_export(format, given, session.view).items():
        ASKER.warn_unused(option, reason)
    data = {"output": str(args.output)}
    if format in (PACK, HANDOUT, WORD, HTML):
        data["gives_away"] = giveaway_line(_view_to_write(format, session, args))
        if data["gives_away"] and not args.json:
            print(data["gives_away"], flush=True)  # before it is written
    if isinstance(format, ExportFormat):
        common.warn(session.snapshot().write_beside(args.output, _make_file(format, session, args)))
    else:
        common.warn(common.with_wind_given(session, args).exported().write(args.output))
    common.answer(args, data, _("Wrote {file}.").format(file=args.output))


def _refuse_bad_usage(args: argparse.Namespace, wanted: Sequence[FileFormat]) -> None:
    """Stop at flags that ask for another kind of file altogether. Any other that does not apply gets a warning."""
    is_map = any(isinstance(each, MapFormat) for each in wanted)
    if (args.without or args.board_only or args.px_per_inch) and not is_map:
        args.usage_error(_("--without, --board-only and --px-per-inch need a picture, or a PDF with --sections map."))
    if (args.report and REPORT not in wanted) or (args.played and SCENARIO in wanted):
        args.usage_error(_("--report needs a PDF, and --played anything but a YAML file."))
    if args.handout and HANDOUT not in wanted:
        args.usage_error(_("--handout needs a PDF."))
    if args.public and (args.side or SCENARIO in wanted):
        args.usage_error(_("--public goes with neither --side nor a YAML file."))
    if args.edition and (args.side or args.public):
        args.usage_error(_("--edition published is for every reader, so it goes with neither --side nor --public."))
    if args.edition and (args.played or args.report or SCENARIO in wanted):
        args.usage_error(_("--edition published shows the design, so it goes with no --played, --report or YAML file."))


def _make_file(format: ExportFormat[Export], session: Session, args: argparse.Namespace) -> bytes:
    view = _view_to_write(format, session, args)
    if format.is_drawn:
        common.start_qt_for_drawing()
        shown = view.with_list("pictures", (each for each in view.pictures if each.printed))
        common.warn(*session.locate_problem(common.unreadable_pictures(shown)))
    style = args.style or MapOptions.style
    if format.is_printed:
        style = args.style if args.style and "theme" not in format.options else view.pack.printed_style
        left_out = [*story_problems(view, view.folder), *common.unreadable_story_pictures(view)]
        left_out += maps_with_no_eyes(view) if format in (PACK, HANDOUT, WORD, HTML) else ()
        common.warn(*session.locate_problem(left_out))
    if view.pack.font and format in (PACK, HANDOUT, REPORT):
        from jumpline.sheets.fonts import missing_font_warnings

        common.warn(*(Problem(message, "warning") for message in missing_font_warnings(view.pack.font)))
    part = Squares.bounds(args.part, view.board) if args.part else None
    return format.write(Export(view, _read_map_options(args, style), args.file.absolute().parent, part), unwatched)


def _view_to_write(format: FileFormat, session: Session, args: argparse.Namespace) -> View:
    """Return the game or the design, in the wind that was given, and with the flags in place of the pack's choices."""
    is_printed = isinstance(format, ExportFormat) and format.is_printed
    if args.report or args.played:
        view = _game_view(session, args)
    else:
        reader = PUBLISHED if args.edition else PUBLIC if args.public else session.view.view_of
        view = session.printed_view(reader) if is_printed else session.design_view(reader)
    if is_printed or not (args.report or args.played):
        view = SupposeWind(args.wind, args.force).previewed(view)
    pack = view.pack
    if args.sections and "sections" in format.options:
        pack = with_only(view, args.sections)
    if args.theme and "theme" in format.options:
        pack = replace(pack, theme=args.theme)
    return replace(view, pack=replace(pack, style=args.style) if args.style and is_printed else pack)


def _game_view(session: Session, args: argparse.Namespace) -> View:
    from jumpline.rules.play.recap import table_now

    session = common.with_wind_given(session, args)
    view = session.played_view(PUBLIC) if args.public else session.view
    return view if args.report else table_now(view)


def _read_map_options(args: argparse.Namespace, style: str) -> MapOptions:
    return MapOptions(
        style=style,
        without=frozenset(args.without or ()),
        board_only=args.board_only,
        by_difficulty=args.difficulty,
        dead_ground=args.dead_ground,
        width=args.width or MapOptions.width,
        px_per_inch=args.px_per_inch,
        paper=args.paper or MapOptions.paper,
    )


EXPORT = Subcommand(
    "export",
    N_("write a scenario as YAML, GeoJSON, a picture, a pack or a table of forces"),
    _add_arguments,
    _run_export,
)
