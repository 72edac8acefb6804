"""Handles, shape commands, pieces and tracing; with them, the "Shapes", "Screen" and "Pictures" pitfalls."""

import os
import shutil
import subprocess
import sys

import pytest
import shapely
from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QPalette
from PySide6.QtWidgets import QApplication, QLineEdit

from driver import LEFT, SHIFT, send_drop
from jumpline.drawing.whole_map import map_layers
from jumpline.model.map_options import MapOptions
from jumpline.sheets.map_pictures import encode_map
from jumpline.sheets.pictures import render_marks
from jumpline.ui.map.tools.frame import Frame
from samples import BOARD

YARD = f"""{BOARD}
uses: [jumps]
terrain:
  - {{type: woods, outline: "20,20 60,20 60,40 20,40"}}
  - {{type: woods, outline: "50,30 80,30 80,60 50,60"}}
  - {{type: marsh, outline: "70,50 100,50 100,80 70,80"}}
  - {{type: woods, outline: "140,20 160,20 160,40 140,40"}}
  - {{type: road, path: "10,100 90,100 170,110", width: 4}}
sides: [{{id: a}}]
units: [{{id: u, side: a, at: [130, 70]}}]
"""


@pytest.fixture
def yard(app):
    app.open(YARD)
    return app


def areas(app):
    return [(shape.type, round(shape.geometry.area)) for shape in app.scenario.terrain if not shape.path]


def frame(app):
    return Frame.around(app.document, app.canvas.pixel)


def test_handles_resize_and_turn(yard):
    yard.click((30, 30))
    x, y = frame(yard).point((1, 1), 13)
    yard.drag((x, y), (x + 20, y + 10))
    assert yard.scenario.terrain[0].bounds == (20, 20, 80, 50)
    yard.drag(frame(yard).turner, (120, 35))
    assert yard.scenario.terrain[0].bounds == (35, 5, 65, 65)


def test_flip_align_and_nudge(yard):
    yard.click((30, 30))
    yard.click((150, 30), SHIFT)
    yard.menu("flip_across")
    assert yard.scenario.terrain[0].bounds == (120, 20, 160, 40)
    yard.menu("align_0")
    yard.canvas.setFocus()
    yard.keys("Down")
    assert [yard.scenario.terrain[n].bounds[:2] for n in (0, 3)] == [(20, 21), (20, 21)]


def test_merging_loses_no_area_or_rating_and_passes_over_units_and_roads(yard):
    yard.keys("Ctrl+A")
    yard.keys("Ctrl+M")
    assert areas(yard) == [("woods", 1600), ("marsh", 900), ("woods", 400)]
    assert "left as they were" in yard.notice
    assert (len(yard.scenario.terrain[-1].path), yard.unit("u").at) == (3, (130, 70))


@pytest.mark.parametrize(("command", "left"), [("subtract", ("woods", 800)), ("intersect", ("marsh", 100))])
def test_subtract_and_intersect_with_a_unit_also_selected(yard, command, left):
    for at in ((60, 50), (90, 70), (130, 70)):
        yard.click(at, SHIFT)
    yard.menu(command)
    assert areas(yard) == [("woods", 800), left, ("woods", 400)]


def test_smooth_and_simplify_act_on_what_they_can(yard):
    yard.keys("Ctrl+A")
    for _again in range(3):
        yard.menu("smooth")
    wood, road = yard.scenario.terrain[0], yard.scenario.terrain[-1]
    assert (len(wood.outline), road.path[0], road.path[-1]) == (32, (10, 100), (170, 110))
    yard.menu("simplify")
    assert len(yard.scenario.terrain[0].outline) <= 24
    assert yard.scenario.terrain[0].geometry.area == pytest.approx(wood.geometry.area, rel=0.03)


def test_a_split_keeps_every_part(yard):
    before = shapely.union_all([shape.geometry for shape in yard.scenario.terrain])
    yard.push("Split")
    yard.click((35, 5))
    yard.double_click((35, 115))
    assert areas(yard)[:2] == [("woods", 500), ("woods", 300)]
    assert [shape.path[-1] for shape in yard.scenario.terrain if shape.path] == [(35, 100), (170, 110)]
    assert (
        shapely.union_all([shape.geometry for shape in yard.scenario.terrain]).symmetric_difference(before).area < 1e-6
    )


@pytest.mark.parametrize(
    ("box", "left"), [((145, 25, 155, 35), [300]), ((150, 10, 170, 50), [200]), ((130, 10, 170, 50), [])]
)
def test_a_cut_makes_a_hole_shrinks_or_removes_and_never_grows(yard, box, left):
    yard.push("Hole")
    for corner in shapely.box(*box).exterior.coords:
        yard.click(corner)
    assert [area for _type, area in areas(yard)[3:]] == left


def test_drawing_snaps_to_vertices_and_edges(yard):
    yard.choose("Snap", "Off")
    yard.terrain("Wall")
    yard.click((160.7, 19.4))
    yard.double_click((100.6, 65))
    start, end = yard.scenario.terrain[-1].path
    assert (start, end[0]) == ((160, 20), 100)


