"""Aids for resolving a jump on the table: a wind clock, rulers, the capture disc, and the procedure."""

import math
from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead
from jumpline.model.measures import length, number, round_step
from jumpline.model.print_options import TemplateOptions, paper_size
from jumpline.model.rules import Rules
from jumpline.model.wording import say
from jumpline.rules.jump.messages import water_goes_on_text
from jumpline.rules.jump.published import UNPUBLISHED_FORCE, PublishedJump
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
from jumpline.sheets.blocks import Block, Title, heading, paragraph, table
from jumpline.sheets.pages import BLACK, GREY, Page
from jumpline.sheets.tiling import Art
from jumpline.sheets.typeset.document import set_plain_pages
from jumpline.sheets.worded_blocks import paragraphs

_RULER_METRES = 60  # the longest drift at force II
_MOST_STRIPS = 4


def draw_aids(method: PublishedJump, options: TemplateOptions) -> list[Art]:
    """Draws the capture disc, the wind clock and the rulers."""
    disc = [_draw_capture_disc(method, options)] if method.reach else []
    return [*disc, _draw_wind_clock(), *_draw_rulers(method.board, options)]


def _draw_wind_clock() -> Art:
    ticks = [
        [ahead(DIAL_CENTRE, heading, DIAL_RADIUS), ahead(DIAL_CENTRE, heading, 38 if heading % 30 else 35)]
        for heading in range(0, 360, 10)
    ]
    marks: list[Mark] = [Ink(paths.strokes(ticks), line=BLACK, width=0.25)]
    for hour in range(1, 13):
        marks.append(Text(str(hour), ahead(DIAL_CENTRE, hour * 30, 30), 6.5, "bold", BLACK))
        marks.append(Text(f"{hour * 30 % 360}°", ahead(DIAL_CENTRE, hour * 30, 22), 2.8, colour=GREY))
    marks += [*arrow((40, 44), (40, 29), BLACK, 0.8), Text(_("N"), (40, 25.5), 4.5, "title", BLACK)]
    return draw_dial([*marks, fit_text(_("Wind: towards the d12"), (40, 49), 3.2, 32, "bold")])


def _draw_capture_disc(method: PublishedJump, options: TemplateOptions) -> Art:
    radius = method.board.table_mm(method.reach)
    width = max(2 * radius, 44)
    x = width / 2
    if radius >= 25:
        y, room = 1.4 * radius, 1.5 * radius
    else:  # the disc is too small to hold its words, so they go under it
        y, room = 2 * radius + 4, width
    marks = [
        *draw_disc((x, radius), radius, grey=options.grey),
        fit_text(
            _("Capture: {length}").format(length=length(method.board, method.reach, exact=True)),
            (x, y),
            5,
            room,
            "bold",
        ),
        fit_text(_("A soldier inside this disc takes him prisoner."), (x, y + 5.5), 3.2, room),
    ]
    return Art.of((width, max(2 * radius, y + 8)), marks)


def _draw_rulers(board: Board, options: TemplateOptions) -> list[Art]:
    """Draws a ruler with a game metre to each point of a die, as strips that join end to end."""
    metre = 1000 / options.scale  # in millimetres
    minor = round_step(0.9 / metre)  # metres between ticks
    major = round_step(7 / metre)  # and between figures
    span = math.floor(longest_ruler_strip(options.paper) / metre / major) * major
    caption = _("Jump line and drift at 1:{scale}: each point is {length}").format(
        scale=number(options.scale), length=length(board, 1, exact=True)
    )
    strips = []
    for index in range(min(math.ceil(_RULER_METRES / span), _MOST_STRIPS)):
        ticks = []
        for n in range(round(span / minor) + 1):
            along = n * minor
            has_figure = abs(along / major - round(along / major)) < 1e-6
            ticks.append(RulerTick(along * metre, index * span + along if has_figure else None))
        strips.append(draw_ruler_strip(ticks, caption, tick_width=0.15))
    return strips


