"""The commands about parachute jumps."""

import argparse

from jumpline.cli import common
from jumpline.cli.common import Command
from jumpline.formats.values import POINT
from jumpline.i18n import N_, _
from jumpline.jump.drop import drop_at, verdict
from jumpline.jump.enemy import jump_turn
from jumpline.model import measures
from jumpline.model.entities import Unit


def _drop_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_unit_arguments(parser)
    parser.add_argument(
        "--at", metavar="X,Y", type=common.typed(POINT), required=True, help=_("the landing, in game metres")
    )


def _drop(args: argparse.Namespace) -> None:
    _source, view = common.open_view(args)
    squad = view.require(Unit, args.unit)
    drop = drop_at(view, args.at, squad.side, jump_turn(squad))
    headline, reason = verdict(view, drop)
    rows = [(_("Landing"), measures.position(view.board, args.at)), (_("Result"), headline), (_("Why"), reason)]
    common.answer(args, {"ground": drop.ground.name.lower(), "captured": drop.captor is not None}, common.table(rows))


DROP = Command("drop", N_("say what a landing at one point would mean"), _drop_arguments, _drop)
