"""The arguments that say who jumps, and which of their men count."""

import argparse
from collections.abc import Sequence

from jumpline.cli import common
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.jump.target import DEFAULT_WITHIN, Target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--unit", metavar="ID", help=_("the unit’s id"))
    who.add_argument("--all", action="store_true", help=_("every squad, in order, sharing the enemy’s soldiers"))
    parser.add_argument("--objective", metavar="ID", help=_("count only the men who land near this objective"))
    parser.add_argument("--each", action="store_true", help=_("count each squad’s men near its own objective"))
    parser.add_argument(
        "--within", metavar="M", type=common.typed(AMOUNT), help=_("how near, in metres; 30 if not given")
    )
    parser.add_argument("--by", choices=("straight", "walk"), help=_("“walk” measures the cheapest way on foot"))


def targets(args: argparse.Namespace, view: View, squads: Sequence[Unit]) -> tuple[Target | None, ...]:
    from jumpline.planning.question import targets_of

    if args.within is not None and not (args.objective or args.each):
        args.usage_error(_("--within needs --objective."))
    within = DEFAULT_WITHIN if args.within is None else args.within
    return targets_of(view, squads, args.objective, within, args.by or "straight", each=args.each)


def require_wind(view: View) -> None:
    if view.wind.heading is None:
        raise InputError(_("The wind is random and not rolled yet. Give its heading with --wind DEG."))
