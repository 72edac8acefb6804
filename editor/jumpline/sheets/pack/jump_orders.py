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
from jumpline.model.rulings import ruling_of
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import Odds, container_odds, jump_odds
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.rules.jump.scatter.method import Scatter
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
    board, line, method = view.board, squad.jump, method_of(view, squad)
    yield NewPage()
    yield heading((_("Landing order: {unit}") if squad.drop else _("Jump order: {unit}")).format(unit=titled(squad)))
    wind = (
        _("Force {force}, towards {heading}").format(force=FORCES[view.wind.force], heading=_BLANK)
        if view.wind.heading is None
        else measures.wind_text(view.wind)
    )
    x, y = (measures.table_length(board, each) for each in line.start) if line else (_BLANK, _BLANK)
    left, _right, top, _bottom = measures.edge_names(view.board)
    start = _("{x} from the {across} edge and {y} from the {down} edge").format(x=x, across=left, y=y, down=top)
    if line:
        start = ruling_of(board).place(line.start, start)
    way = (
        (_("Heading"), measures.heading_text(line.heading) if line else "")
        if method.length(squad.places)
        else (_("Lands by"), method.title)
    )
    row = (start, way[1], wind, str(line.turn) if line else "")
    yield table((_("Aim point") if squad.drop else _("Start"), way[0], _("Wind"), _("Turn")), [row], (3, 2.2, 3, 0.8))
    if line:
        odds = jump_odds(view, squad, line)
        yield Drawing(partial(_small_map, view, squad, odds))
        yield paragraph(messages.summary(odds))
        if loads := container_odds(view, squad, line):
            yield paragraph(messages.loads_text(sum(loads), len(loads)))
        if not squad.cargo:
            yield table(
                (_(OUTCOME_NAMES[each]) for each in Outcome),
                [[measures.fixed(men, 2) for men in odds.expected]],
            )
        yield Note(" ".join([_("Men expected.")] * (not squad.cargo) + messages.caveats(odds)))
    names = [
        *map(squad.man_called, range(1, squad.head_count + 1)),
        *(_("Load {n}").format(n=n + 1) for n in range(squad.places - squad.head_count)),
    ]
    first = 2.6 if squad.roster else 1.1
    if isinstance(method, Scatter):
        dice = [_("On target")] * bool(method.data.on_target) + [method.data.distance.text, _("Direction")]
        head = ["", *dice, *(_("Landing die, d{die}").format(die=die) for die in method.dice.dice), _("Outcome")]
        rows = ((name, *[""] * (len(head) - 1)) for name in ([_("All")] if method.one_roll else names))
        yield table(head, rows, (first, *[1.5] * (len(head) - 1)), blanks=len(head) - 1)
    else:
        head = [_("Man"), _("Location die"), "d+", "d-", _("Along the line"), _("Drift"), _("Wounds"), _("Outcome")]
        yield table(head, ((name, *[""] * 7) for name in names), (first, 1.4, 0.7, 0.7, 1.6, 1, 1.2, 2.2), blanks=7)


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
