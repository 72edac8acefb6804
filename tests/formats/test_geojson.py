import json
import math
from dataclasses import replace

import pytest
import shapely

from jumpline.formats.maps.projection import Window
from jumpline.formats.own_geojson.exporting import geojson_bytes
from jumpline.formats.reading import read_file, read_scenario
from jumpline.session.views import view_as
from map_samples import BBOX, area, box, collection, line, point
from samples import EVERYTHING


@pytest.fixture
def run(cli, tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "map.geojson").write_text(text, encoding)
        result = cli("import", "map.geojson", *options, "--json", "-o", "out.yaml")
        return result, None if result.status else read_file(tmp_path / "out.yaml").scenario

    return run


@pytest.mark.parametrize(("latitude", "east", "north"), [(0, 111_320, 110_574), (60, 55_800, 111_412)])
def test_distances_are_those_of_the_ellipsoid(latitude, east, north):
    window = Window(179.999, latitude)
    assert window.metres((-179.991, latitude))[0, 0] == pytest.approx(east / 100, abs=0.02)
    assert window.metres((179.999, latitude + 0.01))[0, 1] == pytest.approx(-north / 100, abs=0.02)
    assert replace(window, bearing=90).metres((-179.991, latitude))[0, 1] == pytest.approx(-east / 100, abs=0.02)


def test_a_place_is_cut_stacked_and_credited(run):
    result, scenario = run(
        collection(
            area(box(10, 10, 20, 20), building="yes", name="Café", id=1),
            line((190, 50), (210, 50), highway="primary", bridge="yes", width="7 m"),
            line((-500, 50), (900, 50), other_tags='"highway"=>"primary","width"=>"900"'),
            line((200, -50), (200, 250), tags={"waterway": "stream"}),
            area(box(300, 100, 350, 150), landuse="farmland"),
            area(box(-100, -100, 500, 300), box(50, 100, 100, 150), landuse="natural_wood"),
            area(box(900, 0, 950, 50), natural="wood"),
            area(box(0, 0, 50, 50), amenity="school"),
            line((0, 0), (50, 50), highway="primary", tunnel="yes"),
            {"type": "Feature", "properties": None, "geometry": None},
            {"type": "Point", "coordinates": [-1.36, 49.4]},
            {"type": "LineString", "coordinates": [[math.nan, 1], [2, 3]]},
        ),
        *("--bbox", BBOX),
        encoding="utf-16",
    )
    assert (scenario.board.width, scenario.board.height, scenario.board.scale) == (400, 200, 250)
    assert [shape.type for shape in scenario.terrain] == ["woods", "crops", "stream", "road", "bridge", "building"]
    assert [shape.width for shape in scenario.terrain[2:5]] == [3, 9, 7]
    assert scenario.terrain[0].geometry.area == pytest.approx(400 * 200 - 2500, abs=2)
    assert scenario.terrain[-1].name == "Café"
    assert "OpenStreetMap contributors" in scenario.credit
    reasons = ("outside", "unknown", "underground", "no_geometry", "point", "broken")
    assert result.json["skipped"] == dict.fromkeys(reasons, 1)


def test_loops_bow_ties_and_coasts(run):
    _result, scenario = run(
        collection(
            area([(0, 100), (100, 200), (100, 100), (0, 200)], natural="wood"),
            area(box(200, 100, 300, 150), barrier="hedge"),
            line(*box(320, 100, 330, 110), building="barn"),
            line((500, 40), (200, 40), natural="coastline"),
            line((200, 40), (-100, 40), natural="coastline"),
        ),
        *("--bbox", BBOX),
    )
    found = [(shape.type, round(shape.geometry.area, -1)) for shape in scenario.terrain]
    assert found == [("woods", 2500), ("woods", 2500), ("sea", 16_000), ("hedge", 600), ("building", 100)]


