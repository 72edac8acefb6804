"""Qt paths from arrays and shapely geometry."""

import struct
from collections.abc import Iterable

import numpy as np
import shapely
import shiboken6
from numpy.typing import ArrayLike
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from jumpline.model.geometry import Flags, Floats, Geometry, Point, ahead, polygons_in

_ELEMENT = np.dtype([("kind", ">i4"), ("x", ">f8"), ("y", ">f8")])


def _path(points: Floats, starts: Flags, *, winding: bool) -> QPainterPath:
    """A path through the points, with a new line at each start.

    It is streamed in as one block of bytes, since a call for each point would be some twenty times slower.
    """
    path = QPainterPath()
    if len(points):
        elements = np.empty(len(points), _ELEMENT)
        elements["kind"] = ~starts  # Qt's 0 is a move, and 1 a line
        elements["x"], elements["y"] = points.T
        data = QByteArray(struct.pack(">i", len(points)) + elements.tobytes() + struct.pack(">ii", 0, winding))
        QDataStream(data) >> path
    return path


def path_of(geometry: Geometry) -> QPainterPath:
    """A path of the rings of an area, or of the lines of anything else."""
    if geometry.geom_type == "Polygon":
        if not geometry.is_empty and not shapely.get_num_interior_rings(geometry):
            return ring(shapely.get_coordinates(geometry))
        lines = shapely.get_rings(geometry)
    elif polygons := polygons_in(geometry):
        lines = shapely.get_rings(polygons)
    else:
        lines = shapely.get_parts(geometry)
    points, owners = shapely.get_coordinates(lines, return_index=True)
    return _path(points, np.diff(owners, prepend=-1) != 0, winding=False)


def ring(points: Floats) -> QPainterPath:
    """A closed path through an array of points."""
    polygon = QPolygonF()
    polygon.resize(len(points))
    # Straight into Qt's own memory: a big map makes thousands of these before it first shows.
    memoryview(shiboken6.VoidPtr(polygon.data(), points.nbytes, True)).cast("B")[:] = points.tobytes()  # type: ignore[arg-type, call-arg]
    path = QPainterPath()
    path.addPolygon(polygon)
    path.closeSubpath()
    return path


def strokes(lines: ArrayLike) -> QPainterPath:
    """One path of many lines that have as many points each, from an array of lines, points and coordinates."""
    array = np.asarray(lines, float)
    if not array.size:
        return QPainterPath()
    return _path(array.reshape(-1, 2), np.arange(array.size // 2) % array.shape[1] == 0, winding=True)


def stamp_outline(outline: ArrayLike, at: Floats, sizes: ArrayLike, turns: ArrayLike = 0.0) -> Floats:
    """One small outline repeated at many points, each with its own size and turn in radians."""
    shape = np.asarray(outline, float) @ (1, 1j)
    factors = np.broadcast_to(np.asarray(sizes) * np.exp(1j * np.asarray(turns)), len(at))
    points = (at @ (1, 1j))[:, None] + factors[:, None] * shape
    return np.stack([points.real, points.imag], -1)


def line(*points: Point) -> QPainterPath:
    if len(points) > 12 or not points:
        return strokes([points])
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    return path


def polygon(points: Iterable[Point]) -> QPainterPath:
    path = line(*points)
    path.closeSubpath()
    return path


def star(outer: float, inner: float) -> QPainterPath:
    """A star of five points round the origin, with the radii of its points and of its notches."""
    return polygon(ahead((0, 0), n * 36, inner if n % 2 else outer) for n in range(10))


def circle(at: Point, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(*at), radius, radius)
    return path


def box(x: float, y: float, width: float, height: float, rounding: float = 0.0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, width, height), rounding, rounding)
    return path
