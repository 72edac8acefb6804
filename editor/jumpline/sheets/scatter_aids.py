"""Aids for a drop method, made from the method itself: its directions, a ruler, its disc, and the procedure."""

import math
from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _, cut_short
from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead
from jumpline.model.measures import length, number, percent
from jumpline.model.print_options import TemplateOptions
from jumpline.model.wording import say
from jumpline.problems import InputError
from jumpline.rules.jump.messages import water_goes_on_text
from jumpline.rules.jump.scatter.messages import chances_within, procedure_steps
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.rules.jump.scatter.outcome_table import outcome_rows
from jumpline.sheets.aid_card import draw_card
from jumpline.sheets.aid_parts import DIAL_CENTRE, DIAL_RADIUS, draw_dial, draw_disc, fit_text
from jumpline.sheets.aid_ruler import draw_ruler
from jumpline.sheets.blocks import Block, Note, Title, heading, paragraph, table
from jumpline.sheets.pages import BLACK
from jumpline.sheets.tiling import Art
from jumpline.sheets.worded_blocks import headed_columns

_MOST_COLUMNS = 13
_MOST_DIRECTIONS = 24  # on the dial


def draw_aids(method: Scatter, options: TemplateOptions) -> list[Art]:
    """Draws the landing disc, the dial of directions, a ruler unless the method counts in cells, and the card."""
    farthest = method.dice.farthest + max(method.data.downwind) * method.dice.unit
    if method.board.table_mm(max(farthest, method.reach)) > 5000:
        raise InputError(
            _("“{method}” reaches more than 5 m on the table, which is too far to print.").format(method=method.title)
        )
    arts = [_draw_landing_disc(method, options)] if method.reach else []
    arts.append(_draw_directions(method))
    if not method.aims_at_cells:
        arts.append(_draw_ruler(method, farthest))
    return [*arts, _draw_procedure(method, options)]


def _draw_directions(method: Scatter) -> Art:
    """Draws a dial of the ways in which the method scatters: a clock, if it may go any way."""
    headings = method.dice.headings or [hour * 30.0 for hour in range(1, 13)]
    every = math.ceil(len(headings) / _MOST_DIRECTIONS)
    marks: list[Mark] = [Ink(paths.circle(DIAL_CENTRE, 1), BLACK)]
    for face, way in list(enumerate(headings, 1))[::every]:
        marks += arrow(ahead(DIAL_CENTRE, way, 33.5), ahead(DIAL_CENTRE, way, DIAL_RADIUS), BLACK, 0.5)
        marks.append(Text(str(face), ahead(DIAL_CENTRE, way, 29), 5.5, "bold", BLACK))
    marks += [*arrow((40, 37), (40, 24), BLACK, 0.6), Text(_("N"), (40, 21), 4.5, "title", BLACK)]
    return draw_dial([*marks, fit_text(method.title, (40, 47), 3.6, 40, "bold")])


def _draw_landing_disc(method: Scatter, options: TemplateOptions) -> Art:
    board = method.board
    name = f"{cut_short(method.title, 40)}: {length(board, method.reach, exact=True)}"
    if method.radius:
        note = f"{_('A soldier inside the outer circle is too near.')} {_('The inner circle is what lands.')}"
    else:
        note = _("Lay the cross where he lands. A soldier inside the circle is too near.")
    return draw_disc(board.table_mm(method.reach), name, note, grey=options.grey, inner=board.table_mm(method.radius))


def _draw_ruler(method: Scatter, farthest: float) -> Art:
    board, point = method.board, method.dice.unit
    caption = _("{method}: each point is {length}").format(method=method.title, length=length(board, point, exact=True))
    return draw_ruler(board.table_mm(point), farthest / point, board.table_unit, caption)


def pack_rules(method: Scatter, squads: Sequence[Unit]) -> Iterator[Block]:
    """The procedure under its name, for a scenario's special rules."""
    if title := say("drop.title", method=method.title):
        yield heading(title, 2)
    yield from _procedure_blocks(method, squads)


def _procedure_blocks(method: Scatter, squads: Sequence[Unit] = ()) -> Iterator[Block]:
    yield from (paragraph(f"{n}. {step}") for n, step in enumerate(filter(None, procedure_steps(method, squads)), 1))
    rows = outcome_rows(method.data, water_goes_on=method.rules.water_goes_on)
    yield from headed_columns(table((say("drop.column.lands"), say("drop.column.outcome")), rows, (1, 1)))


def _draw_procedure(method: Scatter, options: TemplateOptions) -> Art:
    """Draws the method step by step, with its chances of each distance: in cells, or else in the table's unit."""
    board, point, within = method.board, method.dice.unit, chances_within(method, _MOST_COLUMNS)
    if method.aims_at_cells:
        each = method.length_text(1)
        distances = [number(distance, 2) for distance, _chance in within]
    else:
        each = length(board, point, exact=True)
        distances = [length(board, distance * point, exact=True) for distance, _chance in within]
    chances = [percent(chance) for _distance, chance in within]
    note = _("Each point is {length}. Cargo is recovered wherever a man would be fit.")
    blocks = [
        Title(method.title, []),
        *_procedure_blocks(method),
        *([paragraph(water_goes_on_text())] if method.rules.water_goes_on else []),
        heading(_("The chance of scattering no farther than")),
        table(distances, [chances]),
        Note(note.format(length=each)),
    ]
    return draw_card(blocks, options.paper)
