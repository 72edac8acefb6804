"""The pack's working sheets: where everything goes on the table, and each squad's jump order."""

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.jumping import heat_marks
from jumpline.drawing.marks import INK, Group, Ink
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import Area, Entry, Objective, Shape, Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.hills import hill_levels
from jumpline.model.rules import FORCES
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.odds import Odds, jump_odds
from jumpline.sheets.pages import GREY
from jumpline.sheets.typesetting import Flow

_BLANK = "________"


def titled(thing: Entry | Objective | Unit | Zone) -> str:
    return _("{name} (secret)").format(name=thing.title) if thing.secret else thing.title


def _table(board: Board, *metres: float, between: str = " × ") -> str:
    return between.join(measures.number(board.on_table(each)) for each in metres)


def _point_row(board: Board, name: str, at: Point, size: str) -> list[str]:
    return [
        name,
        cell_name(board.cell_at(at)) if board.holds(at) else _("off"),
        size,
        _table(board, at[0]),
        _table(board, at[1]),
    ]


def _area_row(board: Board, name: str, area: Area) -> list[str] | None:
    """Only its part on the board is laid out."""
    box = QRectF(
        area.bounds[0], area.bounds[1], area.bounds[2] - area.bounds[0], area.bounds[3] - area.bounds[1]
    ) & QRectF(0, 0, board.width, board.height)
    if box.isEmpty():
        return None
    corners = ((box.left(), box.top()), (box.right() - 1e-4, box.bottom() - 1e-4))
    size = _table(board, box.width(), box.height())
    if isinstance(area, Shape) and area.path:
        size = _("{length} long, {width} wide").format(
            length=_table(board, area.geometry.area / (area.width or 1)), width=_table(board, area.width or 0)
        )
    squares = " – ".join(dict.fromkeys(cell_name(board.cell_at(corner)) for corner in corners))
    return [
        name,
        squares,
        size,
        _table(board, box.left(), box.right(), between=" – "),
        _table(board, box.top(), box.bottom(), between=" – "),
    ]


def set_up(flow: Flow, view: View) -> None:
    board = view.board
    terrain = []
    for shape in view.terrain:
        name = view.title_of(shape) + (f" ({view.types[shape.type].title})" if shape.name else "")
        if level := hill_levels(view).get(shape.uid):
            name = _("{name}, level {level}").format(name=name, level=level)
        name += "" if shape.difficulty is None else f", {measures.difficulty_text(shape.difficulty)}"
        terrain.append(_area_row(board, _("{name} (secret)").format(name=name) if shape.secret else name, shape))
    places = [_area_row(board, titled(zone), zone) for zone in view.zones]
    places += [
        _point_row(
            board,
            titled(each),
            each.at,
            _("radius {size}").format(size=_table(board, each.radius)) if each.radius else "",
        )
        for each in view.objectives
    ]
    for entry in view.entries:
        places += [_point_row(board, _("Entry {name}").format(name=titled(entry)), at, "") for at in entry.ends]
    terrain += [_point_row(board, view.title_of(symbol), symbol.at, "") for symbol in view.symbols]
    units: list[list[str] | None] = []
    for unit in view.units:
        units += [
            _point_row(board, _("{unit}, figure {n}").format(unit=titled(unit), n=n), at, "")
            for n, at in enumerate(unit.figures, 1)
        ]
        if unit.at and not unit.figures:
            size = _("{size}, facing {heading}°").format(
                size=_table(board, *unit.stand_size(Sizes.of(board))), heading=measures.number(unit.facing)
            )
            units.append(_point_row(board, titled(unit), unit.at, size))
    flow.new_page()
    flow.heading(_("Setting up the table"))
    unit_name = _("inches") if board.table_unit == "in" else _("centimetres")
    flow.text(_("Measures are on the table, in {unit}. Lay the terrain in this order.").format(unit=unit_name))
    for title, rows in ((_("Terrain"), terrain), (_("Zones and objectives"), places), (_("Units"), units)):
        head = (title, _("Square"), _("Size"), _("From the west edge"), _("From the north edge"))
        flow.table(head, [row for row in rows if row], (3.2, 1.4, 2.4, 2, 2))


def jump_order(flow: Flow, view: View, squad: Unit) -> None:
    board, line = view.board, squad.jump
    flow.new_page()
    flow.heading(_("Jump order: {unit}").format(unit=titled(squad)))
    wind = (
        _("Force {force}, towards {heading}").format(force=FORCES[view.wind.force], heading=_BLANK)
        if view.wind.heading is None
        else measures.wind_text(view.wind)
    )
    start = _("{x} from the west edge and {y} from the north edge")
    start = (
        start.format(x=measures.table_length(board, line.start[0]), y=measures.table_length(board, line.start[1]))
        if line
        else start.format(x=_BLANK, y=_BLANK)
    )
    row = (start, measures.heading_text(line.heading) if line else "", wind, str(line.turn) if line else "")
    flow.table((_("Start"), _("Heading"), _("Wind"), _("Turn")), [row], (3, 2.2, 3, 0.8))
    if line:
        odds = jump_odds(view, squad, line)
        _small_map(flow, view, squad, odds)
        flow.text(messages.summary(odds))
        flow.table(
            [_(messages.OUTCOME_NAMES[each]) for each in Outcome],
            [[f"{men:.2f}" for men in odds.expected]],
            [1] * len(Outcome),
        )
        flow.line(" ".join([_("Men expected."), *messages.caveats(odds)]), 3, "italic", GREY)
        flow.space(3)
    head = (_("Man"), _("Location die"), "d+", "d-", _("Along the line"), _("Drift"), _("Wounds"), _("Outcome"))
    flow.table(
        head, [(str(n + 1), *[""] * 7) for n in range(squad.men)], (0.9, 1.4, 0.7, 0.7, 1.6, 1, 1.1, 2.4), blanks=7
    )


def _small_map(flow: Flow, view: View, squad: Unit, odds: Odds) -> None:
    rect = board_rect(view)
    scale = min(flow.width / rect.width(), 88 / rect.height())
    marks = [
        TerrainArtist().marks(view, rect, 0),
        *heat_marks(heat_of(odds), Sizes.of(view.board).dot * 1.3, 0.2 / scale, style_of(view)),
        *piece_marks(view, squad),
    ]
    at = ((flow.width - rect.width() * scale) / 2, 0)
    frame = Ink(paths.box(*at, rect.width() * scale, rect.height() * scale), line=INK, width=0.25)
    flow.put([Group(marks, at, scale, clip=rect), frame], rect.height() * scale + 3)
