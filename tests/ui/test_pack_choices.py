"""The author's choices for his pack on the Print tab: its look, its sections, saving it, and the preview."""

import io
import threading

import pdfplumber
import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QScrollArea

from jumpline import i18n
from jumpline.formats.reading import read_file
from jumpline.model.pack_options import PackOptions
from jumpline.sheets.output import pages_as_pdf
from jumpline.ui.print import choices, look_fields
from jumpline.ui.print.print_panel import PrintPanel

LEFT = Qt.MouseButton.LeftButton
FORD = """
name: The ford
board: {width: 180, height: 120}
sides: [{id: red, name: Reds, briefing: Hold the bank.}, {id: blue, name: Blues, briefing: Cross the river.}]
background: It had rained.
victory: Be on the far side.
notes: The ford is mined.
"""
THREE_PAGES = FORD + "pack: {sections: [situation, victory, notes], new_page_before: [victory, notes]}"


def open_tab(app, text=FORD, tab=None):
    app.open(text)
    app.tab("Print")
    panel = app.window.print_tab.panel
    if tab:
        app.tab(tab, panel.pack_editor.tabBar())
    return panel


def wait(app):
    app.qtbot.waitUntil(lambda: not app.window.print_tab.panel.busy, timeout=60_000)


def previewed(app):
    """The words on each page of the preview."""
    wait(app)
    with pdfplumber.open(io.BytesIO(pages_as_pdf(app.window.print_tab.panel.preview.pages, ""))) as pdf:
        return [page.extract_text() for page in pdf.pages]


def is_offered(app, name):
    try:
        app.control(name, button=True)
    except LookupError:
        return False
    return True


def test_the_look_is_saved_with_the_scenario_and_each_choice_is_undone_by_itself(app):
    open_tab(app, tab="Look")
    app.choose("Theme", "Club pack")
    app.choose("Accent", "Rifle green")
    app.choose("Front cover", "With the map")
    app.choose("Map size", "Half a page at most")
    app.choose("Map place", "Foot of the page")
    app.keys("Ctrl+S")
    assert read_file(app.document.path).scenario.pack == PackOptions(
        theme="club", accent="#1e5b3c", cover=True, map_size="half", map_place="bottom"
    )
    for _step in range(4):
        app.menu("undo")
    assert app.scenario.pack == PackOptions(theme="club")
    assert [app.control(name).currentText() for name in ("Accent", "Front cover")] == ["As in the theme", "No cover"]


def test_any_colour_can_be_the_accent_and_the_preview_shows_it(app):
    def pick(dialog):
        dialog.setCurrentColor(QColor("#ff00ff"))
        app.push("OK", dialog)

    panel = open_tab(app, THREE_PAGES, "Look")
    app.answering(lambda: app.choose("Accent", "Another colour…"), "Cancel")
    assert app.control("Accent").currentText() == "As in the theme"
    app.answering(lambda: app.choose("Accent", "Another colour…"), pick)
    wait(app)
    image = panel.preview.paper.image
    assert app.control("Accent").currentText() == "Your own colour"
    assert any(image.pixelColor(x, y).name() == "#ff00ff" for x in range(0, 300, 3) for y in range(300))


def test_a_choice_is_offered_only_where_it_has_an_effect(app):
    def offered():
        return {name for name in ("Style", "Accent", "Front cover", "Map place") if is_offered(app, name)}

    open_tab(app, tab="Look")
    app.push("Black on white")
    assert offered() == {"Style", "Front cover", "Map place"}
    app.choose("Theme", "Photocopier")
    app.choose("Map size", "A page of its own")
    app.push("One sheet")
    assert offered() == set()


def test_fonts_are_looked_for_off_the_windows_thread_once_they_are_asked_for(app, monkeypatch):
    threads = []
    monkeypatch.setattr(look_fields, "font_families", lambda: threads.append(threading.current_thread()) or ["Gill"])
    open_tab(app, THREE_PAGES, "Look")
    wait(app)
    assert not threads
    fonts = app.control("Font")
    app.qtbot.keyClick(fonts, Qt.Key.Key_F4)
    app.qtbot.waitUntil(lambda: fonts.findText("Gill") > 0)
    app.qtbot.keyClick(fonts.view(), Qt.Key.Key_Down)
    app.qtbot.keyClick(fonts.view(), Qt.Key.Key_Return)
    assert app.scenario.pack.font == "Gill"
    assert threading.main_thread() not in threads


def test_a_font_that_this_computer_lacks_is_marked_and_kept(app):
    open_tab(app, FORD + "pack: {font: Gothique Imaginaire}", "Look")
    app.choose("Theme", "Club pack")
    wait(app)
    app.qtbot.waitUntil(lambda: app.control("Font").currentText() == "Gothique Imaginaire (not on this computer)")
    assert "The font “Gothique Imaginaire” is not on this computer" in app.words()
    assert app.scenario.pack.font == "Gothique Imaginaire"


