"""The box in the menu bar that finds any command by a few letters of its name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QSize, QStringListModel, Qt
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu, QTabWidget

from jumpline.editing.edits import free_id
from jumpline.i18n import N_, _
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.map.panels.scenario_rows import scenario_rows
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets.folds import Fold

_MOST = 12
_JUMP_PAGES = (
    (0, N_("Method: glider, scatter dice, or your own")),
    (1, N_("Best line, suggest posts, or solve the duel")),
)


class Found(NamedTuple):
    place: str
    name: str
    run: Callable[[], object]
    keys: str = ""
    about: str = ""

    @property
    def text(self) -> str:
        return f"{self.place} › {self.name}" + f"   ({self.keys})" * bool(self.keys)


def _of_action(place: str, action: QAction, run: Callable[[], object]) -> Found:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return Found(place, action.iconText(), run, keys, re.sub("<.*?>", "", action.toolTip()))


def _in_menus(window: WindowParts) -> Iterator[Found]:
    for menu in window.menuBar().findChildren(QMenu):
        for action in menu.actions():
            if action.text() and action.isEnabled() and action.parent() is window:
                yield _of_action(menu.title().replace("&", ""), action, action.trigger)


def _in_tabs(window: WindowParts) -> Iterator[Found]:
    bench = window.workbench

    def on(tab: Tab, step: Callable[[], object]) -> None:
        bench.show_tab(tab)
        step()

    for tab in bench.every_tab():
        yield Found(_("Go to"), _(tab.title), partial(bench.show_tab, tab))
        for action in (*bench.tools[tab].actions.values(), *tab.actions):
            yield _of_action(_(tab.title), action, partial(on, tab, action.trigger))
        for pages in (each for each in (tab.left, tab.right) if isinstance(each, QTabWidget)):
            for n in range(pages.count()):
                yield Found(_(tab.title), pages.tabText(n), partial(on, tab, partial(pages.setCurrentIndex, n)))
    for page, text in _JUMP_PAGES:
        yield Found(
            _("Jump"), _(text), partial(on, window.jump_tab, partial(window.jump_tab.pages.setCurrentIndex, page))
        )
    inspector, part = window.map_tab.inspector, ""
    for row in scenario_rows(window.document):
        part = row.field.text if isinstance(row.field, Fold) else part
        if row.label:
            choices = " ".join(text for _value, text in getattr(row.field, "options", ()))
            show = partial(on, window.map_tab, partial(inspector.show_setting, row.label))
            yield Found(part or _("Scenario"), row.label, show, about=f"{row.tip} {choices}")
    for kind in window.document.view.types.values():
        yield Found(
            _("Terrain"), kind.title, partial(on, window.map_tab, partial(window.map_tab.palette.chosen.emit, kind.id))
        )
    kinds = window.print_tab.panel.kinds
    for n in range(kinds.count()):
        yield Found(
            _("Print"),
            kinds.item(n).text(),
            partial(on, window.print_tab, partial(kinds.setCurrentRow, n)),
            about=_("Print templates"),
        )


def matching(offered: list[Found], typed: str) -> list[Found]:
    """Accents and case do not matter. Names come before what only a tooltip mentions."""
    words = free_id(typed, ()).split("-")

    def rank(each: Found) -> int:
        texts = (each.name, f"{each.place} {each.name}", f"{each.place} {each.name} {each.about}")
        return next(
            (n for n, text in enumerate(texts) if all(f"-{word}" in f"-{free_id(text, ())}" for word in words)), 9
        )

    return [each for each in sorted(offered, key=rank) if rank(each) < 9][:_MOST]


class CommandSearch(QLineEdit):
    def __init__(self, window: WindowParts) -> None:
        super().__init__(placeholderText=_("Find a command"))
        self._window, self._found = window, list[Found]()
        self._list: QCompleter | None = None
        self.setAccessibleName(_("Find a command"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # or it would catch the focus after a dialog, and Ctrl+Z with it
        self.textEdited.connect(self._search)

    def sizeHint(self) -> QSize:
        return QSize(220, super().sizeHint().height())

    def _search(self, typed: str) -> None:
        window = self._window
        offered = [*_in_menus(window), *(_in_tabs(window) if window.has_scenario else ())]
        self._found = matching(offered, typed) if typed.strip() else []
        if self._list is None:
            self._list = QCompleter(self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._list.setMaxVisibleItems(_MOST)
            self._list.setWidget(self)
            self._list.activated[QModelIndex].connect(lambda index: self._run(index.row()))  # type: ignore[index]
        texts = [each.text for each in self._found] or [_("Nothing that can be done now has that name.")]
        self._list.setModel(QStringListModel(texts, self._list))
        self._list.complete(self.rect().adjusted(-200, 0, 0, 0))
        if popup := self._list.popup():
            popup.setCurrentIndex(popup.model().index(0, 0))

    def _run(self, row: int) -> None:
        found = self._found[row:][:1]
        self._leave()
        for each in found:
            each.run()

    def _leave(self) -> None:
        self._found = []
        self.setText("")
        self.clearFocus()
        self._window.canvas.setFocus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.setText("")
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        super().keyPressEvent(event)
