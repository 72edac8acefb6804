"""A working sheet for each of the reader's squads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from jumpline.model.arrival import arrival_text
from jumpline.model.entities import JumpLine, Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.pack_sections import squads_with_orders
from jumpline.model.prose import Paragraph, Span
from jumpline.model.rules import FORCES
from jumpline.model.sizes import Sizes
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import point_text, tape_line
from jumpline.model.view import View
from jumpline.model.wording import joined, say
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.doubtful_units import doubt_notes
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import Odds, container_odds, jump_odds
from jumpline.sheets.blocks import Block, Drawing, Note, Slip, heading, table
from jumpline.sheets.map_pictures import LEGIBLE_DOT
from jumpline.sheets.pack.drawn_parts import drawn_from
from jumpline.sheets.pack.forces import title_with_secrecy
from jumpline.sheets.pages import BLACK
from jumpline.sheets.plan_maps import landmark_marks
from jumpline.sheets.worded_blocks import headed_columns, note, paragraphs

_BLANK = "________"
_ROW_TO_WRITE_IN, _MAP_HEIGHT = 5.5, 40  # millimetres
_SHORTEST_LINE = 5  # millimetres on the small map, so that its direction shows at any scale


def order_sheets(view: View) -> Iterator[Block]:
    """A slip for each squad that the reader jumps with."""
    for squad in squads_with_orders(view):
        yield Slip(list(_order(view, squad)))


def _order(view: View, squad: Unit) -> Iterator[Block]:
    method = method_of(view, squad)
    unit, own_title = title_with_secrecy(squad), dict(view.pack.titles).get("jumps")
    phrase = "orders.landing_title" if squad.drop else "orders.jump_title"
    yield heading(f"{own_title}: {unit}" if own_title else say(phrase, unit=unit) or unit)
    yield from _line(view, squad, method)
    odds = list(_odds(view, squad, squad.jump)) if squad.jump else []
    yield from (block for block in odds if not isinstance(block, Note))
    yield from _roll_table(squad, method)
    if not squad.drop:  # a drop method's dice are in its headings
        yield from note(say("orders.dice"))
    yield from (block for block in odds if isinstance(block, Note))


def _line(view: View, squad: Unit, method: Method) -> Iterator[Block]:
    """Where and when the squad jumps, with blanks for what is not settled."""
    board = view.board
    line = squad.jump
    if view.wind.heading is None:
        wind = _("Force {force}, towards {heading}").format(force=FORCES[view.wind.force], heading=_BLANK)
    else:
        wind = measures.wind_text(view.wind)
    left, _right, top, _bottom = measures.edge_names(board)
    start = ", ".join(_("{distance} from the {edge} edge").format(distance=_BLANK, edge=edge) for edge in (left, top))
    way, turn = _("towards the point {place}").format(place=start), arrival_text(view.arrival_of(squad))
    if line:
        length = method.line_length(squad)
        start, way = tape_line(board, line, length) if length else (point_text(board, line.start), "")
    facts = [(say("orders.label.aim" if squad.drop else "orders.label.start"), say("orders.place", place=start))]
    if method.line_length(squad):
        facts.append((say("orders.label.heading"), say("orders.heading", heading=way)))
    else:
        facts.append((say("orders.label.method"), say("orders.method", method=method.title)))
    if zone := view.find(Zone, squad.zone):
        facts.append((say("orders.label.zone"), say("orders.zone", zone=title_with_secrecy(zone))))
    facts.append((say("orders.label.wind"), say("orders.wind", wind=wind)))
    facts.append((say("orders.label.turn"), say("orders.turn", turn=turn)))
    parts = [(Span(f"{label}:\N{NO-BREAK SPACE}", True), Span(f"{text}. ")) for label, text in facts if label and text]
    if parts:
        yield Paragraph(tuple(span for part in parts for span in part))


def _odds(view: View, squad: Unit, line: JumpLine) -> Iterator[Block]:
    odds = jump_odds(view, squad, line)
    yield Drawing(
        partial(_draw_small_map, view, squad, odds), size="column", made_from=drawn_from(view, "odds", squad, line)
    )
    yield from paragraphs(messages.summary(odds, squad))
    if loads := container_odds(view, squad, line):
        yield from paragraphs(messages.loads_text(sum(loads), len(loads)))
    notes = [*messages.caveats(odds), *doubt_notes(view, [squad]), *messages.stand_notes([squad])]
    if not squad.cargo:
        expected = (
            say(f"orders.outcome.{each.name.lower()}", average=measures.fixed(odds.expected[each], 2))
            for each in Outcome
            if round(odds.expected[each], 2)
        )
        phrase = men_or_stands([squad], "orders.expected.men", "orders.expected.stands")
        notes.insert(0, say(phrase, outcomes=joined(*expected, by=" · ")))
    yield from note(*notes)


def _roll_table(squad: Unit, method: Method) -> Iterator[Block]:
    """A blank row for each roll."""
    first = "" if squad.drop else say(men_or_stands([squad], "orders.column.man", "orders.column.stand"))
    if method.one_roll:
        names = [say("orders.whole_unit")]
    else:
        names = [squad.man_called(n + 1) for n in range(squad.head_count)]
        names += [say("orders.load", n=n + 1) for n in range(squad.places - squad.head_count)]
    headings, shares = zip(*method.roll_columns(), strict=True)
    rows = [[name, *[""] * len(headings)] for name in names]
    name_share = 2.6 if squad.roster else 1.1
    yield from headed_columns(table([first, *headings], rows, (name_share, *shares), blanks=_ROW_TO_WRITE_IN))


def _draw_small_map(view: View, squad: Unit, odds: Odds, room: Point) -> tuple[Sequence[Mark], Point]:
    rect = board_rect(view)
    style = style_of(view)
    scale = min(room[0] / rect.width(), _MAP_HEIGHT / rect.height())
    magnified = max(LEGIBLE_DOT / (Sizes.of(view.board).dot * scale), 1)
    if length := odds.method.line_length(squad):
        squad = replace(squad, enlarged=max(_SHORTEST_LINE / (length * scale), 1))
    marks = [
        TerrainArtist(with_levels=False).marks(view, rect, 1000 / rect.width() if style.two_tone else 0),
        *heat_marks(heat_of(odds), Sizes.of(view.board).dot * 1.3, 0.2 / scale, style),
        *landmark_marks(view, [view.find(Zone, squad.zone)], LEGIBLE_DOT / scale),
        *piece_marks(replace(view, board=replace(view.board, magnified=magnified)), squad),
    ]
    size = rect.width() * scale, rect.height() * scale
    return [Group(marks, scale=scale, clip=rect), Ink(paths.box(0, 0, *size), line=BLACK, width=0.25)], size
