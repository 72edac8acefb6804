"""Every menu command, as a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from jumpline import __version__
from jumpline.i18n import N_, _
from jumpline.session.board_commands import FitToGrid
from jumpline.session.command import Command
from jumpline.session.edit_commands import Align, Regroup, TurnOrFlip
from jumpline.session.terrain_commands import KeepOverlap, Simplify, Smooth, Subtract
from jumpline.ui.files import recovery
from jumpline.ui.inspector.board_rows import change_table
from jumpline.ui.shell import language
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.story.opening import edit_story
from jumpline.ui.tools import tracing
from jumpline.ui.widgets.text import message_box, run_box

if TYPE_CHECKING:
    from jumpline.ui.forces.tab import ForcesTab
    from jumpline.ui.map.tab import MapTab

_Std = QKeySequence.StandardKey
Need = Literal[
    "nothing",
    "no_game",
    "scenario",
    "whole_game",
    "own_view",
    "editing",
    "design",
    "selection",
    "copying",
    "forces",
    "undo",
    "redo",
]


@dataclass(frozen=True)
class MenuItem:
    """One command. It is enabled while the window has what it `needs`, and has a tick if it has `checked`."""

    id: str
    text: str
    run: Callable[[WindowParts], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    icon: str = ""
    needs: Need = "scenario"
    checked: Callable[[WindowParts], bool] | None = None


class Submenu(NamedTuple):
    text: str
    items: tuple[MenuItem, ...]


def _show_about(window: WindowParts) -> None:
    text = _(
        "Jumpline {version}\nA scenario editor and planner for miniature wargames. MIT licence.\n\n"
        "The jump rules are those of Comandos en Masa (Ediciones Sombra). The objective penalties are those of "
        "Battles of Napoleon (SSI), as adapted by the Pas de Manoeuvre! blog. Jumpline is unofficial."
    )
    run_box(message_box(window, QMessageBox.Icon.Information, text.format(version=__version__)))


# These load when they are first used, so that the window opens sooner.
def _forces() -> ModuleType:
    from jumpline.ui.files.importing import order_of_battle

    return order_of_battle


def _manual() -> ModuleType:
    from jumpline.ui.shell import manual

    return manual


def _add_heights(window: WindowParts) -> None:
    from jumpline.ui.files.importing.heights import add_hills

    window.workbench.show_tab(window.map_tab)
    add_hills(window, window.document)


def _make_table(window: WindowParts, *, fills_in: bool = False) -> None:
    from jumpline.ui.files.table_making.start import make_me_a_table

    if fills_in:
        window.workbench.show_tab(window.map_tab)
    make_me_a_table(window, window.files, window.document, fills_in=fills_in)


def _take_from_scenario(window: WindowParts) -> None:
    from jumpline.ui.files.importing.other_scenario import take_from_scenario

    take_from_scenario(window, window.document)


def _can_i_build_this(window: WindowParts) -> None:
    from jumpline.ui.files.fitting.dialog import FitDialog

    dialog = FitDialog(window, window.document, window.files)
    dialog.exec()
    dialog.deleteLater()


def _paste(window: WindowParts) -> None:
    if window.workbench.tab.copies_forces:
        window.forces_tab.paste()
    else:
        window.edits.paste()


def _tab_for_forces(window: WindowParts) -> ForcesTab | MapTab:
    return window.forces_tab if window.workbench.tab.copies_forces else window.map_tab


def _find_a_command(window: WindowParts) -> None:
    window.menuBar().cornerWidget().setFocus()


def _export_map(window: WindowParts) -> None:
    from jumpline.ui.files.export_map import export_map

    export_map(window, window.canvas)


def _reshaping(id: str, text: str, command: Callable[..., Command], *keys: str) -> MenuItem:
    """An item that applies a command to the selection, and gives the undo step its own name."""

    def run(window: WindowParts) -> None:
        window.document.apply(command(window.document.editable, called=_(text).replace("&", "")))

    return MenuItem(id, text, run, keys, needs="selection")


def _layer_switch(layer: str, text: str, *keys: str, icon: str = "") -> MenuItem:
    def is_on(window: WindowParts) -> bool:
        return getattr(window.canvas.layers, layer)

    return MenuItem(layer, text, lambda w: w.canvas.toggle_layer(layer), keys, icon, checked=is_on)


def _toggle_magnet(window: WindowParts) -> None:
    window.canvas.snaps_to_shapes = not window.canvas.snaps_to_shapes


_ALIGNMENTS = (
    _reshaping("align_0", N_("West edges"), partial(Align, axis=0, share=0)),
    _reshaping("align_1", N_("Centres, across"), partial(Align, axis=0, share=0.5)),
    _reshaping("align_2", N_("East edges"), partial(Align, axis=0, share=1)),
    _reshaping("align_3", N_("North edges"), partial(Align, axis=1, share=0)),
    _reshaping("align_4", N_("Centres, down"), partial(Align, axis=1, share=0.5)),
    _reshaping("align_5", N_("South edges"), partial(Align, axis=1, share=1)),
)
_EXPORTS = (
    MenuItem("export_map", N_("&Map as a picture…"), _export_map, ("Ctrl+E",)),
    MenuItem("export_forces", N_("&Forces as a spreadsheet…"), lambda w: _forces().export_forces(w, w.document)),
    MenuItem("export_geojson", N_("Map as &GeoJSON…"), lambda w: w.files.export_geojson()),
    MenuItem("export_yaml", N_("&Scenario as you see it (YAML)…"), lambda w: w.files.export_yaml(), needs="own_view"),
)
RECENT = Submenu(N_("Open &recent"), ())  # filled each time that it opens
Entry = MenuItem | Submenu | None  # None is a separator

MENUS: dict[str, tuple[Entry, ...]] = {
    N_("&File"): (
        MenuItem("new", N_("&New scenario…"), lambda w: w.files.new(), (_Std.New,), "file-plus", "nothing"),
        MenuItem("make_table", N_("Make me a ta&ble…"), _make_table, needs="nothing"),
        MenuItem("import_map", N_("New from a real &map…"), lambda w: w.files.new_from_map(), needs="nothing"),
        MenuItem("open", N_("&Open…"), lambda w: w.files.open(), (_Std.Open,), "folder-open", "nothing"),
        RECENT,
        None,
        MenuItem("save", N_("&Save"), lambda w: w.files.save(), (_Std.Save,), "save"),
        MenuItem("save_as", N_("Save &as…"), lambda w: w.files.save_as(), ("Ctrl+Shift+S",)),
        MenuItem(
            "earlier", N_("Earlier &versions…"), lambda w: recovery.offer_earlier_version(w, w.document, w.autosave)
        ),
        Submenu(N_("&Export"), _EXPORTS),
        MenuItem("play", N_("P&lay…"), lambda w: w.play(), ("F5",), "play", "no_game"),
        MenuItem("result", N_("Record a resul&t…"), lambda w: w.playing.record_result(), needs="whole_game"),
        MenuItem(
            "print", N_("&Print, or make a PDF…"), lambda w: w.show_printing(), (_Std.Print,), "printer", "nothing"
        ),
        None,
        MenuItem("close", N_("&Close"), lambda w: w.files.close(), ("Ctrl+W",)),
        MenuItem("quit", N_("&Quit"), lambda w: w.close(), ("Ctrl+Q",), needs="nothing"),
    ),
    N_("&Edit"): (
        MenuItem("undo", N_("&Undo"), lambda w: w.document.step(-1), (_Std.Undo,), "undo-2", "undo"),
        MenuItem("redo", N_("&Redo"), lambda w: w.document.step(1), ("Ctrl+Y", "Ctrl+Shift+Z"), "redo-2", "redo"),
        None,
        MenuItem("cut", N_("Cu&t"), lambda w: w.edits.cut(), (_Std.Cut,), needs="copying"),
        MenuItem("copy", N_("&Copy"), lambda w: w.edits.copy(), (_Std.Copy,), needs="copying"),
        MenuItem("paste", N_("&Paste"), _paste, (_Std.Paste,), needs="forces"),
        MenuItem("duplicate", N_("Dup&licate"), lambda w: w.edits.duplicate(), ("Ctrl+D",), needs="selection"),
        MenuItem("delete", N_("&Delete"), lambda w: w.edits.delete(), ("Del", "Backspace"), needs="selection"),
        MenuItem("rename", N_("Re&name"), lambda w: w.canvas.naming_wanted.emit(), ("F2",), needs="selection"),
        None,
        MenuItem("select_all", N_("Select &all"), lambda w: w.edits.select_all(), (_Std.SelectAll,), needs="design"),
        None,
        MenuItem(
            "story", N_("Stor&y, rules and briefings…"), lambda w: edit_story(w.document), ("Ctrl+T",), needs="editing"
        ),
    ),
    N_("&Arrange"): (
        MenuItem(
            "front", N_("Bring to &front"), lambda w: w.edits.restack(up=True, fully=True), ("Home",), needs="selection"
        ),
        MenuItem("raise", N_("&Raise"), lambda w: w.edits.restack(up=True), ("PgUp",), needs="selection"),
        MenuItem("lower", N_("&Lower"), lambda w: w.edits.restack(up=False), ("PgDown",), needs="selection"),
        MenuItem(
            "back", N_("Send to &back"), lambda w: w.edits.restack(up=False, fully=True), ("End",), needs="selection"
        ),
        None,
        _reshaping("group", N_("Gr&oup"), partial(Regroup, together=True), "Ctrl+G"),
        _reshaping("ungroup", N_("&Ungroup"), partial(Regroup, together=False), "Ctrl+Shift+G"),
        None,
        _reshaping("turn_right", N_("Turn ri&ght 90°"), partial(TurnOrFlip, turn=90), "Ctrl+R"),
        _reshaping("turn_left", N_("&Turn left 90°"), partial(TurnOrFlip, turn=-90), "Ctrl+Shift+R"),
        _reshaping("flip_across", N_("Flip &east to west"), partial(TurnOrFlip, scale=(-1, 1))),
        _reshaping("flip_down", N_("Flip &north to south"), partial(TurnOrFlip, scale=(1, -1))),
        Submenu(N_("&Align"), _ALIGNMENTS),
        None,
        MenuItem("other_table", N_("&Change the table…"), lambda w: change_table(w, w.document), needs="design"),
        MenuItem("fit_to_grid", N_("Fit to the gri&d"), lambda w: w.document.apply(FitToGrid()), needs="design"),
        MenuItem("can_build", N_("Can I build this? Fit to &my terrain…"), _can_i_build_this, needs="own_view"),
        None,
        MenuItem(
            "hide",
            N_("&Hide"),
            lambda w: w.document.toggle("hidden", w.document.editable),
            ("Ctrl+H",),
            needs="selection",
        ),
        MenuItem(
            "lock",
            N_("Loc&k"),
            lambda w: w.document.toggle("locked", w.document.editable),
            ("Ctrl+Shift+L",),
            needs="selection",
        ),
        MenuItem("show_all", N_("&Show and unlock all"), lambda w: w.edits.show_and_unlock_all(), needs="design"),
    ),
    N_("&Shape"): (
        MenuItem("unite", N_("&Merge"), lambda w: w.edits.merge(), ("Ctrl+M",), needs="selection"),
        _reshaping("subtract", N_("&Subtract the top one"), Subtract),
        _reshaping("intersect", N_("&Keep the overlap"), KeepOverlap),
        None,
        _reshaping("smooth", N_("Sm&ooth"), Smooth),
        _reshaping("simplify", N_("S&implify"), Simplify),
        None,
        MenuItem(
            "save_piece", N_("Save as a &piece…"), lambda w: w.map_tab.library.save_selection(), needs="selection"
        ),
    ),
    N_("&Insert"): (
        MenuItem(
            "add_forces",
            N_("&Order of battle…"),
            lambda w: _forces().open_order_of_battle(w, w.document),
            needs="editing",
        ),
        MenuItem("take", N_("Take from &another scenario…"), _take_from_scenario, needs="editing"),
        MenuItem("trace", N_("&Picture to trace…"), lambda w: tracing.add_picture(w.canvas), needs="design"),
        MenuItem("add_heights", N_("&Hills from heights…"), _add_heights, needs="design"),
        MenuItem("fill_in", N_("Fill in the &rest of the table…"), partial(_make_table, fills_in=True), needs="design"),
        None,
        MenuItem("add_side", N_("&Side"), lambda w: _tab_for_forces(w).add_side(), needs="forces"),
        MenuItem("add_division", N_("&Formation"), lambda w: _tab_for_forces(w).add_division(), needs="forces"),
        MenuItem("add_unit", N_("&Unit, not yet placed"), lambda w: _tab_for_forces(w).add_unit(), needs="forces"),
        MenuItem("add_type", N_("&Terrain type"), lambda w: w.map_tab.add_terrain_type(), needs="design"),
    ),
    N_("&View"): (
        MenuItem("zoom_in", N_("Zoom &in"), lambda w: w.canvas.zoom(1.4), ("Ctrl++", "Ctrl+="), "zoom-in"),
        MenuItem("zoom_out", N_("Zoom &out"), lambda w: w.canvas.zoom(1 / 1.4), ("Ctrl+-",), "zoom-out"),
        MenuItem("fit", N_("&Fit"), lambda w: w.canvas.fit(), ("Ctrl+0",), "scan"),
        None,
        MenuItem("magnet", N_("&Snap to points and edges"), _toggle_magnet, checked=lambda w: w.canvas.snaps_to_shapes),
        _layer_switch("grid", N_("&Grid"), "Shift+F9"),
        _layer_switch("difficulty", N_("&Difficulty"), "Ctrl+L", icon="layers"),
        _layer_switch("line_style", N_("&Black on white")),
        _layer_switch("cells", N_("&Cell terrain"), "Ctrl+K", icon="grid-3x3"),
    ),
    N_("&Help"): (
        MenuItem("manual", N_("&Manual"), lambda w: _manual().show_manual(w), ("F1",), needs="nothing"),
        MenuItem("find", N_("&Find a command"), _find_a_command, ("Ctrl+F",), needs="nothing"),
        MenuItem("shortcuts", N_("&Shortcuts"), lambda w: _manual().show_shortcuts(w), needs="nothing"),
        MenuItem("language", language.MENU_TEXT, language.choose_language, needs="nothing"),
        MenuItem("about", N_("&About Jumpline"), _show_about, needs="nothing"),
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
    "group",
    "ungroup",
    None,
    "hide",
    "lock",
)
