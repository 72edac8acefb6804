"""Aids for a drop method, made from the method itself: its directions, a ruler, its disc, and the procedure."""

import math
from collections.abc import Iterator

import numpy as np

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.geometry import ahead
from jumpline.model.measures import number, percent, round_step
from jumpline.model.print_options import TemplateOptions, paper_size
from jumpline.problems import InputError
from jumpline.rules.jump.scatter.messages import chances_within, procedure_steps
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.rules.jump.scatter.outcome_table import outcome_rows
from jumpline.sheets.blocks import Block, Note, Title, heading, paragraph, table
from jumpline.sheets.march_templates import squeezed
from jumpline.sheets.pages import BLACK, GREY, Page, room_on
from jumpline.sheets.tiling import Art
from jumpline.sheets.typesetting import typeset

_MOST_COLUMNS = 13


def aids(method: Scatter, options: TemplateOptions) -> list[Art]:
    """The landing disc, the dial of directions and, unless it counts in cells, the rulers."""
    far = method.dice.farthest + max(method.data.downwind) * method.dice.unit
    if method.board.table_mm(max(far, method.reach)) > 5000:
        raise InputError(
            _("“{method}” reaches more than 5 m on the table, which is too far to print.").format(method=method.title)
        )
    return [
        *_landing_disc(method, options.grey),
        _directions(method),
        *([] if method.aims_at_cells else _ruler(method, far, options)),
    ]


def _directions(method: Scatter) -> Art:
    centre, headings = (40.0, 40.0), method.dice.headings
    labels = dict(enumerate(headings, 1)) or {hour: hour * 30.0 for hour in range(1, 13)}
    marks: list[Mark] = [Ink(paths.circle(centre, 40), line=BLACK, width=0.3), Ink(paths.circle(centre, 1), BLACK)]
    for label, way in list(labels.items())[:: math.ceil(len(labels) / 24)]:
        marks += [
            *arrow(ahead(centre, way, 33.5), ahead(centre, way, 40), BLACK, 0.5),
            Text(str(label), ahead(centre, way, 29), 5.5, "bold", BLACK),
        ]
    marks += [*arrow((40, 37), (40, 24), BLACK, 0.6), Text(_("N"), (40, 21), 4.5, "title", BLACK)]
    return Art.of((80, 80), [*marks, squeezed(method.title, (40, 47), 3.6, 40, "bold")])


def _landing_disc(method: Scatter, grey: bool) -> list[Art]:
    inner, outer = (method.board.table_mm(each) for each in (method.radius, method.reach))
    if not outer:
        return []
    side = max(2 * outer, 70)
    x, y = side / 2, outer
    notes = (
        [_("A soldier inside the outer circle is too near."), _("The inner circle is what lands.")]
        if inner
        else [_("Lay the cross where he lands. A soldier inside the circle is too near.")]
    )
    marks = [
        Ink(paths.circle((x, y), outer), None if grey else "#fbe3ee", BLACK, 0.2),
        Ink(paths.circle((x, y), inner), WHITE, BLACK, 0.3),
        Ink(paths.strokes([[(x - 2, y), (x + 2, y)], [(x, y - 2), (x, y + 2)]]), line=BLACK, width=0.2),
        *(squeezed(text, (x, 2 * outer + 4 + 4.5 * n), 3.2, side) for n, text in enumerate(notes)),
    ]
    return [Art.of((side, 2 * outer + 11), marks)]


def _ruler(method: Scatter, far: float, options: TemplateOptions) -> list[Art]:
    """Strips that join end to end."""
    point, room = method.board.table_mm(method.dice.unit), room_on(paper_size(options.paper))[0] - 10
    step, whole = round_step(7 / point) if point < 7 else 1, math.ceil(far / method.dice.unit)
    span, strips = max(math.floor(room / point / step), 1) * step, []
    for first in np.arange(0, whole, span).tolist():
        count = round(min(span, math.ceil((whole - first) / step) * step) / step)
        length = count * step * point
        marks: list[Mark] = [
            Ink(paths.box(0, 0, length, 20), line=BLACK, width=0.15),
            Ink(
                paths.strokes([[(n * step * point, 0), (n * step * point, 6)] for n in range(count + 1)]),
                line=BLACK,
                width=0.2,
            ),
            squeezed(
                _("Scatter, in steps of {length}").format(length=method.length_text(step)),
                (length / 2, 16),
                3.2,
                length - 2,
                colour=GREY,
            ),
        ]
        if first + span < whole:
            tab = paths.polygon([(length, 0), (length + 9, 3), (length + 9, 17), (length, 20)])
            marks.append(Ink(tab, line=GREY, width=0.15, dashes=(8, 6)))
        for n in range(count + 1):
            align = 0 if n == 0 else 1 if n == count else 0.5
            marks.append(
                Text(number(first + n * step, 2), (n * step * point + 0.6 - 1.2 * align, 9), 3.4, "bold", BLACK, align)
            )
        strips.append(Art.of((length + 9, 20), marks))
    return strips


def pack_rules(method: Scatter) -> Iterator[Block]:
    """The procedure under its name, for a scenario's special rules."""
    yield paragraph("", _("Landing by “{method}”").format(method=method.title))
    yield from _procedure_blocks(method)


def _procedure_blocks(method: Scatter) -> Iterator[Block]:
    yield from (paragraph(f"{n}. {step}") for n, step in enumerate(procedure_steps(method), 1))
    yield table((_("It lands"), _("Outcome")), outcome_rows(method.data), (2, 3))


def procedure(method: Scatter, options: TemplateOptions) -> list[Page]:
    """The method step by step, with its chances of each distance."""
    within = chances_within(method, _MOST_COLUMNS)
    blocks = [
        Title(method.title, []),
        *_procedure_blocks(method),
        heading(_("The chance of scattering no farther than")),
        table(
            [number(distance, 2) for distance, _chance in within], [[percent(chance) for _distance, chance in within]]
        ),
        Note(
            _("Each point is {length}. Cargo is recovered wherever a man would be fit.").format(
                length=method.length_text(1)
            )
        ),
    ]
    return typeset(blocks, paper_size(options.paper), method.title, grey=options.grey)
