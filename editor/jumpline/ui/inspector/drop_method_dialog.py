"""Making a drop method in a form, with its spread beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout, QWidget

from jumpline.drawing.jumping import spread_marks
from jumpline.drawing.marks import Mark, antialias, paint
from jumpline.formats.drop_values import DROP_METHOD, faces_of
from jumpline.formats.values import Number, Value
from jumpline.i18n import _
from jumpline.model.drop_methods import DropMethod, Faces
from jumpline.model.measures import number
from jumpline.model.rules import FORCES
from jumpline.model.view import View
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.rules.jump.scatter.messages import spread_text
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.rules.jump.scatter.outcome_table import ROWS, row_name, table_text
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, Switch, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note
from jumpline.ui.widgets.text import plain_label

_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_ROLLED = "roll"
_USUAL_TABLE = ("killed", "wounded", "wounded", "unhurt", "unhurt", "unhurt")


class _TypedTable(Value):
    """Reads "1 killed, 2-3 wounded, 4-6 unhurt" and the like, in the window's language or in English."""

    def parse(self, text: str) -> Faces:
        keys = {name.casefold(): each.key for each, title in OUTCOME_NAMES.items() for name in (title, _(title))}
        rows = []
        for part in filter(str.strip, re.split("[,;]", text)):
            found = re.fullmatch(r"([-–0-9 ]*)[:= ]*(.*)", part.strip().casefold())
            faces, outcome = found.groups() if found else ("", part)
            if outcome not in keys:
                words = ", ".join(_(title).lower() for title in OUTCOME_NAMES.values())
                raise ValueError(_("“{text}” is not one of: {words}.").format(text=outcome, words=words))
            rows.append((faces, keys[outcome]))
        return faces_of(rows)


class _Spread(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(320, 320)
        self.marks: list[Mark] = []

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            antialias(painter)
            painter.setOpacity(1 if self.isEnabled() else 0.25)
            paint(painter, self.marks)


class DropMethodDialog(QDialog):
    """Edits a copy of a drop method, which is left in `method`.

    What is typed stays as it was typed, right or wrong, and the first fault is named under the form.
    """

    def __init__(self, parent: QWidget | None, view: View, method: DropMethod) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Drop method"))
        self._view, self.method = view, method
        self._typed: dict[str, str] = {}
        self._faults: dict[str, str] = {}
        self.form = Form()
        self.outcomes = Form()
        self.spread = _Spread()
        self.summary = plain_label(wrap=True)
        self.fault = plain_label(wrap=True, bold=True)
        self.fault.setStyleSheet("color: #d5372b")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.keep = self.buttons.addButton(_("Use this method"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._lay_out()
        self._show()

    def _lay_out(self) -> None:
        columns = QHBoxLayout()
        layout = QVBoxLayout(self)
        for widgets in ((self.form,), (self.outcomes,), (self.spread, self.summary)):
            column = QVBoxLayout()
            for widget in widgets:
                column.addWidget(widget)
            column.addStretch(1)
            columns.addLayout(column, 1)
            columns.addSpacing(8)
        layout.addLayout(columns, 1)
        layout.addWidget(self.fault)
        layout.addWidget(self.buttons)
        self.resize(1000, 500)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Enter only ends a field
            super().keyPressEvent(event)

    def _set(self, key: str, value: object) -> None:
        change: dict[str, Any] = {key: value}
        if key in ROWS:
            change = {"outcomes": replace(self.method.outcomes, **change)}
        self.method = replace(self.method, **change)
        self._faults.pop(key, None)
        self._show()

    def _typed_row(self, label: str, key: str, shown: str, tip: str = "", blank: str | None = None) -> Row:
        def commit(text: str | None) -> None:
            text = text or ""
            self._typed[key] = text
            reader = DROP_METHOD.values.get(key, _TypedTable())
            try:
                self._set(key, None if blank and not text else reader.parse(text))
            except ValueError as error:
                self._faults[key] = f"{label or row_name(key)}: {error}"
                self._show()

        return Row(label, Typed(blank=blank, live=True), self._typed.get(key, shown), commit, tip)

    def _rows(self) -> list[Row]:
        method = self.method
        cells = self._view.board.cells.words.measure
        within = "" if method.enemy_within is None else number(method.enemy_within, 3)
        return [
            self._typed_row(_("Name"), "name", method.name),
            Row(
                _("Rolled for"),
                Switch((("man", _("Each man")), ("unit", _("The unit")))),
                method.each,
                partial(self._set, "each"),
            ),
            Row(
                _("Lengths in"),
                Switch((("m", "m"), ("cm", "cm"), ("in", _("inches")), ("cells", cells))),
                method.measured_in,
                partial(self._set, "measured_in"),
                _("Metres are the game’s; centimetres and inches are on the table."),
            ),
            heading(_("Scatter")),
            self._typed_row(
                _("On target"),
                "on_target",
                str(method.on_target),
                _("The chance of no scatter, such as 1/3, or 5+ on a d6."),
            ),
            self._typed_row(_("Distance"), "distance", method.distance.text, _("Such as 2d6, d10+2 or 2*d6.")),
            self._typed_row(
                _("Directions"),
                "directions",
                str(method.directions or ""),
                _("How many, evenly spaced: 6 for hexes."),
                _("any, or a number"),
            ),
            Row(
                _("Down the wind, at force 0, I, II and III"),
                SeveralNumbers(FORCES, Number(0, 10_000)),
                method.downwind,
                partial(self._set, "downwind"),
                wide=True,
            ),
            heading(_("Sizes")),
            self._typed_row(
                _("Gap between men"), "spacing", number(method.spacing, 3), _("With 0, all are aimed at one point.")
            ),
            self._typed_row(
                _("Radius of what lands"), "radius", number(method.radius, 3), _("With 0, each man is a point.")
            ),
            self._typed_row(
                _("Enemy within"), "enemy_within", within, _("From the edge of what lands."), _("capture radius")
            ),
        ]

    def _outcome_rows(self) -> Iterator[Row]:
        def choose(key: str, outcome: str) -> None:
            self._typed.pop(key, None)
            self._set(key, _USUAL_TABLE if outcome == _ROLLED else (outcome,))

        outcomes = Choice(
            (*((each.key, _(name)) for each, name in OUTCOME_NAMES.items()), (_ROLLED, _("Roll a die"))), 10
        )
        yield heading(_("Outcome: the first that fits"))
        for key in ROWS:
            faces = getattr(self.method.outcomes, key)
            rolled = len(faces) > 1 or key in self._typed
            yield Row(row_name(key), outcomes, _ROLLED if rolled else faces[0], partial(choose, key))
            if rolled:
                yield self._typed_row("", key, table_text(faces), _("Each face of the die, and its outcome."))
                usual = len(faces) in _USUAL_DICE
                text = _("Read on a d{die}.") if usual else _("Read on a d{die}. Is a face missing?")
                yield note(text.format(die=len(faces)))

    def _show(self) -> None:
        self.form.show_rows(self._rows())
        self.outcomes.show_rows(list(self._outcome_rows()))
        self.fault.setText(next(iter(self._faults.values()), ""))
        self.spread.setEnabled(not self._faults)
        self.keep.setEnabled(not self._faults)
        method = Scatter(self._view.board, self._view.rules, self._view.wind.force, data=self.method)
        self.spread.marks = spread_marks(method, self._view.wind.heading or 0, self.spread.width())
        self.spread.update()
        self.summary.setText("" if self._faults else spread_text(method))
