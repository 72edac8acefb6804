"""Names never collide, are never cut off, and are never lost."""

import itertools
import math
import random
from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import QRectF

from drawing_samples import crowded, texts, titled_map
from jumpline.drawing import fonts
from jumpline.drawing.lettering.layout import lettering_of
from jumpline.drawing.lettering.requests import requests_of
from jumpline.drawing.marks import _glyphs, bounds_of
from jumpline.drawing.patch import Patch
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.textures import woods
from jumpline.drawing.whole_map import map_layers
from jumpline.editing import edits
from jumpline.formats.reading import read_file, read_scenario
from jumpline.model.geometry import Polyline, ahead
from jumpline.model.map_options import MapOptions
from jumpline.model.sizes import Sizes
from jumpline.model.stock_names import stock_names
from jumpline.session.views import view_as
from samples import FAULTS

pytestmark = pytest.mark.usefixtures("qapp")
BOARD = "board: {width: 180, height: 120}\n"


def view_of(text, side=None):
    return view_as(read_scenario(BOARD + text).scenario, side)


def fault(name):
    return view_as(read_file(FAULTS / name).scenario, None)


def ink_of(marks):
    """From the letters' own outlines, not from the boxes that the placer uses."""
    boxes = [(text, _glyphs(text.text, text.face).translated(text._origin).boundingRect()) for text in texts(marks)]
    corners = ([each.toTuple() for each in text._transform.map(QRectF(box)).toList()] for text, box in boxes)
    return shapely.union_all([shapely.Polygon(each) for each in corners])


def name_of(view, thing):
    return lettering_of(view).names.get(thing.uid)


@pytest.mark.parametrize(
    ("seed", "count", "spread"), [(1, 40, 1), (2, 80, 1), (3, 200, 1), (4, 60, 0.3), (5, 200, 0.4)]
)
def test_on_a_crowded_board_no_name_overlaps_is_cut_off_or_is_lost(seed, count, spread):
    view = crowded(seed, count, spread)
    lettering, sizes = lettering_of(view), Sizes.of(view.board)
    inks = [ink_of(name.marks()) for name in lettering.names.values()]
    inks.append(ink_of(piece_marks(view, view.labels[0])))
    assert not [pair for pair in shapely.STRtree(inks).query(inks, "intersects").T.tolist() if pair[0] != pair[1]]
    pieces = shapely.union_all([each.footprint_on(sizes) for each in (*view.units, *view.objectives)])
    assert not any(pieces.intersects(ink) for ink in inks[:-1])
    page = titled_map(view, 100)[1]
    assert all(page.contains(bounds_of(name.marks())) for name in lettering.names.values())
    spelt_out = [name for name in lettering.names.values() if not name.wording.text.isdigit()]
    assert len(spelt_out) + len(lettering.numbered) == len(requests_of(view)) > 0.95 * count
    assert lettering_of(crowded(seed, count, spread)).numbered == lettering.numbered
    assert list(lettering_of(crowded(seed, count, spread)).names.values()) == list(lettering.names.values())


def test_lettering_after_each_edit_is_what_it_would_be_afresh():
    view, dice = crowded(6, 100), random.Random(6)
    lettering = lettering_of(view)
    for _edit in range(30):
        thing = dice.choice(dice.choice([view.terrain, view.units, view.zones, view.labels]))
        view = edits.move(view, {thing.uid}, (dice.uniform(-300, 300), dice.uniform(-300, 300)))
        lettering = lettering_of(view, lettering)
        assert lettering == lettering_of(view)


def test_a_name_that_stands_off_has_a_leader_to_its_own_piece():
    view = crowded(3, 120)
    sizes, names = Sizes.of(view.board), lettering_of(view).names
    leaders = 0
    for unit in (each for each in view.units if each.is_stand and each.uid in names):
        name, box = names[unit.uid], shapely.box(*unit.name_site(sizes))
        leaders += bool(name.leader)
        if name.leader:
            assert box.distance(shapely.Point(name.leader[0])) < 1e-6
        else:
            assert box.distance(shapely.box(*name.boxes[0])) < name.wording.size
    assert leaders


