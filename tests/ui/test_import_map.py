import gc
import json

import pytest
from PIL import Image
from PySide6.QtCore import Qt

from jumpline.formats.maps.projection import Window
from jumpline.ui.files.importing.start import ask_for_maps, import_map
from map_samples import osm_elements, osm_xml, write_cone_geotiff
from samples import EXAMPLES

PLACES = EXAMPLES.parent / "faults" / "places"
LEFT = Qt.MouseButton.LeftButton
PLACE = Window(10, 50, 0, 180, 120)


@pytest.fixture
def path(app):
    def feature(kind, coordinates, **tags):
        return {"type": "Feature", "properties": tags, "geometry": {"type": kind, "coordinates": coordinates}}

    features = [
        feature("Polygon", [PLACE.degrees([(0, 0), (180, 0), (180, 120), (0, 120)]).tolist()], natural="wood"),
        feature("LineString", PLACE.degrees([(20, 60), (160, 60)]).tolist(), power="line"),
    ]
    path = app.folder / "wood.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def importing(app, paths, *answers):
    found = []
    shown = app.answering(lambda: found.append(import_map(app.window, paths or ask_for_maps(app.window))), *answers)
    return found[0], shown


def drag(app, preview, start, end):
    app.qtbot.mousePress(preview, LEFT, pos=start.toPoint())
    app.qtbot.mouseMove(preview, end.toPoint())
    app.qtbot.mouseRelease(preview, LEFT, pos=end.toPoint())


def test_the_table_is_sized_dragged_and_turned(app, path):
    def work(dialog):
        assert dialog.minimumSizeHint().width() <= 1366
        assert dialog.minimumSizeHint().height() <= 700
        app.type("Table size", "60")
        app.type("Table size", "30", 1)
        app.type("Scale 1:", "200")
        preview = dialog.preview
        drag(app, preview, preview.on_screen(0.5, 0.5), preview.on_screen(0.75, 0.5))
        drag(app, preview, preview.handle, preview.on_screen(1, 0.5))
        assert app.control("Angle (°)").text() == "90"
        app.qtbot.waitUntil(lambda: "not in the tag table: 1." in dialog.summary.toPlainText())
        app.push("Import")

    scenario, _shown = importing(app, None, "Choose files…", path, work)
    assert (scenario.board.width, scenario.board.height, scenario.board.scale) == (120, 60, 200)
    assert PLACE.metres(scenario.origin[:2])[0].tolist() == pytest.approx([120, 60], abs=1)
    assert scenario.origin[2] == 90
    app.qtbot.waitUntil(gc.isenabled)


def test_changed_tags_are_remembered_until_reset(app, path):
    def work(dialog):
        app.tab("Tags", dialog.pages.tabBar())
        app.choose("power=line", "Wall")
        app.type("Width of power=line", "2")
        app.push("Cancel", dialog)

    def reset(dialog):
        app.tab("Tags", dialog.pages.tabBar())
        app.push("Reset the tag table")
        app.push("Import")

    assert importing(app, [path], work)[0] is None
    scenario, _shown = importing(app, [path], "Import")
    assert [(shape.type, shape.width) for shape in scenario.terrain] == [("woods", None), ("wall", 2)]
    assert len(importing(app, [path], reset)[0].terrain) == 1


def test_an_empty_table_and_a_broken_file_say_why(app, path):
    def work(dialog):
        app.tab("Tags", dialog.pages.tabBar())
        app.choose("natural=wood", "Leave out")
        app.qtbot.waitUntil(lambda: not dialog.import_button.isEnabled())
        assert "no usable terrain" in dialog.summary.toPlainText()
        app.push("Cancel")

    importing(app, [path], work)
    path.write_text("{\n,")
    scenario, shown = importing(app, [path], "OK")
    assert scenario is None
    assert "Line 2" in shown[0]


def test_the_slider_and_the_hill_step_change_what_is_imported(app):
    (app.folder / "map").write_text(osm_xml(osm_elements([({"highway": "track"}, [(0, 100), (400, 100)])])))
    write_cone_geotiff(app.folder / "dem.tif")

    def work(dialog):
        app.qtbot.keyClick(app.control("Faithful – Playable").focusProxy(), Qt.Key.Key_End)
        app.type("Scale 1:", "250")
        app.type("Metres a level", "10")
        app.qtbot.waitUntil(lambda: " 10 m " in dialog.summary.toPlainText())
        assert "pieces" in dialog.pieces.text()
        app.push("Import")

    app.answering(lambda: app.window.take_files([app.folder / "dem.tif", app.folder / "map"]), work)
    assert [(each.type, each.width) for each in app.scenario.terrain] == [("hill", None)] * 3 + [("track", 4)]


