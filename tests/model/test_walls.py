"""The walls that a virtual tabletop gets are those that the map shows."""

import json

import pytest
import shapely

from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.universal_vtt import universal_vtt
from jumpline.model.walls import find_walls
from jumpline.session.views import view_as
from samples import BOARD, FAULTS

WALL = "{type: wall, path: '10,20 50,20', width: 1}"
HOUSE = "{type: building, outline: '20,10 30,10 30,30 20,30'}"


def walls_of(*shapes):
    scenario = read_scenario(f"{BOARD}terrain: [{', '.join(shapes)}]").scenario
    return sorted(each.bounds for each in find_walls(scenario, 0.05))


def exported(name):
    """The bounds of each wall in the file, in metres."""
    view = view_as(read_file(FAULTS / "maps" / name).scenario, None)
    inch = view.board.scale * 0.0254
    walls = json.loads(universal_vtt(view, b"", 100))["line_of_sight"]
    lines = [shapely.LineString([(at["x"] * inch, at["y"] * inch) for at in wall]) for wall in walls]
    return sorted(tuple(round(each, 1) for each in line.bounds) for line in lines)


def test_a_road_over_a_wall_is_an_open_gate():
    assert exported("gate.yaml") == [(10, 20, 27, 20), (33, 20, 50, 20)]


def test_a_wall_along_the_edge_is_kept_and_what_is_off_the_board_is_not():
    assert exported("walls.yaml") == [(0, 0, 900, 0), (100, 100, 107, 106)]
    assert walls_of("{type: wall, path: '10,-0.2 50,-0.2', width: 1}") == [(10, 0, 50, 0)]
    assert walls_of("{type: wall, path: '10,-9 10,30', width: 1}") == [(10, 0, 10, 30)]


@pytest.mark.parametrize(
    "over",
    [
        "{type: hill, outline: '0,0 60,0 60,40 0,40'}",
        "{type: minefield, outline: '0,0 60,0 60,40 0,40'}",
        "{type: crops, outline: '20,19.9 40,19.9 40,40 20,40'}",
        "{type: hedge, path: '30,0 30,40', width: 2}",
    ],
)
def test_a_wall_that_still_shows_is_whole(over):
    assert (10, 20, 50, 20) in walls_of(WALL, over)


def test_a_wall_over_a_road_shuts_it():
    assert walls_of("{type: road, path: '30,0 30,40', width: 6}", WALL) == [(10, 20, 50, 20)]


def test_a_wall_stops_at_the_house_that_is_built_on_it():
    assert walls_of(WALL, HOUSE) == [(10, 20, 20, 20), (20, 10, 30, 30), (30, 20, 50, 20)]


def test_a_street_parts_a_block():
    assert walls_of(HOUSE, "{type: road, path: '0,20 60,20', width: 4}") == [(20, 10, 30, 18), (20, 22, 30, 30)]
