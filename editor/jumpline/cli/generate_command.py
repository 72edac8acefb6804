"""`generate`."""

import argparse
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.collection_flag import add_collection_argument, open_collection
from jumpline.cli.common import ASKER, Subcommand
from jumpline.editing.table_making.countries import COUNTRIES, CROWDINGS
from jumpline.editing.table_making.games import GAMES
from jumpline.formats import schema
from jumpline.formats.output import SCENARIO_ENDINGS, is_same_file, must_not_replace
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.collection import Collection
from jumpline.model.grids import GRIDS
from jumpline.questions.asker import UsageError


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    add_collection_argument(parser)
    parser.add_argument("--table", metavar="WxD", help=_("its size in the collection’s measure, or such as 6x4ft"))
    parser.add_argument("--country", choices=COUNTRIES, type=str.lower, default="farmland")
    parser.add_argument("--crowding", choices=CROWDINGS, type=str.lower, default="normal")
    parser.add_argument("--game", choices=GAMES, type=str.lower, help=_("add zones and objectives, and judge them"))
    seed, scale = common.argument_type(schema.SEED), common.argument_type(schema.BOARD.values["scale"])
    parser.add_argument("--seed", metavar="N", type=seed, default=1, help=_("a seed always gives the same table"))
    parser.add_argument("--scale", metavar="N", type=scale, help=_("the ground scale, 1:N"))
    parser.add_argument("--grid", choices=GRIDS, type=str.lower)
    parser.add_argument(
        "--cell", metavar="N", type=common.argument_type(schema.SIZE), help=_("a cell’s size, in the table’s measure")
    )
    parser.add_argument("--keep", metavar="FILE", type=Path, help=_("a scenario whose terrain is kept and built round"))
    common.add_output_arguments(parser, SCENARIO_ENDINGS)


def _run_generate(args: argparse.Namespace) -> None:
    from jumpline.questions.generating import TableOptions, ask_generate  # only now, so that help starts quickly

    if any(each and is_same_file(args.output, each) for each in (args.keep, args.collection)):
        raise UsageError(must_not_replace(args.output))
    collection = open_collection(args)
    kept = args.keep and common.open_checked(argparse.Namespace(file=args.keep, side=None, encoding=None)).view
    data, table = ask_generate(
        collection,
        ASKER,
        TableOptions(args.table, args.scale, args.grid, args.cell),
        country=args.country,
        crowding=args.crowding,
        game=args.game,
        seed=args.seed,
        keep=kept,
    )
    common.warn(write_file(args.output, table.scenario))
    common.answer(
        args,
        {"output": str(args.output), **data},
        f"{table.scenario.name}\n{measures.board_size(table.scenario.board)}",
        _used_table(collection, table.used),
        "\n".join([*table.notes, table.sentence]),
        _("Wrote {file}.").format(file=args.output),
    )


def _used_table(collection: Collection, used: dict[str, float]) -> str:
    rows = [(_("Piece"), _("Used"), _("Owned"))]
    for piece in (each for each in collection.pieces if each.id in used):
        unit = f" {collection.measured_in}" if piece.bends else ""
        rows.append((piece.title, measures.number(used[piece.id]) + unit, measures.number(piece.owned) + unit))
    return common.table(rows) if used else ""


GENERATE = Subcommand("generate", N_("make a table from the terrain that you own"), _add_arguments, _run_generate)
