"""`plan --every-wind`: the best lines for each hour of the clock, as text or on one sheet."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from jumpline.cli import aiming, common
from jumpline.cli.common import ASKER
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.map_options import MapOptions
from jumpline.model.print_options import paper_size
from jumpline.model.view import View
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome

if TYPE_CHECKING:
    from jumpline.planning.caution import Caution
    from jumpline.planning.hourly_plans import HourlyPlans


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--every-wind", action="store_true", help=_("the best plan for each hour of the clock"))
    common.add_output_arguments(parser, (".pdf",), required=False)
    common.add_paper_argument(parser)


def refuse_bad_usage(args: argparse.Namespace) -> None:
    if args.output and not args.every_wind:
        args.usage_error(_("-o needs --every-wind."))
    if not args.output:
        common.warn_of_unused(args, ["paper"], _("No sheet is written."))


def run(args: argparse.Namespace, most: dict[Outcome, float], caution: Caution | None) -> None:
    from jumpline.planning import messages
    from jumpline.planning.force_limits import Limits
    from jumpline.planning.slips import slip_text
    from jumpline.questions.every_wind import ask_hourly_lines, ask_hourly_plans

    common.warn_of_unused(args, ["wind"], _("All twelve are tried."))
    args.wind = None
    view, aim = common.open_played(args), aiming.read_aim(args)
    if args.all or most:
        data, plans = ask_hourly_plans(view, ASKER, args.unit, aim, args.pin, Limits(args.apart or 0, most), caution)
    else:
        common.warn_of_unused(args, ("pin", "apart"), _("Only one squad is planned."))
        data, plans = ask_hourly_lines(view, ASKER, args.unit, aim, args.zone, caution)
    if args.output:
        data |= {"output": str(args.output), "pages": _write_sheet(args, view, plans)}
        common.answer(args, data, _("Wrote {file}.").format(file=args.output))
        return
    paragraphs = []
    for each in plans.hours:
        lines = messages.line_texts(plans.question, each.lines) if each.lines else []
        if warning := slip_text(view.board, plans.question.squads, each.slips):
            lines.append(warning)
        paragraphs.append("\n  ".join([f"{measures.clock_text(each.hour)}: {each.outcome_text}", *lines]))
    common.answer(args, data, *paragraphs, aiming.notes_on(data))


def _write_sheet(args: argparse.Namespace, view: View, plans: HourlyPlans) -> int:
    """Write the PDF, and return how many pages it has."""
    from jumpline.exports.formats import SHEETS_PDF
    from jumpline.exports.writers import Sheets
    from jumpline.sheets.wind_sheet import wind_sheet_pages

    common.start_qt_for_drawing()
    pages = wind_sheet_pages(view, plans, paper_size(args.paper or MapOptions.paper))
    common.warn(write_output(args.output, SHEETS_PDF.write(Sheets(pages, view.title), unwatched)))
    return len(pages)
