"""What is left in the boxes while a table is laid, sorted by the part that each piece can play. Sizes are in cm."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from jumpline.model.board import MM_IN, Board
from jumpline.model.collection import Collection, Piece, is_laid_in_lengths, is_placed_by_hand, length_on_board
from jumpline.model.crossings import drawn_as, is_water, spine_of
from jumpline.model.entities import Shape
from jumpline.model.geometry import polygons_in
from jumpline.model.terrain_types import TerrainType

Role: TypeAlias = Literal[
    "ground", "hill", "field", "wood", "rough", "wet", "stream", "river", "track", "road", "railway", "span",
    "boundary", "house", "other",
]  # fmt: skip
Points: TypeAlias = NDArray[np.complex128]  # x + yj; multiplying by a unit turns them

_LOOKS: dict[Role, tuple[str, ...]] = {
    "ground": ("open", "snow", "sand"),
    "field": ("crops", "ploughed", "vineyard", "orchard"),
    "wood": ("woods",),
    "rough": ("scrub", "rocks"),
    "track": ("track", "sunken_road", "causeway"),
    "road": ("road",),
    "span": ("bridge", "ford"),
    "boundary": ("hedge", "wall", "fence", "ditch"),
    "house": ("building", "ruin", "town"),
    "railway": ("railway",),
    "other": ("runway", "embankment", "cliff", "trench", "bunker", "wire", "minefield"),
}
_ROLES = {look: role for role, looks in _LOOKS.items() for look in looks}
LINES: tuple[Role, ...] = ("stream", "river", "track", "road", "railway", "boundary")
_MOST_KINDS = 40  # of one role: no table could show more


def role_of(kind: TerrainType, *, is_long: bool) -> Role:
    """The part that a type plays. One that is like no built-in type is known by what it does, and by its form."""
    if kind.relief:
        return "hill"
    if is_water(kind):
        flows = is_long and drawn_as(kind) not in ("marsh", "pond", "sea", "ditch")
        return "wet" if not flows else "river" if kind.water == "deep" else "stream"
    if role := _ROLES.get(drawn_as(kind)):
        return role
    if is_long:
        return "boundary"
    return "rough" if kind.visibility is None else "wood" if kind.visibility else "house"


def role_on_the_map(shape: Shape, kind: TerrainType) -> Role:
    return role_of(kind, is_long=shape.is_path or is_laid_in_lengths(kind))


@dataclass(eq=False)
class Item:
    """One kind of piece. A rigid one is held lying east to west, which may take a `turn` from how it is described."""

    piece: Piece
    role: Role
    look: str
    left: float  # a count, or a length
    length: float
    depth: float
    area: float = 0
    outline: Points | None = None
    turn: complex = 1
    shift: complex = 0  # of its middle from where it is put
    is_tile: bool = False  # it is made of the mat's own hexes

    @property
    def bends(self) -> bool:
        return self.piece.bends


class Stock:
    """The pieces that suit a table, and how many of each are left."""

    def __init__(
        self, collection: Collection, board: Board, types: Mapping[str, TerrainType], dice: np.random.RandomState
    ) -> None:
        self._collection, self._board, self._types = collection, board, types
        self._cm = MM_IN[collection.measured_in] / 10
        self.too_large: set[Role] = set()
        self.by_hand: list[Piece] = []
        by_role: dict[Role, list[Piece]] = defaultdict(list)
        for piece in collection.pieces:
            role = _role_of_piece(piece, types[piece.type])
            if piece.owned > 0 and is_placed_by_hand(piece, types[piece.type]):
                self.by_hand.append(piece)
            elif piece.owned > 0 and self._suits(piece):
                by_role[role].append(piece)
            elif piece.owned > 0:
                self.too_large.add(role)
        self._items = {
            role: [self._item(pieces[n], role) for n in sorted(dice.permutation(len(pieces))[:_MOST_KINDS])]
            for role, pieces in by_role.items()
        }

    def owns(self, *roles: Role) -> bool:
        return any(self._items.get(role) for role in roles)

    def of(self, *roles: Role) -> list[Item]:
        """The items of which some is left."""
        return [each for role in roles for each in self._items.get(role, ()) if each.left >= 1]

    def kits(self, role: Role) -> list[list[Item]]:
        """Sets of long pieces that can be laid end to end, with the set that goes furthest first."""
        kits: dict[object, list[Item]] = defaultdict(list)
        for item in sorted(self.of(role), key=lambda each: -each.length):
            kits[item.piece.type, item.bends, round(math.log(item.depth, 1.5))].append(item)
        return sorted(kits.values(), key=lambda kit: -reach_of(kit))

    def charge(self, kept: Iterable[Shape]) -> dict[str, float]:
        """Takes out what kept shapes use. One that is not ours uses the likest. Returns each type's length short."""
        by_id = {each.piece.id: each for items in self._items.values() for each in items}
        metres = self._board.scale / 100
        short: dict[str, float] = defaultdict(float)
        named = [(shape, self._collection.piece_of(shape, self._board)) for shape in kept]
        for shape, piece in sorted(named, key=lambda each: each[1] is None):
            length = (length_on_board(shape, self._board) if shape.path else spine_of(shape).length) / metres
            role = role_on_the_map(shape, self._types[shape.type])
            like = sorted(self.of(role), key=lambda each: each.piece.type != shape.type)
            if piece and (item := by_id.get(piece.id)):
                short[shape.type] += max(length - max(item.left, 0), 0) * item.bends
                item.left -= length if item.bends else 1
            elif piece:
                continue
            elif role in LINES:
                short[shape.type] += max(_take_length(like, length), 0)
            elif like := [each for each in like if each.piece.type == shape.type and not each.bends]:
                min(like, key=lambda each: abs(each.area - shape.geometry.area / metres**2)).left -= 1
        return {type: length for type, length in short.items() if length > 1}

    def _suits(self, piece: Piece) -> bool:
        """Whether it leaves room for a game."""
        narrow, wide = sorted(self._board.table_mm(each) / 10 for each in (self._board.width, self._board.height))
        if piece.bends:
            return 0 < (piece.width or 0) * self._cm <= narrow / 4
        depth, length = sorted(each * self._cm for each in _size_of(piece))
        return 0 < depth <= 0.6 * narrow and length <= 0.8 * wide and depth * length <= 0.34 * narrow * wide

    def _item(self, piece: Piece, role: Role) -> Item:
        look = drawn_as(self._types[piece.type])
        if piece.bends:
            return Item(piece, role, look, piece.owned * self._cm, 1, (piece.width or 0) * self._cm)
        at_a_metre_to_the_cm = replace(self._board, scale=100)
        area = self._collection.lay(piece, at_a_metre_to_the_cm, (0, 0)).geometry
        points: Points = np.asarray(shapely.get_coordinates(polygons_in(area)[0].exterior) @ (1, 1j))
        turn = 1j if np.ptp(points.imag) > np.ptp(points.real) + 0.01 and not piece.section else 1
        points *= turn
        length, depth = float(np.ptp(points.real)), float(np.ptp(points.imag))
        item = Item(piece, role, look, piece.count, length, depth, area.area, points, turn)
        return _as_tile(item, points, self._board) if piece.outline and self._board.cells.on_mat else item


