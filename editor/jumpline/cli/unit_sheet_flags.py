"""The part of `template` that prints base labels, counters, cards, rosters and order sheets."""

import argparse
import csv
from dataclasses import replace

from jumpline.cli import common
from jumpline.exports.writers import Sheets
from jumpline.formats.print_values import BLANKS, PaperSize
from jumpline.i18n import _
from jumpline.model.map_options import STYLES
from jumpline.model.unit_sheets import BACKS, UnitSheetOptions, columns_of
from jumpline.model.view import View
from jumpline.problems import InputError, Problem


def add_unit_sheet_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size-mm",
        metavar="WxH",
        type=common.argument_type(PaperSize()),
        help=_("of a label, counter or card, such as 40x8; inches as 1.5x0.5in"),
    )
    parser.add_argument("--frontage", action="store_true", help=_("make each label or counter as wide as its stand"))
    parser.add_argument(
        "--columns", metavar="A,B", help=_("which of your columns to print, and “strength”; or “all” or “none”")
    )
    parser.add_argument(
        "--back", choices=BACKS, type=str.lower, help=_("a counter’s back: on the other side, or to fold over")
    )
    parser.add_argument(
        "--blanks", metavar="N", type=common.argument_type(BLANKS), help=_("dummy counters for each side")
    )
    parser.add_argument("--style", choices=list(STYLES), help=_("“line” is black on white, for a photocopier"))


def make_unit_sheets(args: argparse.Namespace) -> Sheets:
    """Lay out the pages that the flags ask for, and print their warnings."""
    if args.file is None:
        args.usage_error(_("Labels, counters, cards, rosters and order sheets need a scenario."))
    session = common.open_checked(args)
    is_orders = args.kind == "orders"  # which are those of the game, where the other sheets are of the design
    view = session.view if is_orders else session.printed_view(session.view.view_of)
    view = replace(view, style=args.style or view.pack.printed_style)
    options = UnitSheetOptions(
        kind=args.kind,
        paper=args.paper or UnitSheetOptions.paper,
        size=args.size_mm,
        frontage=args.frontage and args.kind != "cards",
        columns=None if args.columns is None or is_orders else _find_columns(args.columns, view),
        back=args.back or "none",
        blanks=args.blanks or 0,
    )
    common.start_qt_for_drawing()
    from jumpline.sheets.units.pages import unit_sheet_pages

    pages = unit_sheet_pages(view, options)
    common.warn(*(Problem(message, "warning") for message in pages[0].warnings))
    return Sheets(pages, view.title)


def _find_columns(text: str, view: View) -> tuple[str, ...]:
    """The columns that a list names, in any letter case. A heading that has a comma goes in double quotes."""
    offered = columns_of(view)
    known: dict[str, tuple[str, ...]] = {"all": offered, "none": ()}
    for heading in offered:
        name = heading.strip().casefold()
        known[name] = (*known.get(name, ()), heading)
    names = [name.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for name in row]
    for name in names:
        if name.casefold() not in known:
            listed = ", ".join(["all", "none", *map(str.strip, offered)])
            raise InputError(_("“{name}” is not one of: {names}.").format(name=name, names=listed))
    return tuple(heading for name in names for heading in known[name.casefold()])
