"""Mending the outlines that maps give."""

import shapely

from jumpline.model.geometry import Geometry, Polyline, area_inside


def valid_area(polygon: Geometry) -> Geometry:
    """The area that a polygon encloses, even if its outline crosses itself."""
    if polygon.is_valid:
        return polygon
    outline, *holes = (Polyline(shapely.get_coordinates(ring)) for ring in shapely.get_rings(polygon))
    return area_inside(outline, holes)[0]
