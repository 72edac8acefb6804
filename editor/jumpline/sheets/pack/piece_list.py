"""The list of the pieces that it takes to lay the table."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from jumpline.drawing.marks import Group
from jumpline.drawing.signs import symbol_sign
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import swatch
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import Shape
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.hills import hill_levels
from jumpline.model.rulings import ruling_of
from jumpline.model.table_pieces import Strip, length_and_breadth, table_pieces
from jumpline.model.view import View
from jumpline.sheets.blocks import SIGN, Row, Table, spans

_MOST_SIZES, _MOST_TILES = 8, 60  # that one row lists


class _Kind(NamedTuple):
    """What the shapes of one row have in common."""

    type: str
    level: int  # of a hill, or 0
    secret: bool


def pieces_table(view: View) -> Table:
    """A row for each kind of terrain and symbol, with how much of it is needed, and in what sizes."""
    head = (_("Pieces needed"), _("How many"), ruling_of(view.board).sizes_heading)
    return Table(list(map(spans, head)), [*_terrain_rows(view), *_symbol_rows(view)])


def _terrain_rows(view: View) -> Iterator[Row]:
    levels = hill_levels(view)
    has_levels = len(set(levels.values())) > 1
    kinds: dict[_Kind, list[Shape]] = {}
    for shape in view.terrain:
        kinds.setdefault(_Kind(shape.type, levels.get(shape.uid, 0), shape.secret), []).append(shape)
    for kind, shapes in kinds.items():
        amount, sizes = _amount_and_sizes(view.board, shapes)
        if not amount:
            continue
        name = view.types[kind.type].title
        if kind.level and has_levels:
            name = _("{name}, level {level}").format(name=name, level=kind.level)
        if kind.secret:
            name = _("{name} (secret)").format(name=name)
        yield Row([spans(name), spans(amount), spans(sizes)], sign=swatch(view.types[kind.type], *SIGN, 0.16, view))


def _amount_and_sizes(board: Board, shapes: list[Shape]) -> tuple[str, str]:
    """For example "2 + 45 cm" and "12 × 8 (2); 3 wide". On a mat, it is the cells that they cover."""
    areas, strips = table_pieces(shapes, board)
    lengths = _lengths_by_width(board, strips)
    sizes = "; ".join([*_area_sizes(board, areas), *_strip_sizes(lengths)])
    if tiles := ruling_of(board).tiles_of(shapes):
        amount = board.cells.words.count(len(tiles)).format(count=len(tiles))
        return amount, " ".join(map(cell_name, tiles)) if len(tiles) <= _MOST_TILES else sizes
    amounts = []
    if areas:
        amounts.append(str(len(areas)))
    if lengths:
        amounts.append(f"{lengths.total()} {board.table_unit}")
    return " + ".join(amounts), sizes


def _area_sizes(board: Board, areas: list[shapely.Polygon]) -> list[str]:
    """Each size on the table, the longest first; or only their range, if there are many."""
    counts = Counter[str]()
    lengths = {}
    for area in areas:
        length, breadth = (measures.length_figure(board, side) for side in length_and_breadth(area))
        size = f"{length} × {breadth}"
        counts[size] += 1
        lengths[size] = measures.parse_number(length)
    sizes = sorted(counts, key=lambda size: (lengths[size], size), reverse=True)
    if len(sizes) > _MOST_SIZES:
        return [_("from {least} to {most}").format(least=sizes[-1], most=sizes[0])]
    return [f"{size} ({counts[size]})" if counts[size] > 1 else size for size in sizes]


def _lengths_by_width(board: Board, strips: list[Strip]) -> Counter[str]:
    """The whole length on the table of each width of strip, where that comes to anything."""
    lengths = Counter[str]()
    for strip in strips:
        if length := round(board.on_table(strip.length)):
            lengths[measures.length_figure(board, strip.width)] += length
    return lengths


def _strip_sizes(lengths: Counter[str]) -> list[str]:
    text = _("{length} long, {width} wide") if len(lengths) > 1 else _("{width} wide")
    return [
        text.format(length=length, width=width) for width, length in lengths.most_common(_MOST_SIZES) if width != "0"
    ]


def _symbol_rows(view: View) -> Iterator[Row]:
    width, height = SIGN
    for kind, count in Counter(symbol.kind for symbol in view.symbols).items():
        sign = Group(symbol_sign(kind, style_of(view)), (width / 2, height / 2), height / 28)
        yield Row([spans(_(SYMBOL_KINDS[kind])), spans(str(count)), ()], sign=sign)
