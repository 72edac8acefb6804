"""`import`."""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.formats import schema
from jumpline.formats.decoding import read_text
from jumpline.formats.values import Heading, Number, Numbers
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.problems import InputError, Problem, with_suggestion
from jumpline.progress import Progress, unwatched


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
        "--hill-step", metavar="M", type=common.typed(Number(0.5, 5000)), help=_("the metres between hill levels")
    )
    parser.add_argument(
        "--bbox",
        metavar="W,S,E,N",
        type=common.typed(_Box(4)),
        help=_("the part to take, in degrees; otherwise the exported box or the settlement"),
    )
    parser.add_argument(
        "--rotate", metavar="DEG", type=common.typed(Heading()), help=_("the bearing that the table’s top edge faces")
    )
    parser.add_argument("--tags", metavar="FILE", type=Path, help=_("your own rows for the tag table"))
    parser.add_argument(
        "--scale", metavar="N", type=common.typed(schema.BOARD.values["scale"]), help=_("the ground scale, 1:N")
    )
    parser.add_argument("--place", metavar="NAME", help=_("the town or village to take from a large .pbf"))
    parser.add_argument(
        "--playable",
        metavar="N",
        type=common.typed(Number(0, 100)),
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
    common.add_output_arguments(parser, (".yaml", ".yml"))


def _place_named(wanted: str | None, names: Sequence[str]) -> int:
    folded = [name.casefold() for name in names]
    if wanted and wanted.casefold() not in folded:
        raise InputError(
            with_suggestion(_("The file has no town or village “{name}”.").format(name=wanted), wanted, names)
        )
    return folded.index(wanted.casefold()) if wanted else 0


def _shown_progress() -> Progress:
    """On a terminal, once it has taken a second."""
    due = time.monotonic() + 1

    def show(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.3
            print(f"{measures.per_cent(share):>5}", end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr and sys.stderr.isatty() else unwatched


def _import(args: argparse.Namespace) -> None:
    # Only now, so that the other commands start quickly.
    from jumpline.formats.places.framing import usual_window
    from jumpline.formats.places.importing import imported
    from jumpline.formats.places.own_export import own_table
    from jumpline.formats.places.pieces import Fit, pieces_needed, pieces_text
    from jumpline.formats.places.projection import Window, board_for
    from jumpline.formats.places.reading import read_height_files, read_maps
    from jumpline.formats.places.skipped import sentences, totals
    from jumpline.formats.places.tags import TagTable, read_rules, shipped_table

    if not (args.files or args.elevation):
        args.usage_error(_("Give a map, or heights with --elevation."))

    own_tags = args.tags and read_text(args.tags, args.encoding)
    tags = TagTable([*read_rules(args.tags, own_tags), *shipped_table().rules]) if own_tags else shipped_table()
    data = read_maps(
        args.files or args.elevation, _shown_progress(), args.encoding, args.bbox, partial(_place_named, args.place)
    )
    data.heights += (
        read_height_files(args.elevation, args.bbox[:2] if args.bbox else data.somewhere) if args.files else []
    )
    common.warn(*(own_tags.warnings if own_tags else ()), *data.warnings)
    own = own_table(data)
    try:
        if own and not args.bbox:
            window = own[0] if args.rotate is None else replace(own[0], bearing=args.rotate)
            board = replace(own[1], scale=args.scale or own[1].scale)
        else:
            bearing = args.rotate or 0.0
            box = args.bbox and replace(Window.around(*args.bbox), bearing=bearing)
            window = box or usual_window(data, tags, bearing)
            board = replace(board_for(window, args.scale), ground=own[1].ground if own else "open")
        scenario, skipped, hills = imported(
            data, window, board, tags, Fit(args.playable / 100, args.houses, not args.no_modern, args.hill_step)
        )
    except InputError as error:
        files = ", ".join(map(str, args.files or args.elevation))
        raise InputError(*(replace(problem, file=files) for problem in error.problems)) from error
    common.warn(*(Problem(note, "warning") for note in hills.notes if hills.is_amiss))
    common.warn(write_file(args.output, scenario))
    counts = {kind.id: sum(shape.type == kind.id for shape in scenario.terrain) for kind in scenario.types_in_use}
    counts = {id: count for id, count in counts.items() if count}
    rows = [(_("Terrain"), _("Shapes")), *((scenario.types[id].title, count) for id, count in counts.items())]
    common.answer(
        args,
        {
            "output": str(args.output),
            "width": board.width,
            "height": board.height,
            "scale": board.scale,
            "terrain": counts,
            # Scripts may ask how much of one of our own exports was left out for not being terrain.
            "skipped": totals(skipped) | ({"not_terrain": 0} if own_table(data) else {}),
            "credit": scenario.credit,
            "pieces": (pieces := pieces_needed(scenario.terrain, board)),
            "hill_step": hills.step,
            "notes": hills.notes,
        },
        measures.board_size(board),
        common.table(rows),
        "\n".join([pieces_text(pieces), *([] if hills.is_amiss else hills.notes)]),
        "\n".join([_("Skipped:"), *sentences(skipped)]) if skipped else "",
        scenario.credit,
        _("Wrote {file}.").format(file=args.output),
    )


IMPORT = Subcommand("import", N_("make a scenario from maps of a real place"), _arguments, _import)
