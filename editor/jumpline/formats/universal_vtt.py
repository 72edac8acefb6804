"""A map as Universal VTT, which virtual tabletops import with its walls. A cell is an inch of the table."""

import base64
import json
from collections.abc import Iterator

import shapely

from jumpline.model.geometry import Geometry, rough
from jumpline.model.map_options import table_inches
from jumpline.model.view import View

_FINEST_INCHES = 0.02  # smaller bends in an outline are left out


def _find_walls(view: View) -> Iterator[Geometry]:
    """Yield the lines that block sight: round each building, and along the middle of each wall and hedge."""
    board = shapely.box(0, 0, view.board.width, view.board.height)
    finest = _FINEST_INCHES / table_inches(view.board, 1)
    for shape in view.terrain:
        barrier = view.types[shape.type].sight_barrier
        if barrier == "thin" and shape.path:
            yield from shapely.get_parts(shapely.clip_by_rect(shapely.LineString(shape.course.array), *board.bounds))
        elif barrier:
            yield from shapely.get_rings(shapely.get_parts(rough(shape.geometry, finest) & board))


def universal_vtt(view: View, png: bytes, pixels_per_cell: int) -> bytes:
    """Return the file, given the board's picture."""
    cells = table_inches(view.board, 1)

    def point(x: float, y: float) -> dict[str, float]:
        return {"x": round(x * cells, 4), "y": round(y * cells, 4)}

    return json.dumps(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": point(0, 0),
                "map_size": point(view.board.width, view.board.height),
                "pixels_per_grid": pixels_per_cell,
            },
            "line_of_sight": [
                [point(*at) for at in shapely.get_coordinates(wall).tolist()] for wall in _find_walls(view)
            ],
            "portals": [],
            "lights": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": base64.b64encode(png).decode(),
        }
    ).encode()
