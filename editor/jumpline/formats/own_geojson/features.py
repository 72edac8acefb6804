"""What each kind of thing is as a feature of Jumpline's own GeoJSON, going out and coming back."""

from collections.abc import Callable
from typing import Any, NamedTuple

import shapely

from jumpline.formats.maps.areas import valid_area
from jumpline.model.entities import (
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Objective,
    Picture,
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.geometry import DIGITS, Geometry, Polyline, polygons_in, rings_of


def points_of(geometry: Geometry) -> Polyline:
    """A geometry's points, rounded as a scenario file keeps them."""
    return Polyline(shapely.get_coordinates(geometry).round(DIGITS))


def _point(thing: Objective | Entry | Symbol | Label) -> Geometry:
    return shapely.Point(thing.at)


def _course(thing: Shape | Arrow) -> Geometry:
    return shapely.LineString(thing.course.array)


def _course_or_area(shape: Shape) -> Geometry:
    return _course(shape) if shape.path else shape.geometry


def _stand_or_figures(unit: Unit) -> Geometry:
    return shapely.Point(unit.at) if unit.at and unit.is_stand else shapely.MultiPoint(unit.figures)


def _read_outline(geometry: Geometry) -> dict[str, Any]:
    areas = [each for part in polygons_in(geometry) for each in polygons_in(valid_area(part))]
    if not areas:
        raise ValueError("no area")
    outline, holes = rings_of(max(areas, key=shapely.area))
    return {"outline": outline, "holes": holes, "smooth": False}


def _read_path(geometry: Geometry) -> dict[str, Any]:
    return {"path": points_of(geometry).tidied(ring=False), "smooth": False}


def _read_figures(geometry: Geometry) -> dict[str, Any]:
    points = points_of(geometry)
    return {"figures": tuple(points)} if len(points) > 1 else {}


class FeatureKind(NamedTuple):
    """How things of one kind are written as features, and read back."""

    name: str  # the value of the property `jumpline`
    own_keys: tuple[str, ...]  # the attributes that become properties, besides those that all kinds have
    geometry: Callable[[Any], Geometry]  # in metres; a thing whose geometry is empty gets no feature
    # The fields that a geometry from another tool gives the thing. With none, the thing only moves to that point.
    read_form: Callable[[Geometry], dict[str, Any]] = lambda geometry: {}

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.own_keys, "name", "side", "secret")


# In the order of the file.
EXPORTED: dict[type[Entity], FeatureKind] = {
    Shape: FeatureKind("terrain", ("width", "level", "group"), _course_or_area),
    Zone: FeatureKind("zone", ("id",), lambda zone: zone.geometry, _read_outline),
    Objective: FeatureKind("objective", ("id", "radius", "points"), _point),
    Unit: FeatureKind(
        "unit",
        ("id", "kind", "symbol", "counted_in", "stands", "facing", "mp", "division", "objective", "arrives"),
        _stand_or_figures,
        _read_figures,
    ),
    Arrow: FeatureKind("arrow", ("kind",), _course, _read_path),
    Entry: FeatureKind("entry", ("id", "turn"), _point),
    Symbol: FeatureKind("symbol", ("kind",), _point),
    Label: FeatureKind("label", ("text",), _point),
}
# Every other kind, and why.
NOT_EXPORTED: dict[type[Entity], str] = {
    Side: "it is not on the map, and the file's header holds it",
    Division: "it is not on the map, and the file's header holds it",
    Section: "it is not on the map, and the file's header holds it",
    Picture: "its file would not go with it",
}


def geometry_of(thing: Entity) -> Geometry:
    """The geometry of a thing's feature, in metres."""
    return EXPORTED[type(thing)].geometry(thing)
