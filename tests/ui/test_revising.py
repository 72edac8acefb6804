import pytest

from driver import SHIFT
from jumpline.checks.terrain_checks import terrain_problems
from jumpline.editing.other_table import TablePlan
from jumpline.session.board_commands import ChangeTable
from samples import FAULTS

VALLEY = """\
board: {width: 180, height: 120, scale: 100, cell: 10}
sides: [{id: a}, {id: b}]
terrain:
  - {type: woods, outline: "10,10 130,10 130,40 10,40"}
  - {type: river, path: "140,-2 140,60 140,122", width: 8}
  - {type: road, path: "-2,60 60,60 120,60 182,60", width: 4}
  - {type: bridge, path: "132,60 148,60", width: 5}
  - {type: building, outline: "95,80 115,80 115,90 95,90"}
arrows: [{path: "40,100 160,100"}]
units: [{id: picket, side: a, figures: "58,52 62,52"}]
"""
WOODS, RIVER, ROAD, BRIDGE, HOUSE = range(5)


@pytest.fixture
def valley(app):
    app.open(VALLEY)
    return app


def points(app, place):
    return list(app.scenario.terrain[place].polylines[0])


def box_the_east(app):
    app.drag((100, -2.5), (183, 123), modifier=SHIFT)


def test_a_box_takes_the_points_inside_it(valley):
    before = valley.scenario
    box_the_east(valley)
    valley.drag((165, 60), (165, 70))
    assert points(valley, ROAD) == [(-2, 60), (60, 60), (120, 70), (182, 70)]
    assert points(valley, WOODS) == [(10, 10), (130, 20), (130, 50), (10, 40)]
    assert points(valley, BRIDGE) == [(132, 70), (148, 70)]
    assert list(valley.scenario.arrows[0].path) == [(40, 100), (160, 110)]
    assert valley.scenario.terrain[HOUSE] == before.terrain[HOUSE]
    valley.keys("Ctrl+Z")
    assert valley.scenario == before
    valley.keys("Shift+Up")
    valley.keys("Shift+Up")
    assert points(valley, ROAD) == [(-2, 60), (60, 60), (120, 40), (182, 40)]


def test_a_road_that_ran_off_the_board_still_does(valley):
    box_the_east(valley)
    valley.keys("Shift+Left")
    assert points(valley, ROAD) == [(-2, 60), (60, 60), (110, 60), (182, 60)]


def test_a_river_carries_on_to_the_edge_however_it_is_nudged(valley):
    valley.drag((125, 50), (183, 123), modifier=SHIFT)
    for key in ("Up", "Up", "Up"):
        valley.keys(f"Shift+{key}")
    assert points(valley, RIVER) == [(140, -2), (140, 30), (140, 122)]
    valley.keys("Shift+Right")
    assert points(valley, RIVER) == [(140, -2), (150, 30), (150, 122)]


@pytest.mark.parametrize(("end", "is_under"), [((140, 105), True), ((160, 105), False)])
def test_a_stream_drawn_to_end_in_a_river_goes_under_it(valley, end, is_under):
    valley.terrain("Stream")
    valley.click((100, 110))
    valley.double_click(end)
    types = [each.type for each in valley.scenario.terrain]
    assert (types.index("stream") < types.index("river")) == is_under
    assert [each for each in types if each in ("river", "road", "bridge")] == ["river", "road", "bridge"]


def test_undo_clears_the_notice_of_what_it_undid(valley):
    valley.document.apply(ChangeTable(TablePlan((120, 120), squeezes=True)))
    assert "67%" in valley.canvas.toast.detail.text()
    assert valley.canvas.toast.isVisible()
    valley.keys("Ctrl+Z")
    assert not valley.canvas.toast.isVisible()


def test_delete_spares_what_is_partly_taken(valley):
    box_the_east(valley)
    valley.keys("Del")
    assert [each.type for each in valley.scenario.terrain] == ["woods", "road", "building"]
    assert len(points(valley, 1)) == 4


def test_a_box_round_units_leaves_the_road_unless_asked(valley):
    road = points(valley, ROAD)
    valley.drag((50, 45), (70, 68))
    valley.keys("Shift+Down")
    assert valley.unit("picket").figures == ((58, 62), (62, 62))
    assert points(valley, ROAD) == road
    valley.push("Stretch what the box cuts")
    valley.keys("Shift+Down")
    assert points(valley, ROAD)[1] == (60, 70)


def test_points_alone_are_taken_and_let_go(valley):
    valley.drag((110, 50), (126, 70))
    valley.keys("Shift+Down")
    valley.keys("Esc")
    valley.keys("Shift+Down")
    assert points(valley, ROAD)[2] == (120, 70)
    assert list(terrain_problems(valley.document.view)) == []


def test_what_is_locked_neither_stretches_nor_follows(valley):
    for at in ((40, 25), (134, 60)):
        valley.click(at)
        valley.menu("lock")
    before = valley.scenario
    box_the_east(valley)
    valley.keys("Shift+Down")
    assert points(valley, ROAD)[-1] == (182, 70)
    assert [valley.scenario.terrain[n] for n in (WOODS, BRIDGE)] == [before.terrain[n] for n in (WOODS, BRIDGE)]


def test_the_east_of_maida_moves_with_its_road_river_and_bridge(app):
    app.open((FAULTS / "maps" / "maida.yaml").read_text("utf-8"))
    app.drag((2300, -60), (4650, 3060))
    app.drag((3500, 600), (3500, 850))
    (bridge,) = (each for each in app.scenario.terrain if each.type == "bridge")
    assert list(bridge.path) == [(3608.439182, 1875), (3824.945533, 2000)]
    assert list(terrain_problems(app.document.view)) == []


@pytest.mark.parametrize(
    ("terrain", "start", "end", "button", "ends"),
    [
        ("Road", (120, 110), (170, 110), "Add a bridge", (134.4, 145.6)),
        ("River", (30, 45), (30, 120), "Add a ford", None),
    ],
)
def test_a_new_crossing_is_offered_its_bridge(valley, terrain, start, end, button, ends):
    valley.terrain(terrain)
    valley.click(start)
    valley.double_click(end)
    valley.push(button)
    span = valley.scenario.terrain[-1]
    assert span.type == button.split()[-1]
    if ends:
        assert [x for x, _y in span.path] == pytest.approx(ends, abs=0.1)
    assert not [each for each in terrain_problems(valley.document.view) if "deep water" in each.message]
    assert not valley.canvas.offer.isVisible()


def test_an_offer_goes_when_it_is_ignored_and_a_hedge_gets_none(valley):
    for terrain, y, is_offered in (("Road", 110, True), ("Hedge", 75, False)):
        valley.terrain(terrain)
        assert not valley.canvas.offer.isVisible()
        valley.click((120, y))
        valley.double_click((170, y))
        assert valley.canvas.offer.isVisible() == is_offered
