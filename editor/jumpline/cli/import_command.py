"""`import`."""

import argparse
from dataclasses import replace
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.formats import schema
from jumpline.formats.decoding import read_text
from jumpline.formats.values import Heading, Numbers
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.problems import InputError


class _Box(Numbers):
    def parse(self, text: str) -> tuple[float, ...]:
        west, south, east, north = super().parse(text)
        in_order = west < east or west - east > 180  # the second crosses the 180th meridian
        if not (in_order and -90 <= south < north <= 90 and max(abs(west), abs(east)) <= 180):
            raise ValueError(_("Give west, south, east and north in degrees, such as -1.37,49.39,-1.35,49.41."))
        return west, south, east, north


def _arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="MAP", type=Path, nargs="+", help=_("the GeoJSON files"))
    parser.add_argument(
        "--bbox", metavar="W,S,E,N", type=common.typed(_Box(4)), help=_("the part to take, in degrees; otherwise all")
    )
    parser.add_argument(
        "--rotate", metavar="DEG", type=common.typed(Heading()), help=_("the bearing that the table’s top edge faces")
    )
    parser.add_argument("--tags", metavar="FILE", type=Path, help=_("your own rows for the tag table"))
    parser.add_argument(
        "--scale", metavar="N", type=common.typed(schema.BOARD.values["scale"]), help=_("the ground scale, 1:N")
    )
    common.add_encoding_argument(parser)
    common.add_output_arguments(parser, (".yaml", ".yml"))


def _import(args: argparse.Namespace) -> None:
    # Only now, so that the other commands start quickly.
    from jumpline.formats.geojson.importing import imported, whole_window
    from jumpline.formats.geojson.own import own_table
    from jumpline.formats.geojson.projection import Window, board_for
    from jumpline.formats.geojson.reading import read_maps
    from jumpline.formats.geojson.skipped import sentences, totals
    from jumpline.formats.geojson.tags import TagTable, read_rules, shipped_table

    own_tags = args.tags and read_text(args.tags, args.encoding)
    tags = TagTable([*read_rules(args.tags, own_tags), *shipped_table().rules]) if own_tags else shipped_table()
    data = read_maps(args.files, encoding=args.encoding)
    common.warn(*(own_tags.warnings if own_tags else ()), *data.warnings)
    own = own_table(data)
    try:
        if own and not args.bbox:
            window = own[0] if args.rotate is None else replace(own[0], bearing=args.rotate)
            board = replace(own[1], scale=args.scale or own[1].scale)
        else:
            bearing = args.rotate or 0.0
            box = args.bbox and replace(Window.around(*args.bbox), bearing=bearing)
            window = box or whole_window(data, tags, bearing)
            board = replace(board_for(window, args.scale), ground=own[1].ground if own else "open")
        scenario, skipped = imported(data, window, board, tags)
    except InputError as error:
        files = ", ".join(map(str, args.files))
        raise InputError(*(replace(problem, file=files) for problem in error.problems)) from error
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
            "skipped": totals(skipped),
            "credit": scenario.credit,
        },
        measures.board_size(board),
        common.table(rows),
        "\n".join([_("Skipped:"), *sentences(skipped)]) if skipped else "",
        scenario.credit,
        _("Wrote {file}.").format(file=args.output),
    )


IMPORT = Subcommand("import", N_("make a scenario from GeoJSON maps of a real place"), _arguments, _import)