def pack_rules(method: PublishedJump, squads: Sequence[Unit]) -> Iterator[Block]:
    """The rules on which the game's own book is silent. A pack leaves the rest to that."""
    if all(squad.cargo for squad in squads):
        return
    yield from paragraphs(say("jump.wounds", count=method.rules.wounds_to_kill))
    if method.force == UNPUBLISHED_FORCE:
        higher, lower = method.rules.wind_3
        yield from paragraphs(say("jump.force_3", higher=higher, lower=lower))


def procedure_pages(method: PublishedJump, options: TemplateOptions, pages_before: int) -> list[Page]:
    """The published jump, step by step, with the house rules in force."""
    title = _("A parachute jump, step by step")
    return set_plain_pages(
        [Title(title, []), *_steps(method.rules, method.board)],
        paper_size(options.paper),
        title,
        foot=_("After Comandos en Masa (Ediciones Sombra). Unofficial. † marks our own readings."),
        grey=options.grey,
        pages_before=pages_before,
    )


def _steps(rules: Rules, board: Board) -> Iterator[Block]:
    yield heading(_("Before the game"))
    yield paragraph(
        _(
            "Settle the wind: its force from the scenario, and its direction from the scenario or a d12 read on a "
            "clock. Then write down each squad’s start and heading. Only then does the enemy deploy."
        )
    )
    yield heading(_("For each man"))
    yield paragraph(_("1. Roll three d10: one for location, and two for damage, the higher d+ and the lower d-."))
    rolls = [
        (_("Three alike, 18 or less"), _("Critical"), "0", "× 0"),
        (_("Any other 18 or less"), _("Success"), "0", "× 1"),
        (_("Over 18"), _("Failure"), "1", "× 2"),
        (_("Three alike, over 18"), _("Fumble"), "2", "× 3"),
    ]
    yield table((_("Total"), _("Roll"), _("Wounds"), _("Drift")), rolls, (3, 2, 1, 1))
    yield paragraph(
        _(
            "2. Go along the line by the location die, from the place on the line that the man before him reached. "
            "Each point is {length}. Mark this place for the next man."
        ).format(length=length(board, 1, exact=True))
    )
    yield paragraph(_("3. Drift down the wind by this many points, times the roll’s drift."))
    high, low = (number(each, 2) for each in rules.wind_3)
    yield table(
        [_("Force {force}").format(force=force) for force in ("0", "I", "II", "III")],
        [("d-", "d+", "d+  +  d-", f"{high} × d+  +  {low} × d- †")],
        (1, 1, 1, 1.5),
    )
    yield paragraph(
        _(
            "4. Add d- wounds on ground of difficulty 2 or more, or impassable ground†. Then take the first line "
            "that fits."
        )
    )
    fates = [
        (_("In deep water"), _("He drowns.")),
        (_("With {count} or more wounds†").format(count=rules.wounds_to_kill), _("He is killed.")),
        (_("Off the board"), _("If unwounded, he comes back 2 turns later where he left it. If wounded, he is lost†.")),
        (
            _("Less than {length} from an enemy soldier").format(
                length=length(board, rules.capture_radius, exact=True)
            ),
            _("He is a prisoner. The captor leaves too, and comes back 2 turns later at his nearest edge."),
        ),
        (_("Anywhere else"), _("He is in play, as a veteran.")),
    ]
    yield table((_("He lands"), _("Outcome")), fates, (2, 3))
    if rules.water_goes_on:
        yield paragraph(f"{water_goes_on_text()}†")
    yield heading(_("Afterwards"))
    fire = (
        _("That turn, the enemy may use dispersed fire on the squad: moving targets, at long range, with no cover.")
        if rules.fire_on_descent
        else _("This scenario forbids fire on the descent.")
    )
    yield paragraph(f"{fire} {_('The squad rolls no morale for being scattered on that turn or the next two.')}")
