"""The bridges that the map draws by itself, where a way passes over a stream. The table needs a model for each."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from jumpline.drawing.junctions import Junctions
from jumpline.drawing.network import Network
from jumpline.drawing.style import look_of
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.sizes import Sizes
from jumpline.model.view import View


def drawn_bridges(view: View) -> Iterator[Shape]:
    """Yield a shape for each. One that would not be there but for a secret is secret."""
    public = list(_bridges(view.with_list("terrain", (each for each in view.terrain if not each.secret))))
    yield from public
    if any(each.secret for each in view.terrain):
        known = shapely.GeometryCollection([each.geometry for each in public])
        yield from (replace(each, secret=True) for each in _bridges(view) if not each.geometry.intersects(known))


def _bridges(view: View) -> Iterator[Shape]:
    grain = Sizes.of(view.board).texture
    network = Network(grain, (0, 0, view.board.width, view.board.height))
    network.show(view)
    looks = {name: look_of(kind) for name, kind in view.types.items()}
    streams = shapely.STRtree(
        [each.geometry for each in view.terrain if each.path and looks[each.type].role == "water"]
    )
    for way in view.terrain:
        look = looks[way.type]
        is_wet = look.role == "way" and way.width and streams.query(way.geometry, "intersects").size
        if is_wet and (joined := network.joined(way)):  # joining every way would be slow
            for span in Junctions(joined, look, grain).spans():
                ends = Polyline(shapely.get_coordinates(span)[[0, -1]])
                yield Shape(type="bridge", path=ends, width=way.width)
