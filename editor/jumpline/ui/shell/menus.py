"""The menu bar, made from the table of commands, and which of them can be used now."""

from __future__ import annotations

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from jumpline.i18n import _
from jumpline.ui.keys import shortcut_here
from jumpline.ui.shell.menu_items import CONTEXT_MENU, MENUS, RECENT, Entry, MenuItem
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import finish_typing, menu_text

_ENDS_A_GESTURE_ONLY = {"undo", "redo", "delete"}
_LEAVES_A_GESTURE = {"zoom_in", "zoom_out", "fit", "grid", "difficulty"}


class Menus:
    def __init__(self, window: WindowParts) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: list[MenuItem] = []
        for title, entries in MENUS.items():
            self._fill(window.menuBar().addMenu(_(title)), entries)
        self.context = QMenu(window)
        for id in CONTEXT_MENU:
            if id:
                self.context.addAction(self.actions[id])
            else:
                self.context.addSeparator()

    def _fill(self, menu: QMenu, entries: tuple[Entry, ...]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, MenuItem):
                menu.addAction(self._action(entry))
            elif entry[0] == RECENT:
                self._recent = menu.addMenu(_(RECENT))
                self._recent.aboutToShow.connect(self._list_recent)
            else:
                self._fill(menu.addMenu(_(entry[0])), entry[1])

    def _action(self, command: MenuItem) -> QAction:
        action = self.actions[command.id] = QAction(
            _(command.text), self._window, checkable=command.checked is not None
        )
        action.setShortcuts([QKeySequence(shortcut_here(key) if isinstance(key, str) else key) for key in command.keys])
        action.setIconText(action.iconText())  # a button's label stays short when the menu's grows
        action.triggered.connect(lambda: self._run(command))
        self._commands.append(command)
        return with_icon(action, command.icon) if command.icon else action

    def _run(self, command: MenuItem) -> None:
        canvas = self._window.canvas
        finish_typing()
        if command.id == "delete" and canvas.gesture and canvas.gesture.step_back():
            canvas.refresh_tool()
        elif command.id in _LEAVES_A_GESTURE or not canvas.cancel_gesture() or command.id not in _ENDS_A_GESTURE_ONLY:
            command.run(self._window)
        self.refresh()

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in file_dialogs.recent_files():
            self._recent.addAction(menu_text(str(path)), partial(self._window.files.open_path, path, None))
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)

    def refresh(self) -> None:
        window = self._window
        document, busy = window.document, window.canvas.gesture is not None
        designing = window.has_scenario and window.workbench.tab.edits_map
        available = {
            "nothing": True,
            "scenario": window.has_scenario,
            "design": designing,
            "selection": designing and bool(window.document.editable),
            "undo": window.has_scenario and document.undo_label is not None,
            "redo": window.has_scenario and document.redo_label is not None,
        }
        for command in self._commands:
            action = self.actions[command.id]
            action.setEnabled(available[command.needs] or (busy and command.id in _ENDS_A_GESTURE_ONLY))
            if command.checked:
                action.setChecked(command.checked(window))
        self.actions["undo"].setText(
            _("&Undo: {step}").format(step=document.undo_label) if document.undo_label else _("&Undo")
        )
        self.actions["redo"].setText(
            _("&Redo: {step}").format(step=document.redo_label) if document.redo_label else _("&Redo")
        )
