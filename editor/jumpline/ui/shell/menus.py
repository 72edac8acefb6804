"""The menu bar, made from the table of commands, and which of them can be used now."""

from __future__ import annotations

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from jumpline.i18n import _
from jumpline.model.view import TABLE
from jumpline.ui.keys import shortcut_here
from jumpline.ui.shell.menu_items import CONTEXT_MENU, MENUS, RECENT, Entry, MenuItem
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import finish_typing, menu_text

_ENDS_A_GESTURE_ONLY = {"undo", "redo", "delete"}
_LEAVES_A_GESTURE = {"zoom_in", "zoom_out", "fit", "grid", "difficulty"}


class Menus:
    """The window's menus, with an action for each command by its id."""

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
                menu.addAction(self._make_action(entry))
            elif entry is RECENT:
                self._recent = menu.addMenu(_(RECENT.text))
                self._recent.aboutToShow.connect(self._list_recent)
            else:
                self._fill(menu.addMenu(_(entry.text)), entry.items)

    def _make_action(self, command: MenuItem) -> QAction:
        action = QAction(_(command.text), self._window, checkable=command.checked is not None)
        self.actions[command.id] = action
        action.setShortcuts([QKeySequence(shortcut_here(key) if isinstance(key, str) else key) for key in command.keys])
        action.setIconText(action.iconText())  # a button's label stays short when the menu's grows
        action.triggered.connect(lambda: self._run(command))
        self._commands.append(command)
        return with_icon(action, command.icon) if command.icon else action

    def _run(self, command: MenuItem) -> None:
        finish_typing()
        if not self._offer_to_gesture(command):
            command.run(self._window)
        self.refresh()

    def _offer_to_gesture(self, command: MenuItem) -> bool:
        """Step back in or cancel the gesture under way, as the command asks. True if that is all it should do."""
        canvas = self._window.canvas
        if canvas.gesture is None or command.id in _LEAVES_A_GESTURE:
            return False
        if command.id == "delete" and canvas.gesture.step_back():
            canvas.refresh_tool()
            return True
        canvas.cancel_gesture()
        return command.id in _ENDS_A_GESTURE_ONLY

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in file_dialogs.recent_files():
            self._recent.addAction(menu_text(str(path)), partial(self._window.files.open_path, path, None))
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)

    def refresh(self) -> None:
        """Enable, tick and word each action as the window now stands."""
        window = self._window
        document = window.document
        busy = window.canvas.gesture is not None
        designing = window.has_scenario and window.workbench.tab.edits_map
        has_forces = designing or (window.has_scenario and window.workbench.tab.copies_forces)
        available = {
            "nothing": True,
            "no_game": window.workbench.offers_to_play,
            "whole_game": window.has_scenario and not document.view.mailed,
            "own_view": window.has_scenario and document.viewer != TABLE,
            "scenario": window.has_scenario,
            "editing": window.has_scenario and not window.workbench.is_playing,
            "design": designing,
            "selection": designing and bool(window.document.editable),
            "copying": has_forces and bool(window.document.editable),
            "forces": has_forces,
            "undo": window.has_scenario and document.undo_label is not None,
            "redo": window.has_scenario and document.redo_label is not None,
        }
        for command in self._commands:
            action = self.actions[command.id]
            action.setEnabled(available[command.needs] or (busy and command.id in _ENDS_A_GESTURE_ONLY))
            if command.checked:
                action.setChecked(command.checked(window))
        undo = document.undo_label
        redo = document.redo_label
        self.actions["undo"].setText(_("&Undo: {step}").format(step=undo) if undo else _("&Undo"))
        self.actions["redo"].setText(_("&Redo: {step}").format(step=redo) if redo else _("&Redo"))
