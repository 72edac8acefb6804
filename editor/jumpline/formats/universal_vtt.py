"""A map as Universal VTT, which virtual tabletops import with its walls. A cell is an inch of the table."""

import base64
import json

import shapely

from jumpline.model.map_options import table_inches
from jumpline.model.view import View
from jumpline.model.walls import find_walls

_FINEST_INCHES = 0.02  # smaller bends in an outline are left out


def universal_vtt(view: View, png: bytes, pixels_per_cell: int) -> bytes:
    """Return the file, given the board's picture."""
    cells = table_inches(view.board, 1)
    walls = find_walls(view, _FINEST_INCHES / cells)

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
            "line_of_sight": [[point(*at) for at in shapely.get_coordinates(wall).tolist()] for wall in walls],
            "portals": [],
            "lights": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": base64.b64encode(png).decode(),
        }
    ).encode()
