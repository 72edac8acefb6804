"""The command `import`. The readers of maps are imported late, so that the other commands start quickly."""

import argparse
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.formats import schema
from jumpline.formats.decoding import read_text
from jumpline.formats.import_formats import (
    ImportFormat,
    Option,
    Purpose,
    formats_for,
    suffixes_for,
    unused_option_warnings,
)
from jumpline.formats.values import Heading, Number, Numbers
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.problems import InputError, Problem, with_suggestion
from jumpline.progress import Progress, unwatched

if TYPE_CHECKING:
    from jumpline.formats.map_to_table.importing import Imported
    from jumpline.formats.map_to_table.tags import TagTable
    from jumpline.formats.maps.map_data import MapData
    from jumpline.formats.maps.projection import Window


class _Box(Numbers):
    def parse(self, text: str) -> tuple[float, ...]:
        west, south, east, north = super().parse(text)
        in_order = west < east or west - east > 180  # the second crosses the 180th meridian
        if not (in_order and -90 <= south < north <= 90 and max(abs(west), abs(east)) <= 180):
            raise ValueError(_("Give west, south, east and north in degrees, such as -1.37,49.39,-1.35,49.41."))
        return west, south, east, north


def _arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="MAP", type=Path, nargs="*", help=_(".osm, .osm.pbf, GeoJSON, KML or KMZ files, zipped or not")
    )
    parser.add_argument(
        "--elevation",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help=_("heights, as .hgt, GeoTIFF or .asc; give it again for each tile"),
    )
    parser.add_argument(
        "--height-unit", choices=("m", "ft"), help=_("the unit of heights whose file names none; otherwise metres")
    )
    parser.add_argument(
        "--hill-step",
        metavar="M",
        type=common.argument_type(Number(0.5, 5000)),
        help=_("the metres between hill levels"),
    )
    parser.add_argument(
        "--bbox",
        metavar="W,S,E,N",
        type=common.argument_type(_Box(4)),
        help=_("the part to take, in degrees; otherwise the exported box or the settlement"),
    )
    parser.add_argument(
        "--rotate",
        metavar="DEG",
        type=common.argument_type(Heading()),
        help=_("the bearing that the table’s top edge faces"),
    )
    parser.add_argument("--tags", metavar="FILE", type=Path, help=_("your own rows for the tag table"))
    parser.add_argument(
        "--scale", metavar="N", type=common.argument_type(schema.BOARD.values["scale"]), help=_("the ground scale, 1:N")
    )
    parser.add_argument("--place", metavar="NAME", help=_("the town or village to put in the middle of the table"))
    parser.add_argument(
        "--playable",
        metavar="N",
        type=common.argument_type(Number(0, 100)),
        default=0,
        help=_("from 0, which is faithful, to 100, which is simplest to build"),
    )
    parser.add_argument(
        "--houses", choices=("blocks", "few"), help=_("with --playable: town blocks, or a few houses at model size")
    )
    parser.add_argument(
        "--no-modern", action="store_true", help=_("leave out motorways, car parks, railways and the like")
    )
    common.add_encoding_argument(parser)
    common.add_output_arguments(parser, suffixes_for(Purpose.SCENARIO))


def _place_named(wanted: str | None, names: Sequence[str]) -> int:
    """The index of the first place of that name, whatever its case and accents. Raises InputError."""
    if not wanted:
        return 0
    for fold in (str.casefold, _without_accents):
        if found := [index for index, name in enumerate(names) if fold(name) == fold(wanted)]:
            if len(found) > 1:
                message = _("{count} places are called “{name}”, and the largest was taken. For another, give --bbox.")
                common.warn(Problem(message.format(count=len(found), name=wanted), "warning"))
            return found[0]
    raise InputError(with_suggestion(_("The file has no town or village “{name}”.").format(name=wanted), wanted, names))


