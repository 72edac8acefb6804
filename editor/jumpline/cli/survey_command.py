"""`survey`."""

import argparse
import textwrap

from jumpline.cli import common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.formats.values import POINT
from jumpline.i18n import N_, _
from jumpline.model.measures import from_edges
from jumpline.planning.sight_findings import approach_text, findings_of
from jumpline.questions.surveying import ask_survey


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    point = common.argument_type(POINT)
    parser.add_argument("--start", metavar="X,Y", type=point, help=_("find the best covered approach from here"))
    parser.add_argument("--objective", metavar="ID", help=_("the objective to approach"))
    parser.add_argument("--attacker", metavar="ID", help=_("the side that approaches"))


def _run_survey(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    common.warn_of_unused_wind(args)
    data, survey, found = ask_survey(view, ASKER, args.start, args.objective, args.attacker)
    parts = [(heading, [each.text for each in findings]) for heading, findings in findings_of(view, survey)]
    if found:
        approaches, approach = found
        heading = _("Approach of {side} to “{objective}”")
        turns = (f"• {from_edges(view.board, point)}" for point in approach.covered.points)
        rows = [approach_text(view.board, approaches, approach), _("The covered way goes by:"), *turns]
        parts.append((heading.format(side=approaches.side.title, objective=approaches.objective.title), rows))
    common.answer(args, data, *(heading + "\n" + textwrap.indent("\n".join(rows), "  ") for heading, rows in parts))


SURVEY = Subcommand(
    "survey",
    N_("say what each side sees, who overlooks the objectives, and the best covered approach"),
    _add_arguments,
    _run_survey,
)