def test_the_table_is_centred_on_a_village_chosen_by_name(app):
    def work(dialog):
        app.choose("Centre it on", "Brill")
        app.push("Import")

    scenario, _shown = importing(app, [PLACES / "two-villages.osm.pbf"], work)
    assert (scenario.name, scenario.origin[:2]) == ("Brill", (2.1, 48.06))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("overpass-timeout-partial.osm", ["run out of memory"]),
        ("hidden.kml", ["Road, going by the name", "Not ticked in Google Earth: 2."]),
    ],
)
def test_the_summary_has_the_servers_error_the_guesses_and_what_is_left_out(app, name, words):
    def work(dialog):
        app.qtbot.waitUntil(lambda: all(each in dialog.summary.toPlainText() for each in words))
        app.push("Import")

    assert [each.type for each in importing(app, [PLACES / name], work)[0].terrain] == ["road"]


@pytest.mark.parametrize(
    ("name", "words"), [("api-refusal.osm", "limit is 50000"), ("overpass-failed.osm", "of memory")]
)
def test_a_dropped_refusal_is_shown_in_the_servers_words(app, name, words):
    shown = app.answering(lambda: app.window.take_files([PLACES / name]), "OK")
    assert words in shown[0]


def test_a_dropped_file_goes_to_its_place_or_is_named(app):
    app.open("board: {width: 400, height: 200}\norigin: [-1.36, 49.4, 0]")
    write_cone_geotiff(app.folder / "dem.tif")
    Image.new("RGB", (40, 30), "red").save(app.folder / "scan.dat", "TIFF")
    (app.folder / "walk.gpx").write_text("<gpx/>")
    app.answering(lambda: app.window.take_files([app.folder / "dem.tif"]), "Feet")
    app.window.take_files([app.folder / "scan.dat"])
    assert ({each.type for each in app.scenario.terrain}, len(app.scenario.pictures)) == ({"hill"}, 1)
    assert "Each hill level is 3 m" in app.scenario.notes
    assert "GPS track" in app.answering(lambda: app.window.take_files([app.folder / "walk.gpx"]), "OK")[0]


def test_opening_a_map_as_if_it_were_a_scenario_imports_it(app):
    (app.folder / "map.osm").write_text(osm_xml(osm_elements([({"highway": "track"}, [(0, 100), (400, 100)])])))
    app.answering(lambda: app.window.files.open_path(app.folder / "map.osm"), lambda _dialog: app.push("Import"))
    assert [each.type for each in app.scenario.terrain] == ["track"]


def test_heights_alone_are_placed_by_latitude_and_say_when_a_level_is_too_high(app):
    write_cone_geotiff(app.folder / "dem.tif")

    def work(dialog):
        app.type("Metres a level", "1000")
        app.qtbot.waitUntil(lambda: "less than one level" in dialog.summary.toPlainText())
        app.type("Latitude", "10")
        app.qtbot.waitUntil(lambda: "misses the table" in dialog.summary.toPlainText())
        app.push("Cancel")

    app.answering(lambda: app.window.take_files([app.folder / "dem.tif"]), work)
    assert app.window.at_start


@pytest.mark.parametrize("scale", ["100", "333", "2500"])
def test_an_inch_table_has_whole_cells_of_round_inches(app, path, scale):
    def work(_dialog):
        app.push("inches")
        app.type("Scale 1:", scale)
        app.push("Import")

    board = importing(app, [path], work)[0].board
    assert (board.on_table(board.cell), board.columns, board.rows) == (pytest.approx(2), 36, 24)


def test_files_of_heights_are_listed_removed_and_said_to_be_in_feet(app):
    for name, height in (("first.tif", 20), ("second.tif", 200)):
        write_cone_geotiff(app.folder / name, height)

    def work(dialog):
        def wait_for(*texts):
            files = dialog.hills.files
            app.qtbot.waitUntil(lambda: tuple(files.item(n).text() for n in range(files.count())) == texts)

        wait_for("first.tif: used", "second.tif: not used")
        assert "“second.tif” does not name" not in dialog.summary.toPlainText()
        app.push("Remove")
        wait_for("second.tif: used")
        app.push("feet")
        app.qtbot.waitUntil(lambda: "lowest ground is at 30 m" in dialog.summary.toPlainText())
        assert "converted from feet" in dialog.summary.toPlainText()
        app.push("Import")

    scenario, _shown = importing(app, [app.folder / "first.tif", app.folder / "second.tif"], work)
    assert "Each hill level is" in scenario.notes


def test_removing_the_only_heights_leaves_nothing_to_import(app):
    write_cone_geotiff(app.folder / "dem.tif")

    def work(dialog):
        app.push("Remove")
        app.qtbot.waitUntil(lambda: "no usable terrain" in dialog.summary.toPlainText())
        app.push("Cancel")

    assert importing(app, [app.folder / "dem.tif"], work)[0] is None


def test_an_overlay_that_will_be_offered_is_not_called_skipped(app):
    road = "<Placemark><name>Road</name><LineString><coordinates>2,48 2.01,48</coordinates></LineString></Placemark>"
    (app.folder / "a.kml").write_text(f"<kml>{road}<GroundOverlay/></kml>")

    def work(dialog):
        app.qtbot.waitUntil(lambda: "offered for tracing after Import: 1." in dialog.summary.toPlainText())
        assert "Skipped" not in dialog.summary.toPlainText()
        app.push("Cancel")

    importing(app, [app.folder / "a.kml"], work)
