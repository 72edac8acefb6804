import sys
from dataclasses import replace

import pdfplumber
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from jumpline.progress import unwatched
from jumpline.rules.march.cells import grid_of
from jumpline.ui.print.print_panel import TemplatesDialog
from jumpline.ui.widgets import file_dialogs
from samples import MILL

FIELD = """\
board: {width: 2400, height: 1600, scale: 2500, cell: 100}
sides: [{id: blue}]
objectives: [{id: east, name: East, at: [2350, 850]}, {id: north, name: North, at: [850, 50]}]
divisions: [{id: first, name: First, side: blue, objective: east}]
units:
  - {id: foot, name: Foot, side: blue, at: [850, 850], mp: 8, division: first}
  - {id: guns, name: Guns, side: blue, at: [250, 1450], mp: 4, division: first}
"""


@pytest.fixture
def field(app):
    app.open(FIELD)
    app.tab("March")
    app.click((850, 850))
    return app


def test_hovering_gives_the_cheapest_route_and_the_straight_figure(field):
    field.hover((650, 850))
    assert field.canvas.callout.detail.text() == "Terrain 2 + penalty 4 = 6\nIn a straight line: 8"
    field.qtbot.waitUntil(lambda: "It needs 2 turns to reach “East”." in field.words())


def test_dragging_the_objective_turns_the_compass_before_the_drag_ends(field):
    planner = field.window.march_tab.planner
    field.press((2350, 850))
    field.hover((50, 850))
    assert planner.march.reach[6, 8] == 2
    field.keys("Esc")
    assert planner.march.reach[6, 8] == 6


def test_a_route_of_ones_own_is_priced_and_marched_in_the_game(field):
    design = field.scenario
    field.play()
    field.push("Keep track of the table")
    field.go_on()
    field.click((850, 850))
    for cell in ((850, 650), (950, 550), (650, 550)):
        field.click(cell)
    assert "It has only 8 points." in field.words()
    field.click((950, 550))
    assert "Terrain 3 + penalty 2 = 5" in field.words()
    field.push("Move along this route")
    assert field.played.units[0].at == (950, 550)
    field.double_click((1250, 550))
    assert ("already moved" in field.words(), field.played.units[0].at) == (True, (950, 550))
    field.push("Next turn")
    field.click((950, 550))
    field.click((850, 50))
    field.go_on()
    field.click((950, 550))
    field.double_click((1250, 550))
    now = field.played
    assert (now.game.turn, now.divisions[0].objective, now.units[0].at) == (2, "north", (1250, 550))
    assert replace(field.scenario, game=None) == design


def test_with_no_game_a_route_is_priced_and_nothing_invites_a_march(field):
    assert "double-click" not in field.canvas.tool.hint
    field.double_click((1050, 850))
    assert (field.notice, field.document.modified) == ("No game is on. Press Play to begin one.", False)


def test_one_unit_is_given_a_new_objective_by_pointing(field):
    field.push("Give objective")
    field.choose("For", "Foot alone")
    field.click((1430, 1420))
    assert (field.scenario.objectives[-1].at, field.unit("foot").objective) == ((1450, 1450), "blue-objective-1")
    assert field.scenario.divisions[0].objective == "east"


def test_the_cell_brush_paints_whole_cells_and_a_barred_unit_is_reported(field):
    field.push("Cell brush")
    field.choose("Terrain", "River")
    field.drag((1520, 10), (1580, 1590))
    assert field.canvas.layers.cells
    assert field.scenario.terrain[0].bounds == (1500, 0, 1600, 1600)
    assert (grid_of(field.scenario).costs[:, 15] > 1e9).all()
    field.qtbot.waitUntil(lambda: "Foot: It can never reach “East”." in field.words())


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages), pdf.pages[0].width


def ready(app, panel):
    app.qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)


def test_a_template_with_no_scenario(app):
    app.push("Print templates…")
    panel = app.window.findChild(TemplatesDialog).panel
    app.push("B")
    app.push("Letter")
    app.type("Cell size", "4", end=None)
    ready(app, panel)
    assert "cannot be printed" in panel.preview.paper.message
    app.qtbot.keyClicks(app.control("Cell size"), "0")
    ready(app, panel)
    assert panel.preview.paper.image is not None
    panel.window().setProperty("answered", True)
    app.answering(lambda: app.push("Save as PDF…"), app.folder / "b.pdf")
    text, width = text_of(app.folder / "b.pdf")
    assert ("Case B" in text, "Case A" in text, "Cells of 4 cm" in text, width) == (True, False, True, 612)