def test_battalions_side_by_side_are_numbered_in_order_and_listed():
    view = fault("albuera.yaml")
    lettering = lettering_of(view)
    assert [lettering.names[unit.uid].wording.text for unit in view.units[:9]] == [*"12345678", "3rd Dragoon Guards"]
    printed = [each.text for each in texts(titled_map(view, 100)[0])]
    assert ("7", "1/23rd Royal Welch") in itertools.pairwise(printed)


def test_what_stands_off_the_board_is_printed_whole():
    for name in ("pegasus.yaml", "labels.yaml", "albuera.yaml"):
        view = fault(name)
        page, placed = titled_map(view, 100)[1], [unit for unit in view.units if unit.positions]
        assert all(page.contains(bounds_of(piece_marks(view, each))) for each in (*placed, *view.labels))
        assert all(page.contains(bounds_of(each.marks())) for each in lettering_of(view).names.values())


def test_a_unit_lost_far_from_the_board_does_not_shrink_the_map():
    assert titled_map(view_of("units: [{id: a, at: [9000, 50]}]"), 100)[1].width() < 200


def test_a_label_keeps_its_lines_and_its_script():
    view = fault("labels.yaml")
    upper, lower = piece_marks(view, view.labels[2])
    assert (upper.text, lower.text) == ("Mill farm", "(ruined)")
    assert upper.at[1] < 70 < lower.at[1]
    assert fonts.font_for("Bénouville", "italic").italic()
    assert not fonts.font_for(view.labels[0].text, "italic").italic()


def test_a_river_is_lettered_along_its_course_and_a_wood_where_it_shows():
    view = view_of("""terrain:
      - {type: woods, name: Long Wood, outline: "100,10 170,10 170,110 100,110"}
      - {type: sea, outline: "90,35 180,35 180,85 90,85"}
      - {type: river, name: Little Ouse, path: "70,110 40,60 10,10", width: 8}""")
    wood, lake, river = view.terrain
    assert (wood.geometry - lake.geometry).contains(ink_of(name_of(view, wood).marks()))
    assert river.geometry.contains(ink_of(name_of(view, river).marks()))
    first, second = name_of(view, river).lines
    assert first.angle == pytest.approx(math.degrees(math.atan2(50, 30)), abs=0.1)
    assert (first.text, first.at[0] < second.at[0]) == ("Little", True)
    assert name_of(view, lake) is None


def test_terrain_is_not_lettered_with_a_stock_name_or_twice_unless_asked():
    view = view_of("""labels: [{text: the mill, at: [60, 48]}]
terrain:
  - {type: building, name: Casita, outline: "10,10 20,10 20,20 10,20"}
  - {type: building, name: The Mill, outline: "55,50 65,50 65,60 55,60"}""")
    assert not lettering_of(view).names
    asked = replace(view, terrain=tuple(replace(each, show_name=True) for each in view.terrain))
    assert len(lettering_of(asked).names) == 2
    assert {"Cottage", "Hedge section", "Iglesia"} <= stock_names()


def test_a_hidden_units_name_does_not_give_it_away():
    text = """sides: [{id: b}, {id: r}]
units:
  - {id: ours, side: b, at: [50, 50]}
  - {id: theirs, side: r, at: [50, %s], name_offset: [9, 9]}"""
    close, far = (lettering_of(view_of(text % y, "b")) for y in (55, 100))
    assert list(close.names.values()) == list(far.names.values())
    assert close.view.units[1].name_offset is None


def test_a_wood_too_thin_for_whole_trees_has_small_ones():
    view = fault("thin-wood.yaml")
    for shape in view.terrain:
        trees = bounds_of(woods(Patch(shape.geometry, "#9dbb7c", Sizes.of(view.board).texture)))
        assert trees.width() * trees.height() > 0.5 * shape.geometry.envelope.area


def building(west, north, east, south):
    outline = f"{west},{north} {east},{north} {east},{south} {west},{south}"
    return f"terrain: [{{type: building, outline: '{outline}'}}]\n"


def box_of(name):
    return shapely.box(*name.boxes[0])


