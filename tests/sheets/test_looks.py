from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from jumpline.drawing.terrain import TerrainArtist, swatch
from jumpline.model.map_options import STYLES
from jumpline.model.terrain_types import BUILT_IN
from jumpline.session.views import view_as
from jumpline.sheets.pictures import render_marks
from samples import scenario


def test_every_built_in_type_has_its_own_look():
    images = [render_marks([swatch(kind, 60, 40, 1)], QRectF(0, 0, 60, 40), 60) for kind in BUILT_IN.values()]
    assert len({bytes(image.constBits()) for image in images}) == len(BUILT_IN) >= 14


def view_of(text):
    return view_as(scenario(text), None)


@pytest.mark.parametrize("type", [type for type in BUILT_IN if type != "open"])
@pytest.mark.parametrize("style", STYLES)
def test_every_look_draws_awkward_shapes(type, style):
    shapes = [
        "outline: '10,10 60,10 60,60 10,60', holes: ['20,20 40,20 40,40']",
        "outline: '70,10 70.1,10 70.1,10.1'",
        "outline: '80,10 120,50 120,10 80,50'",
        "outline: '0,0 1,1 2,2'",
        "outline: '-900000,110 900000,110 0,900000'",
        "path: '10,80 60,80 10,80.5 30,70 30,100 10,80', width: 6",
        "path: '100,80 100.01,80', width: 30",
    ]
    found = view_of("terrain:\n" + "".join(f"  - {{type: {type}, {shape}}}\n" for shape in shapes))
    rect = QRectF(0, 0, 180, 120)
    image = render_marks([TerrainArtist().marks(replace(found, style=style), rect, 5)], rect, 180)
    assert image.copy(5, 5, 50, 50) != image.copy(125, 5, 50, 50)


def test_a_crowded_map_is_sketched_from_afar_and_textured_close_up():
    woods = "".join(
        f"  - {{type: woods, outline: '{x},{y} {x + 7},{y} {x + 7},{y + 5} {x},{y + 5}'}}\n"
        for x in range(0, 176, 8)
        for y in range(0, 120, 6)
    )
    found, rect = view_of("terrain:\n" + woods), QRectF(0, 0, 16, 12)
    far, near = (render_marks([TerrainArtist().marks(found, rect, zoom)], rect, 160) for zoom in (1, 10))
    assert (far.pixelColor(35, 25).name(), far.pixelColor(75, 25).name()) == ("#9dbb7c", "#eeedd2")
    assert near.pixelColor(35, 25) != far.pixelColor(35, 25)


def test_roads_join_though_other_terrain_was_drawn_between_them():
    roads = [f"  - {{type: road, path: '{path}', width: 6}}\n" for path in ("0,20 60,20", "30,20 30,60")]
    wood, rect = "  - {type: woods, outline: '80,80 90,80 90,90'}\n", QRectF(20, 10, 20, 20)
    together, apart = (
        render_marks(
            [TerrainArtist().marks(view_of("terrain:\n" + "".join(shapes)), QRectF(0, 0, 180, 120), 0.1)], rect, 200
        )
        for shapes in ([wood, *roads], [roads[0], wood, roads[1]])
    )
    assert {apart.pixel(x, y) for x in range(60, 140) for y in range(80, 120)} == {together.pixel(100, 100)}