def _without_accents(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def _centred_on(data: "MapData", wanted: str) -> "MapData":
    """A map that was read whole, with the place of that name chosen; or with a warning, if it has none."""
    from jumpline.formats.maps.settlements import settlements_among

    places = settlements_among(data.features)
    try:
        place = places[_place_named(wanted, [each.name for each in places])]
    except InputError as error:
        message = _("--place was not used. {reason}").format(reason=error)
        return replace(data, warnings=[*data.warnings, Problem(message, "warning")])
    return replace(data, name=place.name, focus=place.at)


def _shown_progress() -> Progress:
    """Progress that is shown on a terminal, once the work has taken a second."""
    due = time.monotonic() + 1

    def show(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.3
            print(f"{measures.rounded_percent(share):>5}", end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr and sys.stderr.isatty() else unwatched


def _read_tags(args: argparse.Namespace) -> "TagTable":
    from jumpline.formats.map_to_table.tags import TagTable, read_rules, shipped_table

    if not args.tags:
        return shipped_table()
    decoded = read_text(args.tags, args.encoding)
    common.warn(*decoded.warnings)
    return TagTable([*read_rules(args.tags, decoded), *shipped_table().rules])


def _read_maps(args: argparse.Namespace) -> "MapData":
    from jumpline.formats.map_files import MapFiles, read_height_files
    from jumpline.formats.maps.height_files import with_unit_given
    from jumpline.formats.maps.map_data import MapRequest

    files = MapFiles(args.files or args.elevation)
    data = files.read(MapRequest(args.encoding, args.bbox, partial(_place_named, args.place)), _shown_progress())
    if args.place and data.features and not (args.bbox or data.focus):
        data = _centred_on(data, args.place)
    formats = files.formats
    if args.files and args.elevation:
        data.heights += read_height_files(args.elevation, args.bbox[:2] if args.bbox else data.somewhere)
        formats += formats_for(Purpose.HEIGHTS)
    common.warn(*data.warnings, *_option_warnings(args, formats))
    if args.height_unit and data.heights and all(each.names_unit for each in data.heights):
        common.warn(Problem(_("--height-unit was not used, since the heights name their own unit."), "warning"))
    return replace(data, heights=with_unit_given(data.heights, args.height_unit))


def _option_warnings(args: argparse.Namespace, formats: list[ImportFormat]) -> list[Problem]:
    """A warning for each option that was given and could not be used."""
    values = {
        Option.ENCODING: None if args.tags else args.encoding,  # a tag table is text too
        Option.HEIGHT_UNIT: args.height_unit,
        Option.HILL_STEP: args.hill_step,
        Option.HOUSES: args.houses,
        Option.NO_MODERN: args.no_modern,
        Option.PLACE: args.place,
        Option.TAGS: args.tags,
    }
    given = [option for option, value in values.items() if value]
    warnings = unused_option_warnings(given, formats)
    taken = {option for each in formats for option in each.options if option in given}
    if Option.HOUSES in taken and not args.playable:
        warnings.append(Problem(_("--houses was not used, since it applies only with --playable above 0."), "warning"))
    if Option.PLACE in taken and args.bbox:
        warnings.append(Problem(_("--place was not used, since --bbox says which part to take."), "warning"))
    return warnings


def _window_and_board(args: argparse.Namespace, data: "MapData", tags: "TagTable") -> "tuple[Window, Board]":
    """The part of the world to take, and its table. One of Jumpline's own exports has both, unless a box is given."""
    from jumpline.formats.map_to_table.board_size import board_for
    from jumpline.formats.map_to_table.framing import usual_window
    from jumpline.formats.map_to_table.own_import import own_table
    from jumpline.formats.maps.projection import Window

    ground = "open"
    if own := own_table(data):
        window, board = own
        if not args.bbox:
            bearing = window.bearing if args.rotate is None else args.rotate
            return replace(window, bearing=bearing), replace(board, scale=args.scale or board.scale)
        ground = board.ground
    bearing = args.rotate or 0.0
    window = replace(Window.around(*args.bbox), bearing=bearing) if args.bbox else usual_window(data, tags, bearing)
    return window, replace(board_for(window, args.scale), ground=ground)


def _import(args: argparse.Namespace) -> None:
    from jumpline.formats.map_to_table.importing import make_scenario
    from jumpline.formats.map_to_table.own_import import own_table
    from jumpline.formats.map_to_table.pieces import Fit

    if not (args.files or args.elevation):
        args.usage_error(_("Give a map, or heights with --elevation."))
    tags = _read_tags(args)
    data = _read_maps(args)
    fit = Fit(args.playable / 100, args.houses, not args.no_modern, args.hill_step)
    try:
        window, board = _window_and_board(args, data, tags)
        result = make_scenario(data, window, board, tags, fit)
    except InputError as error:
        files = ", ".join(map(str, args.files or args.elevation))
        raise InputError(*(replace(problem, file=files) for problem in error.problems)) from error
    if result.hills.is_amiss:
        common.warn(*(Problem(note, "warning") for note in result.hills.notes))
    common.warn(write_file(args.output, result.scenario))
    _answer(args, result, board, is_own_export=bool(own_table(data)))


def _answer(args: argparse.Namespace, result: "Imported", board: Board, *, is_own_export: bool) -> None:
    from jumpline.formats.map_to_table.pieces import pieces_text
    from jumpline.formats.map_to_table.report import report_sections
    from jumpline.formats.map_to_table.skipped import totals_by_reason
    from jumpline.model.table_pieces import count_pieces

    scenario, skipped, hills, guesses, known_by_name = result
    shapes = Counter(shape.type for shape in scenario.terrain)
    counts = {kind.id: shapes[kind.id] for kind in scenario.types_in_use if shapes[kind.id]}
    rows = [(_("Terrain"), _("Shapes")), *((scenario.types[id].title, count) for id, count in counts.items())]
    pieces = count_pieces(scenario.terrain, board)
    totals = totals_by_reason(skipped)
    if is_own_export:  # scripts may ask how much of one was left out for not being terrain
        totals["not_terrain"] = 0
    notes = [] if hills.is_amiss else hills.notes  # otherwise they were given as warnings
    common.answer(
        args,
        {
            "output": str(args.output),
            "width": board.width,
            "height": board.height,
            "scale": board.scale,
            "terrain": counts,
            "skipped": totals,
            "guesses": [*guesses, *known_by_name],
            "credit": scenario.credit,
            "pieces": pieces,
            "hill_step": hills.step,
            "notes": hills.notes,
        },
        measures.board_size(board),
        common.table(rows),
        "\n".join([pieces_text(pieces), *notes]),
        *report_sections(result),
        scenario.credit,
        _("Wrote {file}.").format(file=args.output),
    )


IMPORT = Subcommand("import", N_("make a scenario from maps of a real place"), _arguments, _import)
