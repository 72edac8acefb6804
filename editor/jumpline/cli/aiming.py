"""The arguments that say who jumps, and which of their men count."""

import argparse

from jumpline.cli import common
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer


def add_arguments(parser: argparse.ArgumentParser, *, offers_unseen: bool = True) -> None:
    common.add_scenario_arguments(parser)
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--unit", metavar="ID", help=_("the unit’s id"))
    who.add_argument("--all", action="store_true", help=_("every squad, in order, sharing the enemy’s soldiers"))
    parser.add_argument("--objective", metavar="ID", help=_("count only the men who land near this objective"))
    parser.add_argument("--each", action="store_true", help=_("count each squad’s men near its own objective"))
    parser.add_argument(
        "--within", metavar="M", type=common.argument_type(AMOUNT), help=_("how near, in metres; 30 if not given")
    )
    parser.add_argument("--by", choices=("straight", "walk"), help=_("“walk” measures the cheapest way on foot"))
    unseen = _("count only the men whom no enemy soldier sees") if offers_unseen else argparse.SUPPRESS
    parser.add_argument("--unseen", action="store_true", help=unseen)
    parser.add_argument(
        "--absent",
        metavar="ID,…",
        type=split_ids,
        action="extend",
        help=_("suppose that these enemy units have not arrived"),
    )


def split_ids(text: str) -> list[str]:
    return text.replace(",", " ").split()


def notes_on(data: Answer) -> str:
    """Return an answer's notes, and how to leave out any units that they doubt."""
    hint = _("To suppose them absent: --absent {ids}").format(ids=",".join(data["doubtful_units"]))
    return "\n".join([*data["notes"], hint] if data["doubtful_units"] else data["notes"])


def read_aim(args: argparse.Namespace, *, has_jump: bool = True) -> Aim:
    """Return which men count. Where there is a jump to score, a distance from no objective is bad usage."""
    if has_jump and args.within and not (args.objective or args.each):
        args.usage_error(_("--within needs --objective."))
    return Aim(args.objective or None, args.each, args.within, args.by, args.unseen)
