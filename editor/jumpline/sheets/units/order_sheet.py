"""A side's order sheet: each formation's objective, and boxes for changes with the turn on which they take effect."""

import math
from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Division, Objective, Side
from jumpline.model.geometry import Point
from jumpline.model.orders import turn_of_effect
from jumpline.model.played import played
from jumpline.model.unit_sheets import printed_sides
from jumpline.model.view import Played
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.rules.play.standing_orders import StandingOrder, known_objectives, standing_orders
from jumpline.sheets.pages import BLACK, Page
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.legibility import Legibility
from jumpline.sheets.units.side_sheet import SheetRow, draw_head, room_for_rows, side_pages

_LINE, _PAD = 14.0, 1.5  # a line of boxes is high enough to write in
_ACROSS, _MOST_LINES = 3, 4  # of boxes for one formation, in one row
_NAME, _OBJECTIVE = 0.25, 0.21  # shares of the width; the boxes have the rest
_MOST_TURNS = 20


def order_sheet_pages(insignia: Insignia, paper: Point, legibility: Legibility, progress: Progress) -> list[Page]:
    """Each side's pages, as the game stands. Raises InputError if nobody takes orders."""
    now, pages = played(insignia.view), list[Page]()
    if now.view_of is not None and not now.find(Side, now.view_of) and len(now.sides) > 1:
        raise InputError(_("Orders are secret. Print them from a side’s own view, or from the umpire’s."))
    sides = printed_sides(now)
    for index, side in enumerate(sides):
        progress(index / len(sides))
        if orders := standing_orders(now, side.id if side else None):
            pages += _pages_of(insignia, side, orders, paper, legibility)
    if not pages:
        raise InputError(_("There are no formations or marching units to give orders to."))
    return pages


def _pages_of(
    insignia: Insignia, side: Side | None, orders: Sequence[StandingOrder], paper: Point, legibility: Legibility
) -> list[Page]:
    now, (width, height) = played(insignia.view), room_for_rows(paper)
    headings = _headings(insignia, side, width)
    before = [*_delay_rows(now, width), headings]
    after = list(_objective_rows(now, known_objectives(now, side.id if side else None), width))
    spare = height - sum(row.height for row in (*before, *after))
    lines = min(max(int(spare / len(orders) / _LINE), 1), _MOST_LINES)  # as many as leave it on one page
    rows = [
        row._replace(headings=headings)
        for each in orders
        for row in _order_rows(insignia, each, lines, width, legibility)
    ]
    summary = _("Orders on turn {turn}").format(turn=now.game.turn) if now.game else _("Orders")
    head = draw_head(insignia, side, summary, _("Keep this sheet from the enemy."), width)
    return side_pages(head, [*before, *rows, *after], paper)


def _words(text: str, at: Point, room: Point, size: float, *, bold: bool = False, align: float = 0) -> list[Mark]:
    return fit(text, room, size, "bold" if bold else "sans").marks(at, room, align)


def _delay_rows(now: Played, width: float) -> Iterator[SheetRow]:
    """The rule, and under each turn still to be played the turn on which its orders take effect."""
    delay = now.rules.order_delay
    rule = _("An order takes effect on the turn on which it is given.")
    if delay:
        rule = ngettext(
            "An order takes effect {count} turn after it is given. Those of the first turn take effect at once.",
            "An order takes effect {count} turns after it is given. Those of the first turn take effect at once.",
            delay,
        ).format(count=delay)
    yield SheetRow(_words(rule, (0, 0), (width, 7), 3.3), 8)
    first = now.game.turn if now.game else 1
    turns = range(first, min(now.turns or 10_000, first + _MOST_TURNS - 1) + 1)
    if not (delay and turns):
        return
    left = _NAME * width
    step = min((width - left) / len(turns), 12)
    marks = [
        *_words(_("Given on turn"), (0, 0), (left - 2, 6), 3),
        *_words(_("Takes effect on turn"), (0, 6), (left - 2, 6), 3, bold=True),
    ]
    for n, turn in enumerate(turns):
        x, effect = left + n * step, turn_of_effect(now, turn)
        is_too_late = now.turns is not None and effect > now.turns
        marks += [
            *(Ink(paths.box(x, y, step, 6), line=BLACK, width=0.15) for y in (0, 6)),
            *_words(str(turn), (x, 0), (step, 6), 3, align=0.5),
            *_words("–" if is_too_late else str(effect), (x, 6), (step, 6), 3, bold=True, align=0.5),
        ]
    yield SheetRow(marks, 16)