def test_a_users_tags_and_a_turned_board(run, tmp_path):
    text = collection(line((200, 20), (200, 80), highway="footway"))
    (tmp_path / "tags.yaml").write_text("```yaml\nhighway=footway: Hedge 2,5 m\n```\n")  # as copied from a forum
    _result, scenario = run(text, "--bbox", BBOX, "--rotate", "90", "--tags", "tags.yaml", "--scale", "100")
    (hedge,) = scenario.terrain
    assert (hedge.type, hedge.width, scenario.board.scale) == ("hedge", 2.5, 100)
    assert hedge.path[0] == pytest.approx((120, 100), abs=0.05)
    (tmp_path / "tags.yaml").write_text("a=b: road\nhighway=footway: hegde\n")
    assert "tags.yaml:2" in run(text, "--tags", "tags.yaml")[0].err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"type":\n"Feature",,}', "map.geojson:2"),
        ("[" * 200_000, "nested too deeply"),
        ("", "not a map"),
        ("<gpx/>", "GPS track"),
        ('{"elements": []}', "no usable terrain"),
        ('{"type": "LineString", "coordinates": [[500000, 5400000], [500100, 5400000]]}', "projected"),
        ('{"type": "Polygon", "coordinates": [[[NaN, 1], [1, 2], [3, 1]]]}', "no usable terrain"),
        ('{"type": "Point", "coordinates": [1, 2]}', "Single spots"),
    ],
    ids=range(8),
)
def test_a_useless_file_gets_its_reason(run, text, words):
    result, _scenario = run(text)
    assert result.status == 1
    assert words in result.err


@pytest.mark.parametrize("origin", [None, (-1.36, 49.4, 37.0)])
def test_an_export_imports_back(run, origin):
    scenario = read_scenario("""
name: Ford
credit: A survey
board: {width: 180.5, height: 120, scale: 72, cell: 5, ground: bog, table_unit: in}
terrain_types: {bog: {name: Peat, difficulty: 0, water: fordable}, woods: {difficulty: 4, cover: 0}}
terrain:
  - {type: road, path: "-20,10 90.125,15 200,10", width: 4.5, difficulty: 0}
  - {type: woods, name: Copse, outline: "0,0 50,0 50,50 0,50", holes: ["10,10 20,10 20,20"]}
zones: [{id: z, outline: "0,0 9,0 9,9"}]
objectives: [{id: o, at: [5, 5]}]
units: [{id: a, at: [1, 1]}, {id: b, figures: "1,1 2,2"}, {id: c, size: 5}]
""").scenario
    text = geojson_bytes(replace(scenario, origin=origin)).decode()
    features = json.loads(text)["features"]
    kinds = ["terrain", "terrain", "zone", "objective", "unit", "unit"]
    assert [each["properties"]["jumpline"] for each in features] == kinds
    assert [each["properties"]["difficulty"] for each in features[:2]] == [0, 4]
    assert shapely.geometry.shape(features[1]["geometry"]).exterior.is_ccw
    _result, back = run(text)
    assert (back.name, back.credit, back.board, back.types) == ("Ford", "A survey", scenario.board, scenario.types)
    assert back.terrain[0] == scenario.terrain[0]
    assert back.terrain[1].geometry.equals(scenario.terrain[1].geometry)
    assert (back.terrain[1].name, back.terrain[1].difficulty) == ("Copse", None)


@pytest.mark.parametrize("name", ["format-2-maps.yaml", "format-2.yaml", "format-2-tables.yaml"])
@pytest.mark.parametrize("origin", [(-1.36, 49.4, 37.0), (180.0, -17.0, 0.0)])
def test_an_export_comes_back_whole_even_from_across_the_180th_meridian(run, name, origin):
    scenario = replace(read_file(EVERYTHING.parent / name).scenario, origin=origin, game=None, pictures=())
    text = geojson_bytes(scenario).decode()
    for feature in json.loads(text)["features"]:
        assert all(
            part.bounds[2] - part.bounds[0] < 1 or not part.length
            for part in shapely.get_parts(shapely.geometry.shape(feature["geometry"]))
        )
    _result, back = run(text)
    assert replace(back, terrain=(), terrain_types=()) == replace(scenario, terrain=(), terrain_types=())
    assert back.types == scenario.types
    for new, old in zip(back.terrain, scenario.terrain, strict=True):
        assert (new.geometry ^ old.geometry).area < 0.02 * old.geometry.area
        assert (new.type, new.name, new.side, new.secret, new.level) == (
            old.type,
            old.name,
            old.side,
            old.secret,
            old.level,
        )


