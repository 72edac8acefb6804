"""A picture in a KMZ, a Universal VTT map or a PDF is traced, however the file reaches the window."""

import pytest
from PySide6.QtGui import QImage

from jumpline.model import limits
from jumpline.ui.tools.calibrating import Calibrate
from picture_samples import BOX, UPRIGHT, overlay, png, write_kmz, write_pdf, write_vtt

FIELD = "name: Field\nboard: {width: 900, height: 600, scale: 500}\norigin: [2.002, 48.001, 0]\n"
WOOD = (
    "<Placemark><name>Wood</name><Polygon><outerBoundaryIs><LinearRing><coordinates>2,48 2.004,48 2.004,48.002 2,48"
    "</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>"
)


@pytest.fixture
def field(app):
    (app.folder / "field.yaml").write_text(FIELD)
    app.window.files.open_path(app.folder / "field.yaml")
    app.settle()
    return app


def drop(app, path, *answers):
    return app.answering(lambda: app.drop_file(path), *answers)


def colour_of(app, picture):
    return QImage(str(app.scenario.find_picture(picture))).pixelColor(5, 5)


def test_a_dropped_overlay_takes_its_true_place_and_its_file_replaces_no_other(field):
    (field.folder / "plan-old-plan.png").write_bytes(b"mine")
    drop(field, write_kmz(field.folder / "plan.kmz", overlay()))
    (picture,) = field.scenario.pictures
    assert (*picture.at, *picture.size) == pytest.approx((450, 300, 298.5, 222.4), abs=0.1)
    assert (field.folder / "plan-old-plan.png").read_bytes() == b"mine"
    assert (field.folder / "plan-old-plan-2.png").read_bytes() == png()
    assert "true place" in field.notice
    assert not isinstance(field.canvas.tool, Calibrate)
    field.keys("Ctrl+S")
    assert "file: plan-old-plan-2.png" in (field.folder / "field.yaml").read_text()


def test_the_page_of_a_pdf_is_chosen_by_sight_and_then_sized(field):
    def choose(dialog):
        field.click_row(dialog.titles, "Page 2")
        field.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull())
        assert dialog.preview.pixmap().toImage().pixelColor(5, 5).blue() > 250
        field.push("Trace this one", dialog)

    book = write_pdf(field.folder / "book.pdf", "red", "blue", "red")
    field.answering(lambda: field.menu("trace"), book, choose)
    (picture,) = field.scenario.pictures
    assert (picture.title_among({}), picture.size) == ("book-page-2.jpg", (900, 450))
    assert colour_of(field, picture).blue() > 250
    assert isinstance(field.canvas.tool, Calibrate)
    drop(field, write_vtt(field.folder / "sized.uvtt"))
    assert not isinstance(field.canvas.tool, Calibrate)


def test_tiles_are_traced_together_as_one_step(field):
    east = UPRIGHT.replace("2.004", "2.008").replace(">2<", ">2.004<")
    files = {"a.png": png("red"), "b.png": png("blue")}
    tiles = write_kmz(field.folder / "tiles.kmz", overlay("a.png"), overlay("b.png", east), files=files)
    drop(field, tiles, "Trace them all")
    found = [(round(each.at[0]), colour_of(field, each).name()) for each in field.scenario.pictures]
    assert found == [(450, "#ff0000"), (748, "#0000ff")]
    field.keys("Ctrl+Z")
    assert not field.scenario.pictures


def test_giving_up_or_a_bad_picture_leaves_no_file(field):
    book = write_pdf(field.folder / "book.pdf", "red", "blue")
    cut = write_vtt(field.folder / "cut.uvtt", png()[:60])
    other = write_vtt(field.folder / "other.uvtt", b"<svg/>")
    before = set(field.folder.iterdir())
    drop(field, book, "Cancel")
    assert "damaged" in drop(field, cut, "OK")[0]
    assert "not a PNG" in drop(field, other, "OK")[0]
    assert (set(field.folder.iterdir()), field.scenario.pictures) == (before, ())


def test_overlays_that_share_one_file_are_held_to_the_limit_of_an_archive(field, monkeypatch):
    monkeypatch.setattr(limits, "PACKED_MAP_BYTES", 20_000)
    many = write_kmz(field.folder / "many.kmz", overlay() * 3, files={"files/p.png": png() + bytes(9000)})
    assert "would unpack to more than" in drop(field, many, "Trace them all", "OK")[1]


def test_a_vtt_map_dropped_on_the_start_page_gives_the_table_its_size_and_grid(app):
    drop(app, write_vtt(app.folder / "Crypt.dd2vtt"))
    board = app.scenario.board
    assert (app.scenario.name, board.columns, board.rows) == ("Crypt", 4, 3)
    assert app.scenario.pictures[0].size == (board.width, board.height)


def test_a_pdf_opened_as_a_scenario_is_offered_for_tracing(app):
    scan = write_pdf(app.folder / "scan.pdf", "red")
    app.answering(lambda: app.keys("Ctrl+O"), scan, "Trace it in a new scenario")
    app.answering(lambda: app.keys("Ctrl+O"), scan, "Trace it in this scenario")
    assert [colour_of(app, each).red() > 250 for each in app.scenario.pictures] == [True, True]


def test_an_overlay_chosen_as_a_map_starts_a_scenario_in_its_place(field):
    plan = write_kmz(field.folder / "plan.kmz", overlay(place=BOX.format("<rotation>30</rotation>")))
    field.answering(lambda: field.menu("import_map"), "Choose files…", plan, "Trace it in a new scenario")
    scenario = field.scenario
    assert scenario.origin == pytest.approx((2.002, 48.001, 330), abs=0.01)
    assert (scenario.name, scenario.board.height, scenario.pictures[0].angle) == ("plan", 222, 0)


def test_the_overlay_of_a_map_with_shapes_is_offered_after_them(app):
    drop(app, write_kmz(app.folder / "both.kmz", overlay(), WOOD), "Import", "Trace it")
    (wood,), (picture,) = app.scenario.terrain, app.scenario.pictures
    west, north, east, south = wood.geometry.bounds
    assert picture.at == pytest.approx(((west + east) / 2, (north + south) / 2), abs=10)
