from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QTextBrowser,
    QToolBar,
)

from samples import MILL


def test_help_opens_the_manual_and_the_shortcuts_offline(app):
    app.keys("F1")
    pages = app.window.findChild(QTextBrowser)
    pages.setSource(QUrl("first-scenario.md"))
    assert "Press New scenario" in pages.toPlainText()
    pages.window().close()
    app.qtbot.wait(1)
    app.menu("shortcuts")
    assert "Ctrl+D" in app.window.findChild(QTextBrowser).toPlainText()


def controls(window):
    """Those in sight, less the parts of Qt's own widgets."""
    for kind in (QAbstractButton, QLineEdit, QComboBox, QPlainTextEdit, QAbstractItemView):
        for widget in window.findChildren(kind):
            is_header = isinstance(widget, QHeaderView) or widget.metaObject().className() == "QTableCornerButton"
            if widget.isVisible() and not is_header and not widget.objectName().startswith(("qt_", "Scroll")):
                yield widget


def has_keyboard_route(window, widget):
    in_bar = isinstance(widget.parent(), QToolBar) and not widget.defaultAction().shortcut().isEmpty()
    in_group = isinstance(widget, QAbstractButton) and widget.group()  # the arrow keys move within it
    is_search = widget is window.search  # Ctrl+F
    return widget.focusPolicy() & Qt.FocusPolicy.TabFocus or in_bar or in_group or is_search


def faults(window):
    for widget in controls(window):
        text = widget.text() if isinstance(widget, QAbstractButton) else ""
        if not (widget.accessibleName() or text):
            yield "no name", widget
        if not has_keyboard_route(window, widget):
            yield "no keyboard route", widget


def test_every_control_has_a_name_and_a_keyboard_route(app):
    found = list(faults(app.window))
    app.open(MILL)
    for thing in app.scenario.entities():
        app.document.select([thing.uid])
        app.settle()
        found += faults(app.window)
    for title in ("Map", "Jump", "March", "Print"):
        app.tab(title)
        found += faults(app.window)
        for pages in (each for each in app.window.findChildren(QTabWidget) if each.isVisible()):
            for index in range(pages.count()):
                pages.setCurrentIndex(index)
                app.settle()
                found += faults(app.window)
    assert found == []


def test_the_manuals_links_can_be_read_in_a_dark_theme(app):
    def link_lightness():
        return pages.document().find("A first scenario").charFormat().foreground().color().lightness()

    app.keys("F1")
    pages, light = app.window.findChild(QTextBrowser), QApplication.palette()
    assert link_lightness() < 110
    QApplication.setPalette(QPalette(QColor("#303030"), QColor("#252525")))
    try:
        app.settle()
        assert link_lightness() > 170
    finally:
        QApplication.setPalette(light)


def search_for(app, text):
    app.window.activateWindow()
    app.keys("Ctrl+F")
    assert app.window.search.hasFocus()
    app.qtbot.keyClicks(app.window.search, text)
    app.qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    app.settle()


def test_a_few_letters_find_a_menu_command_a_tool_or_a_template(app):
    app.open(MILL)
    search_for(app, "black wh")
    assert (app.window.canvas.layers.line_style, app.window.search.text()) == (True, "")
    search_for(app, "compass")
    assert (app.window.workbench.tab.title, app.window.print_tab.panel.choices.kind) == ("Print", "compass")
    search_for(app, "erase")
    assert (app.window.workbench.tab.title, app.window.canvas.tool.name) == ("Map", "Eraser")
    search_for(app, "north arrow")
    assert app.window.focusWidget().accessibleName() == "North arrow (°)"
    search_for(app, "erase")
    search_for(app, "zzz")
    assert app.window.canvas.tool.name == "Eraser"


def test_the_inspector_opens_only_the_sections_that_apply_and_remembers_the_users_choice(app):
    def shown():
        app.settle()
        return {each.accessibleName() for each in app.window.findChildren(QLineEdit) if each.isVisible()}

    app.open("board: {width: 90, height: 60}\nauthor: Ana\n")
    assert shown() & {"Author", "Heading (°)", "North arrow (°)"} == {"Author"}
    app.push("Wind")
    app.push("Story")
    app.type("Name", "Calm")
    assert shown() & {"Author", "Heading (°)"} == {"Heading (°)"}