def test_what_another_tool_changed_wins_even_if_it_dropped_the_header(run):
    root = json.loads(
        geojson_bytes(
            read_scenario("""
board: {width: 400, height: 200}
origin: [-1.36, 49.4, 0]
terrain: [{type: woods, outline: "0,0 400,0 400,200 0,200"}]
sides: [{id: us}]
objectives: [{id: o, at: [5, 5], points: 3}, {id: gone, at: [9, 9]}]
units: [{id: a, side: us, at: [1, 1], size: 9, objective: gone}]
""").scenario
        )
    )
    _wood, objective, _gone, unit = root["features"]
    objective["geometry"], unit["properties"]["name"] = point((50, 60))["geometry"], "Able"
    del root["features"][2]
    for header in (root["jumpline"], None):
        _result, back = run(json.dumps(root | {"jumpline": header}), "--bbox", BBOX)
        assert [(each.at, each.points) for each in back.objectives] == [(pytest.approx((50, 60), abs=0.01), 3)]
        assert [(each.name, each.side, each.strength, each.objective) for each in back.units] == [
            ("Able", "us", 9, None)
        ]


SIGNS = """
board: {width: 400, height: 200}
origin: [-1.36, 49.4, 0]
terrain: [{type: woods, outline: "0,0 400,0 400,200 0,200"}]
sides: [{id: us}, {id: them}]
arrows:
  - {name: Feint, kind: move, side: us, path: "10,10 90,10", smooth: false}
  - {name: Hidden thrust, side: them, secret: true, path: "10,50 90,50"}
entries: [{id: road, side: us, at: [0, 20], turn: 3}, {id: hidden-lane, side: them, secret: true, at: [400, 20]}]
symbols: [{kind: church, at: [50, 60]}, {kind: gun_pit, name: Hidden gun, side: them, secret: true, at: [70, 60]}]
"""


@pytest.mark.parametrize("keeps_header", [True, False])
def test_a_side_exports_the_arrows_entries_and_symbols_that_it_knows(run, keeps_header):
    text = geojson_bytes(view_as(read_scenario(SIGNS).scenario, "us")).decode()
    assert "hidden" not in text.lower()
    root = json.loads(text)
    assert [(each["properties"], each["geometry"]["type"]) for each in root["features"][1:]] == [
        ({"jumpline": "arrow", "number": 0, "kind": "move", "name": "Feint", "side": "us"}, "LineString"),
        ({"jumpline": "entry", "number": 0, "id": "road", "turn": 3, "side": "us"}, "Point"),
        ({"jumpline": "symbol", "number": 0, "kind": "church"}, "Point"),
    ]
    _result, back = run(text if keeps_header else json.dumps(root | {"jumpline": None}), "--bbox", BBOX)
    (arrow,), (entry,), (symbol,) = back.arrows, back.entries, back.symbols
    assert (arrow.name, arrow.kind, entry.id, entry.turn, symbol.kind) == ("Feint", "move", "road", 3, "church")
    assert [*arrow.path[-1], *entry.at, *symbol.at] == pytest.approx([90, 10, 0, 20, 50, 60], abs=0.05)


def test_features_that_another_tool_reshaped_copied_or_spoilt(run):
    things = """
zones: [{id: z, outline: "0,0 9,0 9,9"}, {id: spoilt, outline: "0,0 9,0 9,9"}]
units: [{id: a, figures: "1,1 2,2"}]
"""
    root = json.loads(geojson_bytes(read_scenario(SIGNS + things).scenario))
    _wood, zone, spoilt, unit, *_signs = root["features"]
    zone["geometry"] = area(box(10, 10, 30, 20))["geometry"]
    spoilt["geometry"] = point((5, 5))["geometry"]
    unit["geometry"] = line((20, 20), (30, 20), (40, 20))["geometry"] | {"type": "MultiPoint"}
    root["features"] += [zone, zone]
    result, back = run(json.dumps(root))
    assert [(each.id, round(each.geometry.area)) for each in back.zones] == [("z", 200), ("z-2", 200), ("z-3", 200)]
    assert [round(x) for x, _y in back.units[0].figures] == [20, 30, 40]
    assert result.json["skipped"]["broken"] == 1
