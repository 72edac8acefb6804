"""Every menu command, as a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from jumpline import __version__
from jumpline.editing import booleans, transforms
from jumpline.i18n import N_, _
from jumpline.model.scenario import Scenario
from jumpline.ui.files import mail, recovery
from jumpline.ui.map import order_of_battle, tracing
from jumpline.ui.shell import language, manual
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import finish_typing, menu_text, message_box, run_box

if TYPE_CHECKING:
    from jumpline.ui.shell.window import MainWindow

_Std = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    id: str
    text: str
    run: Callable[[MainWindow], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    icon: str = ""
    needs: Literal["nothing", "scenario", "design", "selection", "undo", "redo"] = "scenario"
    checked: Callable[[MainWindow], bool] | None = None


def _about(window: MainWindow) -> None:
    text = _(
        "Jumpline {version}\nA scenario editor and planner for miniature wargames. MIT licence.\n\n"
        "The jump rules are those of Comandos en Masa (Ediciones Sombra). The objective penalties are those of "
        "Battles of Napoleon (SSI), as adapted by the Pas de Manoeuvre! blog. Jumpline is unofficial."
    )
    run_box(message_box(window, QMessageBox.Icon.Information, text.format(version=__version__)))


def _export_picture(window: MainWindow, ending: str) -> None:
    window.files.export_picture(ending, by_difficulty=window.canvas.layers.difficulty)


def _reshaping(id: str, text: str, change: Callable[[Scenario, set[int]], Scenario], *keys: str) -> Command:
    return Command(id, text, lambda w: w.edits.reshape(_(text).replace("&", ""), change), keys, needs="selection")


def _toggle_magnet(window: MainWindow) -> None:
    window.canvas.snaps_to_shapes = not window.canvas.snaps_to_shapes


_ALIGNMENTS = (
    N_("West edges"),
    N_("Centres, across"),
    N_("East edges"),
    N_("North edges"),
    N_("Centres, down"),
    N_("South edges"),
)
_EXPORTS = (
    Command("export_png", N_("Map as a &picture (PNG)…"), lambda w: _export_picture(w, ".png"), ("Ctrl+E",)),
    Command("export_svg", N_("Map as a &drawing (SVG)…"), lambda w: _export_picture(w, ".svg")),
    Command("export_geojson", N_("Map as &GeoJSON…"), lambda w: w.files.export_geojson()),
    Command("export_yaml", N_("&Scenario as you see it (YAML)…"), lambda w: w.files.export_yaml()),
)
_MAIL = (
    Command("send_orders", N_("&Send a side its file…"), lambda w: mail.send_orders(w, w.document)),
    Command("import_orders", N_("&Import a side’s orders…"), lambda w: mail.import_orders(w, w.document)),
)
_RECENT = N_("Open &recent")
Entry = Command | tuple[str, tuple[Command, ...]] | None

MENUS: dict[str, tuple[Entry, ...]] = {
    N_("&File"): (
        Command("new", N_("&New scenario…"), lambda w: w.files.new(), (_Std.New,), "file-plus", "nothing"),
        Command("import_map", N_("New from a real &map (GeoJSON)…"), lambda w: w.files.new_from_map(), needs="nothing"),
        Command("open", N_("&Open…"), lambda w: w.files.open(), (_Std.Open,), "folder-open", "nothing"),
        Command("play", N_("Open to p&lay…"), lambda w: w.files.open(to_play=True), needs="nothing"),
        (_RECENT, ()),
        None,
        Command("save", N_("&Save"), lambda w: w.files.save(), (_Std.Save,), "save"),
        Command("save_as", N_("Save &as…"), lambda w: w.files.save_as(), ("Ctrl+Shift+S",)),
        Command("earlier", N_("Earlier &versions…"), recovery.offer_earlier_version),
        (N_("&Export"), _EXPORTS),
        (N_("Play &by mail"), _MAIL),
        Command(
            "print", N_("&Print, or make a PDF…"), lambda w: w.show_printing(), (_Std.Print,), "printer", "nothing"
        ),
        None,
        Command("close", N_("&Close"), lambda w: w.files.close(), ("Ctrl+W",)),
        Command("quit", N_("&Quit"), lambda w: w.close(), ("Ctrl+Q",), needs="nothing"),
    ),
    N_("&Edit"): (
        Command("undo", N_("&Undo"), lambda w: w.document.step(-1), (_Std.Undo,), "undo-2", "undo"),
        Command("redo", N_("&Redo"), lambda w: w.document.step(1), ("Ctrl+Y", "Ctrl+Shift+Z"), "redo-2", "redo"),
        None,
        Command("cut", N_("Cu&t"), lambda w: w.edits.cut(), (_Std.Cut,), needs="selection"),
        Command("copy", N_("&Copy"), lambda w: w.edits.copy(), (_Std.Copy,), needs="selection"),
        Command("paste", N_("&Paste"), lambda w: w.edits.paste(), (_Std.Paste,), needs="design"),
        Command("duplicate", N_("Dup&licate"), lambda w: w.edits.duplicate(), ("Ctrl+D",), needs="selection"),
        Command("delete", N_("&Delete"), lambda w: w.edits.delete(), ("Del", "Backspace"), needs="selection"),
        Command("rename", N_("Re&name"), lambda w: w.canvas.naming_wanted.emit(), ("F2",), needs="selection"),
        None,
        Command("select_all", N_("Select &all"), lambda w: w.edits.select_all(), (_Std.SelectAll,), needs="design"),
    ),
    N_("&Arrange"): (
        Command(
            "front", N_("Bring to &front"), lambda w: w.edits.restack(up=True, fully=True), ("Home",), needs="selection"
        ),
        Command("raise", N_("&Raise"), lambda w: w.edits.restack(up=True), ("PgUp",), needs="selection"),
        Command("lower", N_("&Lower"), lambda w: w.edits.restack(up=False), ("PgDown",), needs="selection"),
        Command(
            "back", N_("Send to &back"), lambda w: w.edits.restack(up=False, fully=True), ("End",), needs="selection"
        ),
        None,
        _reshaping("turn_right", N_("Turn ri&ght 90°"), partial(transforms.about_centre, turn=90), "Ctrl+R"),
        _reshaping("turn_left", N_("&Turn left 90°"), partial(transforms.about_centre, turn=-90), "Ctrl+Shift+R"),
        _reshaping("flip_across", N_("Flip &east to west"), partial(transforms.about_centre, scale=(-1, 1))),
        _reshaping("flip_down", N_("Flip &north to south"), partial(transforms.about_centre, scale=(1, -1))),
        (
            N_("&Align"),
            tuple(
                _reshaping(f"align_{n}", text, partial(transforms.align, axis=n // 3, share=n % 3 / 2))
                for n, text in enumerate(_ALIGNMENTS)
            ),
        ),
        None,
        Command(
            "hide",
            N_("&Hide"),
            lambda w: w.document.toggle("hidden", w.document.editable),
            ("Ctrl+H",),
            needs="selection",
        ),
        Command(
            "lock",
            N_("Loc&k"),
            lambda w: w.document.toggle("locked", w.document.editable),
            ("Ctrl+Shift+L",),
            needs="selection",
        ),
        Command("show_all", N_("&Show and unlock all"), lambda w: w.edits.show_and_unlock_all(), needs="design"),
    ),
    N_("&Shape"): (
        Command("unite", N_("&Merge"), lambda w: w.edits.unite(), ("Ctrl+M",), needs="selection"),
        _reshaping("subtract", N_("&Subtract the top one"), booleans.subtract),
        _reshaping("intersect", N_("&Keep the overlap"), booleans.intersect),
        None,
        _reshaping("smooth", N_("Sm&ooth"), booleans.smooth),
        _reshaping("simplify", N_("S&implify"), booleans.simplify),
        None,
        Command("save_piece", N_("Save as a &piece…"), lambda w: w.map_tab.library.save_selection(), needs="selection"),
    ),
    N_("&Insert"): (
        Command(
            "add_forces",
            N_("&Order of battle (CSV)…"),
            lambda w: order_of_battle.open_order_of_battle(w, w.document),
            needs="design",
        ),
        Command("trace", N_("&Picture to trace…"), lambda w: tracing.add_picture(w.canvas), needs="design"),
        None,
        Command("add_side", N_("&Side"), lambda w: w.map_tab.add_side(), needs="design"),
        Command("add_division", N_("&Division"), lambda w: w.map_tab.add_division(), needs="design"),
        Command("add_unit", N_("&Unit, not yet placed"), lambda w: w.map_tab.add_unit(), needs="design"),
        Command("add_type", N_("&Terrain type"), lambda w: w.map_tab.add_terrain_type(), needs="design"),
    ),
    N_("&View"): (
        Command("zoom_in", N_("Zoom &in"), lambda w: w.canvas.zoom(1.4), ("Ctrl++", "Ctrl+="), "zoom-in"),
        Command("zoom_out", N_("Zoom &out"), lambda w: w.canvas.zoom(1 / 1.4), ("Ctrl+-",), "zoom-out"),
        Command("fit", N_("&Fit"), lambda w: w.canvas.fit(), ("Ctrl+0",), "scan"),
        None,
        Command("magnet", N_("&Snap to points and edges"), _toggle_magnet, checked=lambda w: w.canvas.snaps_to_shapes),
        Command(
            "grid",
            N_("&Grid"),
            lambda w: w.canvas.toggle_layer("grid"),
            ("Ctrl+G",),
            checked=lambda w: w.canvas.layers.grid,
        ),
        Command(
            "difficulty",
            N_("&Difficulty"),
            lambda w: w.canvas.toggle_layer("difficulty"),
            ("Ctrl+L",),
            "layers",
            checked=lambda w: w.canvas.layers.difficulty,
        ),
        Command(
            "cells",
            N_("&Cell terrain"),
            lambda w: w.canvas.toggle_layer("cells"),
            ("Ctrl+K",),
            "grid-3x3",
            checked=lambda w: w.canvas.layers.cells,
        ),
    ),
    N_("&Help"): (
        Command("manual", N_("&Manual"), manual.show_manual, ("F1",), needs="nothing"),
        Command("shortcuts", N_("&Shortcuts"), manual.show_shortcuts, needs="nothing"),
        Command("language", language.MENU_TEXT, language.choose_language, needs="nothing"),
        Command("about", N_("&About Jumpline"), _about, needs="nothing"),
    ),
}
CONTEXT_MENU = (
    "cut",
    "copy",
    "paste",
    "duplicate",
    "delete",
    "rename",
    None,
    "front",
    "raise",
    "lower",
    "back",
    None,
    "hide",
    "lock",
)
_ENDS_A_GESTURE_ONLY = {"undo", "redo", "delete"}
_LEAVES_A_GESTURE = {"zoom_in", "zoom_out", "fit", "grid", "difficulty"}


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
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
            elif isinstance(entry, Command):
                menu.addAction(self._action(entry))
            elif entry[0] == _RECENT:
                self._recent = menu.addMenu(_(_RECENT))
                self._recent.aboutToShow.connect(self._list_recent)
            else:
                self._fill(menu.addMenu(_(entry[0])), entry[1])

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.id] = QAction(
            _(command.text), self._window, checkable=command.checked is not None
        )
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setIconText(action.iconText())  # a button's label stays short when the menu's grows
        action.triggered.connect(lambda: self._run(command))
        self._commands.append(command)
        return with_icon(action, command.icon) if command.icon else action

    def _run(self, command: Command) -> None:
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
        history, busy = window.document.history, window.canvas.gesture is not None
        designing = window.has_scenario and window.workbench.tab.edits_map
        available = {
            "nothing": True,
            "scenario": window.has_scenario,
            "design": designing,
            "selection": designing and bool(window.document.editable),
            "undo": history.undo_label is not None,
            "redo": history.redo_label is not None,
        }
        for command in self._commands:
            action = self.actions[command.id]
            action.setEnabled(available[command.needs] or (busy and command.id in _ENDS_A_GESTURE_ONLY))
            if command.checked:
                action.setChecked(command.checked(window))
        self.actions["undo"].setText(
            _("&Undo: {step}").format(step=history.undo_label) if history.undo_label else _("&Undo")
        )
        self.actions["redo"].setText(
            _("&Redo: {step}").format(step=history.redo_label) if history.redo_label else _("&Redo")
        )
