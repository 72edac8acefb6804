"""Aids for a drop method, made from the method itself: its directions, a ruler, its disc, and the procedure."""

import math
from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead
from jumpline.model.measures import number, percent, round_step
from jumpline.model.print_options import TemplateOptions, paper_size
from jumpline.model.wording import say
from jumpline.problems import InputError
from jumpline.rules.jump.messages import water_goes_on_text
from jumpline.rules.jump.scatter.messages import chances_within, procedure_steps
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.rules.jump.scatter.outcome_table import outcome_rows
from jumpline.sheets.aid_parts import (
    DIAL_CENTRE,
    DIAL_RADIUS,
    RulerTick,
    draw_dial,
    draw_disc,
    draw_ruler_strip,
    fit_text,
    longest_ruler_strip,
)
from jumpline.sheets.blocks import Block, Note, Title, heading, paragraph, table
from jumpline.sheets.pages import BLACK, Page
from jumpline.sheets.tiling import Art
from jumpline.sheets.typeset.document import set_plain_pages
from jumpline.sheets.worded_blocks import headed_columns

_MOST_COLUMNS = 13
_MOST_DIRECTIONS = 24  # on the dial


def draw_aids(method: Scatter, options: TemplateOptions) -> list[Art]:
    """Draws the landing disc, the dial of directions and, unless the method counts in cells, the rulers."""
    farthest = method.dice.farthest + max(method.data.downwind) * method.dice.unit
    if method.board.table_mm(max(farthest, method.reach)) > 5000:
        raise InputError(
            _("“{method}” reaches more than 5 m on the table, which is too far to print.").format(method=method.title)
        )
    arts = [_draw_landing_disc(method, options)] if method.reach else []
    arts.append(_draw_directions(method))
    if not method.aims_at_cells:
        arts += _draw_rulers(method, farthest, options)
    return arts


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
    inner = method.board.table_mm(method.radius)
    outer = method.board.table_mm(method.reach)
    width = max(2 * outer, 70)
    if inner:
        notes = [_("A soldier inside the outer circle is too near."), _("The inner circle is what lands.")]
    else:
        notes = [_("Lay the cross where he lands. A soldier inside the circle is too near.")]
    marks = draw_disc((width / 2, outer), outer, grey=options.grey, inner=inner)
    marks += [fit_text(note, (width / 2, 2 * outer + 4 + 4.5 * n), 3.2, width) for n, note in enumerate(notes)]
    return Art.of((width, 2 * outer + 11), marks)


def _draw_rulers(method: Scatter, farthest: float, options: TemplateOptions) -> list[Art]:
    """Draws a ruler in points of the dice, as strips that join end to end."""
    point = method.board.table_mm(method.dice.unit)
    step = round_step(7 / point) if point < 7 else 1  # points between ticks
    whole = math.ceil(farthest / method.dice.unit)
    most_steps = max(math.floor(longest_ruler_strip(options.paper) / point / step), 1)  # on one strip
    span = most_steps * step
    caption = _("Scatter, in steps of {length}").format(length=method.length_text(step))
    strips = []
    for index in range(math.ceil(whole / span)):
        first = index * span
        steps = min(most_steps, math.ceil((whole - first) / step))
        ticks = [RulerTick(n * step * point, first + n * step) for n in range(steps + 1)]
        strips.append(draw_ruler_strip(ticks, caption, tick_width=0.2, has_tab=first + span < whole))
    return strips


def pack_rules(method: Scatter, squads: Sequence[Unit]) -> Iterator[Block]:
    """The procedure under its name, for a scenario's special rules."""
    if title := say("drop.title", method=method.title):
        yield heading(title, 2)
    yield from _procedure_blocks(method, squads)


def _procedure_blocks(method: Scatter, squads: Sequence[Unit] = ()) -> Iterator[Block]:
    yield from (paragraph(f"{n}. {step}") for n, step in enumerate(filter(None, procedure_steps(method, squads)), 1))
    rows = outcome_rows(method.data, water_goes_on=method.rules.water_goes_on)
    yield from headed_columns(table((say("drop.column.lands"), say("drop.column.outcome")), rows, (1, 1)))


def procedure_pages(method: Scatter, options: TemplateOptions, pages_before: int) -> list[Page]:
    """The method step by step, with its chances of each distance."""
    within = chances_within(method, _MOST_COLUMNS)
    distances = [number(distance, 2) for distance, _chance in within]
    chances = [percent(chance) for _distance, chance in within]
    note = _("Each point is {length}. Cargo is recovered wherever a man would be fit.")
    blocks = [
        Title(method.title, []),
        *_procedure_blocks(method),
        *([paragraph(water_goes_on_text())] if method.rules.water_goes_on else []),
        heading(_("The chance of scattering no farther than")),
        table(distances, [chances]),
        Note(note.format(length=method.length_text(1))),
    ]
    return set_plain_pages(
        blocks, paper_size(options.paper), method.title, grey=options.grey, pages_before=pages_before
    )
