"""The command `forces`: adding an order of battle from a table to a scenario."""

import argparse
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import get_args

from jumpline.cli import common
from jumpline.cli.common import Subcommand
from jumpline.editing.order_of_battle import AddedForces, add_forces
from jumpline.formats.decoding import read_text
from jumpline.formats.forces.answers import Answers, TitleRole
from jumpline.formats.forces.columns import Table, known_names, meaning_named, only_sheet_of_units, table_of_sheet
from jumpline.formats.forces.kinds import SYMBOL_TITLES
from jumpline.formats.forces.reading import UnitRows, read_units
from jumpline.formats.forces.words import fold_text
from jumpline.formats.identifying import table_format_of
from jumpline.formats.import_formats import Option, Purpose, suffixes_for, unused_option_warnings
from jumpline.i18n import N_, _, few, ngettext
from jumpline.model.entities import Division, Side
from jumpline.model.view import View
from jumpline.problems import InputError, Problem, with_suggestion
from jumpline.session.forces_commands import AddForces


def _column(text: str) -> tuple[str, str | None]:
    heading, _equals, meaning = text.rpartition("=")
    try:
        return heading, meaning_named(meaning.strip())
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _pair(choices: Collection[str] = ()) -> Callable[[str], tuple[str, str]]:
    """A reader of WORD=OURS, where OURS must be among any `choices`."""

    def read(text: str) -> tuple[str, str]:
        word, _equals, ours = (part.strip() for part in text.rpartition("="))
        if not (word and ours):
            raise argparse.ArgumentTypeError(_("“{text}” needs a word on each side of “=”.").format(text=text))
        if choices and ours not in choices:
            message = _("“{name}” is not one of: {names}.")
            raise argparse.ArgumentTypeError(message.format(name=ours, names=", ".join(choices)))
        return word, ours

    return read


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
    for flag, metavar, choices, help in (
        ("--match-kind", "WORD=KIND", SYMBOL_TITLES, _("the symbol that a word gets, such as Line=infantry")),
        ("--match-side", "WORD=ID", (), _("the side that a word means, such as French=red")),
        ("--title", "ROW=ROLE", get_args(TitleRole), _("what a row with one cell is: side, formation, unit or skip")),
    ):
        parser.add_argument(flag, metavar=metavar, type=_pair(choices), action="append", default=[], help=help)
    parser.add_argument("--skip-bad-rows", action="store_true", help=_("take the good rows, and name the rest"))
    common.add_encoding_argument(parser)
    common.add_output_arguments(parser, suffixes_for(Purpose.SCENARIO))


def _read_table(args: argparse.Namespace, view: View) -> Table:
    format = table_format_of(args.table)
    file = format.read(args.table, args.encoding)
    common.warn(*file.warnings, *unused_option_warnings(_options_for_table(args), [format]))
    name = args.sheet if args.sheet and Option.SHEET in format.options else only_sheet_of_units(file.sheets)
    if name is None or name not in file.sheets:
        raise InputError(_("Choose a sheet with --sheet: {names}.").format(names=few(file.sheets, 20)))
    return table_of_sheet(file.sheets, name, known=known_names(view))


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


def _answers(args: argparse.Namespace, view: View) -> Answers:
    return Answers(
        titles={int(row): role for row, role in args.title if row.isdecimal()},
        kinds={fold_text(word): kind for word, kind in args.match_kind},
        sides={fold_text(word): view.require(Side, id).id for word, id in args.match_side},
        join=view.require(Side, args.join).id if args.join else None,
        repeats_sides=not args.join,
        skips_bad_rows=args.skip_bad_rows,
    )


def _unused_answers(args: argparse.Namespace, found: UnitRows) -> list[Problem]:
    """A warning for each word or row that was given a meaning, and is not in the table."""
    given = (
        ("--match-kind", args.match_kind, {each.kind_word for each in found.unit_rows}),
        ("--match-side", args.match_side, {each.side for each in found.unit_rows}),
        ("--title", args.title, {str(each.row) for each in found.outline.titles}),
    )
    message = _("{option} was not used for “{name}”, which is not one of: {names}.")
    return [
        Problem(message.format(option=flag, name=word, names=few(sorted(there - {""}), 20) or "—"), "warning")
        for flag, pairs, there in given
        for word, _ours in pairs
        if fold_text(word) not in map(fold_text, there)
    ]


def _read_forces(args: argparse.Namespace, view: View) -> tuple[UnitRows, AddedForces]:
    """Read the table and make its units. Raises InputError, naming the table."""
    answers = _answers(args, view)
    try:
        table = _read_table(args, view)
        found = read_units(table, _meanings(table, args.column), replace(answers, skips_bad_rows=True))
        if found.bad and not answers.skips_bad_rows:
            raise InputError(*found.bad, _("To add the good rows and leave these out, use --skip-bad-rows."))
        return found, add_forces(view, found, answers)
    except InputError as error:
        raise InputError(*(replace(problem, file=str(args.table)) for problem in error.problems)) from error


def _forces(args: argparse.Namespace) -> None:
    args.side = None
    session = common.open_checked(args)
    view = session.view
    found, added = _read_forces(args, view)
    left_out = (replace(each, file=str(args.table), severity="warning") for each in added.bad)
    doubled = (Problem(each, "warning", file=str(args.table)) for each in added.warnings)
    common.warn(*left_out, *doubled, *_unused_answers(args, found))
    session.apply(AddForces(added.things, added.public))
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
            "bad_rows": sorted({each.line for each in added.bad if each.line}),
        },
        "\n".join([ngettext("Added {count} unit.", "Added {count} units.", count).format(count=count), *added.notes]),
        _("Wrote {file}.").format(file=args.output),
    )


FORCES = Subcommand("forces", N_("add an order of battle from a spreadsheet to a scenario"), _arguments, _forces)
