"""The model terrain that somebody owns, and how much of it a map uses. Sizes are on the table, not on the ground."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np
import shapely

from jumpline.model.board import MM_IN, Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point, Polyline
from jumpline.model.terrain_types import terrain_title
from jumpline.model.transform import Transform

_CROSSINGS = ("bridge", "ford")
_ROUND_POINTS = 32


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Some pieces that are alike. They have a `size` or an `outline`, a `length`, or a `section`."""

    id: str
    name: str = ""
    type: str
    size: Point | None = None
    shape: Literal["rectangle", "round"] = "rectangle"
    outline: Polyline = Polyline()
    length: float | None = None  # in all; it bends freely, and may be cut
    section: float | None = None  # the length of each; they are straight and rigid
    width: float | None = None  # of a length or a section
    count: int = 1

    @property
    def title(self) -> str:
        return self.name or terrain_title(self.type)

    @property
    def bends(self) -> bool:
        """Whether it is laid by the length, along any course."""
        return self.length is not None

    @property
    def owned(self) -> float:
        """How many there are, or how long it is in all."""
        return self.count if self.length is None else self.length * self.count


@dataclass(frozen=True, kw_only=True)
class Collection:
    """All the terrain in somebody's boxes."""

    name: str = ""
    measured_in: Literal["cm", "in"] = "cm"
    pieces: tuple[Piece, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    def metres_each(self, board: Board) -> float:
        """How many metres of that board's ground one of its centimetres, or inches, stands for."""
        return MM_IN[self.measured_in] * board.scale / 1000

    def lay(self, piece: Piece, board: Board, at: Point, turn: float = 0) -> Shape:
        """Makes the shape of one rigid piece, centred on a point and turned clockwise from lying east to west."""
        metres = self.metres_each(board)
        by = Transform(scale=(metres, metres), turn=turn, shift=at, widths=metres)
        return _on_the_table(piece).transformed(by)

    def lay_along(self, piece: Piece, board: Board, course: Polyline, *, smooth: bool = False) -> Shape:
        """Makes the shape of a stretch of a piece that bends, along a course in metres."""
        width = round((piece.width or 0) * self.metres_each(board), 3)
        return Shape(type=piece.type, path=course, width=width, smooth=smooth, piece=piece.id, piece_name=piece.name)

    def used_by(self, terrain: Iterable[Shape], board: Board) -> dict[str, float]:
        """How many of each piece some terrain stands for; or for one that bends, what length in its own measure."""
        used: dict[str, float] = defaultdict(int)
        for shape in terrain:
            piece = self.by_id.get(shape.piece or "")
            if piece and piece.bends and len(shape.path) > 1:
                used[piece.id] += shapely.LineString(shape.course.array).length / self.metres_each(board)
            elif piece and not piece.bends:
                used[piece.id] += 1
        return {id: round(amount, 1) for id, amount in used.items()}


def _on_the_table(piece: Piece) -> Shape:
    """A rigid piece in its own measure, centred on the origin."""
    shape = partial(Shape, type=piece.type, piece=piece.id, piece_name=piece.name)
    if piece.outline:
        points = piece.outline.array
        return shape(outline=Polyline(points - (points.min(0) + points.max(0)) / 2))
    along, across = piece.size or (piece.section or 0, piece.width or 0)
    if piece.shape == "round":
        angles = np.arange(_ROUND_POINTS) * math.tau / _ROUND_POINTS
        return shape(outline=Polyline(np.stack([along * np.cos(angles), across * np.sin(angles)], 1) / 2))
    if piece.section or piece.type in _CROSSINGS:
        along, across = (along, across) if piece.section else (max(along, across), min(along, across))
        return shape(path=Polyline([(-along / 2, 0), (along / 2, 0)]), width=across)
    return shape(outline=Polyline(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (along / 2, across / 2)))
