"""Aids for resolving a jump on the table: a wind clock, a ruler, the capture disc, and the procedure."""

from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.fonts import wrap_text
from jumpline.drawing.marks import Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead
from jumpline.model.measures import length, number
from jumpline.model.print_options import TemplateOptions
from jumpline.model.rules import Rules
from jumpline.model.wording import say
from jumpline.rules.jump.messages import water_goes_on_text
from jumpline.rules.jump.published import UNPUBLISHED_FORCE, PublishedJump
from jumpline.sheets.aid_card import draw_card
from jumpline.sheets.aid_parts import DIAL_CENTRE, DIAL_RADIUS, draw_dial, draw_disc
from jumpline.sheets.aid_ruler import draw_ruler
from jumpline.sheets.blocks import Block, Note, Title, heading, paragraph, table
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.tiling import Art
from jumpline.sheets.worded_blocks import paragraphs

_RULER_METRES = 60  # the longest drift at force II
_LONGEST_RULER = 720  # millimetres


def draw_aids(method: PublishedJump, options: TemplateOptions) -> list[Art]:
    """Draws the capture disc, the wind clock, the ruler and the card of the procedure."""
    disc = [_draw_capture_disc(method, options)] if method.reach else []
    return [*disc, _draw_wind_clock(), _draw_ruler(method.board), _draw_procedure(method, options)]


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
    lines = wrap_text(_("Wind: towards the d12"), 25, 3, "bold")
    return draw_dial([*marks, *(Text(line, (40, 47 + 3.4 * n), 3, "bold", BLACK) for n, line in enumerate(lines))])


def _draw_capture_disc(method: PublishedJump, options: TemplateOptions) -> Art:
    name = _("Capture: {length}").format(length=length(method.board, method.reach, exact=True))
    note = _("A soldier inside this disc takes him prisoner.")
    return draw_disc(method.board.table_mm(method.reach), name, note, grey=options.grey)


def _draw_ruler(board: Board) -> Art:
    """Draws a ruler with a game metre to each point of a die."""
    caption = _("Jump line and drift at 1:{scale}: each point is {length}").format(
        scale=number(board.scale), length=length(board, 1, exact=True)
    )
    point = board.table_mm(1)
    return draw_ruler(point, min(_RULER_METRES, _LONGEST_RULER / point), board.table_unit, caption)


def pack_rules(method: PublishedJump, squads: Sequence[Unit]) -> Iterator[Block]:
    """The rules on which the game's own book is silent. A pack leaves the rest to that."""
    if all(squad.cargo for squad in squads):
        return
    yield from paragraphs(say("jump.wounds", count=method.rules.wounds_to_kill))
    if method.force == UNPUBLISHED_FORCE:
        higher, lower = method.rules.wind_3
        yield from paragraphs(say("jump.force_3", higher=higher, lower=lower))


def _draw_procedure(method: PublishedJump, options: TemplateOptions) -> Art:
    """Draws the published jump, step by step, with the house rules in force."""
    title = Title(_("A parachute jump, step by step"), [])
    credit = Note(_("After Comandos en Masa (Ediciones Sombra). Unofficial. † marks our own readings."))
    return draw_card([title, *_steps(method.rules, method.board), credit], options.paper)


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
        [("d-", "d+", "(d+) + (d-)", f"{high} × (d+) + {low} × (d-) †")],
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
