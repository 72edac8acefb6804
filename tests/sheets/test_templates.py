"""What the templates and the jump aids say and measure, read from their marks."""

import itertools
import math

import pytest
from PySide6.QtGui import QColor

from jumpline.model.geometry import ahead
from jumpline.model.print_options import TemplateOptions
from jumpline.model.rules import Rules
from jumpline.problems import InputError
from jumpline.sheets import printing
from jumpline.sheets.drop_aids import aid_arts
from jumpline.sheets.march_templates import draw_compasses, draw_half_wheel, draw_reaches
from jumpline.sheets.output import pages_as_pdf
from jumpline.sheets.templates import template_pages
from jumpline.sheets.wheel import draw_wheel
from reading_pdfs import page_texts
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
    assert drawn.words[-2].startswith(f"Case {case.upper()}")
    assert drawn.words[-1].endswith("Cells of 2 cm.")


def test_a_compass_for_an_inch_table_gives_its_cells_in_inches():
    (art,) = draw_compasses(TemplateOptions(cases="a", cell_mm=31.75, unit="in"))
    assert read(art).words[-1].endswith("Cells of 1.25 in.")


def test_a_reach_gives_the_cost_of_each_cell():
    (art,) = draw_reaches(TemplateOptions(cases="a", cell_mm=10, mp=3))
    drawn = read(art)
    cells = {(round(each.x, 1), round(each.y, 1)): each.centre for each in drawn.sized(10, 10)}
    left, top = (min(each) for each in zip(*cells, strict=True))
    rows = [[" "] * 7 for _row in range(5)]
    for (x, y), centre in cells.items():
        rows[round((y - top) / 10)][round((x - left) / 10)] = "".join(drawn.words_near(centre, 5)) or "^"
    assert ["".join(row) for row in rows] == ["3333333", " 22222 ", " 31113 ", "  2^2  ", "  3 3  "]
    assert "Case A: objective at 0°. 3 movement points on open ground" in drawn.words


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
    assert base.centre == pytest.approx((75, 75))
    sectors = [wheel.words_near(ahead(base.centre, way, 54), 6) for way in range(0, 181, 45)]
    assert sectors == [["0", "17.5 cm"], ["0", "17.5 cm"], ["+1", "8.75 cm"], ["+2", "5.8 cm"], ["+3", "4.4 cm"]]
    assert "7 points" in wheel.words
    assert gauge.sized(75, 16)
    assert tick_places(gauge.sized(75, 4)[0]) == pytest.approx([0, 25, 50, 75])
    assert gauge.words == ["Free radius, 7.5 cm: no penalty this near the objective"]
    assert len(draw_wheel(TemplateOptions(kind="wheel", rules=Rules(free_radius=0)))) == 1


def tick_places(shape, length=None):
    path = shape.mark.path
    feet = (path.elementAt(n) for n in range(1, path.elementCount(), 2))
    return [foot.x for foot in feet if length in (None, foot.y)]


def figures_on(art, millimetres_each):
    """The figures on one strip of a ruler, after checking that each is at its tick and each tick is true."""
    drawn = read(art)
    figures = [float(each) for each in drawn.words[:-1]]
    places = [(each - figures[0]) * millimetres_each for each in figures]
    assert tick_places(drawn.sized(places[-1], 6)[0], length=6) == pytest.approx(places)
    assert [each.x for each in drawn.texts[:-1]] == pytest.approx(places, abs=0.7)
    assert drawn.sized(places[-1], 20)
    assert art.fits((210, 297))
    return figures


@pytest.mark.parametrize(
    ("scale", "step", "ends"), [(100, 1, [18, 36, 54, 72]), (300, 5, [50, 100]), (20, 0.2, [3.6, 7.2, 10.8, 14.4])]
)
def test_the_jump_rulers_are_true_and_join_end_to_end(scale, step, ends):
    _disc, _clock, *strips = aid_arts(TemplateOptions(kind="jump", scale=scale))
    figures = [figures_on(strip, 1000 / scale) for strip in strips]
    assert [(each[0], each[-1]) for each in figures] == list(itertools.pairwise([0, *ends]))
    assert figures[0][1] == step
    assert read(strips[0]).words[-1].endswith(f"at 1:{scale}: each point is {round(100 / scale, 2):g} cm")


