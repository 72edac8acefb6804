"""The model terrain that somebody owns, and how much of it a map uses. Sizes are on the table, not on the ground."""

import itertools
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, TypeAlias

import numpy as np
import shapely

from jumpline.i18n import N_, _, cut_short
from jumpline.model.board import MM_IN, Board
from jumpline.model.content import C
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, Point, Polyline
from jumpline.model.placings import own_size
from jumpline.model.stand_ins import likeness
from jumpline.model.terrain_types import BUILT_IN, TerrainType, terrain_title
from jumpline.model.transform import Transform
from jumpline.model.way_pieces import WAY_FORMS, WAY_LOOKS, Way, way_of

Measure: TypeAlias = Literal["cm", "in"]
_IN_LENGTHS = {*WAY_LOOKS, "runway", "ditch", "trench", "hedge", "wall", "fence", "wire", "embankment", "cliff"}
_ROUNDED = {"woods", "marsh", "pond", "scrub", "rocks", "sea", "sand", "snow"}
BARRIERS = ("hedge", "wall", "fence", "wire", "trench")
FORMS = {
    "rectangle": N_("Rectangle"),
    "round": N_("Round or oval"),
    "outline": N_("As it was drawn"),
    "section": N_("Straight sections"),
    "length": N_("Bends, and can be cut"),
}
CROSSINGS = ("bridge", "ford")
_ROUND_POINTS = 32
_SAME_SIZE = 0.02  # the share by which a shape may differ from its piece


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

    @cached_property
    def footprint(self) -> Geometry:
        """The ground that a rigid one covers, in its own measure."""
        return _on_the_table(self).geometry

    @property
    def form(self) -> str:
        """One of `FORMS`."""
        return next((key for key in ("outline", "length", "section") if getattr(self, key)), self.shape)

    @cached_property
    def way(self) -> Way | None:
        """The curve or junction that its outline is, if any."""
        return way_of(self.outline)

    @property
    def form_title(self) -> str:
        return _(WAY_FORMS[self.way.form] if self.way else FORMS[self.form])

    @property
    def sides(self) -> Point:
        """Its length and width, as they are told everywhere."""
        if self.outline:
            return own_size(self.outline)[0]
        return self.size or (self.length or self.section or 0, self.width or 0)


@dataclass(frozen=True, kw_only=True)
class Collection:
    """All the terrain in somebody's boxes."""

    name: str = ""
    measured_in: Measure = "cm"
    pieces: tuple[Piece, ...] = ()
    terrain_types: tuple[TerrainType, ...] = ()  # the owner's own

    @cached_property
    def types(self) -> dict[str, TerrainType]:
        """Every type that a piece may have. A word that nothing describes plays as open ground."""
        bare = {piece.type: TerrainType(id=piece.type) for piece in self.pieces}
        return bare | BUILT_IN | {kind.id: kind for kind in self.terrain_types}

    def with_types_in(self, scenario: C) -> C:
        """The scenario with those of the owner's types that its terrain uses and it lacks. Call it after laying."""
        lacking = ({shape.type for shape in scenario.terrain} - scenario.types.keys()) & self.types.keys()
        added = tuple(self.types[id] for id in sorted(lacking))
        return replace(scenario, terrain_types=(*scenario.terrain_types, *added)) if added else scenario

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    def title_of(self, piece: Piece) -> str:
        """A piece's name, or else what the owner calls its type."""
        return piece.name or self.types[piece.type].title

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
        shape = Shape(type=piece.type, path=course, width=width, smooth=smooth)
        return replace(shape, piece=piece.id, piece_name=piece.name, by_length=True)

    def piece_of(self, shape: Shape, board: Board) -> Piece | None:
        """The piece that a shape names, if it could be that piece. Another club's may have the same id."""
        piece, metres = self.by_id.get(shape.piece or ""), self.metres_each(board)
        if piece is None:
            return None
        # It may stand in for a like type. A type that only the scenario knows is judged by size alone.
        if shape.type in self.types and not likeness(self.types[shape.type], self.types[piece.type]):
            return None
        if piece.bends:
            sizes = [((shape.width or 0) / metres if len(shape.path) > 1 else 0, piece.width or 0)]
        else:
            drawn, owned = shape.geometry, piece.footprint
            sizes = [(drawn.area / metres**2, owned.area), (drawn.length / metres, owned.length)]
        return piece if all(math.isclose(*each, rel_tol=_SAME_SIZE) for each in sizes) else None

    def used_by(self, terrain: Iterable[Shape], board: Board) -> dict[str, float]:
        """How many of each piece some terrain stands for; or for one that bends, what length in its own measure."""
        used: dict[str, float] = defaultdict(int)
        for shape in terrain:
            piece = self.piece_of(shape, board)
            if piece and piece.bends:
                used[piece.id] += length_on_board(shape, board) / self.metres_each(board)
            elif piece:
                used[piece.id] += 1
        return {id: round(amount, 1) for id, amount in used.items()}

    def left_after(self, terrain: Iterable[Shape], board: Board) -> dict[str, float]:
        """How much of every piece some terrain leaves in the boxes. It is negative where there is too little."""
        used = self.used_by(terrain, board)
        return {piece.id: round(piece.owned - used.get(piece.id, 0), 1) for piece in self.pieces}


def length_on_board(shape: Shape, board: Board) -> float:
    """A path's length, less whatever runs on over the board's edge."""
    course = shapely.LineString(shape.course.array)
    table = shapely.box(0, 0, board.width, board.height)
    return course.length - (0 if table.covers(course) else course.difference(table).length)


def is_laid_in_lengths(kind: TerrainType) -> bool:
    """Whether it is a long, thin thing, such as a road or a hedge."""
    return (kind.look or kind.id) in _IN_LENGTHS


def is_placed_by_hand(piece: Piece, kind: TerrainType) -> bool:
    """Whether it is a bend or a junction of road or river. Nothing says where its ends are, so it cannot be laid."""
    return bool(piece.outline) and (kind.look or kind.id) in WAY_LOOKS


def by_hand_note(pieces: Iterable[Piece]) -> str:
    names = cut_short(", ".join(dict.fromkeys(piece.title for piece in pieces)), 200)
    return _("Bends and junctions are left for you to place by hand: {names}.").format(names=names)


def usual_form(kind: TerrainType) -> str:
    """Which of `FORMS` most models of a type have."""
    look = kind.look or kind.id
    if is_laid_in_lengths(kind):
        return "section" if look in BARRIERS else "length"
    return "round" if kind.relief or look in _ROUNDED else "rectangle"


def free_piece_id(name: str, taken: Container[str], first: int = 1) -> str:
    """An id like `name` that is not taken. If it needs a number, none below `first` is tried."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name[:60]) if not unicodedata.combining(each))
    wanted = re.sub(r"\W+", "-", letters.casefold()).strip("-") or "piece"
    return next(id for n in itertools.count(first) if (id := f"{wanted}-{n}" if n > 1 else wanted) not in taken)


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
    if piece.section or piece.type in CROSSINGS:
        along, across = (along, across) if piece.section else (max(along, across), min(along, across))
        return shape(path=Polyline([(-along / 2, 0), (along / 2, 0)]), width=across)
    return shape(outline=Polyline(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (along / 2, across / 2)))