def test_hidden_and_locked_things_are_left_alone_and_still_count(yard):
    yard.click((150, 30))
    yard.menu("lock")
    yard.drag((150, 30), (150, 60))
    yard.push("Eraser")
    yard.drag((135, 30), (165, 30))
    assert not yard.document.modified
    yard.tab("List", yard.window.map_tab.lists.tabBar())
    contents = yard.window.map_tab.contents
    row = next(n for n, each in enumerate(contents.rows) if getattr(each, "key", None) == "terrain")
    yard.qtbot.mouseClick(contents.viewport(), LEFT, pos=contents.visualRect(contents.model().index(row, 1)).center())
    assert yard.canvas.as_shown(yard.document.view).terrain == ()
    yard.push("Drop test")
    yard.hover((30, 30))
    assert yard.callout == "Difficult ground"


def test_the_tape_gives_length_and_movement(yard):
    yard.push("Measure")
    yard.click((10, 25))
    yard.hover((110, 25))
    assert (yard.callout, yard.canvas.tool.card.going.text()) == (
        "100 cm",
        "100 m on the ground. Movement spent: 140 cm",
    )


def test_a_piece_is_dragged_on_at_table_size_and_a_selection_becomes_one(app):
    app.open("board: {width: 900, height: 600, scale: 500, cell: 25}")
    app.tab("Pieces", app.window.map_tab.lists.tabBar())
    shelf = app.window.map_tab.library.page.list
    app.drag_onto_map(shelf, 1, (300, 300))
    assert app.scenario.terrain[0].bounds == (270, 280, 330, 320)
    app.answering(lambda: app.menu("save_piece"), lambda dialog: app.type("Name", "My inn"))
    app.answering(lambda: app.open(BOARD), lambda dialog: dialog.button(dialog.StandardButton.Discard).click())
    app.click_row(shelf, "My inn")
    app.click((50, 50))
    assert app.scenario.terrain[0].bounds == (44, 46, 56, 54)


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    common = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    send_drop(app.window, QPointF(600, 400), *common)
    app.qtbot.waitUntil(lambda: bool(app.scenario.pictures), timeout=60_000)


def scan(path, width=300, height=200, format=QImage.Format.Format_RGB32):
    image = QImage(width, height, format)
    image.fill(QColor("magenta"))
    assert image.save(str(path))
    return path


@pytest.mark.parametrize("ending", ["png", "jpg", "webp"])
def test_a_picture_is_dropped_calibrated_faded_and_locked(yard, ending):
    drop(yard, scan(yard.folder / f"scan.{ending}"))
    yard.click((110, 10))
    yard.answering(
        lambda: yard.click((170, 10)), lambda dialog: yard.type_into(dialog.findChild(QLineEdit), "30"), "Cancel"
    )
    assert yard.scenario.pictures[0].size == pytest.approx((90, 60), rel=0.01)
    yard.push("Locked")
    yard.drag((120, 45), (110, 45))
    yard.type("Strength (%)", "100")
    yard.push("Show in the umpire’s prints")
    yard.push("Locked")
    yard.drag((110, 45), (130, 45))
    assert yard.scenario.pictures[0].at == (80, 60)
    printed = render_marks(
        map_layers(yard.document.view, 0, MapOptions(board_only=True))[0]["terrain"], QRectF(0, 0, 180, 120), 180
    )
    assert printed.pixelColor(113, 45).green() < 20
    assert printed.pixelColor(85, 73).green() > 150, "it stays under its shapes"


def test_a_huge_scan_loads_reduced_and_says_so(yard):
    drop(yard, scan(yard.folder / "big.jpg", 10_000, 8_000, QImage.Format.Format_Grayscale8))
    assert "10000 × 8000" in yard.notice


def test_a_picture_follows_its_folder_and_a_missing_one_is_relinked(yard):
    first, second = yard.folder / "Año 1944", yard.folder / "moved"
    first.mkdir()
    drop(yard, scan(first / "río.png"))
    yard.answering(lambda: yard.keys("Ctrl+Shift+S"), first / "map.yaml")
    assert "file: río.png" in (first / "map.yaml").read_text("utf-8")
    shutil.move(first, second)
    yard.answering(
        lambda: yard.window.files.open_path(second / "map.yaml"),
        lambda dialog: dialog.button(dialog.StandardButton.Discard).click(),
    )
    assert yard.scenario.find_picture(yard.scenario.pictures[0]) == second / "río.png"
    shutil.move(second / "río.png", yard.folder / "found.png")
    yard.answering(lambda: yard.window.files.open_path(second / "map.yaml"), "Find it…", yard.folder / "found.png")
    assert yard.scenario.find_picture(yard.scenario.pictures[0]) == yard.folder / "found.png"


def test_a_dark_theme_while_running_keeps_text_readable_and_exports_the_same(yard):
    def icon_lightness():
        image = yard.window.menus.actions["save"].icon().pixmap(48).toImage()
        return max((image.pixelColor(x, 24) for x in range(48)), key=QColor.alpha).lightness()

    export, light = encode_map(yard.document.view, MapOptions(width=300), "PNG"), QApplication.palette()
    assert icon_lightness() < 80
    QApplication.setPalette(QPalette(QColor("#303030"), QColor("#252525")))
    try:
        yard.settle()
        assert icon_lightness() > 170
        assert yard.window.status.hint.palette().windowText().color().lightness() > 170
        assert encode_map(yard.document.view, MapOptions(width=300), "PNG") == export
    finally:
        QApplication.setPalette(light)


@pytest.mark.parametrize("factor", ["1.5", "2"])
def test_picking_is_exact_at_other_scale_factors(factor):
    tests = ["-k", "handles_resize or snaps_to_vertices", "-p", "no:cacheprovider", __file__]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *tests],
        env=os.environ | {"QT_SCALE_FACTOR": factor},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout
