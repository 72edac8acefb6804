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
from jumpline.ui.inspector.scenario_rows import scenario_rows
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets.folds import Fold

_MOST_LISTED = 12
_JUMP_PAGES = (
    (0, N_("Method: glider, scatter dice, or your own")),
    (1, N_("Best line, suggest posts, or “Is it fair?”")),
)


class Offer(NamedTuple):
    """Something that the search can find: where it is, its name, and how to go there or do it."""

    place: str
    name: str
    run: Callable[[], object]
    keys: str = ""
    about: str = ""

    @property
    def text(self) -> str:
        text = f"{self.place} › {self.name}"
        return f"{text}   ({self.keys})" if self.keys else text


def _offer_action(place: str, action: QAction, run: Callable[[], object]) -> Offer:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return Offer(place, action.iconText(), run, keys, re.sub("<.*?>", "", action.toolTip()))


def _in_menus(window: WindowParts) -> Iterator[Offer]:
    for menu in window.menuBar().findChildren(QMenu):
        for action in menu.actions():
            if action.text() and action.isEnabled() and action.parent() is window:
                yield _offer_action(menu.title().replace("&", ""), action, action.trigger)


def _on_tab(window: WindowParts, tab: Tab, step: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A function that shows a tab, and then takes a step there."""

    def run() -> None:
        window.workbench.show_tab(tab)
        step(*arguments)

    return run


def _in_tabs(window: WindowParts) -> Iterator[Offer]:
    """Each tab, with its tools and the pages of its panels."""
    bench = window.workbench
    for tab in bench.every_tab():
        title = _(tab.title)
        yield Offer(_("Go to"), title, partial(bench.show_tab, tab))
        for action in (*bench.tools[tab].actions.values(), *tab.actions):
            if action.isVisible():
                yield _offer_action(title, action, _on_tab(window, tab, action.trigger))
        for panel in (tab.left, tab.right):
            if isinstance(panel, QTabWidget):
                for page in range(panel.count()):
                    yield Offer(title, panel.tabText(page), _on_tab(window, tab, panel.setCurrentIndex, page))
    if not window.document.view.uses_jumps or bench.is_playing:
        return
    for page, text in _JUMP_PAGES:
        yield Offer(_("Jump"), _(text), _on_tab(window, window.jump_tab, window.jump_tab.pages.setCurrentIndex, page))


def _in_settings(window: WindowParts) -> Iterator[Offer]:
    tab = window.map_tab
    section = _("Scenario")
    for row in scenario_rows(window.document):
        if isinstance(row.field, Fold):
            section = row.field.text
        if row.name:
            choices = " ".join(text for _value, text in getattr(row.field, "options", ()))
            show = _on_tab(window, tab, tab.inspector.show_setting, row.name)
            yield Offer(section, row.name, show, about=f"{row.tip} {choices}")


def _in_palette(window: WindowParts) -> Iterator[Offer]:
    tab = window.map_tab
    for kind in window.document.view.types.values():
        yield Offer(_("Terrain"), kind.title, _on_tab(window, tab, tab.palette.chosen.emit, kind.id))


def _in_printouts(window: WindowParts) -> Iterator[Offer]:
    kinds = window.print_tab.panel.kinds
    for row in range(kinds.count()):
        show = _on_tab(window, window.print_tab, kinds.setCurrentRow, row)
        yield Offer(_("Print"), kinds.item(row).text(), show, about=_("Print templates"))


def _every_offer(window: WindowParts) -> Iterator[Offer]:
    yield from _in_menus(window)
    if window.has_scenario:
        for_editing = () if window.workbench.is_playing else (_in_settings, _in_palette)
        for source in (_in_tabs, *for_editing, _in_printouts):
            yield from source(window)


def _best_matches(offered: list[Offer], typed: str) -> list[Offer]:
    """The offers in which each typed word begins a word, whatever its accents and case.

    Names come before what only a tooltip mentions.
    """
    words = free_id(typed, ()).split("-")
    ranks: list[list[Offer]] = [[], [], []]
    for offer in offered:
        texts = (offer.name, f"{offer.place} {offer.name}", f"{offer.place} {offer.name} {offer.about}")
        for rank, text in zip(ranks, texts, strict=True):
            if all(f"-{word}" in f"-{free_id(text, ())}" for word in words):
                rank.append(offer)
                break
    return [offer for rank in ranks for offer in rank][:_MOST_LISTED]


class CommandSearch(QLineEdit):
    def __init__(self, window: WindowParts) -> None:
        super().__init__(placeholderText=_("Find a command"))
        self._window = window
        self._found: list[Offer] = []
        self._list: QCompleter | None = None
        self.setAccessibleName(_("Find a command"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # or it would catch the focus after a dialog, and Ctrl+Z with it
        self.textEdited.connect(self._search)

    def sizeHint(self) -> QSize:
        return QSize(220, super().sizeHint().height())

    def _search(self, typed: str) -> None:
        offered = list(_every_offer(self._window))
        self._found = _best_matches(offered, typed) if typed.strip() else []
        if self._list is None:
            self._list = QCompleter(self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._list.setMaxVisibleItems(_MOST_LISTED)
            self._list.setWidget(self)
            self._list.activated[QModelIndex].connect(lambda index: self._run(index.row()))  # type: ignore[index]
        texts = [each.text for each in self._found] or [_("Nothing that can be done now has that name.")]
        self._list.setModel(QStringListModel(texts, self._list))
        self._list.complete(self.rect().adjusted(-200, 0, 0, 0))
        if popup := self._list.popup():
            popup.setCurrentIndex(popup.model().index(0, 0))

    def _run(self, row: int) -> None:
        found = self._found
        self._leave()
        if row < len(found):  # or it is the line that says nothing was found
            found[row].run()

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
