"""The house rules for sight: each in plain words, beside a picture of what it does."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from jumpline.drawing.ratings import types_on_board
from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.model.view import View
from jumpline.rules.sight import specimens
from jumpline.rules.sight.landscape import lookout_of
from jumpline.rules.sight.lines import Sightline
from jumpline.session.edit_commands import SetSetting
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.terrain_commands import SetTerrainType
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import Form, Row, button
from jumpline.ui.widgets.lengths import with_lengths
from jumpline.ui.widgets.side_view import SideView
from jumpline.ui.widgets.text import finish_typing, plain_label

_PICTURE = (190, 52)  # pixels
_FIELD = 104


def sight_rules_button(document: Document) -> Row:
    """The button that opens the rules."""
    return button(
        _("Rules of sight…"),
        lambda: SightRulesDialog(QApplication.activeWindow(), document).open(),
        "eye",
        _("How far one sees into a wood, how tall a hedge is, and how far one sees at night."),
    )


def type_sight_rows(document: Document, kind: TerrainType) -> list[Row]:
    """The rows for how far one sees into a terrain type, and how tall it stands."""

    def row(label: str, key: str, blank: str, tip: str) -> Row:
        def commit(value: Any) -> None:
            document.apply(SetTerrainType(replace(kind, **{key: value})))

        return Row(label, Typed(schema.TERRAIN_TYPE.values[key], blank), getattr(kind, key), commit, tip)

    usual_height = measures.number(replace(kind, visibility=0, height=None).stands, 2)
    seen_tip = _("Its visibility: a line of sight ends after so much of it. Left empty, it hides nothing.")
    height_tip = _("One level is the height of a hill’s step. It counts only for terrain that hides.")
    hides = kind.visibility is not None
    blank = _("{value}, as usual").format(value=usual_height) if hides else ""
    return [
        row(_("Seen into (m)"), "visibility", _("no limit"), seen_tip),
        replace(row(_("Height (levels)"), "height", blank, height_tip), enabled=hides),
    ]


class _Rule(NamedTuple):
    title: str
    rows: list[Row]
    line: Sightline
    effect: str


def _general_rules(document: Document) -> list[_Rule]:
    view = document.view
    rules, length = view.rules, partial(measures.length, view.board, exact=True)

    def rows(label: str, key: str, blank: str | None = None) -> list[Row]:
        def commit(value: float | None) -> None:
            document.apply(SetSetting(f"rules.{key}", value, called=_("Change house rule")))

        return [Row(label, Typed(schema.RULES.values[key], blank), getattr(rules, key), commit)]

    hedge = view.types["hedge"]
    over_hedge = specimens.line_through(view, hedge if hedge.stands else BUILT_IN["hedge"])
    eyes = _("He sees over a hedge.") if over_hedge.seen else _("He cannot see over a hedge.")
    metres = lookout_of(replace(view, rules=replace(rules, lookout=None)))
    in_the_field = view.board.on_table(metres) if view.board.table_unit == "in" else metres
    usual = _("{value}, as usual").format(value=measures.number(in_the_field, 2))
    lookout = _("Terrain within {length} of a man does not count. Set 0 if your rules measure from a wood’s edge.")
    lookout = lookout.format(length=length(lookout_of(view))) if lookout_of(view) else _("All terrain counts.")
    night = _("It is a clear day.")
    if rules.sight_range is not None:
        night = _("Nobody sees farther than {length}.").format(length=length(rules.sight_range))
    return [
        _Rule(_("A man’s eyes"), rows(_("Above the ground (levels)"), "eye_height"), over_hedge, eyes),
        _Rule(
            _("At a window or a hedge"),
            rows(_("He looks out through (m)"), "lookout", usual),
            specimens.line_from_a_window(view),
            lookout,
        ),
        _Rule(
            _("Night or fog"),
            rows(_("One sees as far as (m)"), "sight_range", _("no limit")),
            specimens.line_in_the_open(view),
            night,
        ),
    ]


def _terrain_rule(document: Document, kind: TerrainType) -> _Rule:
    line = specimens.line_through(document.view, kind)
    picture = specimens.line_into(document.view, kind) if kind.visibility and not line.seen else line
    return _Rule(kind.title, type_sight_rows(document, kind), picture, _effect_of(document.view, kind, line))


def _effect_of(view: View, kind: TerrainType, line: Sightline) -> str:
    if kind.visibility is None:
        return _("It hides nothing.")
    if line.seen:
        return _("A man sees over it.")
    length, lookout = partial(measures.length, view.board, exact=True), lookout_of(view)
    if kind.visibility <= 0:
        text = _("It blocks sight, unless the line crosses no more than {lookout} of it, next to the man.")
        return text.format(lookout=length(lookout)) if lookout else _("Any of it blocks sight.")
    text = _("A man is seen up to {depth} inside it.")
    if lookout:
        text = _("A man is seen up to {depth} inside it: {length}, plus the {lookout} that he looks out through.")
    return text.format(depth=length(kind.visibility + lookout), length=length(kind.visibility), lookout=length(lookout))


class RuleStrip(QWidget):
    """One rule: its name and its effect, its fields, and its picture."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.effect = plain_label(wrap=True, bold=True), plain_label(wrap=True)
        self.form, self.picture = Form(), SideView(*_PICTURE)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 3, 6, 3)
        layout.setVerticalSpacing(0)
        layout.setHorizontalSpacing(12)
        layout.addWidget(self.title, 0, 0, Qt.AlignmentFlag.AlignBottom)
        layout.addWidget(self.effect, 1, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.form, 0, 1, 2, 1, Qt.AlignmentFlag.AlignVCenter)
        layout.addWidget(self.picture, 0, 2, 2, 1)
        layout.setColumnStretch(0, 1)

    def show_rule(self, rule: _Rule, view: View) -> None:
        self.setAccessibleName(rule.title)
        self.title.setText(rule.title)
        self.effect.setText(rule.effect)
        rows = [replace(row, enabled=False) for row in rule.rows] if ground_is_fixed(view) else rule.rows
        rows = with_lengths(rows, view.board)
        self.form.show_rows(rows)
        for row in rows:
            self.form.field(row.label).setFixedWidth(_FIELD)
        self.picture.show_line(rule.line, view.rules.eye_height)


