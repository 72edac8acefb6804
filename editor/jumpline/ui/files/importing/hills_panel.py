"""The part of the map dialog that lists the files of heights, and says how to read them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QVBoxLayout, QWidget

from jumpline.formats.map_to_table.hills import Hills
from jumpline.formats.maps.height_files import with_unit_given
from jumpline.formats.maps.heights import Heights
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.ui.widgets.fields import Switch, Typed
from jumpline.ui.widgets.form import Form, Row, button, heading, note

_FILES_IN_SIGHT = 3


class HillsPanel(QWidget):
    changed = Signal()

    def __init__(self, tiles: Sequence[Heights], ask_for_more: Callable[[], list[Heights]]) -> None:
        super().__init__()
        self.step: float | None = None
        self._tiles = list(tiles)
        self._unit: str | None = None
        self._ask_for_more = ask_for_more
        self.files = QListWidget()
        self.files.setAccessibleName(_("Heights"))
        self.files.setFixedHeight((self.fontMetrics().lineSpacing() + 2) * _FILES_IN_SIGHT + 4)
        self._settings, self._buttons = Form(), Form(across=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._settings, self.files, self._buttons):
            layout.addWidget(widget)
        self._list_files()
        self._show()

    @property
    def tiles(self) -> list[Heights]:
        """The heights, in the unit that the user gave."""
        return with_unit_given(self._tiles, self._unit)

    def show_use(self, hills: Hills) -> None:
        """Say of each file whether these hills were made from it."""
        for row, (tile, is_used) in enumerate(zip(self._tiles, hills.used, strict=True)):
            text = _("{name}: used") if is_used else _("{name}: not used")
            self.files.item(row).setText(text.format(name=tile.name))

    def _list_files(self) -> None:
        self.files.clear()
        self.files.addItems([each.name for each in self._tiles])
        self.files.setCurrentRow(0)
        self.files.setHidden(not self._tiles)

    def _show(self) -> None:
        rows, buttons = [heading(_("Hills"))], [button(_("Add heights…"), self._add)]
        if self._tiles:
            rows.append(
                Row(_("Metres a level"), Typed(Number(0.5, 5000), _("to suit the ground")), self.step, self._set_step)
            )
            buttons.append(button(_("Remove"), self._remove, tip=_("Do without the file that is chosen in the list.")))
        else:
            rows.append(note(_("Maps hold no heights. For hills, add an .hgt, GeoTIFF or .asc file of this place.")))
        if not all(each.names_unit for each in self._tiles):
            units = Switch((("m", _("metres")), ("ft", _("feet"))))
            tip = _("For the files that do not name their unit of height.")
            rows.append(Row(_("Heights are in"), units, self._unit or "m", self._set_unit, tip))
        self._settings.show_rows(rows)
        self._buttons.show_rows(buttons)

    def _set_step(self, step: Any) -> None:
        self.step = step
        self._announce()

    def _set_unit(self, unit: Any) -> None:
        self._unit = unit
        self._announce()

    def _add(self) -> None:
        if more := self._ask_for_more():
            self._tiles[:0] = more  # of two that are as fine, the newer is used
            self._list_files()
            self._announce()

    def _remove(self) -> None:
        del self._tiles[self.files.currentRow()]
        self._list_files()
        self._announce()

    def _announce(self) -> None:
        self._show()
        self.changed.emit()
