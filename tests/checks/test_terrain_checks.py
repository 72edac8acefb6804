import pytest

from jumpline.checks.scenario_checks import find_problems
from jumpline.checks.terrain_checks import terrain_problems
from samples import FAULTS, view

RIVER = '{type: river, path: "90,-5 90,125", width: 12}'
ROAD = '{type: road, path: "-5,60 185,60", width: 4}'
BRIDGE = '{type: bridge, path: "80,60 100,60", width: 5}'
SEA = '{type: sea, outline: "120,0 180,0 180,120 120,120"}'
HILL = '{type: hill, outline: "10,10 50,10 50,50 10,50"}'
TYPES = "terrain_types: {wadi: {look: rocks}, gorge: {}, farm: {look: town}, canal: {water: deep, look: river}}\n"


def across(type):
    return f'{{type: {type}, path: "90,-5 90,125", width: 8}}'


def found(*shapes, side=None):
    return list(terrain_problems(view(f"{TYPES}sides: [{{id: a}}, {{id: b}}]\nterrain: [{', '.join(shapes)}]", side)))


@pytest.mark.parametrize(
    ("shapes", "words", "at"),
    [
        ([ROAD, BRIDGE], "Bridge: It crosses nothing", (90, 60)),
        ([ROAD, BRIDGE.replace("bridge", "ford")], "Ford: It crosses nothing", (90, 60)),
        ([ROAD.replace("road", "railway"), BRIDGE], "crosses nothing", (90, 60)),
        ([across("farm"), BRIDGE], "crosses nothing", (90, 60)),
        ([BRIDGE, RIVER, ROAD], "Bridge: It lies under “River”", (90, 60)),
        ([RIVER, ROAD], "troops can cross on it", (90, 60)),
        ([ROAD, RIVER], "nobody can follow it", (90, 60)),
        ([across("canal"), ROAD], "deep water of “Canal”", (90, 60)),
        ([RIVER, '{type: road, outline: "0,57 180,57 180,63 0,63"}'], "with no bridge", (90, 60)),
        ([RIVER, '{type: woods, outline: "60,40 92,40 92,80 60,80"}', ROAD], "with no bridge", (94, 60)),
        ([SEA, ROAD], "deep water of “Sea or lake”", (150, 60)),
        (['{type: river, path: "90,-5 90,70", width: 8}'], "River: It stops in open country", (90, 70)),
        ([HILL, '{type: stream, path: "30,30 90,70", width: 2}'], "Stream: It stops", (90, 70)),
    ],
)
def test_what_a_reader_would_query(shapes, words, at):
    (problem,) = found(*shapes)
    assert words in problem.message
    assert "cm from the" in problem.message
    assert (problem.severity, problem.at) == ("warning", pytest.approx(at))


@pytest.mark.parametrize(
    "shapes",
    [
        [RIVER, ROAD, BRIDGE],
        [RIVER, BRIDGE, ROAD],
        [ROAD, RIVER, BRIDGE.replace("bridge", "ford")],
        [RIVER, BRIDGE.replace("bridge", "causeway"), ROAD],
        [RIVER, ROAD.replace("road", "causeway")],
        *([across(type), ROAD, BRIDGE] for type in ("wadi", "gorge", "railway", "ditch", "sunken_road", "stream")),
        [across("stream"), ROAD],
        [HILL, HILL.replace("10,10", "100,10").replace("10,50", "100,50").replace("50,", "70,"),
         '{type: bridge, path: "45,30 75,30", width: 5}'],
        [SEA, '{type: road, path: "0,60 126,60", width: 4}'],
        [SEA, '{type: road, path: "120.5,0 120.5,120", width: 4}'],
        [SEA, '{type: sand, outline: "110,50 190,50 190,70 110,70"}', ROAD],
        [SEA, '{type: river, path: "0,20 120,20", width: 8}'],
        [SEA.replace("sea", "marsh"), '{type: river, path: "0,20 130,20", width: 8}'],
        [RIVER, HILL, '{type: river, path: "30,30 90,40", width: 5}'],
        [RIVER, '{type: stream, path: "60,80 90,90", width: 2}'],
        ['{type: river, path: "30,30 70,30 70,70 30,70 30,30", width: 5}'],
    ],
)  # fmt: skip
def test_what_is_sound(shapes):
    assert found(*shapes) == []


def test_a_road_in_two_lengths_that_meet_in_the_river():
    halves = [f'{{type: road, path: "{x},60 90,60", width: 4}}' for x in (0, 180)]
    assert len(found(RIVER, *halves)) == 2


def test_a_road_into_a_sea_with_a_long_coast():
    coast = " ".join(f"{120 + n % 2},{n / 10}" for n in range(1201))
    (problem,) = found(f'{{type: sea, outline: "{coast} 180,120 180,0"}}', ROAD)
    assert problem.at == pytest.approx((150, 60))


def test_a_side_is_not_told_of_a_secret_track():
    secret = ROAD.replace("}", ", side: a, secret: true}")
    assert [len(found(RIVER, secret, side=side)) for side in (None, "a", "b")] == [1, 1, 0]


def test_maida_with_its_bridge_moved_off_the_river():
    text = (FAULTS / "maps" / "maida.yaml").read_text("utf-8")
    assert find_problems(view(text)) == []
    moved = view(text.replace('"3608.439182,1625 3824.945533,1750"', '"3608.439182,1125 3824.945533,1250"'))
    bridge, road = (each.message for each in find_problems(moved))
    assert bridge.startswith("Bridge: It crosses nothing (in hex")
    assert road.startswith("Road: It runs through the deep water of “River”")
