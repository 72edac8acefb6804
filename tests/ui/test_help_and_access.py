from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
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


def faults(window):
    for kind in (QAbstractButton, QLineEdit, QComboBox, QPlainTextEdit, QAbstractItemView):
        for widget in window.findChildren(kind):
            if (
                not widget.isVisible()
                or isinstance(widget, QHeaderView)
                or widget.objectName().startswith(("qt_", "Scroll"))
            ):
                continue
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            if widget.metaObject().className() == "QTableCornerButton":
                continue
            if not (widget.accessibleName() or text):
                yield "no name", widget
            in_bar = isinstance(widget.parent(), QToolBar) and not widget.defaultAction().shortcut().isEmpty()
            in_group = isinstance(widget, QAbstractButton) and widget.group()  # the arrow keys move within it
            if not (widget.focusPolicy() & Qt.FocusPolicy.TabFocus or in_bar or in_group):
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