ABLE = "units: [{id: a, name: Able, at: [90, 60]}]\n"


def test_a_name_keeps_off_a_building_if_it_can():
    open_ground, village = view_of(ABLE), view_of(ABLE + building(80, 62, 100, 75))
    house = village.terrain[0].geometry
    assert house.intersects(box_of(name_of(open_ground, open_ground.units[0])))
    assert not house.intersects(box_of(name_of(village, village.units[0])))


def test_a_name_covers_a_building_rather_than_be_lost():
    view = view_of(ABLE + building(0, 0, 180, 120))
    assert name_of(view, view.units[0]).wording.text == "Able"


def test_a_buildings_own_name_may_cover_it_but_keeps_off_its_neighbour():
    view = view_of("""terrain:
      - {type: building, name: Abbey, outline: "60,40 120,40 120,80 60,80"}
      - {type: building, outline: "88,59 92,59 92,61 88,61"}""")
    abbey, tower = view.terrain
    assert abbey.geometry.contains(box_of(name_of(view, abbey)))
    assert not tower.geometry.intersects(box_of(name_of(view, abbey)))


def test_the_name_of_a_piece_on_the_board_never_goes_into_the_margin():
    view = crowded(4, 60, 0.3)
    names, board = lettering_of(view).names, shapely.box(0, 0, view.board.width, view.board.height)
    stands = [unit for unit in view.units if unit.is_stand and unit.uid in names]
    assert stands
    assert all(board.contains(box_of(names[unit.uid])) for unit in stands)


def test_no_name_seems_to_be_another_pieces():
    view = crowded(3, 120)
    sizes, names = Sizes.of(view.board), lettering_of(view).names
    stands = {unit.uid: shapely.box(*unit.name_site(sizes)) for unit in view.units if unit.is_stand}
    for uid in stands.keys() & names.keys():
        name, others = names[uid], [box for other, box in stands.items() if other != uid]
        if name.wording.text.isdigit():
            continue
        if name.leader:
            assert not shapely.crosses(shapely.LineString(name.leader), others).any()
        else:
            assert shapely.distance(box_of(name), others).min() >= 0.3 * name.wording.size


def test_a_name_stays_where_it_was_put_with_a_leader_if_that_is_far():
    view = view_of("""objectives:
      - {id: far, at: [20, 20], name_at: [120, 90]}
      - {id: near, at: [60, 20], name_at: [60, 24]}""")
    far, near = (name_of(view, each) for each in view.objectives)
    assert (far.at, near.at, near.leader) == ((120, 90), (60, 24), None)
    assert math.dist(far.leader[0], (20, 20)) < 5


def test_during_a_drag_only_the_dragged_things_name_moves():
    view = view_of("units: [{id: a, at: [50, 50]}, {id: b, at: [70, 50]}]")
    dragged, other = (unit.uid for unit in view.units)
    before = lettering_of(view)
    after = before.following(edits.move(view, {dragged}, (20, 4)))
    x, y = before.names[dragged].at
    assert after.names[dragged].at == pytest.approx((x + 20, y + 4))
    assert after.names[other] == before.names[other]


def test_what_has_no_room_even_for_a_number_is_listed_by_its_cell():
    view = view_of("""units:
      - {id: lost, at: [95, 65]}
      - {id: host, at: [90, 60], footprint: [170, 110], show_name: false}""")
    lettering = lettering_of(view)
    assert [(label, wording.text) for label, wording in lettering.numbered] == [("J7", "lost")]
    assert not lettering.names


def test_a_name_says_that_its_thing_is_secret_or_comes_later():
    view = view_of("""sides: [{id: b}]
units: [{id: Able, at: [30, 30], side: b, secret: true}, {id: Baker, at: [90, 60], arrives: 3}]
entries: [{id: Road, at: [0, 90], turn: 2}]""")
    written = {name.wording.text for name in lettering_of(view).names.values()}
    assert written == {"Able (secret)", "Baker (turn 3)", "Road, turn 2"}


