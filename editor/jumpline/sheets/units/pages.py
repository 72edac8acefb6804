"""Base labels, counters, cards, rosters and order sheets, as pages."""

from dataclasses import replace

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Point
from jumpline.model.measures import number
from jumpline.model.print_options import paper_size
from jumpline.model.unit_sheets import SMALLEST_MM, UNIT_SHEETS, UnitSheetOptions, printed_sides, size_words
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets.pages import Page, room_on
from jumpline.sheets.units.bases import base_pieces
from jumpline.sheets.units.cards import draw_card
from jumpline.sheets.units.cutting import Piece, cutting_pages
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.legibility import Legibility
from jumpline.sheets.units.order_sheet import order_sheet_pages
from jumpline.sheets.units.packing import fits
from jumpline.sheets.units.roster import roster_pages


def unit_sheet_pages(view: View, options: UnitSheetOptions, progress: Progress = unwatched) -> list[Page]:
    """The pages, in the view's style. The first carries any warnings. Raises InputError if they cannot be printed."""
    sides, paper = printed_sides(view), paper_size(options.paper)
    _check_count(sum(map(len, sides.values())))
    if options.kind != "counters":
        options = replace(options, back="none", blanks=0)
    insignia, legibility = Insignia(view), Legibility()
    warnings: list[str] = []
    if options.kind == "roster":
        columns = options.columns_in(view)
        pages = [page for side in sides for page in roster_pages(insignia, side, columns, paper, legibility, progress)]
    elif options.kind == "orders":
        pages = order_sheet_pages(insignia, paper, legibility, progress)
    else:
        size = options.size_in(view)
        _check_size(options, size, room_on(paper))
        if options.kind == "cards":
            pieces = _card_pieces(insignia, options, legibility, progress)
        else:
            pieces, warnings = base_pieces(insignia, options, room_on(paper), legibility, progress)
        measure = [] if options.frontage else [size_words(size, view.board.table_unit)]
        title = " · ".join([_(UNIT_SHEETS[options.kind]), *measure, view.title])
        pages = cutting_pages(pieces, paper, title, view.board.table_unit)
    return [replace(pages[0], warnings=(*warnings, *legibility.warnings())), *pages[1:]]


def _check_count(units: int) -> None:
    if not units:
        raise InputError(_("There are no units to print."))
    if units > limits.PRINTED_UNITS:
        message = _("That is {count} units, and the most that can be printed at once is {limit}.")
        raise InputError(message.format(count=units, limit=limits.PRINTED_UNITS))


def _check_size(options: UnitSheetOptions, size: Point, room: Point) -> None:
    least = SMALLEST_MM[options.kind]
    if min(size) < least:
        message = _("{size} is too small to print. Each side must be at least {least} mm.")
        raise InputError(message.format(size=size_words(size), least=number(least)))
    unfolded = size[0], size[1] * (2 if options.back == "fold" else 1)
    if not fits(unfolded, room):
        message = _("{size} does not fit on this paper, which has room for {room}.")
        raise InputError(message.format(size=size_words(unfolded), room=size_words(room)))


def _card_pieces(
    insignia: Insignia, options: UnitSheetOptions, legibility: Legibility, progress: Progress
) -> list[Piece]:
    view = insignia.view
    units = [unit for units in printed_sides(view).values() for unit in units]
    columns, size = options.columns_in(view), options.size_in(view)
    pieces = []
    for index, unit in enumerate(units):
        progress(index / len(units))
        pieces.append(Piece(draw_card(insignia, unit, columns, size)))
        legibility.note(unit.title, pieces[-1].front.smallest_type)
    return pieces