def _headings(insignia: Insignia, side: Side | None, width: float) -> SheetRow:
    columns = (
        (_("Formation or unit"), 0, _NAME),
        (_("Objective"), _NAME, _OBJECTIVE),
        (_("New objectives"), _NAME + _OBJECTIVE, 1 - _NAME - _OBJECTIVE),
    )
    marks: list[Mark] = [Ink(paths.box(0, 0, width, 6), insignia.tint(side.id if side else None, 0.88))]
    for title, left, share in columns:
        marks += _words(title, (left * width + _PAD, 0), (share * width - 2 * _PAD, 6), 3, bold=True)
    return SheetRow([*marks, Ink(paths.line((0, 6), (width, 6)), line=BLACK, width=0.25)], 6, is_heading=True)


def _order_rows(
    insignia: Insignia, order: StandingOrder, lines: int, width: float, legibility: Legibility
) -> Iterator[SheetRow]:
    """One formation's row, and more if its changes fill that. At least one box is left blank."""
    lines = max(lines, math.ceil((len(order.changes) + 1) / _ACROSS))
    left = (_NAME + _OBJECTIVE) * width
    across = (width - left) / _ACROSS
    for start in range(0, lines, _MOST_LINES):
        count = min(lines - start, _MOST_LINES)
        marks = _draw_standing(insignia, order, width, legibility)
        for n in range(count * _ACROSS):
            index, corner = start * _ACROSS + n, (left + n % _ACROSS * across, n // _ACROSS * _LINE)
            change = order.changes[index] if index < len(order.changes) else None
            marks += _draw_box(insignia, change, corner, across)
        foot = count * _LINE
        yield SheetRow([*marks, Ink(paths.line((0, foot), (width, foot)), line=BLACK, width=0.25)], foot)


def _draw_standing(insignia: Insignia, order: StandingOrder, width: float, legibility: Legibility) -> list[Mark]:
    """Draws whose orders they are, and the objective that stands."""
    thing, indent = order.thing, _PAD + 2 * min(order.depth, 5)
    if isinstance(thing, Division):
        sign, commander = insignia.band(thing.id, thing.side, (indent, 3.3), (5, 3.1)), thing.commander
    else:
        sign, commander = insignia.symbol(thing, (indent + 2.5, 4.8), 3), ""
    room, goal_room = (_NAME * width - indent - 7.5, 8), (_OBJECTIVE * width - 2 * _PAD, 8)
    name = fit(thing.title, room, 3.5, "bold")
    legibility.note(thing.title, name.size)
    follows = _("with {formation}").format(formation=order.follows.title) if order.follows else ""
    return [
        sign,
        *name.marks((indent + 6.5, 0.8), room, 0),
        *_words(commander, (indent + 6.5, 8.8), (room[0], 4), 2.7),
        *_words(order.objective.title if order.objective else "–", (_NAME * width + _PAD, 0.8), goal_room, 3.5),
        *_words(follows, (_NAME * width + _PAD, 8.8), (goal_room[0], 4), 2.7),
    ]


def _draw_box(
    insignia: Insignia, change: tuple[int, Objective | None] | None, corner: Point, width: float
) -> list[Mark]:
    """Draws a box for one change: blank, or with an order that is on its way."""
    (x, y), room = corner, width - 2 * _PAD
    when = _("from turn {turn}").format(turn=change[0] if change else "____")
    marks: list[Mark] = [Ink(paths.box(x, y, width, _LINE), line=insignia.quiet, width=0.12)]
    if change is None:
        return [*marks, *fit(when, (room, 4), 2.6).marks((x + _PAD, y + 9.4), (room, 4), 0, insignia.quiet)]
    title = change[1].title if change[1] else _("No objective of its own")
    return [
        *marks,
        *_words(title, (x + _PAD, y + 0.8), (room, 8), 3.5),
        *_words(when, (x + _PAD, y + 9.4), (room, 4), 3, bold=True),
    ]


def _objective_rows(now: Played, objectives: Sequence[Objective], width: float) -> Iterator[SheetRow]:
    """Where each objective lies on the table."""
    if objectives:
        yield SheetRow(_words(_("Objectives"), (0, 4), (width, 6), 3.8, bold=True), 10, is_heading=True)
    left = _NAME * width + _PAD
    for each in objectives:
        place = measures.from_edges(now.board, each.at)
        name = _words(each.title, (0, 0), (left - 2, 5), 3, bold=True)
        yield SheetRow([*name, *_words(place, (left, 0), (width - left, 5), 3)], 5)