def test_an_svg_has_every_aid_whole_and_the_preview_shows_it_so(app):
    app.open(
        "board: {width: 100, height: 80}\nunits: [{id: a, size: 4, drop: glider}, {id: b, size: 4, kind: paratroops}]"
    )
    app.keys("Ctrl+P")
    panel = app.window.print_tab.panel
    (aids,) = panel.kinds.findItems("Jump aids", Qt.MatchFlag.MatchExactly)
    app.qtbot.mouseClick(
        panel.kinds.viewport(), Qt.MouseButton.LeftButton, pos=panel.kinds.visualItemRect(aids).center()
    )
    ready(app, panel)
    assert len(panel.preview.pages) == 3
    app.push("SVG")
    ready(app, panel)
    assert [len(page.cuts) for page in panel.preview.pages] == [8]
    assert "this sheet is {} × {} mm".format(*panel.preview.pages[0].size) in app.words()
    assert {page.size for page in panel.choices.work("a4")(unwatched)} <= {(210, 297), (297, 210)}  # for a printer
    app.choose("Lands by", "The published jump")
    app.push("inches")
    app.answering(lambda: app.push("Save this sheet as SVG…"), app.folder / "aids.svg")
    svg = (app.folder / "aids.svg").read_text("utf-8")
    assert (svg.partition('id="cut"')[2].count("<path"), "Capture: 2 in" in svg) == (4, True)


@pytest.mark.skipif(sys.platform != "linux", reason="the system's own dialog; packaging/wine drives that of Windows")
def test_a_sides_pack_through_the_print_dialog_and_a_huge_job_asks_first(app):
    app.open(MILL)
    app.keys("Ctrl+P")
    panel = app.window.print_tab.panel
    app.choose("For", "Airborne")
    ready(app, panel)

    def to_file(dialog):
        dialog.printer().setOutputFileName(str(app.folder / "pack.pdf"))
        super(QPrintDialog, dialog).done(1)

    app.answering(lambda: app.push("Print…"), to_file)
    text, _width = text_of(app.folder / "pack.pdf")
    assert "Take the mill" in text
    assert "SECRET" not in text
    assert "went to the printer" in app.words()
    app.click_row(panel.kinds, "Map at table scale")
    ready(app, panel)
    (question,) = app.answering(lambda: app.push("Save as PDF…"), "Cancel")
    assert f"{len(panel.preview.pages)} sheets" in question


def test_every_pack_is_saved_at_once_and_none_is_replaced_unasked(app):
    app.open(MILL)
    app.keys("Ctrl+P")
    app.answering(lambda: app.push("Save every pack…"), app.folder / "mill.pdf")
    texts = {path.stem: text_of(path)[0] for path in app.folder.glob("*.pdf")}
    assert set(texts) == {"mill-airborne", "mill-everyone", "mill-garrison", "mill-published-edition", "mill-umpire"}
    assert ["Take the mill" in texts[name] for name in sorted(texts)] == [True, False, False, True, True]
    assert "SECRET" not in texts["mill-airborne"] + texts["mill-everyone"]
    (app.folder / "mill-garrison.pdf").write_text("mine")
    _name, question = app.answering(lambda: app.push("Save every pack…"), app.folder / "mill.pdf", "Cancel")
    assert "mill-garrison.pdf" in question
    assert (app.folder / "mill-garrison.pdf").read_text() == "mine"


def test_a_touchpads_small_steps_add_up_to_turn_a_sheet(app):
    app.open(MILL)
    app.keys("Ctrl+P")
    preview = app.window.print_tab.panel.preview
    ready(app, app.window.print_tab.panel)
    for _step in range(16):
        at, none = QPointF(50, 50), Qt.KeyboardModifier.NoModifier
        step = QWheelEvent(
            at, at, QPoint(), QPoint(0, -8), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(preview, step)
    assert preview.index == 1


def test_the_print_tab_says_what_the_file_menu_wrote(app, monkeypatch):
    monkeypatch.setattr(file_dialogs, "ask_to_save", lambda *_args: app.folder / "map.geojson")
    app.open("board: {width: 90, height: 60}")
    app.tab("Print")
    app.menu("export_geojson")
    assert "map.geojson" in app.words()
