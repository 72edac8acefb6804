"""What the templates and the jump aids say and measure, read from their marks."""

import itertools
import math
from dataclasses import replace

import pytest
import shapely
from PySide6.QtGui import QColor

from jumpline.model.geometry import ahead
from jumpline.model.print_options import Marcher, TemplateOptions, options_for
from jumpline.model.rules import Rules
from jumpline.problems import InputError
from jumpline.sheets import printing
from jumpline.sheets.drop_aids import aid_arts
from jumpline.sheets.march_templates import draw_compasses, draw_half_wheel, draw_reaches
from jumpline.sheets.templates import template_pages
from jumpline.sheets.wheel import draw_wheel
from reading_sheets import Drawn
from samples import view

METHODS = view("drop_methods: {short: {distance: d6, directions: 4, downwind: [0, 0, 2, 4], enemy_within: 0}}").methods


def read(art):
    """Checks first that nothing lies outside the size that the picture claims, or is too small to read."""
    drawn = Drawn(art.whole)
    width, height = art.size
    for each in (*drawn.shapes, *drawn.texts):
        assert -0.1 < each.x <= each.x + each.width < width + 0.1
        assert -0.1 < each.y <= each.y + each.height < height + 0.1
    assert all(each.mark.size > 1.4 for each in drawn.texts)
    return drawn


def arrow_heading(drawn, centre):
    """Of the arrow whose shaft passes through that point."""
    shafts = (each for each in drawn.shapes if each.mark.path.elementCount() == 2 and not each.mark.dashes)
    path = min(shafts, key=lambda each: math.dist(each.centre, centre)).mark.path
    start, end = path.elementAt(0), path.elementAt(1)
    return round(math.degrees(math.atan2(end.x - start.x, start.y - end.y))) % 360


@pytest.mark.parametrize(
    ("case", "towards", "penalties"),
    [("a", 0, "0 +1 +2 +3 +7.25 +3 +2 +1"), ("b", 45, "+1 0 +1 +2 +3 +7.25 +3 +2")],
)
def test_a_compass_has_each_neighbours_penalty_and_number(case, towards, penalties):
    (art,) = draw_compasses(TemplateOptions(cases=case, cell_mm=20, rules=Rules(penalties=(0, 1, 2, 3, 7.25))))
    drawn = read(art)
    neighbours = [(30, 10), (50, 10), (50, 30), (50, 50), (30, 50), (10, 50), (10, 30), (10, 10)]
    assert [drawn.words_near(at, 10) for at in neighbours] == [
        [owed, str(number)] for number, owed in enumerate(penalties.split(), 1)
    ]
    assert len(drawn.sized(20, 20)) == 9
    assert arrow_heading(drawn, (30, 30)) == towards
    assert drawn.words[-1] == case.upper()
    assert art.notes[0].endswith("Cells of 2 cm.")
    assert art.notes[1].startswith(f"Case {case.upper()}")


def test_a_compass_for_an_inch_table_gives_its_cells_in_inches():
    (art,) = draw_compasses(TemplateOptions(cases="a", cell_mm=31.75, unit="in"))
    assert art.notes[0].endswith("Cells of 1.25 in.")


def test_a_reach_gives_the_cost_of_each_cell():
    (art,) = draw_reaches(TemplateOptions(cases="a", cell_mm=10, mp=3))
    drawn = read(art)
    cells = {(round(each.x, 1), round(each.y, 1)): each.centre for each in drawn.sized(10, 10)}
    left, top = (min(each) for each in zip(*cells, strict=True))
    rows = [[" "] * 7 for _row in range(5)]
    for (x, y), centre in cells.items():
        rows[round((y - top) / 10)][round((x - left) / 10)] = "".join(drawn.words_near(centre, 5))
    assert ["".join(row) for row in rows] == ["3333333", " 22222 ", " 31113 ", "  2A2  ", "  3 3  "]
    assert "Case A: objective at 0°. 3 movement points on open ground." in art.notes