def reach_of(kit: Iterable[Item]) -> float:
    """How far these long pieces go, end to end."""
    return sum(each.left * each.length for each in kit)


def _size_of(piece: Piece) -> tuple[float, float]:
    if piece.outline:
        across, down = np.ptp(piece.outline.array, axis=0).tolist()
        return across, down
    return piece.size or (piece.section or 0, piece.width or 0)


def _role_of_piece(piece: Piece, kind: TerrainType) -> Role:
    depth, length = sorted(_size_of(piece))
    is_strip = bool(piece.size) and piece.shape == "rectangle" and length >= depth and is_laid_in_lengths(kind)
    is_long = piece.bends or bool(piece.section) or is_strip
    role = role_of(kind, is_long=is_long)
    if role in LINES:
        return role if is_long else "other"  # a crossroads or a bend, whose ends nothing describes
    if piece.bends:
        return "boundary" if role == "wood" else "other"
    return "rough" if role == "ground" else role


def _take_length(items: Iterable[Item], length: float) -> float:
    """Takes a length from these pieces, and returns what they could not give."""
    for item in items:
        taken = min(item.left, max(length, 0) if item.bends else math.ceil(max(length, 0) / item.length - 0.05))
        item.left -= taken
        length -= taken * item.length
    return length


def _as_tile(item: Item, points: Points, board: Board) -> Item:
    """The item set on the hexes round a centre, if its outline is made of their sides."""
    grid, metres = board.cells, board.scale / 100
    corners = grid.corners @ (1, 1j) / metres
    side = points[1] - points[0]
    for start, end in ((0, 1), (1, 0)):
        turn = cmath.rect(1, cmath.phase((corners[end] - corners[start]) / side))
        shift = corners[start] - points[0] * turn
        placed = (points * turn + shift) * metres + complex(*grid.centre_of((0, 0)))
        if grid.are_sides(np.stack([placed.real, placed.imag], 1)).all():
            shift += complex(*grid.whole_steps((-shift.real * metres, -shift.imag * metres))) / metres
            return replace(item, outline=points * turn + shift, turn=item.turn * turn, shift=shift, is_tile=True)
    return item
