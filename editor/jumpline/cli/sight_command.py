"""`sight`."""

import argparse

from jumpline.cli import common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.formats.values import POINT
from jumpline.i18n import N_, _
from jumpline.model.measures import length, percent, plain_number
from jumpline.model.view import Played
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import viewpoint_title
from jumpline.questions.sight import ask_ground_seen, ask_sight_lines
from jumpline.rules.sight.lines import Block, Sightline


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    point = common.argument_type(POINT)
    eyes = parser.add_mutually_exclusive_group(required=True)
    eyes.add_argument("--from", dest="start", metavar="X,Y", type=point, help=_("the eye, in game metres"))
    eyes.add_argument("--unit", metavar="ID", help=_("look from each figure of this unit"))
    eyes.add_argument("--zone", metavar="ID", help=_("look from anywhere in this zone"))
    eyes.add_argument("--army", metavar="ID", help=_("look from the figures and zones of this whole side"))
    parser.add_argument(
        "--to", metavar="X,Y", type=point, action="append", help=_("judge the line to this point; may be repeated")
    )


def _run_sight(args: argparse.Namespace) -> None:
    if args.to and not args.start:
        args.usage_error(_("A line runs between two points, so --to needs --from."))
    view = common.open_played(args)
    if view.game is None or not (args.unit or args.army):  # in a game, it decides where men have landed
        common.warn_of_unused_wind(args)
    if args.to:
        _answer_lines(args, view)
        return
    viewpoint = Viewpoint(at=args.start, unit=args.unit, zone=args.zone, side=args.army)
    data, table = ask_ground_seen(view, ASKER, viewpoint)
    text = _("{name}: {share} of the table is seen.")
    common.answer(args, data, text.format(name=viewpoint_title(table, viewpoint), share=percent(data["share"])))


def _answer_lines(args: argparse.Namespace, view: Played) -> None:
    data, lines = ask_sight_lines(view, ASKER, args.start, args.to)
    rows = [
        [
            ",".join(plain_number(each, 3) for each in end),
            length(view.board, line.distance, exact=True),
            _verdict(view, line),
        ]
        for end, line in zip(args.to, lines, strict=True)
    ]
    common.answer(args, data, common.table([[_("Point"), _("Distance"), _("Sight")], *rows]))


def _verdict(view: Played, line: Sightline) -> str:
    if line.seen:
        return _("Seen")
    distance = length(view.board, line.blocked_at or 0, exact=True)
    if line.block == Block.RANGE:
        return _("Out of sight beyond {distance}").format(distance=distance)
    if line.block == Block.GROUND or not line.blocker:
        return _("Blocked by higher ground at {distance}").format(distance=distance)
    name = line.blocker.shape.title_among(view.types) if line.blocker.shape else line.blocker.kind.title
    return _("Blocked by “{name}” at {distance}").format(name=name, distance=distance)


SIGHT = Subcommand("sight", N_("judge lines of sight, or find the ground that is seen"), _add_arguments, _run_sight)
