"""An import adds nothing unsaid, fits its table to what it has, and says what matters first."""

from pathlib import Path

import numpy as np
import pytest

from jumpline.formats.map_files import read_height_files
from jumpline.formats.map_to_table.board_size import board_for
from jumpline.formats.map_to_table.framing import first_table, usual_window
from jumpline.formats.map_to_table.hills import hills_of
from jumpline.formats.map_to_table.tags import shipped_table
from jumpline.formats.maps.map_data import MapData
from jumpline.formats.maps.projection import Window
from jumpline.model.geometry import NOWHERE
from map_samples import BBOX, PLACE, area, box, collection, line, point, write_cone_geotiff, write_geotiff

CROSSING = (line((0, 105), (400, 105), highway="primary"), line((205, 0), (205, 200), waterway="stream"))


@pytest.mark.parametrize(
    ("drawn", "expected", "longest"),
    [
        (line((170, 105), (240, 105), man_made="bridge", name="Old"), ("bridge", "Old"), 70),
        (line((204, 105), (206, 105), man_made="bridge", name="Old"), ("bridge", "Old"), 12),
        (area(box(180, 90, 230, 120), man_made="bridge", name="Old"), ("bridge", "Old"), 50),
        (point((205, 105), ford="yes", name="Old"), ("ford", "Old"), 10),
    ],
)
def test_no_bridge_is_added_where_the_map_has_a_crossing(run, drawn, expected, longest):
    Path("a.geojson").write_text(collection(*CROSSING, drawn))
    result, scenario = run("a.geojson", "--bbox", BBOX, "--scale", 500, "--playable", 100)
    (crossing,) = (each for each in scenario.terrain if each.type in ("bridge", "ford"))
    west, _north, east, _south = crossing.geometry.bounds
    assert ((crossing.type, crossing.name), result.json["guesses"]) == (expected, [])
    assert east - west == pytest.approx(longest, abs=2)


def test_an_added_bridge_is_a_guess_with_its_cell(run):
    Path("a.geojson").write_text(collection(*CROSSING))
    result, _scenario = run("a.geojson", "--bbox", BBOX, "--scale", 500, "--playable", 60)
    (guess,) = result.json["guesses"]
    assert (guess.startswith("Bridges added"), guess.endswith("at K6.")) == (True, True), guess


def test_a_faithful_import_bridges_a_river_and_says_so(run):
    Path("a.geojson").write_text(collection(CROSSING[0], line((205, 0), (205, 200), waterway="river")))
    result, scenario = run("a.geojson", "--bbox", BBOX, "--scale", 500)
    assert [each.type for each in scenario.terrain] == ["river", "road", "bridge"]
    (guess,) = result.json["guesses"]
    assert (guess.startswith("Bridges added"), guess.endswith("at K6.")) == (True, True), guess


def test_fallbacks_and_what_is_unticked_come_before_the_obvious(cli):
    def mark(name, top, inside=""):
        ring = " ".join(f"{x},{y}" for x, y in PLACE.degrees(box(10, top, 50, top + 30)))
        shape = f"<Polygon><outerBoundaryIs><coordinates>{ring}</coordinates></outerBoundaryIs></Polygon>"
        return f"<Placemark><name>{name}</name>{inside}{shape}</Placemark>"

    woods = f"<Folder><name>Woods</name>{mark('North Wood', 0)}{mark('', 40)}</Folder>"
    others = mark("Untitled Polygon", 80) + mark("Old marsh", 120, "<visibility>0</visibility>")
    Path("a.kml").write_text(f"<kml>{woods}{others}</kml>")
    lines = [each for each in cli("import", "a.kml", "-o", "out.yaml").out.splitlines() if each]
    assert lines[lines.index("Guessed:") : -1] == [
        "Guessed:",
        "Not recognised, and so drawn as “Scrub”: 1 shape with no name.",
        "Skipped:",
        "Not ticked in Google Earth: 1. (Old marsh)",
        "Known by name:",
        "Woods, going by the name or the folder: North Wood, 1 shape with no name.",
    ]


def test_heights_that_name_no_unit_can_be_said_to_be_feet(run):
    write_cone_geotiff(Path("dem.tif"), height=200)
    result, scenario = run("--elevation", "dem.tif", "--bbox", BBOX, "--height-unit", "ft", "--hill-step", 20)
    assert result.json["notes"][1:] == [
        "The lowest ground is at 30 m, and the highest at 89 m.",
        "The heights of “dem.tif” were converted from feet to metres.",
    ]
    assert scenario.notes == "Each hill level is 20 m of real ground. Level 1 begins at a height of 50 m."


def test_mountains_in_unnamed_feet_give_no_hills_until_that_is_said(run):
    write_cone_geotiff(Path("dem.tif"), height=14_000)
    assert "If it is in feet" in run("--elevation", "dem.tif", "--bbox", BBOX)[0].err
    assert run("--elevation", "dem.tif", "--bbox", BBOX, "--height-unit", "ft")[0].json["hill_step"] == 1000


def test_a_files_own_unit_stands_and_an_unused_file_is_named_but_not_warned_of(run):
    values = np.arange(1600, dtype="f4").reshape(40, 40)
    write_geotiff("named.tif", values, (2, 48), 0.001, keys={4099: 9001})
    write_geotiff("bare.tif", values, (2, 48), 0.001)
    notes = run("--elevation", "named.tif", "--elevation", "bare.tif")[0].json["notes"]
    assert notes[2:] == ["Not used, being off the table or under other heights: bare.tif."]
    result, _scenario = run("--elevation", "named.tif", "--height-unit", "ft")
    assert ("--height-unit was not used" in result.err, result.json["notes"]) == (True, notes[:2])


@pytest.mark.parametrize(
    ("corner", "step", "code"),
    [((2, 48), 0.0003, 4326), ((2, 48), 0.00002, 4326), ((2, 48), 0.01, 4326), ((720_000, 6_440_000), 30, 32630)],
)
def test_a_table_of_heights_alone_lies_on_its_tile(tmp_path, corner, step, code):
    write_geotiff(tmp_path / "dem.tif", np.arange(1600, dtype="f4").reshape(40, 40), corner, step, code)
    data = MapData(heights=read_height_files([tmp_path / "dem.tif"], None))
    usual = usual_window(data, shipped_table())
    for window, board in ((usual, board_for(usual)), first_table(data, shipped_table(), usual)):
        assert not hills_of(data.heights, window, board, None, 0, NOWHERE).is_amiss
        assert window.width > 0.7 * min(4500, Window.around(*data.heights[0].box).width)
