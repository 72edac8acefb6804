"""The Pieces page, as the user's collection of terrain."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from jumpline.formats.collection import read_collection, starter_collection
from jumpline.ui.files.my_terrain import my_collection, own_terrain

BOARD = "board: {width: 180, height: 120}\n"
CLUB = """# Ask Ann
name: <b>Club</b> & co
measured_in: in
terrain_types: {bocage: {cover: 6, look: hedge}}
pieces:
  - {id: mill, name: Mill, type: building, size: [5, 2.5]}  # fragile
  - {id: bocage, type: bocage, length: 50, width: 1}
"""


def open_page(app, text=BOARD, side=None, *, mine=None):
    if mine:
        own_terrain().own_file.write_text(mine)
    app.open(text, side)
    app.tab("Pieces", app.window.map_tab.lists.tabBar())
    return app.window.map_tab.library.page


def row(page, number):
    return page.list.item(number).text()


def words(page):
    return " ".join(label.text() for label in page.findChildren(QLabel) if label.isVisible())


def test_counts_follow_the_map_and_a_length_is_drawn_at_its_width(app):
    page = open_page(app, mine=CLUB)
    assert row(page, 0) == "Mill\n12.7 × 6.4 cm\n1 of 1 left"
    app.drag_onto_map(page.list, 0, (30, 30))
    app.click_row(page.list, "Mill")
    app.type("Turned by (°)", "90")
    app.click((60, 30))
    assert row(page, 0).endswith("1 short: you own 1") and "needs 1 more than you own" in app.notice
    assert app.scenario.terrain[1].bounds == pytest.approx((56.825, 23.65, 63.175, 36.35))
    app.keys("Ctrl+Z")
    assert row(page, 0).endswith("0 of 1 left")
    app.click_row(page.list, "Bocage")
    app.click((20, 80))
    app.double_click((120, 80))
    laid = app.scenario.terrain[-1]
    assert (laid.piece, laid.width, laid.by_length, app.scenario.types["bocage"].cover) == ("bocage", 2.54, True, 6)
    assert row(page, 1) == "Bocage\n2.5 cm wide\n27 of 127 cm left"


def test_on_hexes_a_piece_goes_to_the_middle_of_one_and_inches_are_shown(app):
    board = "board: {width: 2700, height: 1800, scale: 1500, cell: 150, grid: hex_flat, table_unit: in}"
    page = open_page(app, board, mine=CLUB)
    app.drag_onto_map(page.list, 0, (1010, 720))
    middle = app.scenario.terrain[0].geometry.centroid.coords[0]
    assert middle == pytest.approx(app.scenario.board.cells.nearest_centre((1010, 720)), abs=0.01)
    assert row(page, 0) == "Mill\n5 × 2.5 in\n0 of 1 left"


def test_a_side_does_not_count_the_enemys_secret_pieces(app):
    secret = 'terrain: [{type: building, outline: "0,0 12.7,0 12.7,6.35 0,6.35", piece: mill, side: r, secret: true}]'
    page = open_page(app, BOARD + "sides: [{id: b}, {id: r}]\n" + secret, mine=CLUB)
    assert row(page, 0).endswith("0 of 1 left")
    app.document.view_as("b")
    assert row(page, 0).endswith("1 of 1 left")


def test_a_piece_is_added_by_size_changed_and_removed(app):
    page = open_page(app, mine=CLUB)

    def add(dialog):
        app.choose("Type", "Wall")
        dialog.activateWindow()
        app.type("How many", "9", end=Qt.Key.Key_Tab)
        app.type("Length (cm)", "a foot")
        assert dialog.isVisible()
        app.type("Length (cm)", "4in")

    app.answering(lambda: app.pick(page.add_menu, "By its size…"), add)
    wall = my_collection().by_id["wall"]
    assert (wall.section, wall.count) == (4, 9)
    app.answering(lambda: app.push("Remove this piece"), "Remove")
    app.drag_onto_map(page.list, 0, (30, 30))
    app.answering(lambda: app.push("Change this piece"), lambda dialog: app.type("Name", "Old mill"))
    assert own_terrain().file.read_text() == CLUB.replace("name: Mill", "name: Old mill")
    assert app.scenario.terrain[0].piece_name == "Old mill"


def test_typed_figures_stay_through_every_shape_and_may_be_fractions(app):
    page = open_page(app, mine=CLUB)

    def add(dialog):
        dialog.activateWindow()
        app.type("Length (cm)", "6 1/2 in", end=Qt.Key.Key_Tab)
        app.type("Width (cm)", '1/2"', end=Qt.Key.Key_Tab)
        for form in ("Bends, and can be cut", "Round or oval", "Straight sections"):
            app.choose("Shape", form)
        app.push("OK", dialog)

    app.answering(lambda: app.pick(page.add_menu, "By its size…"), add)
    assert (my_collection().pieces[-1].section, my_collection().pieces[-1].width) == (6.5, 0.5)


def test_an_import_shows_each_row_and_what_it_replaces_and_is_corrected(app, tmp_path):
    page, sheet = open_page(app, mine=CLUB), tmp_path / "list.csv"
    sheet.write_text("Item,Qty,Length (in),Width (in),Shelf\nMill,2,6,3,A\nHedges,12,6,1/2\nBig Bertha,1,9,5\n")

    def check(dialog):
        assert [[dialog.list.topLevelItem(row).text(column) for column in range(6)] for row in range(3)] == [
            ["Mill", "Building", "Rectangle", "6 × 3 in", "2", "Mill, 5 × 2.5 in (1)"],
            ["Hedges", "Hedge", "Straight sections", "6 × 0.5 in", "12", ""],
            ["Big Bertha", "Choose a type", "Rectangle", "9 × 5 in", "1", ""],
        ]
        assert "choose a type: Big Bertha. Adding replaces 1 of yours: Mill." in dialog.summary.text()
        assert "not read: Shelf" in dialog.doubts.toPlainText()
        app.click_row(dialog.list, "Big Bertha")
        app.push("Change…", dialog)
        app.push("Add to my terrain", dialog)

    def correct(form):
        app.choose("Type", "Hill")
        app.push("OK", form)

    app.answering(lambda: app.pick(page.add_menu, "From a spreadsheet…"), sheet, check, correct)
    taken = [(each.type, each.count) for each in my_collection().pieces]
    assert taken == [("building", 2), ("bocage", 1), ("hedge", 12), ("hill", 1)]


def test_any_table_is_previewed_and_its_columns_and_bad_rows_are_put_right(app, tmp_path):
    page, sheet = open_page(app, mine="pieces: []"), tmp_path / "list.csv"
    sheet.write_text("Where,What it is,Got,How big\n2,Cottage,6,8x6\n3,Road,4,long-ish\n3,Pond,1,?big\n")

    def check(dialog):
        assert "correct them: Road, Pond." in dialog.summary.text()
        assert "Row 3: How big: “long-ish”" in dialog.doubts.toPlainText()
        app.click_row(dialog.list, "Road")
        app.push("Change…", dialog)
        app.choose("Got", "How many")
        app.choose("Where", "Box, added to the name")
        assert "not read" not in dialog.doubts.toPlainText()
        app.push("Add to my terrain", dialog)

    def correct(form):
        app.choose("Shape", "T junction")
        app.type("Width of each arm (cm)", "4")

    app.answering(lambda: app.pick(page.add_menu, "From a spreadsheet…"), sheet, check, correct)
    cottage, road = my_collection().pieces
    assert (cottage.name, cottage.size, cottage.count) == ("Cottage (box 2)", (8, 6), 6)
    assert (road.name, road.way, road.count) == ("Road (box 3)", ("tee", 10, 10, 4), 4)


def test_the_first_import_replaces_the_starter_set_by_default(app, tmp_path):
    page, sheet = open_page(app), tmp_path / "list.csv"
    sheet.write_text("Name,Size (cm)\nChurch,12x8\n")

    def check(dialog):
        assert "starter set" in dialog.summary.text() and "yours" not in dialog.summary.text()
        QTest.keyClick(dialog.list, Qt.Key.Key_Return)

    app.answering(lambda: app.pick(page.add_menu, "From a spreadsheet…"), sheet, check)
    assert [each.size for each in my_collection().pieces] == [(12, 8)]
    assert not own_terrain().is_untouched(my_collection())
    own_terrain().start_afresh(starter_collection())
    assert own_terrain().is_untouched(own_terrain().read())


def test_a_selected_shape_becomes_a_piece_and_stands_for_it(app):
    page = open_page(app, BOARD + 'terrain: [{type: woods, outline: "20,20 60,20 20,50"}]', mine="pieces: []")
    assert "no pieces yet" in words(page)
    app.click((30, 30))
    app.answering(lambda: app.pick(page.add_menu, "From the selection…"), lambda dialog: app.type("How many", "2"))
    assert row(page, 0) == "Woods\n40 × 30 cm\n1 of 2 left"


def test_a_spreadsheet_is_added_a_copy_is_shared_and_starting_again_keeps_the_old_list(app, tmp_path):
    page = open_page(app, mine=CLUB)
    sheet, shared = tmp_path / "list.csv", tmp_path / "shared.yaml"
    sheet.write_text("Name,Type,Size,Shelf\nCopse,woods,25.4x12.7,A\n")
    app.answering(lambda: app.pick(page.add_menu, "From a spreadsheet…"), sheet, "Add to my terrain")
    app.answering(lambda: app.pick(page.collection_menu, "Save a copy to share…"), shared)
    assert shared.read_text().startswith(CLUB) and read_collection(shared).by_id["copse"].size == (10, 5)
    app.answering(lambda: app.pick(page.collection_menu, "Start from empty"), "Start again")
    assert not my_collection().pieces
    assert own_terrain().file.with_suffix(".yaml.bak").read_text() == shared.read_text()


def test_a_clubs_file_is_used_in_place_and_damaged_files_are_named(app, tmp_path):
    (own_terrain().groups_folder / "torn.yaml").write_text("board: [")
    page, club = open_page(app), tmp_path / "club.yaml"
    assert "damaged: torn.yaml" in words(page) and row(page, 0).startswith("Cottage")
    club.write_text(CLUB)
    app.answering(lambda: app.pick(page.collection_menu, "Open a club’s file…"), club)
    assert row(page, 0).startswith("Mill") and app.control("Collection").text() == "<b>Club</b> && co"
    club.write_text(CLUB.replace("[5, 2.5]", "[5]"))
    for tab in ("Terrain", "Pieces"):
        app.tab(tab, app.window.map_tab.lists.tabBar())
    assert "“club.yaml” cannot be read. Line 6: size" in words(page)
    app.pick(page.collection_menu, "Back to my own terrain")
    assert row(page, 0).startswith("Cottage")
