"""On a page, units are large enough to be read, hide no neighbour, and keep their icons' shapes."""

import itertools
import math
from dataclasses import replace

import pytest
from PySide6.QtGui import QTransform

from jumpline.assets import shipped
from jumpline.drawing.legible_units import with_legible_units
from jumpline.drawing.marks import bounds_of
from jumpline.drawing.symbols import side_colours, turned_symbol
from jumpline.drawing.whole_map import map_layers
from jumpline.formats.reading import read_file, read_scenario
from jumpline.model.map_options import MapOptions
from jumpline.model.sizes import Sizes
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_within

pytestmark = pytest.mark.usefixtures("qapp")


def table_with(*units):
    """A board on which a dot is a metre."""
    rows = "".join(f"  - {{id: u{n}, show_name: false, {unit}}}\n" for n, unit in enumerate(units))
    return view_as(read_scenario("format: 2\nboard: {width: 1000, height: 700}\nunits:\n" + rows).scenario, None)


def sizes_on_a_page(*units):
    return [unit.footprint for unit in with_legible_units(table_with(*units)).units]


def test_a_small_stand_grows_and_a_long_frontage_stays_true():
    stands = ("at: [100, 100], footprint: [10, 5]", "at: [300, 100], footprint: [90, 5]")
    assert sizes_on_a_page(*stands, "at: [500, 100], footprint: [5, 60]") == [(32, 21), (90, 21), (21, 60)]


def test_stands_shoulder_to_shoulder_grow_only_in_depth():
    for frontage, depth in sizes_on_a_page(*(f"at: [{x}, 100], footprint: [20, 5]" for x in (100, 120, 140))):
        assert frontage == 20
        assert depth > 12


def test_a_stand_is_five_millimetres_on_a5_and_true_on_a_map_to_play_on():
    view = table_with("at: [100, 100], footprint: [10, 5]")
    (placed,), _size = map_within(view, MapOptions(without=frozenset({"title", "key"})), (128, 190))
    (stand,) = placed.marks[-2].marks  # the last is what lies under the map
    assert 5.5 < stand.bounds().width() * placed.scale < 7.5
    for options in (MapOptions(board_only=True), MapOptions(px_per_inch=2)):
        assert bounds_of(map_layers(view, 0, options)[0]["units"][0].marks).width() < 13


def test_figures_grow_until_they_touch_and_a_short_jump_line_is_drawn_longer():
    view = table_with("figures: '99,99'", "figures: '300,99 308,99'", "size: 2, jump: {start: [9, 400], heading: 90}")
    sizes = Sizes.of(view.board)
    alone, pair, stick = with_legible_units(view).units
    assert (alone.figure_radius(sizes), pair.figure_radius(sizes)) == pytest.approx((7, 8 / 2.1))
    assert math.dist(stick.jump.start, stick.line_end(sizes)) == pytest.approx(34)


@pytest.mark.parametrize("name", ["albuera", "quatre-bras", "pegasus-bridge", "la-fiere"])
def test_no_unit_comes_to_hide_another_on_a_small_page(name):
    view = view_as(read_file(shipped("scenarios", f"{name}.yaml")).scenario, None)
    view = replace(view, board=replace(view.board, magnified=1.6))
    grounds = [unit.footprint_on(Sizes.of(view.board)) for unit in with_legible_units(view).units if unit.positions]
    assert all((one & other).area < 0.06 * one.area for one, other in itertools.permutations(grounds, 2))


@pytest.mark.parametrize("facing", [0, 90, 180, 270])
def test_an_icon_keeps_its_shape_and_stays_upright_in_a_long_frontage(facing):
    symbol = turned_symbol("anti_tank", side_colours(table_with("size: 1"), None), 120, 20, facing)
    icon = QTransform().rotate(facing + symbol.angle).map(symbol.marks[3].path)
    box = icon.boundingRect()
    assert 1.1 < box.width() / box.height() < 1.6
    assert icon.elementAt(1).y == pytest.approx(box.top())  # its point
