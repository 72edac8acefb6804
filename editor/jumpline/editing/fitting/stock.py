"""A collection's pieces at a map's scale, and how much of each is still in the box."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from jumpline.editing.fitting.plane import Spots, as_spots, spread_over
from jumpline.model.collection import Collection, Piece, is_placed_by_hand, length_on_board
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, polygons_in
from jumpline.model.stand_ins import likeness
from jumpline.model.terrain_types import TerrainType


@dataclass(eq=False)
class Model:
    """One kind of piece, in metres. A rigid one lies about the origin, with its longer side from west to east."""

    piece: Piece
    kind: TerrainType
    length: float
    width: float
    left: float  # how many, or what length
    body: Geometry
    upright: float = 0  # the turn that lays its longer side so

    @cached_property
    def area(self) -> float:
        return float(self.body.area)

    @property
    def is_by_hand(self) -> bool:
        return is_placed_by_hand(self.piece, self.kind)

    @property
    def is_left(self) -> bool:
        return self.left > (self.width if self.piece.bends else 0)

    @property
    def length_left(self) -> float:
        return self.left if self.piece.bends else self.left * self.length

    @cached_property
    def ring(self) -> Spots:
        return as_spots(polygons_in(self.body)[0].exterior)

    @cached_property
    def samples(self) -> Spots:
        """Some points spread evenly over it."""
        return spread_over(self.body, 48)


class Stock:
    """What is left in the boxes."""

    def __init__(self, collection: Collection, scenario: Content) -> None:
        self.collection, self.board = collection, scenario.board
        self.types = collection.types | scenario.types
        self.metres = collection.metres_each(self.board)
        self.models = {piece.id: self._model(piece) for piece in collection.pieces if piece.owned > 0}
        self._alike: dict[str, dict[Model, float]] = {}

    def _model(self, piece: Piece) -> Model:
        kind = self.types[piece.type]
        if piece.bends:  # rounded down, as what is used is reported to a tenth
            length = math.floor(piece.owned * 10 + 1e-6) / 10 * self.metres
            return Model(piece, kind, length, (piece.width or 0) * self.metres, length, shapely.Polygon())
        body = self.collection.lay(piece, self.board, (0, 0)).geometry
        across, down = np.ptp(np.reshape(body.bounds, (2, 2)), axis=0).tolist()
        if down > across and not piece.section:
            body = self.collection.lay(piece, self.board, (0, 0), 90).geometry
            return Model(piece, kind, down, across, piece.count, body, 90)
        return Model(piece, kind, across, down, piece.count, body)

    def alike(self, kind: TerrainType) -> dict[Model, float]:
        """The pieces that can serve for a type, used up or not, and how well each does."""
        if kind.id not in self._alike:
            rated = ((model, likeness(kind, model.kind)) for model in self.models.values() if not model.is_by_hand)
            self._alike[kind.id] = {model: rating for model, rating in rated if rating and model.width > 0}
        return self._alike[kind.id]

    def shape_of(self, model: Model, at: complex, turn: float) -> Shape:
        """A rigid piece with its longer side turned by so many radians. It is not yet taken from the box."""
        centre = float(at.real), float(at.imag)
        return self.collection.lay(model.piece, self.board, centre, math.degrees(turn) + model.upright)

    def amount(self, shape: Shape) -> float:
        """How much of its piece a shape takes."""
        return length_on_board(shape, self.board) if self.models[shape.piece or ""].piece.bends else 1

    def take(self, shape: Shape) -> None:
        self.models[shape.piece or ""].left -= self.amount(shape)

    def put_back(self, shape: Shape) -> None:
        self.models[shape.piece or ""].left += self.amount(shape)

    def model_of(self, shape: Shape) -> Model | None:
        """The piece that a shape names, if that is owned, and is of the shape's kind and size."""
        piece = self.collection.piece_of(shape, self.board)
        return self.models.get(piece.id) if piece else None
