"""The command `forces`: adding an order of battle from a table to a scenario."""

import argparse
from dataclasses import replace
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.editing.order_of_battle import add_forces, known_names
from jumpline.formats.decoding import read_text
from jumpline.formats.forces.columns import Table, meaning_named, only_sheet_of_units, table_of
from jumpline.formats.forces.reading import read_units
from jumpline.formats.forces.words import fold_text
from jumpline.formats.identifying import table_format_of
from jumpline.formats.import_formats import Option, Purpose, suffixes_for, unused_option_warnings
from jumpline.i18n import N_, _, few, ngettext
from jumpline.model.entities import Division, Side
from jumpline.model.view import View
from jumpline.problems import InputError, with_suggestion
from jumpline.session.forces_commands import AddForces


def _column(text: str) -> tuple[str, str | None]:
    heading, _equals, meaning = text.rpartition("=")
    try:
        return heading, meaning_named(meaning.strip())
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path, help=_("a CSV, TSV, .xlsx or .ods file"))
    parser.add_argument("--into", dest="file", metavar="FILE", type=Path, required=True, help=_("the scenario"))
    parser.add_argument("--sheet", metavar="NAME", help=_("which sheet of a workbook to read"))
    parser.add_argument(
        "--column",
        metavar="HEADING=MEANING",
        type=_column,
        action="append",
        default=[],
        help=_("what a column holds, such as func=kind; “detail” keeps it as it is, and “skip” leaves it out"),
    )
    parser.add_argument("--join", metavar="ID", help=_("the side that takes the units whose rows name none"))
    common.add_encoding_argument(parser)
    common.add_output_arguments(parser, suffixes_for(Purpose.SCENARIO))


def _read_table(args: argparse.Namespace, view: View) -> Table:
    format = table_format_of(args.table)
    file = format.read(args.table, args.encoding)
    common.warn(*file.warnings, *unused_option_warnings(_options_for_table(args), [format]))
    name = args.sheet if args.sheet and Option.SHEET in format.options else only_sheet_of_units(file.sheets)
    if name not in file.sheets:
        raise InputError(_("Choose a sheet with --sheet: {names}.").format(names=few(file.sheets, 20)))
    return table_of(file.sheets[name], known=known_names(view))


def _options_for_table(args: argparse.Namespace) -> list[Option]:
    """The options given that are of use only if the table's format takes them."""
    options = []
    if args.sheet:
        options.append(Option.SHEET)
    if args.encoding and not read_text(args.file, args.encoding).is_converted:  # or else the scenario needed it
        options.append(Option.ENCODING)
    return options


def _meanings(table: Table, given: list[tuple[str, str | None]]) -> dict[int, str | None]:
    """The meaning of each column: as given, or else as guessed. Raises InputError for a guess that is not clear."""
    by_title = {fold_text(each.title): each.index for each in table.columns}
    told = {}
    for heading, meaning in given:
        if fold_text(heading) not in by_title:
            message = _("The table has no column “{name}”.").format(name=heading)
            raise InputError(with_suggestion(message, heading, (each.title for each in table.columns)))
        told[by_title[fold_text(heading)]] = meaning
    message = _('It is not clear what the column “{name}” holds. Say so, as in --column "{name}={guess}".')
    if unclear := [each for each in table.columns if not each.clear and each.index not in told]:
        raise InputError(*(message.format(name=each.title, guess=each.field) for each in unclear))
    return table.guesses | told


def _forces(args: argparse.Namespace) -> None:
    args.side = None
    session = common.open_checked(args)
    view = session.view
    side = view.require(Side, args.join).id if args.join else None
    try:
        table = _read_table(args, view)
        added = add_forces(view, read_units(table, _meanings(table, args.column)), side)
    except InputError as error:
        raise InputError(*(replace(problem, file=str(args.table)) for problem in error.problems)) from error
    session.apply(AddForces(added.things))
    common.warn(session.snapshot().write(args.output))
    count = len(added.units)
    divisions = [each.id for each in added.things if isinstance(each, Division) and not view.entity(each.uid)]
    common.answer(
        args,
        {
            "output": str(args.output),
            "units": [unit.id for unit in added.units],
            "divisions": divisions,
            "notes": added.notes,
        },
        "\n".join([ngettext("Added {count} unit.", "Added {count} units.", count).format(count=count), *added.notes]),
        _("Wrote {file}.").format(file=args.output),
    )


FORCES = Subcommand("forces", N_("add an order of battle from a spreadsheet to a scenario"), _arguments, _forces)