ARMY = """
board: {width: 1000, height: 1000, scale: 1000, cell: 20}
sides: [{id: red}]
units:
- {id: a, at: [100, 100], mp: 3, footprint: [90, 15], stands: 3}
- {id: b, at: [200, 100], mp: 3, footprint: [30, 15]}
- {id: c, at: [300, 100], mp: 3, footprint: [20, 20], kind: artillery}
- {id: d, at: [400, 100], mp: 5, kind: cavalry}
- {id: e, at: [500, 100], mp: 5, kind: Mamelukes, footprint: [40, 40], side: red, secret: true}
"""


def test_one_reach_serves_every_allowance_of_the_units():
    (art,) = draw_reaches(replace(options_for(view(ARMY)), cases="a"))
    drawn = read(art)
    assert max(float(each) for each in drawn.words if each.isdigit()) == 5
    (limit,) = (each for each in drawn.shapes if each.mark.width == 20 / 8)
    assert (limit.width, limit.height) == pytest.approx((7 * 20, 5 * 20))
    assert art.notes[2:5] == (
        "The thickest lines bound each shorter reach (3 points).",
        "Infantry, Artillery: 3 points.",
        "Cavalry: 5 points.",
    )


def test_a_reach_names_the_allowance_that_is_too_far_to_print():
    (page,) = template_pages(TemplateOptions(kind="reach", allowances=(2, 90), true_scale=False))
    assert page.warnings == ("90 movement points reach more than 40 cells, which is too many to print.",)
    assert "Case A: objective at 0°. 2 movement points on open ground" in Drawn(page.draw()).words


def test_a_wheel_has_the_commonest_base_and_the_kinds_of_its_units_but_for_secret_ones():
    foot, horse, _gauge = map(read, draw_wheel(replace(options_for(view(ARMY)), kind="wheel")))
    assert (len(foot.sized(30, 15)), foot.words[-1]) == (1, "Infantry, Artillery")
    assert (len(horse.sized(20, 20)), horse.words[-1]) == (1, "Cavalry")


@pytest.mark.parametrize("base", [(60, 50), (40, 20), (50, 80), (30, 30), (20, 60), (10, 5)])
def test_a_wheel_marks_its_centre_and_nothing_hides_its_base(base):
    art = draw_wheel(TemplateOptions(kind="wheel", mp=10, marchers=(Marcher(10, "Heavy cavalry", base),)))[0]
    drawn = read(art)
    (outline,), (cross,) = drawn.sized(*base), drawn.sized(8, 8)
    assert outline.centre == cross.centre == pytest.approx((art.size[0] / 2, art.size[1] / 2))
    later = drawn.shapes[drawn.shapes.index(outline) :]
    assert {each.mark.fill for each in later} == {None, "#000000"}
    edge = shapely.box(*outline.mark.path.boundingRect().getCoords()).exterior
    hub = shapely.Point(cross.centre).buffer(art.size[0] / 2 - 34)
    for caption in (each.mark for each in drawn.texts[-2:]):
        letters = shapely.box(*caption.bounds().getCoords()).buffer(-0.2 * caption.size)
        assert (letters.intersects(edge), hub.covers(letters)) == (False, True)
    assert all(each in " ".join(art.notes) for each in ("cross", "arrow", "sector", "circles", "rectangle"))


def test_a_half_wheel_has_five_compasses_that_point_at_the_objective():
    (art,) = draw_half_wheel(TemplateOptions(cell_mm=10, rules=Rules(free_radius=4)))
    drawn = read(art)
    (star,) = (each for each in drawn.shapes if each.mark.path.elementCount() > 9 and each.mark.fill == "#000000")
    x, y = star.centre[0], star.y + 4.6
    for towards, (across, down) in {90: (-5, 0), 135: (-5, -5), 180: (0, -5), 225: (5, -5), 270: (5, 0)}.items():
        centre = x + 10 * across, y + 10 * down
        assert any(each.centre == pytest.approx(centre, abs=0.05) for each in drawn.sized(10, 10))
        assert arrow_heading(drawn, centre) == towards
    assert any(each.mark.dashes and each.width == pytest.approx(90) for each in drawn.shapes)
    assert "Within 4 cells of the objective there is no penalty." in drawn.words


