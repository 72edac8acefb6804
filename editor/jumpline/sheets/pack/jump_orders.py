"""A working sheet for each of the reader's squads."""

from collections.abc import Iterator, Sequence
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.jumping import heat_marks
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.rules import FORCES
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.odds import Odds, jump_odds
from jumpline.sheets.blocks import Block, Drawing, NewPage, Note, heading, paragraph, table
from jumpline.sheets.pack.forces import titled
from jumpline.sheets.pages import BLACK

_BLANK = "________"


def blocks(view: View) -> Iterator[Block]:
    for squad in view.units:
        if squad.jumps and view.acts_for(squad.side):
            yield from _order(view, squad)
            yield NewPage()


def _order(view: View, squad: Unit) -> Iterator[Block]:
    board, line = view.board, squad.jump
    yield NewPage()
    yield heading(_("Jump order: {unit}").format(unit=titled(squad)))
    wind = (
        _("Force {force}, towards {heading}").format(force=FORCES[view.wind.force], heading=_BLANK)
        if view.wind.heading is None
        else measures.wind_text(view.wind)
    )
    x, y = (measures.table_length(board, each) for each in line.start) if line else (_BLANK, _BLANK)
    start = _("{x} from the west edge and {y} from the north edge").format(x=x, y=y)
    row = (start, measures.heading_text(line.heading) if line else "", wind, str(line.turn) if line else "")
    yield table((_("Start"), _("Heading"), _("Wind"), _("Turn")), [row], (3, 2.2, 3, 0.8))
    if line:
        odds = jump_odds(view, squad, line)
        yield Drawing(partial(_small_map, view, squad, odds))
        yield paragraph(messages.summary(odds))
        yield table((_(messages.OUTCOME_NAMES[each]) for each in Outcome), [[f"{men:.2f}" for men in odds.expected]])
        yield Note(" ".join([_("Men expected."), *messages.caveats(odds)]))
    head = (_("Man"), _("Location die"), "d+", "d-", _("Along the line"), _("Drift"), _("Wounds"), _("Outcome"))
    men = ((squad.man_called(n + 1), *[""] * 7) for n in range(squad.men))
    yield table(head, men, (2.6 if squad.roster else 1.1, 1.4, 0.7, 0.7, 1.6, 1, 1.2, 2.2), blanks=7)


def _small_map(view: View, squad: Unit, odds: Odds, room: Point) -> tuple[Sequence[Mark], Point]:
    rect, style = board_rect(view), style_of(view)
    scale = min(room[0] / rect.width(), 0.36 * room[1] / rect.height())
    marks = [
        TerrainArtist().marks(view, rect, 1000 / rect.width() * style.two_tone),
        *heat_marks(heat_of(odds), Sizes.of(view.board).dot * 1.3, 0.2 / scale, style),
        *piece_marks(view, squad),
    ]
    size = rect.width() * scale, rect.height() * scale
    return [Group(marks, scale=scale, clip=rect), Ink(paths.box(0, 0, *size), line=BLACK, width=0.25)], size
