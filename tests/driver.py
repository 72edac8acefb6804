"""Works the real window as a person does: with mouse and key events only."""

from itertools import pairwise
from unittest import mock

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressDialog,
    QPushButton,
    QToolButton,
    QWidget,
)

from jumpline.model.geometry import ahead
from jumpline.model.played import played
from jumpline.rules.play.table import on_the_table
from jumpline.session.views import view_as

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def send_drop(widget, at, *rest):
    """Qt 6.8 takes only whole pixels for a drag, and later ones warn of them."""
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        try:
            event = kind(at, *rest)
        except TypeError:
            event = kind(at.toPoint(), *rest)
        QApplication.sendEvent(widget, event)


class Driver:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder
        self.canvas, self.document = window.canvas, window.document

    @property
    def scenario(self):
        return self.document._session.scenario

    @property
    def played(self):
        return played(view_as(self.scenario, None))

    def unit(self, id):
        return next(unit for unit in self.scenario.units if unit.id == id)

    def open(self, text, side=None):
        path = self.folder / "scenario.yaml"
        path.write_text(text, "utf-8")
        self.window.files.open_path(path, side)
        self.settle()
        return path

    def open_game(self, session, viewer=None):
        """Save a session's game and open it. With no viewer it opens as it would from the File menu."""
        path = self.folder / "game.yaml"
        session.snapshot().write(path)
        self.window.files.open_path(path, viewer)
        self.settle()
        return path

    def settle(self):
        QApplication.processEvents()
        QApplication.processEvents()

    # The map, in metres.

    def pixel(self, at):
        return self.canvas.to_screen(at).toPoint()

    def hover(self, at):
        for nudge in (1, 0):  # a pointer that is already there would send no event
            self.qtbot.mouseMove(self.canvas.viewport(), self.pixel(at) + QPoint(nudge, 0))
        self.settle()

    def press(self, at, modifier=NONE):
        self.canvas.setFocus()
        self.qtbot.mousePress(self.canvas.viewport(), LEFT, modifier, self.pixel(at))

    def release(self, at, modifier=NONE):
        self.qtbot.mouseRelease(self.canvas.viewport(), LEFT, modifier, self.pixel(at))
        self.settle()

    def click(self, at, modifier=NONE):
        self.press(at, modifier)
        self.release(at, modifier)

    def double_click(self, at):
        self.click(at)
        self.qtbot.mouseDClick(self.canvas.viewport(), LEFT, NONE, self.pixel(at))
        self.release(at)

    def drag(self, *points, modifier=NONE):
        self.press(points[0], modifier)
        for start, end in pairwise(points):
            for share in (0.5, 1):
                self.hover(tuple(np.add(start, np.subtract(end, start) * share)))
        self.release(points[-1], modifier)

    def drag_onto_map(self, view, row, to):
        """Off screen Qt cannot carry a drag, so its events are sent to the map as the system would send them."""

        def carry(drag, _actions):
            where = (QPointF(self.pixel(to)), Qt.DropAction.CopyAction, drag.mimeData(), LEFT, NONE)
            send_drop(self.canvas.viewport(), *where)

        start = view.visualItemRect(view.item(row)).center()
        with mock.patch.object(QDrag, "exec", carry):
            self.qtbot.mousePress(view.viewport(), LEFT, pos=start)
            for step in (5, 30):
                self.qtbot.mouseMove(view.viewport(), start + QPoint(step, 0))
        self.qtbot.mouseRelease(view.viewport(), LEFT, pos=QPoint(-50, 0))
        self.settle()

    # Keys and controls, found by the words on them.

    def keys(self, sequence):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
        self.settle()

    def keyboard(self, text):
        """Type to whatever has the focus. A line break is Enter."""
        for letter in text:
            self.qtbot.keyClick(
                QApplication.focusWidget() or self.window, Qt.Key.Key_Return if letter == "\n" else letter
            )
            self.settle()

    def control(self, name, within=None, button=False):
        self.settle()
        within = within or QApplication.activeModalWidget() or self.window
        for widget in within.findChildren(QWidget):
            text = widget.text().replace("&", "") if button and isinstance(widget, QAbstractButton) else None
            if widget.isVisible() and name in (widget.accessibleName(), text):
                return widget
        for fold in within.findChildren(QToolButton, "fold"):  # as a user would, look in the sections that are shut
            if fold.isVisible() and fold.arrowType() == Qt.ArrowType.RightArrow:
                self.qtbot.mouseClick(fold, LEFT)
                return self.control(name, within, button)
        raise LookupError(name)

    def push(self, name, within=None):
        button = self.control(name, within, button=True)
        assert button.isEnabled(), name
        self.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def type(self, name, text, index=0, end=Qt.Key.Key_Return):
        field = self.control(name)
        field = field if isinstance(field, QLineEdit) else field.findChildren(QLineEdit)[index]
        self.type_into(field, text, end)

    def type_into(self, field, text, end=Qt.Key.Key_Return):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Backspace)
        for letter in text:
            for kind in (QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease):  # QTest of 6.8 garbles accents
                QApplication.sendEvent(field, QKeyEvent(kind, Qt.Key.Key_unknown, NONE, letter))
        if end:
            self.qtbot.keyClick(field, end)
        self.settle()

    def choose(self, name, text):
        combo = self.control(name)
        assert isinstance(combo, QComboBox)
        row = combo.findText(text)
        assert row >= 0, text
        self.qtbot.keyClick(combo, Qt.Key.Key_F4)
        combo.view().setCurrentIndex(combo.model().index(row, 0))
        self.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def click_hour(self, name, hour):
        clock = self.control(name)
        at = ahead(clock.rect().center().toTuple(), 30 * hour, 40)
        self.qtbot.mouseClick(clock, LEFT, pos=QPointF(*at).toPoint())
        self.settle()

    def click_row(self, view, text, modifier=NONE):
        model = view.model()
        flags = Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchCaseSensitive | Qt.MatchFlag.MatchRecursive
        (index,) = model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, text, 1, flags)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        self.settle()

    def tick_in_the_key(self, text):
        """Drop the list of the key's entries, and tick or untick one."""
        menu = self.control("In the key").menu()
        menu.popup(QPoint(0, 0))  # a click on its button would wait until it shuts
        entries = menu.actions()[0].defaultWidget()
        self.click_row(entries, text)
        self.qtbot.keyClick(entries, Qt.Key.Key_Space)
        self.qtbot.keyClick(menu, Qt.Key.Key_Escape)
        self.settle()

    def terrain(self, title):
        self.click_row(self.window.map_tab.palette.list, title)

    def tab(self, title, bar=None):
        bar = bar or self.window.workbench.tab_bar
        index = next(n for n in range(bar.count()) if bar.tabText(n).strip() == title)
        assert bar.isTabVisible(index), title
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()

    def menu(self, id):
        menu = next(each for each in self.window.menus.actions[id].associatedObjects() if each.inherits("QMenu"))
        menu.popup(QPoint(0, 0))
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(self.window.menus.actions[id]).center())
        self.window.activateWindow()
        self.settle()

    def pick(self, menu, text):
        """Click an item of a button's menu."""
        menu.popup(QPoint(0, 0))
        (action,) = (each for each in menu.actions() if each.text().replace("&", "") == text)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.window.activateWindow()
        self.settle()

    def drop_file(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        send_drop(self.window, QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NONE)
        self.settle()

    @property
    def tabs(self):
        bar = self.window.workbench.tab_bar
        return [bar.tabText(n).strip() for n in range(bar.count()) if bar.isTabVisible(n)]

    # A game.

    def play(self, how="At one laptop"):
        self.answering(lambda: self.push("Play"), how)

    def game_menu(self, text):
        self.pick(self.window.playing.bar.menu, text)

    @property
    def next_step(self):
        """The words on the play bar's bold button, if it has one that can be pressed."""
        self.settle()
        buttons = self.window.playing.bar.findChildren(QPushButton)
        bold = [each.text() for each in buttons if each.isVisible() and each.isEnabled() and each.font().bold()]
        assert len(bold) <= 1, bold
        return bold[0] if bold else None

    def go_on(self):
        assert self.next_step
        self.push(self.next_step, self.window.playing.bar)

    @property
    def is_covered(self):
        return self.window.handover_page.isVisible()

    def take_the_laptop(self):
        self.push(self.window.handover_page.ready.text())

    def become_umpire(self):
        self.game_menu("Umpire")
        if self.is_covered:
            self.take_the_laptop()

    def figure(self, id, man=None):
        """That man of a unit, or else the first who is on the table."""
        return next(each for each in on_the_table(self.played) if each.unit.id == id and man in (None, each.man))

    # Dialogs.

    def answering(self, act, *answers):
        """Do `act`, and give each dialog that opens its answer: a button's text, a path, or a function.

        Returns the words that each dialog showed.
        """
        waiting, shown, failures = list(answers), [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or isinstance(dialog, QProgressDialog) or dialog.property("answered"):
                return
            dialog.setProperty("answered", True)
            QTimer.singleShot(60_000, dialog, dialog.reject)  # a test must fail, not hang
            shown.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
            try:
                reply = waiting.pop(0)
                if callable(reply):
                    reply(dialog)
                elif isinstance(reply, str):
                    self.push(reply, dialog)
                else:
                    # Pasted whole: typed letter by letter, the completer's list may open and take the Enter.
                    field = dialog.findChild(QLineEdit, "fileNameEdit")
                    field.setText(str(reply))
                    self.qtbot.keyClick(field, Qt.Key.Key_Return)
            except Exception as error:
                failures.append((error, shown[-1]))
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QTimer.singleShot(0, answer))
        timer.start()
        act()
        self.settle()
        timer.stop()
        assert not failures
        assert not waiting
        self.window.activateWindow()
        self.settle()
        return shown

    def words(self, *, hidden=False):
        """Every piece of text that the window shows or could show."""
        self.settle()
        if hidden:  # widgets that have been replaced wait for the event loop to delete them
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        found = [self.window.windowTitle(), *(action.text() for action in self.window.findChildren(QAction))]
        for widget in self.window.findChildren(QWidget):
            if not (hidden or widget.isVisible()):
                continue
            found += [widget.toolTip(), widget.accessibleDescription()]
            found += [str(widget.property(name)) for name in ("text", "plainText") if widget.property(name)]
            if widget.inherits("QComboBox") or (
                widget.inherits("QAbstractItemView") and not widget.inherits("QHeaderView")
            ):
                model = widget.model()
                found += [str(model.index(row, 0).data()) for row in range(model.rowCount())]
        return "\n".join(found)

    @property
    def callout(self):
        return self.canvas.callout.headline.text() if self.canvas.callout.isVisible() else None

    @property
    def notice(self):
        return self.canvas.toast.detail.text() if self.canvas.toast.isVisible() else ""