def test_a_wheel_says_how_far_a_base_goes_each_way():
    wheel, gauge = map(read, draw_wheel(TemplateOptions(kind="wheel", cell_mm=25, mp=7, rules=Rules(free_radius=3))))
    (base,) = wheel.sized(25, 25)
    assert base.centre == pytest.approx((62, 62))
    sectors = [wheel.words_near(ahead(base.centre, way, 44), 6) for way in range(0, 181, 45)]
    assert sectors == [["0", "17.5 cm"], ["0", "17.5 cm"], ["+1", "8.75 cm"], ["+2", "5.8 cm"], ["+3", "4.4 cm"]]
    assert "7 points" in wheel.words
    assert gauge.sized(75, 16)
    assert tick_places(gauge.sized(75, 4)[0]) == pytest.approx([0, 25, 50, 75])
    assert gauge.words == ["Free radius, 7.5 cm: no penalty this near the objective"]
    assert len(draw_wheel(TemplateOptions(kind="wheel", rules=Rules(free_radius=0)))) == 1


def tick_places(shape):
    path = shape.mark.path
    return [path.elementAt(n).x for n in range(1, path.elementCount(), 2)]


def figures_on(ruler, millimetres_each):
    """The figures on a ruler's upper edge, after checking that each is at a tick and that the ticks are true."""
    drawn = read(ruler)
    texts = [each for each in drawn.texts if each.y < 8]
    figures = [float(each.mark.text) for each in texts]
    places = [each * millimetres_each for each in figures]
    ticks = tick_places(drawn.shapes[1])
    assert all(any(tick == pytest.approx(place) for tick in ticks) for place in places)
    assert [each.x for each in texts] == pytest.approx(places, abs=0.7)
    assert ruler.size == pytest.approx((places[-1], 20))
    return figures


@pytest.mark.parametrize(("scale", "step", "end"), [(100, 1, 60), (300, 5, 60), (20, 1, 15), (1500, 20, 160)])
def test_the_jump_ruler_is_true(scale, step, end):
    _disc, _clock, ruler, _card = aid_arts(TemplateOptions(kind="jump", scale=scale))
    assert figures_on(ruler, 1000 / scale) == list(range(0, end + 1, step))
    assert read(ruler).words[-1].endswith(f"at 1:{scale}: each point is {round(100 / scale, 2):g} cm")


@pytest.mark.parametrize(
    ("method", "scale", "point", "step", "end"),
    [("glider", 100, 25.4, 1, 16), ("short", 100, 10, 1, 10), ("short", 500, 2, 5, 50)],
)
def test_a_scatters_ruler_is_true_and_reaches_its_farthest_drift(method, scale, point, step, end):
    *_others, ruler, _card = aid_arts(TemplateOptions(kind="jump", scale=scale, drops=(METHODS[method],)))
    assert figures_on(ruler, point) == list(range(0, end + 1, step))


@pytest.mark.parametrize(
    ("options", "diameters", "words"),
    [
        ({"rules": Rules(capture_radius=4.25)}, [85], "Capture: 4.25 cm"),
        ({"scale": 500}, [20], "Capture: 1 cm"),
        ({"drops": (METHODS["scatter_d6"],)}, [100], "Lay the cross where he lands."),
        ({"drops": (METHODS["glider"],)}, [101.6, 50.8], "A soldier inside the outer circle is too near."),
    ],
)
def test_a_disc_is_true_and_has_a_cross_at_its_centre(options, diameters, words):
    disc = aid_arts(TemplateOptions(kind="jump", **options))[0]
    *circles, cross = read(disc).shapes
    assert [each.width for each in circles] == pytest.approx(diameters)
    assert all(each.centre == pytest.approx(cross.centre) for each in circles)
    assert words in disc.notes[0]


def bearing_of(dial, words):
    x, y = dial.where(words)
    return round(math.degrees(math.atan2(x - 40, 40 - y))) % 360


def test_the_wind_clock_and_the_dials_point_the_right_ways():
    clock = read(aid_arts(TemplateOptions(kind="jump", rules=Rules(capture_radius=0)))[0])
    any_way = read(aid_arts(TemplateOptions(kind="jump", drops=(METHODS["glider"],)))[1])
    for hour in range(1, 13):
        heading = hour * 30 % 360
        assert bearing_of(clock, str(hour)) == bearing_of(clock, f"{heading}°") == heading
        assert bearing_of(any_way, str(hour)) == heading
    four_ways = read(aid_arts(TemplateOptions(kind="jump", drops=(METHODS["short"],)))[0])
    assert [bearing_of(four_ways, each) for each in "1234N"] == [0, 90, 180, 270, 0]
    assert bearing_of(clock, "N") == arrow_heading(clock, (40, 40)) == 0


