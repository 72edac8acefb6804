"""The tags found in the data, and the terrain that each becomes. Changes are remembered."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from jumpline.formats.map_to_table.tags import SKIP, UNTAGGED, WIDTH, Rule, TagTable, shipped_table
from jumpline.formats.maps.map_data import MapData
from jumpline.i18n import _
from jumpline.model.terrain_types import BUILT_IN
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.settings import setting
from jumpline.ui.widgets.text import tooltip

_SETTING = "import/tags"
_ROWS = 200
_LINE_WIDTH = 3.0
_TAG_COLUMN, _COUNT_COLUMN, _TERRAIN_COLUMN, _WIDTH_COLUMN = range(4)


def remembered_rules() -> dict[str, Rule]:
    """The user's changes to the tag table, by tag."""
    with suppress(ValueError, TypeError):
        rows = json.loads(setting(_SETTING, "[]"))
        rules = [Rule(str(tag), terrain, width and WIDTH.parse(str(width))) for tag, terrain, width in rows]
        return {rule.tag: rule for rule in rules if rule.terrain in (SKIP, *BUILT_IN)}
    return {}


class TagEditor(QTableWidget):
    changed = Signal()

    def __init__(self, data: MapData) -> None:
        super().__init__(0, 4)
        self._changes = remembered_rules()
        self.table: TagTable = shipped_table().changed(self._changes.values())
        found = [
            (self.table.match(each.tags)[0], each)
            for each in data.features
            if "jumpline" not in each.tags and each.parts[0].length
        ]
        counts = Counter(tag for tag, _feature in found).most_common(_ROWS)
        self._lines = {tag for tag, feature in found if feature.parts[0].geom_type == "LineString"}
        self._tags = [tag for tag, _count in counts]
        self._terrain = Choice(((SKIP, _("Leave out")), *((id, kind.title) for id, kind in BUILT_IN.items())))
        self._width = Typed(WIDTH, blank=_("area"))
        self.setHorizontalHeaderLabels([_("Tag"), _("Found"), _("Terrain"), _("Width (m)")])
        self.setAccessibleName(_("Tags"))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(_TAG_COLUMN, QHeaderView.ResizeMode.Stretch)
        for column, width in ((_TERRAIN_COLUMN, 130), (_WIDTH_COLUMN, 76)):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, width)
        self.setRowCount(len(counts))
        for row, (tag, count) in enumerate(counts):
            item = QTableWidgetItem(_("Anything else") if tag == UNTAGGED else tag)
            item.setToolTip(tooltip(item.text()))
            self.setItem(row, _TAG_COLUMN, item)
            self.setItem(row, _COUNT_COLUMN, QTableWidgetItem(str(count)))
            self._place(row, _TERRAIN_COLUMN, tag, self._terrain.build(partial(self._set_terrain, tag)))
            self._place(
                row,
                _WIDTH_COLUMN,
                _("Width of {tag}").format(tag=tag),
                self._width.build(partial(self._set_width, tag)),
            )
        self._show()

    def _place(self, row: int, column: int, name: str, widget: QWidget) -> None:
        widget.setAccessibleName(name)
        self.setCellWidget(row, column, widget)

    def _rule(self, tag: str) -> Rule:
        key, _equals, value = tag.partition("=")
        _tag, rule = self.table.match({key: value})
        return rule._replace(tag=tag) if rule else Rule(tag, SKIP)

    def _set_terrain(self, tag: str, terrain: str) -> None:
        rule = self._rule(tag)
        # A line that was left out has no width yet, and would still be skipped without one.
        width = rule.width or (_LINE_WIDTH if rule.terrain == SKIP and tag in self._lines else None)
        self._keep(self._changes | {tag: Rule(tag, terrain, width)})

    def _set_width(self, tag: str, width: float | None) -> None:
        self._keep(self._changes | {tag: self._rule(tag)._replace(width=width)})

    def forget_changes(self) -> None:
        self._keep({})

    def _keep(self, changes: dict[str, Rule]) -> None:
        self._changes = changes
        self.table = shipped_table().changed(changes.values())
        QSettings().setValue(_SETTING, json.dumps(list(changes.values())))
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        for row, tag in enumerate(self._tags):
            rule = self._rule(tag)
            self._terrain.show(self.cellWidget(row, _TERRAIN_COLUMN), rule.terrain)  # type: ignore[arg-type]
            self._width.show(self.cellWidget(row, _WIDTH_COLUMN), rule.width)  # type: ignore[arg-type]