@pytest.mark.parametrize(
    ("method", "scale", "point", "strips"),
    [("glider", 100, 25.4, [(0, 7), (7, 14), (14, 16)]), ("short", 100, 10, [(0, 10)]), ("short", 500, 2, [(0, 10)])],
)
def test_a_scatters_ruler_is_true_and_reaches_its_farthest_drift(method, scale, point, strips):
    arts = aid_arts(TemplateOptions(kind="jump", scale=scale, method=METHODS[method]))
    rulers = [art for art in arts if art.size[1] == 20]
    figures = [figures_on(ruler, point) for ruler in rulers]
    assert [(each[0], each[-1]) for each in figures] == strips
    assert figures[0][1] == (5 if point < 7 else 1)  # so that the figures stay apart
    tabs = [len(read(ruler).sized(9, 20)) for ruler in rulers]
    assert tabs == [1] * (len(rulers) - 1) + [0]


@pytest.mark.parametrize(
    ("options", "diameters", "words"),
    [
        ({"rules": Rules(capture_radius=4.25)}, [85], "Capture: 4.25 cm"),
        ({"scale": 500}, [20], "Capture: 1 cm"),
        ({"method": METHODS["scatter_d6"]}, [100], "Lay the cross where he lands."),
        ({"method": METHODS["glider"]}, [101.6, 50.8], "A soldier inside the outer circle is too near."),
    ],
)
def test_a_disc_is_true_and_has_a_cross_at_its_centre(options, diameters, words):
    disc = read(aid_arts(TemplateOptions(kind="jump", **options))[0])
    *circles, cross = disc.shapes
    assert [each.width for each in circles] == pytest.approx(diameters)
    assert all(each.centre == pytest.approx(cross.centre) for each in circles)
    assert disc.words[0].startswith(words)


def bearing_of(dial, words):
    x, y = dial.where(words)
    return round(math.degrees(math.atan2(x - 40, 40 - y))) % 360


def test_the_wind_clock_and_the_dials_point_the_right_ways():
    clock = read(aid_arts(TemplateOptions(kind="jump", rules=Rules(capture_radius=0)))[0])
    any_way = read(aid_arts(TemplateOptions(kind="jump", method=METHODS["glider"]))[1])
    for hour in range(1, 13):
        heading = hour * 30 % 360
        assert bearing_of(clock, str(hour)) == bearing_of(clock, f"{heading}°") == heading
        assert bearing_of(any_way, str(hour)) == heading
    four_ways = read(aid_arts(TemplateOptions(kind="jump", method=METHODS["short"]))[0])
    assert [bearing_of(four_ways, each) for each in "1234N"] == [0, 90, 180, 270, 0]
    assert bearing_of(clock, "N") == arrow_heading(clock, (40, 40)) == 0


@pytest.mark.parametrize("method", [None, METHODS["glider"]])
def test_the_procedure_is_numbered_after_the_pages_to_cut_out(method):
    pages = template_pages(TemplateOptions(kind="jump", method=method))
    assert len(pages) > 1
    assert f"{len(pages)} / {len(pages)}" in page_texts(pages_as_pdf(pages, ""), running_heads=True)[-1]


def test_a_method_that_counts_in_cells_has_no_ruler():
    assert len(aid_arts(TemplateOptions(kind="jump", method=METHODS["hex_drift"]))) == 2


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
        ({"kind": "jump", "scale": 1, "method": METHODS["short"]}, "more than 5 m"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_cause(options, words):
    with pytest.raises(InputError, match=words):
        template_pages(TemplateOptions(**options))


def test_a_wheel_grows_round_a_large_base():
    wheel = read(draw_wheel(TemplateOptions(kind="wheel", cell_mm=120))[0])
    (base,) = wheel.sized(120, 120)
    assert wheel.words_near(base.centre, 65) == ["8 points"]


def test_the_check_bar_is_marked_in_centimetres():
    drawn = Drawn(template_pages(TemplateOptions())[0].draw())
    (bar,) = drawn.sized(100, 2)
    assert [each.x - bar.x for each in drawn.sized(10, 2)] == pytest.approx([0, 20, 40, 60, 80])


def test_pages_that_are_drawn_ahead_for_a_printer_are_all_there():
    pages = template_pages(TemplateOptions(kind="wheel", cell_mm=120))
    ready = printing.draw_pages_ahead(pages, lambda _share: None)
    assert len(pages) > 1
    assert [Drawn(page.draw()).words for page in ready] == [Drawn(page.draw()).words for page in pages]


@pytest.mark.parametrize("grey", [True, False])
def test_a_half_wheel_has_colour_unless_it_is_grey(grey):
    (art,) = draw_half_wheel(TemplateOptions(grey=grey))
    assert any(QColor(each.mark.fill).saturation() for each in read(art).shapes if each.mark.fill) != grey