@pytest.mark.parametrize("paper", ["a4", "a5"])
@pytest.mark.parametrize("method", [None, METHODS["glider"]])
def test_the_procedures_words_keep_to_their_card_and_apart(method, paper):
    card = aid_arts(TemplateOptions(kind="jump", drops=(method,), paper=paper))[-1]
    boxes = [each.mark.bounds().adjusted(0.6, 0.6, -0.6, -0.6) for each in read(card).texts]
    assert len(boxes) > 30
    assert all(each.right() < card.size[0] - 3 for each in boxes)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


def test_there_are_aids_for_each_way_that_the_units_land():
    units = (
        "units: [{id: a, size: 4, drop: glider}, {id: b, size: 4, kind: paratroops}, {id: c, size: 4, drop: glider}]"
    )
    words = [word for art in aid_arts(options_for(view(units))) for word in read(art).words]
    assert words.count("The chance of scattering no farther than") == words.count("A parachute jump, step by step") == 1


def test_a_method_that_counts_in_cells_has_no_ruler():
    assert len(aid_arts(TemplateOptions(kind="jump", drops=(METHODS["hex_drift"],)))) == 3


@pytest.mark.parametrize("cases", ["a", "ab"])
@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
def test_a_diagram_keeps_its_cases_apart_and_on_the_page(cases, grid):
    (page,) = template_pages(TemplateOptions(kind="reach", mp=3, cases=cases, grid=grid, true_scale=False))
    drawn = Drawn(page.draw())
    for each in (*drawn.shapes, *drawn.texts):
        assert 9.9 < each.x <= each.x + each.width < page.size[0] - 9.9
        assert 9.9 < each.y <= each.y + each.height < page.size[1] - 9.9
    assert all(math.dist((a.x, a.y), (b.x, b.y)) > 2 for a, b in itertools.combinations(drawn.texts, 2))
    assert sum(each.startswith("Case") for each in drawn.words) == len(cases)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cell_mm": 4.9}, "Cells of 4.9 mm"),
        ({"cell_mm": 1001}, "from 5 to 1000 mm"),
        ({"numbering": ("N", "S")}, "needs 8 labels"),
        ({"mp": -0.5}, "negative"),
        ({"kind": "reach", "mp": 41}, "more than 40 cells"),
        ({"kind": "wheel", "rules": Rules(free_radius=700)}, "too long"),
        ({"kind": "jump", "scale": 1, "drops": (METHODS["short"],)}, "more than 5 m"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_cause(options, words):
    with pytest.raises(InputError, match=words):
        template_pages(TemplateOptions(**options))


def test_a_wheel_grows_round_a_large_base_while_it_fits_a_sheet():
    wheel = read(draw_wheel(TemplateOptions(kind="wheel", cell_mm=80))[0])
    (base,) = wheel.sized(80, 80)
    assert wheel.words_near(base.centre, 45) == ["8 points"]
    assert draw_wheel(TemplateOptions(kind="wheel", cell_mm=120))[0].size == (124, 124)


def test_the_check_bar_is_marked_in_centimetres():
    drawn = Drawn(template_pages(TemplateOptions())[0].draw())
    (bar,) = drawn.sized(100, 2)
    assert [each.x - bar.x for each in drawn.sized(10, 2)] == pytest.approx([0, 20, 40, 60, 80])


def test_pages_that_are_drawn_ahead_for_a_printer_are_all_there():
    pages = template_pages(TemplateOptions(kind="half-wheel"))
    ready = printing.draw_pages_ahead(pages, lambda _share: None)
    assert len(pages) > 1
    assert [Drawn(page.draw()).words for page in ready] == [Drawn(page.draw()).words for page in pages]


@pytest.mark.parametrize("grey", [True, False])
def test_a_half_wheel_has_colour_unless_it_is_grey(grey):
    (art,) = draw_half_wheel(TemplateOptions(grey=grey))
    assert any(QColor(each.mark.fill).saturation() for each in read(art).shapes if each.mark.fill) != grey