def test_a_zones_name_leaves_its_middle_to_the_units():
    view = view_of("zones: [{id: z, name: Camp, outline: '40,20 140,20 140,100 40,100'}]")
    _x, y = name_of(view, view.zones[0]).at
    assert 20 < y < 30


@pytest.mark.parametrize(
    "terrain",
    [
        "[{type: building, outline: '80,92 100,92 100,105 80,105'}]",
        "[{type: woods, name: Long Wood, outline: '10,10 60,10 60,110 10,110'},"
        " {type: sea, outline: '0,70 70,70 70,119 0,119'}]",
    ],
    ids=["building", "lake"],
)
def test_a_name_gives_way_to_terrain_that_is_moved_under_it(terrain):
    view = view_of(f"{ABLE}terrain: {terrain}")
    before, moved = lettering_of(view), edits.move(view, {view.terrain[-1].uid}, (0, -30))
    assert lettering_of(moved, before).names == lettering_of(moved).names != before.names


def test_names_are_lettered_afresh_in_another_style():
    view = view_of(ABLE)
    before, restyled = lettering_of(view), replace(view, style="line")
    assert lettering_of(restyled, before).names == lettering_of(restyled).names != before.names


@pytest.mark.parametrize("swing", [3, 10, 20])
@pytest.mark.parametrize("step", [2, 4, 9, 16])
def test_the_words_of_a_winding_stream_keep_apart_and_off_it(swing, step):
    view = fault("maps/meander.yaml")
    path = Polyline([(x, 68 + swing * (n % 2)) for n, x in enumerate(range(0, 81, step))])
    view = replace(view, terrain=(replace(view.terrain[0], path=path),))
    name = name_of(view, view.terrain[0])
    words = [ink_of([each]) for each in texts(name.marks())]
    assert " ".join(line.text for line in name.lines) == "Little Meandering Brook"
    assert all(first.distance(second) > 0.1 for first, second in itertools.combinations(words, 2))
    assert not any(view.terrain[0].geometry.intersects(each) for each in words)


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_a_unit_at_the_tail_of_an_arrow_keeps_its_name(heading):
    x, y = ahead((90, 60), heading, 40)
    view = view_of(
        "units: [{id: a, name: Alfa Company, kind: paratroops, size: 9, jump: {start: [90, 60], heading: 90}}]\n"
        f"arrows: [{{kind: attack, path: [[90, 60], [{x:.1f}, {y:.1f}]]}}]"
    )
    name = name_of(view, view.units[0])
    assert name.wording.text == "Alfa Company"
    assert not ink_of(name.marks()).intersects(view.arrows[0].footprint_on(Sizes.of(view.board)))


def test_at_maleme_a_name_keeps_off_a_zones_border_and_its_symbol_is_by_its_figure():
    view = fault("maps/maleme.yaml")
    names = {unit.name: name_of(view, unit) for unit in view.units}
    assert not ink_of(names["4. Kompanie (Koch)"].marks()).intersects(view.zones[0].geometry.boundary)
    west, north, _east, south = names["Troop, 7 RTR"].boxes[0]
    assert (west, (north + south) / 2) == pytest.approx((1895, 930), abs=10)


def test_a_hex_is_named_only_where_its_name_can_be_read():
    view = fault("maps/maida.yaml")
    layers, _sheet = map_layers(view, 1000, MapOptions())
    shown = {each.text: each for each in texts(layers["grid"])}
    assert {"E1", "K10", "A5", "T4"} - shown.keys() == {"K10"}, "the river runs through K10's"
    assert shown.keys() & {"Q3", "P3", "U12"} == set(), "in the wood, and cut by the edge"
    assert not ink_of(shown.values()).intersects(ink_of(layers["names"]))
    assert len(shown) > 120


@pytest.mark.parametrize("path", ["50,50 50.2,50", "50,50 51.5,50", "50,50 53,50", "50,50 53,50 53,53 50,53 50,50"])
def test_a_path_too_short_for_its_name_has_it_beside(path):
    view = view_of(f"terrain: [{{type: stream, name: Mill Race, width: 1, path: '{path}'}}]")
    assert [line.text for line in name_of(view, view.terrain[0]).lines] == ["Mill Race"]
