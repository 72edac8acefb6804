"""`reach` and `template`."""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.cli.unit_sheet_flags import add_unit_sheet_arguments, make_unit_sheets
from jumpline.exports.formats import SHEET_FORMATS, SHEETS_SVG, find_formats, list_suffixes
from jumpline.exports.unused_options import explain_unused_in_template, explain_unused_in_unit_sheet
from jumpline.exports.writers import Sheets
from jumpline.formats.output import write_output
from jumpline.formats.print_values import LengthOnPaper, Numbering
from jumpline.formats.values import Number, key_name
from jumpline.i18n import N_, _, few
from jumpline.model.board import cell_name
from jumpline.model.drop_methods import SHIPPED
from jumpline.model.entities import Unit
from jumpline.model.grids import GRIDS
from jumpline.model.measures import number
from jumpline.model.print_options import TEMPLATE_KINDS, TemplateOptions, options_for
from jumpline.model.terrain_types import type_id
from jumpline.model.unit_sheets import UNIT_SHEETS
from jumpline.problems import InputError, Problem
from jumpline.progress import unwatched
from jumpline.questions.marching import ask_reach
from jumpline.rules.march.enemies import enemy_cells
from jumpline.rules.march.messages import coming_objectives_text, turns_text
from jumpline.rules.play.table import as_it_stands


def _run_reach(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    common.warn_of_unused_wind(args)
    data, march = ask_reach(view, ASKER, args.unit)
    rows = [[_("Cell"), _("Cost"), _("Terrain"), _("Penalty"), _("Straight line")]]
    if not args.json:  # the table is long, and would not be printed
        format_figure = cache(lambda figure: "" if figure is None else number(figure, 2))  # a few figures repeat
        for each in data["cells"]:
            figures = (each[key] for key in ("cost", "terrain", "penalty", "straight"))
            rows.append([cell_name(each["cell"]), *map(format_figure, figures)])
    enemies = enemy_cells(as_it_stands(view), view.require(Unit, args.unit))
    held = (
        _("The enemy holds {cell}: {units}.").format(cell=cell_name(cell), units=few(names))
        for cell, names in enemies.items()
        if cell in march.reach
    )
    coming = coming_objectives_text(view, view.require(Unit, args.unit))
    common.answer(args, data, common.table(rows), "\n".join(held), turns_text(march, data["turns"]), coming)


def _add_template_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help=_("a scenario whose units to print, or whose house rules, scale and cells to follow"),
    )
    common.add_view_arguments(parser)
    parser.add_argument("--kind", choices=TEMPLATE_KINDS | UNIT_SHEETS, type=str.lower, required=True)
    parser.add_argument(
        "--case",
        choices=("a", "b"),
        type=str.lower,
        help=_("the objective across a side or a corner; both if not given"),
    )
    parser.add_argument("--grid", choices=GRIDS, type=key_name, help=_("squares if neither this nor a scenario says"))
    parser.add_argument(
        "--mp",
        metavar="N",
        type=common.argument_type(Number()),
        help=_("movement points; if not given, those of the scenario’s units, or 8"),
    )
    parser.add_argument(
        "--cell-mm",
        metavar="MM",
        type=common.argument_type(LengthOnPaper()),
        help=_("across a cell or base; inches as 1.5in"),
    )
    parser.add_argument(
        "--numbering",
        metavar="LABELS",
        type=common.argument_type(Numbering()),
        help=_("a label for each direction, clockwise from the top"),
    )
    parser.add_argument(
        "--scale",
        metavar="N",
        type=common.argument_type(Number(1)),
        help=_("the ground scale of the jump aids, as in 1:N"),
    )
    parser.add_argument(
        "--drop", metavar="ID", type=type_id, help=_("the drop method of the jump aids, or “published”")
    )
    parser.add_argument("--grey", action="store_true", help=_("save ink: hatching in place of colour"))
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--true-scale", action="store_true", help=_("print a reach at table size, as --cell-mm also does")
    )
    size.add_argument("--fit", action="store_true", help=_("fit a reach or a half-wheel to one page"))
    add_unit_sheet_arguments(parser)
    common.add_output_arguments(parser, list_suffixes(SHEET_FORMATS))
    common.add_paper_argument(parser)


def _read_template_options(args: argparse.Namespace) -> TemplateOptions:
    view = common.open_played(args) if args.file else None
    options, methods = (options_for(view), view.methods) if view else (TemplateOptions(), SHIPPED)
    if args.drop and args.drop not in (known := ("published", *methods)):
        raise InputError(_("“{name}” is not one of: {names}.").format(name=args.drop, names=", ".join(known)))
    options = replace(options, drops=(methods.get(args.drop),)) if args.drop else options
    given = {
        "cases": args.case,
        "grid": args.grid,
        "mp": args.mp,
        "allowances": None if args.mp is None else (),
        "cell_mm": args.cell_mm and args.cell_mm.mm,
        "numbering": args.numbering,
        "scale": args.scale,
        "paper": args.paper,
    }
    true_scale = not args.fit and (args.true_scale or args.cell_mm is not None or args.kind != "reach")
    options = replace(
        options,
        kind=args.kind,
        grey=args.grey,
        true_scale=true_scale,
        one_sheet=SHEETS_SVG in find_formats(SHEET_FORMATS, args.output),
        **{key: value for key, value in given.items() if value is not None},
    )
    sets_the_unit = args.cell_mm and not view and "cell_mm" not in explain_unused_in_template(options)
    return replace(options, unit="in") if sets_the_unit and args.cell_mm.is_in_inches else options


def _make_template(args: argparse.Namespace) -> Sheets:
    options = _read_template_options(args)
    if args.file is None:
        common.warn_of_unused(args, ("side", "encoding"), _("No scenario was given."))
    for option, reason in explain_unused_in_template(options).items():
        common.warn_of_unused(args, [option], reason)
    common.start_qt_for_drawing()
    from jumpline.sheets.templates import template_pages

    pages = template_pages(options)
    common.warn(*(Problem(message, "warning") for message in pages[0].warnings))
    return Sheets(pages, _(TEMPLATE_KINDS[args.kind]))


def _run_template(args: argparse.Namespace) -> None:
    if args.kind in UNIT_SHEETS:
        for option, reason in explain_unused_in_unit_sheet(args.kind).items():
            common.warn_of_unused(args, [option], reason)
        sheets = make_unit_sheets(args)
    else:
        sheets = _make_template(args)
    (format,) = find_formats(SHEET_FORMATS, args.output)
    common.warn(write_output(args.output, format.write(sheets, unwatched)))
    common.answer(
        args, {"output": str(args.output), "pages": len(sheets.pages)}, _("Wrote {file}.").format(file=args.output)
    )


REACH = Subcommand("reach", N_("list the cells that a unit can reach this turn"), common.add_unit_arguments, _run_reach)
TEMPLATE = Subcommand(
    "template",
    N_("print base labels, counters, cards, rosters, order sheets, a penalty template or the jump aids"),
    _add_template_arguments,
    _run_template,
)
