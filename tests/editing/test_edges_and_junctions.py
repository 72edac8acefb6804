"""What ran off the board still does, and a stream that joins a river opens no way across it."""

import pytest
import shapely

from jumpline.editing import edits, stretching
from jumpline.editing.junctions import with_stream_joined
from jumpline.editing.other_table import TablePlan, move_to_table
from jumpline.editing.outlines import pieces
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.grid_holds import hold_of
from jumpline.progress import unwatched
from jumpline.rules.march.barrier_gaps import barrier_gaps
from jumpline.rules.march.cells import grid_of
from jumpline.session.edit_commands import Move
from jumpline.session.session import Session
from samples import FAULTS, scenario

SEA = "{type: sea, outline: '0,0 30,0 20,60 30,120 0,120'}"


def board_with(terrain, grid="square"):
    return scenario(f"board: {{width: 180, height: 120, scale: 100, cell: 10, grid: {grid}}}\nterrain: [{terrain}]")


def moved(start, by):
    return stretching.stretch(start, {each.uid for each in start.terrain}, {}, by).terrain


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("50,80 70,120", [(60, 70), (80, 110), (85, 120)]),
        ("70,122 50,82", [(85, 122), (80, 112), (60, 72)]),
        ("20,110 70,120", [(30, 100), (80, 110), (80, 120)]),  # it would run far along the edge
        ("50,80 70,115", [(60, 70), (80, 105)]),
        ("50,120 70,120", [(60, 110), (80, 110)]),
    ],
)
def test_a_path_carries_on_to_the_edge(path, expected):
    (track,) = moved(board_with(f"{{type: track, path: '{path}', width: 2}}"), (10, -10))
    assert list(track.path) == expected


def test_the_sea_still_lies_along_its_edges_and_a_house_keeps_its_shape():
    sea, house = moved(board_with(f"{SEA}, {{type: building, outline: '50,0 60,0 60,5 50,5'}}"), (10, 10))
    assert list(sea.outline) == [(0, 0), (40, 0), (40, 10), (30, 70), (40, 130), (0, 130)]
    assert house.bounds == (60, 10, 70, 15)


def test_a_plain_move_takes_a_shape_away_from_the_edge():
    session = Session(board_with(SEA))
    session.apply(Move({session.view.terrain[0].uid}, (10, 0)))
    assert session.view.terrain[0].bounds == (10, 0, 40, 120)


def test_a_longer_table_carries_on_ways_and_water_but_not_woods():
    others = "{type: road, path: '100,40 110,120', width: 2}, {type: woods, outline: '130,100 150,120 130,120'}"
    start = board_with(f"{SEA}, {others}")
    sea, road, woods = move_to_table(start, TablePlan((200, 160), (-20, 0))).scenario.terrain
    assert list(sea.outline) == [(0, 0), (50, 0), (40, 60), (50, 120), (50, 160), (0, 160)]
    assert list(road.path) == [(120, 40), (130, 120), (135, 160)]
    assert woods.bounds == (150, 100, 170, 120)


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_a_painted_sea_is_carried_on_in_whole_hexes(grid):
    start = board_with("", grid)
    painted = start.board.cells.area_of([(column, row) for column in range(3) for row in range(3, 8)])
    start = edits.add(start, *pieces(Shape(type="sea"), painted))
    after = move_to_table(start, TablePlan((220, 120), (-40, 0))).scenario
    (sea,) = after.terrain
    assert sea.geometry.covers(shapely.LineString([(0.1, 55), (50, 55)]))
    assert hold_of(sea, after.board.cells) == "cells"
    assert not sea.holes


def test_maidas_road_and_river_are_carried_on_along_the_hexes():
    start = scenario((FAULTS / "maps" / "maida.yaml").read_text("utf-8"))
    after = move_to_table(start, TablePlan((start.board.width + 2000, start.board.height + 2000), (-1000, -1000)))
    after, carried = after.scenario, 0
    for old, new in zip(start.terrain, after.terrain, strict=True):
        assert hold_of(new, after.board.cells) == hold_of(old, start.board.cells)
        if len(new.path) > len(old.path):
            carried += 1
            assert new.geometry.intersects(shapely.box(0, 0, after.board.width, after.board.height).boundary)
    assert carried >= 2


def with_stream(terrain):
    stream = Shape(type="stream", path=Polyline([(20, 55), (95, 55)]), width=3)
    start = edits.add(board_with(f"{{type: river, path: '95,-2 95,122', width: 8}}, {terrain}"), stream)
    return start, with_stream_joined(start, stream)


def test_a_stream_joins_a_river_with_no_way_across_and_stays_over_its_fields():
    start, joined = with_stream("{type: crops, outline: '30,40 60,40 60,70 30,70'}")
    assert [each.type for each in joined.terrain] == ["crops", "stream", "river"]
    assert list(barrier_gaps(grid_of(start), unwatched))
    assert not list(barrier_gaps(grid_of(joined), unwatched))


def test_a_stream_is_not_put_out_of_sight():
    start, joined = with_stream("{type: woods, outline: '30,40 93,40 93,70 30,70'}")
    assert joined == start
