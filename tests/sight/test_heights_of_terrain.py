"""Hill levels and the heights of terrain count for sight, however they reach a scenario."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from games import reopened, session_of
from jumpline.editing import edits, library
from jumpline.formats.own_geojson.exporting import geojson_bytes
from jumpline.formats.reading import read_file
from jumpline.model.entities import Shape
from jumpline.model.scenario import Scenario
from jumpline.rules.sight import ranging
from jumpline.rules.sight.lines import Block, judge_line
from jumpline.session.edit_commands import Paste
from jumpline.session.game_guard import ground_differs
from literal_sight import literal_block
from map_samples import BBOX, area, box, collection, write_cone_geotiff
from samples import scenario

LOW_HEDGE = """format: 3
board: {width: 400, height: 200}
origin: [-1.36, 49.4, 0]
terrain_types: {hedge: {difficulty: 3, cover: 4, visibility: 1, height: 0.25, resistance: 3}}
terrain:
  - {type: hedge, path: "200,0 200,200", width: 4}
  - {type: hill, outline: "0,0 20,0 20,20 0,20"}
"""


@pytest.fixture
def imported(cli):
    def imported(text, *arguments):
        Path("map.geojson").write_text(text)
        assert cli("import", "map.geojson", "--bbox", BBOX, *arguments, "-o", "out.yaml").status == 0
        return read_file(Path("out.yaml")).scenario

    return imported


def verdict(content, start, end):
    line = judge_line(content, start, end)
    return ranging.verdict_text(content, line, ranging.blocker_of(content, start, end, line))


def test_imported_hills_block_and_overlook_as_drawn_ones_do(imported):
    write_cone_geotiff("dem.tif")  # 90 m in radius, at 200,100
    real = imported(collection(area(box(335, 60, 350, 140), natural="wood")), "--elevation", "dem.tif")
    assert verdict(real, (60, 100), (320, 100)) == "Out of sight behind the hill"
    assert verdict(real, (60, 5), (320, 5)) == "In sight"
    assert judge_line(real, (320, 100), (395, 100)).block == Block.TERRAIN
    assert verdict(real, (200, 100), (395, 100)) == "In sight"

    by_hand = tuple(Shape(type=each.type, outline=each.outline, holes=each.holes) for each in real.terrain)
    drawn, pick, blocks = replace(real, terrain=by_hand), random.Random(1), set()
    for _line in range(60):
        start, end = ((pick.uniform(0, 400), pick.uniform(0, 200)) for _end in range(2))
        line, twin = judge_line(real, start, end), judge_line(drawn, start, end)
        assert (line.block, line.blocked_at, line.heights) == (twin.block, twin.blocked_at, twin.heights)
        assert line.seen == (literal_block(real, start, end) is None)
        blocks.add(line.block)
    assert blocks == {Block.NOTHING, Block.GROUND, Block.TERRAIN}


@pytest.mark.parametrize("keeps_header", [True, False])
def test_a_height_comes_back_from_geojson(imported, keeps_header):
    root = json.loads(geojson_bytes(scenario(LOW_HEDGE)))
    back = imported(json.dumps(root if keeps_header else root | {"jumpline": None}))
    assert back.types["hedge"].height == 0.25
    assert judge_line(back, (100, 100), (300, 100)).seen


def test_a_pasted_hedge_keeps_its_height_and_leaves_ours_alone():
    source = session_of(LOW_HEDGE).view
    session = session_of("board: {width: 400, height: 200}")
    session.apply(Paste(library.as_piece(source, {source.terrain[0].uid}, "Hedge"), (200, 100)))
    saved = reopened(session.view.recast(Scenario))
    assert (saved.types[saved.terrain[0].type].stands, saved.types["hedge"].stands) == (0.25, 0.75)


def test_a_game_rests_on_all_that_sight_reads():
    before = scenario(LOW_HEDGE)
    hedge, hill = before.terrain
    assert ground_differs(before, replace(before, terrain=(hedge, replace(hill, level=3))))
    assert ground_differs(before, edits.with_type(before, replace(before.types["hill"], look="ridge")))
    assert ground_differs(before, edits.with_type(before, replace(before.types["hedge"], height=2)))
    assert not ground_differs(before, edits.with_type(before, replace(before.types["hedge"], look="woods")))
