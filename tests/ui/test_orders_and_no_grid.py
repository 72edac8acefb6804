"""The March tab with no grid and with delayed orders, and what is printed for those."""

from itertools import combinations

import pdfplumber
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QLabel

from games import begun, on_to
from jumpline.drawing.marks import Text
from jumpline.model.view import TABLE
from jumpline.ui.canvas.rulers import RuledMap
from samples import ORDERS


def written(app, overlay):
    return [mark.text for mark in app.canvas.map_scene.overlays[overlay].marks if isinstance(mark, Text)]


@pytest.fixture
def gridless(app):
    app.open(ORDERS)
    app.tab("March")
    app.push("No grid")
    app.click((1150, 850))
    return app


def test_with_no_grid_the_reach_is_the_wheels_lengths_and_no_cells(gridless):
    assert written(gridless, "lengths") == ["32 cm", "32 cm", "16 cm", "10.7 cm", "8 cm", "10.7 cm", "16 cm", "32 cm"]
    assert (written(gridless, "march"), gridless.canvas.layers.grid) == ([], False)
    gridless.hover((650, 850))
    assert gridless.canvas.callout.detail.text().splitlines() == [
        "Out of reach this turn.",
        "It can go 8 cm this way.",
        "Penalty: +3 for every 4 cm.",
    ]
    gridless.hover((1650, 850))
    assert gridless.canvas.callout.detail.text() == "It can go 32 cm this way."
    gridless.push("Cells")
    assert (written(gridless, "lengths"), "+3" in written(gridless, "march")) == ([], True)
    assert gridless.canvas.layers.grid


def test_a_piece_stays_where_it_is_dropped_and_other_tabs_keep_their_grid(gridless):
    gridless.drag((1150, 850), (1310, 610))
    assert gridless.unit("foot").at == pytest.approx((1310, 610), abs=5)
    assert gridless.window.march_tab.planner.outline.start == gridless.unit("foot").at
    gridless.tab("Map")
    assert (gridless.canvas.layers.grid, written(gridless, "lengths")) == (True, [])


@pytest.mark.parametrize("at", [(150, 850), (1150, 150), (30, 30), (2380, 1580)])
def test_lengths_by_an_edge_stay_on_the_table_and_apart(gridless, at):
    gridless.drag((1150, 850), at)
    boxes = [mark.bounds() for mark in gridless.canvas.map_scene.overlays["lengths"].marks]
    assert len(boxes) >= 2
    assert all(QRectF(0, 0, 2400, 1600).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_with_no_grid_the_margins_have_no_letters_and_a_mats_rulers_are_a_tape(app):
    def inked():
        west, east = app.pixel((100, -45)), app.pixel((2300, -12))
        image = app.canvas.viewport().grab().toImage()
        return len({image.pixel(x, y) for x in range(west.x(), east.x()) for y in range(west.y(), east.y())}) > 1

    def rulers_unit():
        return (
            app.window.findChild(RuledMap)
            .findChildren(QLabel, options=Qt.FindChildOption.FindDirectChildrenOnly)[0]
            .text()
        )

    app.open(ORDERS.replace("cell: 100", "cell: 100, grid: hex_flat"))
    app.tab("March")
    assert (inked(), "cm" in rulers_unit()) == (True, False)
    app.push("No grid")
    assert (inked(), "cm" in rulers_unit()) == (False, True)


def test_with_no_grid_a_double_click_inside_the_outline_marches(app):
    app.open_game(on_to(begun(ORDERS), 1, "moves", "blue"), "blue")
    app.push("No grid")
    app.click((1150, 850))
    app.double_click((850, 850))
    assert (app.notice, app.played.units[0].at) == ("Out of reach this turn.", (1150, 850))
    app.double_click((1720, 610))
    assert app.played.units[0].at == pytest.approx((1720, 610), abs=5)
    assert "It has already moved this turn." in app.words()


def test_the_shared_view_says_why_it_has_no_order_sheets(app):
    app.open_game(on_to(begun(ORDERS + "uses: [marches]\n"), 2, "orders", "blue"), TABLE)
    app.game_menu("Print sheets and templates…")
    panel = app.window.print_tab.panel
    app.click_row(panel.kinds, "Order sheets")
    app.qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)
    assert panel.preview.paper.message.startswith("Orders are secret.")
    assert "open the Game menu and view as that side" in app.words()


def test_the_row_of_tabs_makes_room_for_print(app):
    app.open_game(on_to(begun(ORDERS), 2, "orders", "blue"), "blue")
    app.keys("Ctrl+P")
    app.settle()
    bar = app.window.workbench.tab_bar
    assert bar.width() >= bar.sizeHint().width()


def test_the_delay_is_a_house_rule(app):
    app.open(ORDERS)
    app.tab("March")
    app.tab("Rules", app.window.march_tab.pages.tabBar())
    app.type("Order delay (turns)", "3")
    assert app.scenario.rules.order_delay == 3


def saved_pages(app, kind):
    panel = app.window.print_tab.panel
    app.click_row(panel.kinds, kind)
    app.qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)
    app.answering(lambda: app.push("Save as PDF…"), app.folder / "out.pdf")
    with pdfplumber.open(app.folder / "out.pdf") as pdf:
        return [" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages]


def test_a_player_sees_his_order_on_its_way_and_prints_it(app):
    app.open_game(on_to(begun(ORDERS), 2, "orders", "blue"), "blue")
    assert "An order given now takes effect on turn 4." in app.words()
    app.click((1150, 850))
    app.click((50, 850))
    assert app.notice == "An order given now takes effect on turn 4."
    assert written(app, "orders") == ["from turn 4"]
    app.click((1150, 850))
    assert "For now its objective is still “East”. From turn 4 its objective is “West”." in app.words()
    assert app.control("Objective of First, from turn 4").currentText() == "West"
    app.keys("Ctrl+P")
    (sheet,) = saved_pages(app, "Order sheets")
    assert "First Cole East West from turn 4" in sheet


def test_the_wheels_svgs_keep_to_the_chosen_paper(app):
    app.open(ORDERS)
    app.keys("Ctrl+P")
    panel = app.window.print_tab.panel
    app.click_row(panel.kinds, "Wheel, for no grid")
    app.push("A4")
    app.push("SVG")
    app.qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)
    assert [sorted(page.size) for page in panel.preview.pages] == [[210, 297]] * 2
    assert sum(len(page.cuts) for page in panel.preview.pages) == 4


def test_there_is_a_wheel_for_each_movement_allowance(app):
    app.open(ORDERS)
    app.keys("Ctrl+P")
    text = " ".join(saved_pages(app, "Wheel, for no grid"))
    assert all(words in text for words in ("4 points", "8 points", "12 points", "+2 10.7 cm", "+3 8 cm", "+1 24 cm"))
    app.push("For the units’ own points: 4, 8, 12")
    app.type("Movement points", "9")
    app.type("One point moves", "20")
    (app.folder / "out.pdf").unlink()
    (page,) = saved_pages(app, "Wheel, for no grid")
    assert ("9 points" in page, "+3 4.5 cm" in page, "8 points" in page) == (True, True, False)
