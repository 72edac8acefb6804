"""The dialog that starts a scenario."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.session.views import view_as
from jumpline.ui.files.table_choice import TableChoice
from jumpline.ui.widgets.choices import type_choice
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import Form, Row, heading, note
from jumpline.ui.widgets.grid_rows import grid_summary
from jumpline.ui.widgets.rule_set_rows import rule_set_rows


class NewScenarioDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("New scenario"))
        self._values = {"name": "", "ground": "open"}
        self._table = TableChoice(self._change)
        self.form = Form()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.create_button = self.buttons.addButton(_("Create"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.form)
        layout.addStretch(1)
        layout.addWidget(self.buttons)
        self.create_button.setDefault(True)
        self.setMinimumWidth(440)
        self._change()
        self.form.field(_("Name")).setFocus()

    def accept(self) -> None:
        self._table.remember()
        super().accept()

    @property
    def scenario(self) -> Scenario:
        board = replace(self._table.board, ground=self._values["ground"])
        return new_scenario(self._values["name"], board, self._table.uses)

    def _change(self, **changes: str) -> None:
        values = self._values = self._values | changes
        scenario, table = self.scenario, self._table
        grounds = type_choice(view_as(scenario, None), ground=True)
        self.form.show_rows(
            [
                Row(_("Name"), Typed(), values["name"], lambda name: self._change(name=name)),
                *rule_set_rows(table.uses, lambda uses: table.change(uses=uses)),
                *table.rows(),
                Row(_("Ground"), grounds, values["ground"], lambda ground: self._change(ground=ground)),
                heading(measures.board_size(scenario.board)),
                note(table.fault or grid_summary(scenario.board)),
            ]
        )
        self.create_button.setEnabled(not table.fault)