def test_a_cover_picture_is_copied_beside_the_scenario_and_what_is_no_picture_is_refused(app, tmp_path_factory):
    def ask(*answers):
        return app.answering(lambda: app.choose("Front cover", "With a picture of yours…"), *answers)

    elsewhere = tmp_path_factory.mktemp("pictures")
    image = QImage(60, 40, QImage.Format.Format_RGB32)
    image.fill(QColor("#00ff00"))
    image.save(str(elsewhere / "Old print.png"))
    (elsewhere / "torn.png").write_text("no picture")
    panel = open_tab(app, tab="Look")
    assert "not put on the cover" in ask(elsewhere / "torn.png", "OK")[1]
    assert (app.scenario.pack, app.control("Front cover").currentText()) == (PackOptions(), "No cover")
    ask(elsewhere / "Old print.png")
    assert app.scenario.pack.cover_picture == app.control("Front cover").currentText() == "old-print.png"
    assert (app.folder / "old-print.png").read_bytes() == (elsewhere / "Old print.png").read_bytes()
    wait(app)
    cover = panel.preview.paper.image
    assert any(cover.pixelColor(cover.width() // 2, y).hue() == 120 for y in range(cover.height()))


def rows_of(sections):
    return [sections.item(row).text() for row in range(sections.count())]


def type_title(app, title, end=Qt.Key.Key_Return):
    app.type_into(app.control("Sections").findChild(QLineEdit), title, end)
    app.qtbot.wait(1)  # for the editor to be deleted


def test_a_section_is_renamed_in_place_and_an_empty_title_gives_ours_back(app):
    open_tab(app, THREE_PAGES)
    sections = app.control("Sections")
    app.click_row(sections, "Victory")
    app.qtbot.mouseDClick(sections.viewport(), LEFT, pos=sections.visualItemRect(sections.currentItem()).center())
    type_title(app, "Who wins")
    assert "Who wins\nBe on the far side." in previewed(app)[1]
    app.push("Rename")
    type_title(app, "")
    assert (rows_of(sections)[1], app.scenario.pack.titles) == ("Victory", ())


def test_a_section_starts_a_page_is_moved_and_keeps_its_row_while_unticked(app):
    open_tab(app, FORD + "pack: {sections: [situation, victory, notes]}")
    sections = app.control("Sections")
    app.click_row(sections, "Victory")
    app.push("Start on a new page")
    assert ["far side" in page for page in previewed(app)] == [False, True]
    app.qtbot.keyClick(sections, Qt.Key.Key_Space)
    assert (app.scenario.pack.sections, rows_of(sections)[1]) == (("situation", "notes"), "Victory")
    assert not is_offered(app, "Start on a new page")
    app.qtbot.keyClick(sections, Qt.Key.Key_Space)
    app.qtbot.keyClick(sections, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert app.scenario.pack.sections == ("situation", "notes", "victory")
    sections.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)  # as a drop does; off screen nothing can be dragged
    app.settle()
    assert app.scenario.pack.sections == ("victory", "situation", "notes")


def test_the_last_section_cannot_be_unticked(app):
    open_tab(app, FORD + "pack: {sections: [victory]}")
    sections = app.control("Sections")
    app.click_row(sections, "Victory")
    app.qtbot.keyClick(sections, Qt.Key.Key_Space)
    assert sections.currentItem().checkState() == Qt.CheckState.Checked
    assert "A pack needs at least one section." in app.words()


def test_a_section_of_his_own_is_named_written_and_removed(app):
    def write(dialog):
        app.qtbot.waitUntil(dialog.editor.hasFocus)
        app.keyboard("They all got wet.")
        app.push("Close", dialog)

    open_tab(app, FORD + "pack: {theme: club}")
    sections = app.control("Sections")
    app.push("Add a section")
    app.answering(lambda: type_title(app, "Aftermath"), write)
    assert "Aftermath\nThey all got wet." in "".join(previewed(app))
    assert sections.currentItem().text() == "Aftermath"
    app.push("Remove")
    assert (app.scenario.sections, "Aftermath" in rows_of(sections)) == ((), False)
    app.menu("undo")
    app.click_row(sections, "Aftermath")
    sections.setFocus()
    app.keys("Del")
    assert app.scenario.sections == ()


def test_one_of_our_sections_opens_its_text_and_cannot_be_removed(app):
    def read(dialog):
        shown.append(dialog.editor.toPlainText())
        app.push("Close", dialog)

    shown = []
    open_tab(app)
    for title in ("Situation", "Forces"):
        app.click_row(app.control("Sections"), title)
        app.answering(lambda: app.push("Text…"), read)
    assert shown == ["It had rained.", "Hold the bank."]
    assert not is_offered(app, "Remove")


def test_one_button_saves_the_kind_of_file_that_is_chosen(app):
    open_tab(app)
    app.choose("For", "Published edition")
    assert "both briefings and all forces" in app.words()
    app.answering(lambda: app.push("Save as PDF…"), app.folder / "book.pdf")
    with pdfplumber.open(app.folder / "book.pdf") as pdf:
        text = "".join(page.extract_text() for page in pdf.pages)
        assert "Situation" in [title for _level, title, *_rest in pdf.doc.get_outlines()]
    assert [words in text for words in ("Hold the bank", "Cross the river", "mined")] == [True, True, False]
    app.push("Web page")
    app.answering(lambda: app.push("Save every pack…"), app.folder / "ford.html")
    told = {path.stem: "Hold the bank" in path.read_text("utf-8") for path in app.folder.glob("*.html")}
    assert told == {
        "ford-umpire": True,
        "ford-reds": True,
        "ford-blues": False,
        "ford-everyone": False,
        "ford-published-edition": True,
    }
    app.push("One sheet")
    assert (is_offered(app, "Word"), is_offered(app, "Save as PDF…")) == (False, True)


def test_a_thumbnail_turns_to_its_page_which_stays_on_show_until_the_new_one_is_ready(app, monkeypatch):
    def slowly(*given):
        may_go_on.wait(60)
        return lay_out(*given)

    preview = open_tab(app, THREE_PAGES, "Look").preview
    wait(app)
    assert [preview.thumbnails.item(row).icon().isNull() for row in range(3)] == [False] * 3
    first = preview.paper.image
    app.click_row(preview.thumbnails, "3")
    wait(app)
    third, may_go_on, lay_out = preview.paper.image, threading.Event(), choices.pack_pages
    assert third != first
    monkeypatch.setattr(choices, "pack_pages", slowly)
    app.choose("Accent", "Purple")
    app.qtbot.wait(20)
    assert (preview.paper.image is third, "Laying out the pages…" in app.words()) == (True, True)
    may_go_on.set()
    wait(app)
    assert (preview.index, preview.thumbnails.currentRow(), preview.paper.image != third) == (2, 2, True)


@pytest.mark.parametrize("language", ["en", "es"])
def test_all_of_it_fits_a_small_laptop(app, language):
    app.open(FORD + "sections: [{title: Aftermath, text: Wet.}]")
    i18n.use_language(language)
    panel = PrintPanel(app.document)
    app.qtbot.addWidget(panel)
    panel.setFixedSize(1366, 650)
    panel.show()
    editor = panel.pack_editor
    app.click_row(app.control(i18n._("Sections"), editor), "Aftermath")
    for tab in range(editor.count()):
        editor.setCurrentIndex(tab)
        QApplication.processEvents()
        app.settle()
        for area in filter(QScrollArea.isVisible, panel.findChildren(QScrollArea)):
            assert area.verticalScrollBar().maximum() == 0
            assert area.widget().width() <= area.viewport().width()
    printing = app.control(i18n._("Print…"), panel, button=True)
    assert panel.rect().contains(printing.mapTo(panel, QPoint(0, printing.height() - 1)))
    panel.hide()


def test_the_published_edition_is_remembered_and_offers_nothing_that_it_lacks(app):
    panel = open_tab(app, THREE_PAGES)
    app.choose("For", "Published edition")
    (notes,) = panel.pack_editor.findChild(QListWidget).findItems("Umpire’s notes", Qt.MatchFlag.MatchExactly)
    assert (notes.isHidden(), notes.checkState()) == (True, Qt.CheckState.Checked)
    app.tab("Look", panel.pack_editor.tabBar())
    assert not is_offered(app, "Say whose pack it is")
    afresh = choices.PrintChoices(app.document, lambda: None)
    afresh.recall_reader()
    assert afresh.side == panel.choices.side is not None


def test_jump_orders_are_printed_alone_with_nothing_saved_and_offered_only_to_a_reader_who_has_some(app):
    squad = "units: [{id: able, name: Able, side: blue, size: 4, jump: {start: [20, 20], heading: 90}}]\n"
    panel = open_tab(app, FORD + squad + "pack: {sections: [situation], cover: true}")
    app.push("Jump orders")
    (page,) = previewed(app)
    assert ("Able" in page, "rained" in page, app.document.modified) == (True, False, False)
    assert panel.choices.readers_served == [None, "blue"]
    assert panel.choices.file_name("blue") == "the-ford-jump-orders-blues"
    app.choose("For", "Reds")
    assert not is_offered(app, "Jump orders")
    assert "rained" in previewed(app)[-1]


def test_the_handout_is_not_offered_the_name_of_the_pack(app):
    panel = open_tab(app, FORD)
    assert panel.choices.file_name("blue") == "the-ford-blues"
    app.push("One sheet")
    assert panel.choices.file_name("blue") == "the-ford-one-sheet-blues"