class SightRulesDialog(QDialog):
    """Each change is an edit of the scenario, which Undo takes back."""

    def __init__(self, parent: QWidget | None, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.setWindowTitle(_("Rules of sight"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        kinds = [kind for kind in types_on_board(document.view) if not kind.relief]
        self._type_ids = [kind.id for kind in sorted(kinds, key=lambda kind: kind.visibility is None)]
        self._strips = [RuleStrip() for _rule in self._rules()]
        self._lay_out()
        for keys, step in ((QKeySequence.StandardKey.Undo, -1), (QKeySequence.StandardKey.Redo, 1)):
            QShortcut(keys, self, partial(document.step, step))
        document.changed.connect(self._refresh)
        document.replaced.connect(self.reject)  # its list of terrain is the last viewer's
        self._refresh()

    def _lay_out(self) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setSpacing(0)
        general = len(self._strips) - len(self._type_ids)
        for index, strip in enumerate(self._strips):
            if index == general:
                column.addSpacing(10)
                column.addWidget(plain_label(_("The terrain on this map"), bold=True, scale=1.15))
            column.addWidget(strip)
        column.addStretch(1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(page)
        if ground_is_fixed(self._document.view):
            said = _("During a game, only the umpire can change the rules.")
        else:
            said = _("Heights are in levels: one level is one step of a hill. Change any figure to suit your club.")
        close = QPushButton(_("Close"), autoDefault=False)  # Enter only ends the typing of a figure
        close.clicked.connect(self.accept)
        foot = QHBoxLayout()
        foot.addWidget(plain_label(said, wrap=True), 1)
        foot.addWidget(close)
        layout = QVBoxLayout(self)
        layout.addWidget(scroller)
        layout.addLayout(foot)
        self.resize(800, min(640, 130 + 62 * len(self._strips)))

    def _rules(self) -> list[_Rule]:
        document, types = self._document, self._document.view.types
        return [*_general_rules(document), *(_terrain_rule(document, types[id]) for id in self._type_ids)]

    def _refresh(self) -> None:
        view = self._document.view
        if not view.types.keys() >= set(self._type_ids):  # Undo has gone back to before one of them was made
            self.reject()
            return
        for strip, rule in zip(self._strips, self._rules(), strict=True):
            strip.show_rule(rule, view)

    def accept(self) -> None:
        finish_typing()
        super().accept()
