"""Changes to a collection of terrain, and making a piece from what is drawn."""

import math
from dataclasses import replace
from operator import attrgetter

import numpy as np
import shapely

from jumpline.model import limits
from jumpline.model.board import MM_IN
from jumpline.model.collection import CROSSINGS, Collection, Piece, free_piece_id
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point, Polyline
from jumpline.model.stock_names import stock_names
from jumpline.model.terrain_types import BUILT_IN, TerrainType

_OVAL = math.pi / 4  # the share of its rectangle that an ellipse fills


def with_piece(collection: Collection, piece: Piece, kind: TerrainType | None = None) -> Collection:
    """Put a piece in the place of the one with its id, or add it. One with no id is given one.

    `kind` is its type on the map that it came from, which the collection takes in if it knows none of that name.
    """
    if not piece.id:
        piece = replace(piece, id=free_piece_id(piece.name or piece.type, collection.by_id))
    described = {*BUILT_IN, *(each.id for each in collection.terrain_types)}
    types = (*collection.terrain_types, kind) if kind and kind.id not in described else collection.terrain_types
    return replace(collection, pieces=tuple({**collection.by_id, piece.id: piece}.values()), terrain_types=types)


def without_piece(collection: Collection, id: str) -> Collection:
    return replace(collection, pieces=tuple(piece for piece in collection.pieces if piece.id != id))


def with_pieces_of(collection: Collection, other: Collection, *, replacing: bool = True) -> Collection:
    """Add another's pieces, in this one's measure. If `replacing`, one with the id and type of ours takes its place."""
    ratio = MM_IN[other.measured_in] / MM_IN[collection.measured_in]
    ids = _ids_among(collection, other, replacing=replacing)
    pieces = collection.by_id | {ids[each.id]: replace(_scaled(each, ratio), id=ids[each.id]) for each in other.pieces}
    ours = {kind.id for kind in collection.terrain_types}
    types = (*collection.terrain_types, *(kind for kind in other.terrain_types if kind.id not in ours))
    return replace(collection, pieces=tuple(pieces.values()), terrain_types=types)


def replaced_by(collection: Collection, other: Collection) -> dict[str, Piece]:
    """The pieces of ours that `with_pieces_of` would replace, by the id of the other's piece that does so."""
    ids = _ids_among(collection, other, replacing=True)
    return {theirs: collection.by_id[id] for theirs, id in ids.items() if id in collection.by_id}


def _ids_among(collection: Collection, other: Collection, *, replacing: bool) -> dict[str, str]:
    """The id that each of another's pieces gets among ours."""
    ids: dict[str, str] = {}
    for piece in other.pieces:
        ours = collection.by_id.get(piece.id)
        if ours is None or (replacing and ours.type == piece.type):
            ids[piece.id] = piece.id
        else:
            staying = (each.id for each in collection.pieces if not replacing or each.type != piece.type)
            ids[piece.id] = free_piece_id(piece.id, {*other.by_id, *ids.values(), *staying})
    return ids


def _scaled(piece: Piece, ratio: float) -> Piece:
    def scaled(figure: float | None) -> float | None:
        return figure and round(figure * ratio, 3)

    return replace(
        piece,
        size=piece.size and (round(piece.size[0] * ratio, 3), round(piece.size[1] * ratio, 3)),
        outline=piece.outline and Polyline((piece.outline.array * ratio).round(3)),
        length=scaled(piece.length),
        section=scaled(piece.section),
        width=scaled(piece.width),
    )


def piece_like(shape: Shape, metres_each: float) -> Piece:
    """Make a piece, with no id, of a shape's size on the table. A straight path is rigid, and any other bends."""
    piece = Piece(id="", name=shape.name, type=shape.type)
    if shape.path:
        length = round(shapely.LineString(shape.course.array).length / metres_each, 2)
        width = round((shape.width or 0) / metres_each, 2)
        if len(shape.path) > 2 or shape.by_length:
            return replace(piece, length=length, width=width)
        if shape.type in CROSSINGS and length >= width:
            return replace(piece, size=(length, width))
        return replace(piece, section=length, width=width)
    rim = max(shapely.get_parts(shape.geometry), key=lambda part: part.area).exterior
    area = shapely.Polygon(shapely.get_coordinates(rim) / metres_each)
    if (size := _size_if_rectangle(area)) and shape.type not in CROSSINGS:
        return replace(piece, size=size)
    if size := _size_if_oval(area):
        return replace(piece, size=size, shape="round")
    points, tolerance = shapely.get_coordinates(area), 0.005
    while len(points) > limits.PIECE_POINTS:
        points, tolerance = shapely.get_coordinates(area.simplify(tolerance)), tolerance * 2
    return replace(piece, outline=Polyline((points - points.min(0)).round(3)).tidied(ring=True))


def _size_if_rectangle(area: shapely.Polygon) -> Point | None:
    """The sides of an area that is a rectangle, however it is turned. The more level side comes first."""
    corners = shapely.get_coordinates(area)
    if len(corners) != 5:
        return None
    sides = np.diff(corners, axis=0)
    lengths = np.hypot(*sides.T)
    if not np.allclose(lengths[:2], lengths[2:], atol=0.01) or area.area < 0.9999 * lengths[0] * lengths[1]:
        return None
    level = int(abs(sides[1, 0]) / lengths[1] > abs(sides[0, 0]) / lengths[0])
    return round(float(lengths[level]), 2), round(float(lengths[1 - level]), 2)


def _size_if_oval(area: shapely.Polygon) -> Point | None:
    """The width and depth of an area that is an upright ellipse."""
    points = shapely.get_coordinates(area)
    size = np.ptp(points, axis=0)
    radii = np.hypot(*((points - points.min(0)) / size * 2 - 1).T)
    if np.abs(radii - 1).max() > 0.02 or area.area < 0.97 * _OVAL * size.prod():
        return None
    return round(float(size[0]), 2), round(float(size[1]), 2)


def lone_shape(things: Content) -> Shape | None:
    """The one shape that a saved piece is, if a piece of a collection can hold everything about it."""
    shape, *others = things.entities() if things.terrain else (None,)
    if others or not isinstance(shape, Shape) or len(shape.path) > 2 or shape.by_length:
        return None
    has_own_name = shape.name not in ("", things.name, *stock_names()) or shape.show_name
    has_own_ratings = shape.type in BUILT_IN and things.types[shape.type] != BUILT_IN[shape.type]
    has_more = shape.holes or shape.difficulty is not None or shape.level or shape.side or shape.secret
    is_one_area = shape.geometry.geom_type == "Polygon"
    return shape if is_one_area and not (has_own_name or has_own_ratings or has_more) else None


def tied_to(shape: Shape, measured: Piece, saved: Piece) -> Shape | None:
    """The shape standing for a piece that was `measured` from it, unless that was `saved` with another size or type."""
    form = attrgetter("type", "size", "shape", "outline", "section", "width")
    if form(saved) != form(measured):
        return None
    return replace(shape, piece=saved.id, piece_name=saved.name, by_length=saved.bends)
