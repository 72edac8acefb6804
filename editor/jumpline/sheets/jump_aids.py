"""Aids for resolving a jump on the table: a wind clock, rulers, the capture disc, and the procedure."""

import math
from collections.abc import Iterator

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.geometry import ahead
from jumpline.model.measures import number, round_step
from jumpline.model.print_options import TemplateOptions, paper_size
from jumpline.model.rules import Rules
from jumpline.rules.jump.published import PublishedJump
from jumpline.sheets.blocks import Block, Title, heading, paragraph, table
from jumpline.sheets.march_templates import squeezed
from jumpline.sheets.pages import BLACK, GREY, Page, room_on
from jumpline.sheets.tiling import Art
from jumpline.sheets.typesetting import typeset

_RULER_METRES = 60  # the longest drift at force II


def aids(method: PublishedJump, options: TemplateOptions) -> list[Art]:
    """The capture disc, the wind clock and the rulers."""
    return [*_capture_disc(method, options), _wind_clock(), *_rulers(options)]


def _wind_clock() -> Art:
    centre = (40.0, 40.0)
    ticks = [[ahead(centre, turn, 40), ahead(centre, turn, 38 if turn % 30 else 35)] for turn in range(0, 360, 10)]
    marks: list[Mark] = [
        Ink(paths.circle(centre, 40), line=BLACK, width=0.3),
        Ink(paths.strokes(ticks), line=BLACK, width=0.25),
    ]
    for hour in range(1, 13):
        marks.append(Text(str(hour), ahead(centre, hour * 30, 30), 6.5, "bold", BLACK))
        marks.append(Text(f"{hour * 30 % 360}°", ahead(centre, hour * 30, 22), 2.8, colour=GREY))
    marks += [*arrow((40, 44), (40, 29), BLACK, 0.8), Text(_("N"), (40, 25.5), 4.5, "title", BLACK)]
    return Art.of((80, 80), [*marks, squeezed(_("Wind: towards the d12"), (40, 49), 3.2, 32, "bold")])


def _capture_disc(method: PublishedJump, options: TemplateOptions) -> list[Art]:
    radius = method.board.table_mm(method.reach)
    if not radius:
        return []
    side = max(2 * radius, 44)
    x, y = side / 2, radius
    words = y + radius * 0.4 if radius >= 25 else 2 * radius + 4  # under a disc that is too small to hold them
    room = 1.5 * radius if radius >= 25 else side
    marks = [
        Ink(paths.circle((x, y), radius), None if options.grey else "#fbe3ee", BLACK, 0.2),
        Ink(paths.strokes([[(x - 2, y), (x + 2, y)], [(x, y - 2), (x, y + 2)]]), line=BLACK, width=0.2),
        squeezed(_("Capture: {metres} m").format(metres=number(method.reach, 2)), (x, words), 5, room, "bold"),
        squeezed(_("A soldier inside this disc takes him prisoner."), (x, words + 5.5), 3.2, room),
    ]
    return [Art.of((side, max(2 * radius, words + 8)), marks)]


def _rulers(options: TemplateOptions) -> list[Art]:
    """Strips that join end to end."""
    metre, room = 1000 / options.scale, room_on(paper_size(options.paper))[0] - 10
    tick, label = round_step(0.9 / metre), round_step(7 / metre)
    span = math.floor(room / metre / label) * label
    strips = []
    for index in range(min(math.ceil(_RULER_METRES / span), 4)):
        length, first = span * metre, index * span
        steps = [n * tick for n in range(round(span / tick) + 1)]
        labelled = [step for step in steps if abs(step / label - round(step / label)) < 1e-6]
        lines = [[(step * metre, 0), (step * metre, 6 if step in labelled else 2.5)] for step in steps]
        marks: list[Mark] = [
            Ink(paths.box(0, 0, length, 20), line=BLACK, width=0.15),
            Ink(paths.strokes(lines), line=BLACK, width=0.15),
        ]
        for step in labelled:
            align = 0 if step == 0 else 1 if step == labelled[-1] else 0.5
            marks.append(
                Text(number(first + step, 3), (step * metre + 0.6 - 1.2 * align, 9), 3.4, "bold", BLACK, align)
            )
        text = _("Jump line and drift, in game metres at 1:{scale}").format(scale=number(options.scale))
        marks += [
            squeezed(text, (length / 2, 16), 3.2, length - 4, colour=GREY),
            Ink(
                paths.polygon([(length, 0), (length + 9, 3), (length + 9, 17), (length, 20)]),
                line=GREY,
                width=0.15,
                dashes=(8, 6),
            ),
        ]
        strips.append(Art.of((length + 9, 20), marks))
    return strips


def procedure(method: PublishedJump, options: TemplateOptions) -> list[Page]:
    """The published jump, step by step, with the house rules in force."""
    title = _("A parachute jump, step by step")
    return typeset(
        [Title(title, []), *_steps(method.rules)],
        paper_size(options.paper),
        _("After Comandos en Masa (Ediciones Sombra). Unofficial. † marks our own readings."),
        grey=options.grey,
    )


def _steps(rules: Rules) -> Iterator[Block]:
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
            "2. Go along the line by the location die, in metres, from the point on the line that the man before "
            "him reached. Mark this point for the next man."
        )
    )
    yield paragraph(_("3. Drift down the wind by this many metres, times the roll’s drift."))
    third = f"{number(rules.wind_3[0], 2)} × d+  +  {number(rules.wind_3[1], 2)} × d- †"
    yield table(
        [_("Force {force}").format(force=force) for force in ("0", "I", "II", "III")],
        [("d-", "d+", "d+  +  d-", third)],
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
            _("Less than {metres} m from an enemy soldier").format(metres=number(rules.capture_radius, 2)),
            _("He is a prisoner. The captor leaves too, and comes back 2 turns later at his nearest edge."),
        ),
        (_("Anywhere else"), _("He is in play, as a veteran.")),
    ]
    yield table((_("He lands"), _("Outcome")), fates, (2, 3))
    yield heading(_("Afterwards"))
    fire = (
        _("That turn, the enemy may use dispersed fire on the squad: moving targets, at long range, with no cover.")
        if rules.fire_on_descent
        else _("This scenario forbids fire on the descent.")
    )
    yield paragraph(f"{fire} {_('The squad rolls no morale for being scattered on that turn or the next two.')}")
