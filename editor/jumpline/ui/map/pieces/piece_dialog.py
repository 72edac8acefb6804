"""The form for one piece of the collection."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QLayout, QLineEdit, QVBoxLayout, QWidget

from jumpline.formats.collection_schema import ACROSS, COUNT, LENGTH, PIECE
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.board import MM_IN
from jumpline.model.collection import FORMS, Collection, Measure, Piece, usual_form
from jumpline.model.geometry import Polyline
from jumpline.model.measures import parse_length, plain_number
from jumpline.model.terrain_types import TerrainType
from jumpline.model.way_pieces import JUNCTIONS, WAY_FORMS, Way, is_way
from jumpline.ui.map.pieces.shelf import picture_of, sample_of
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Form, Row
from jumpline.ui.widgets.text import alphabetically, finish_typing, plain_label

_USUAL_CM = {
    "length": (100, 3),
    "section": (15, 3),
    "curve45": (15, 5),
    "curve90": (15, 5),
    "tee": (10, 10),
    "cross": (10, 10),
}
_OTHERWISE_CM = (10, 8)
_PICTURE = (300, 110)


@dataclass(frozen=True)
class _OnTheTable(Number):
    """A length that is kept in one measure and shown in another. It may be typed with any unit."""

    kept_in: Measure = "cm"
    shown_in: Measure = "cm"

    def shown(self, value: float) -> float:
        return round(value * MM_IN[self.kept_in] / MM_IN[self.shown_in], 2)

    def parse(self, text: str) -> float:
        metres = parse_length(text, 1, self.shown_in)
        return super().parse(plain_number(metres * 1000 / MM_IN[self.kept_in], 3))


class PieceDialog(QDialog):
    """Asks for a piece's name, type, size and count. With no `piece` it asks for a new one."""

    def __init__(
        self,
        parent: QWidget,
        collection: Collection,
        piece: Piece | None,
        types: Mapping[str, TerrainType],
        unit: Measure,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Change the piece") if piece and piece.id else _("Add a piece"))
        self._collection = replace(collection, terrain_types=tuple({**types, **collection.types}.values()))
        self._unit = unit
        self._follows_type = piece is None  # until a form is chosen
        self._is_unsettled = False  # something was typed, and has not been taken
        self._start = piece = piece or Piece(id="", type="building")
        self._values: dict[str, Any] = {"name": piece.name, "type": piece.type, "count": piece.count}
        self._values["form"] = piece.form
        if not any(piece.sides) and piece.type in self._collection.types:  # its size could not be read
            usual = usual_form(self._collection.types[piece.type])
            self._values["form"] = "section" if usual == "length" and piece.count > 1 else usual
        # All forms share one length and one width, so that trying another form changes neither.
        sides = piece.size or (piece.length or piece.section, piece.width)
        self._values |= {key: side for key, side in zip(("along", "across"), sides, strict=True) if side}
        if way := piece.way:
            figures = {"along": way.along, "across": way.across, "arm": way.arm}
            self._values |= {"form": way.form} | {key: round(figure, 2) for key, figure in figures.items() if figure}
        self._first_values = dict(self._values)
        self._picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._form = Form()
        self._fault = plain_label(wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._picture.setMinimumWidth(_PICTURE[0] + 60)
        for widget in (self._picture, self._form, self._fault, buttons):
            layout.addWidget(widget)
        self._show()
        self._form.field(_("Name")).setFocus()

    @property
    def _shown(self) -> dict[str, Any]:
        """What was given, and the form's usual figures where none was."""
        ratio = MM_IN[self._unit] / MM_IN[self._collection.measured_in]
        usual = _USUAL_CM.get(self._values["form"], _OTHERWISE_CM)
        along, across = (round(round(cm * 10 / MM_IN[self._unit]) * ratio, 3) for cm in usual)
        shown = {"along": along, "across": across} | self._values
        return {"arm": min(shown["along"], shown["across"]) / 2} | shown

    @property
    def piece(self) -> Piece:
        """The piece as the form now has it. Raises ValueError if its figures make no curve or junction."""
        values, form = self._shown, self._values["form"]
        outline = self._start.outline if form in ("outline", *WAY_FORMS) else Polyline()
        is_changed = any(self._values.get(key) != self._first_values.get(key) for key in Way._fields)
        if form in WAY_FORMS and is_changed:
            outline = Way(*(values[key] for key in Way._fields)).outline()
        return replace(
            self._start,
            name=values["name"] or "",
            type=values["type"],
            count=values["count"],
            size=(values["along"], values["across"]) if form in ("rectangle", "round") else None,
            shape="round" if form == "round" else "rectangle",
            outline=outline,
            length=values["along"] if form == "length" else None,
            section=values["along"] if form == "section" else None,
            width=values["across"] if form in ("length", "section") else None,
        )

    def _set(self, key: str, value: object) -> None:
        if key == "form":
            self._keep_road_width(str(value))
        self._values[key], self._is_unsettled = value, False
        self._follows_type &= key in ("name", "type", "count")
        if key == "type" and self._follows_type:
            self._values["form"] = usual_form(self._collection.types[self._values["type"]])
        self._show()

    def _keep_road_width(self, form: str) -> None:
        """A junction's width is that of the whole piece, so a road's own goes to its arms, and comes back."""
        values, was = self._values, self._values["form"]
        if form in JUNCTIONS and was in ("section", "curve45", "curve90") and "across" in values:
            values["arm"], values["across"] = values["across"], self._shown["along"]
        elif was in JUNCTIONS and form in ("section", "length", "curve45", "curve90"):
            values["across"] = self._shown["arm"]

    def _row(self, label: str, field: Typed | Choice, key: str) -> Row:
        return Row(label, field, self._shown[key], partial(self._set, key))

    def _figure(self, label: str, key: str, limit: Number = ACROSS) -> Row:
        value = _OnTheTable(limit.least, limit.most, kept_in=self._collection.measured_in, shown_in=self._unit)
        return self._row(f"{label} ({self._unit})", Typed(value), key)

    def _show(self) -> None:
        form, types = self._values["form"], self._collection.types
        kinds = sorted(((id, kind.title) for id, kind in types.items()), key=lambda each: alphabetically(each[1]))
        offered = FORMS | (WAY_FORMS if form in WAY_FORMS or is_way(types[self._values["type"]]) else {})
        is_drawn = self._start.outline and not self._start.way
        forms = tuple((key, _(text)) for key, text in offered.items() if key != "outline" or is_drawn)
        rows = [
            self._row(_("Name"), Typed(blank=_("optional")), "name"),
            self._row(_("Type"), Choice(tuple(kinds), 20), "type"),
            self._row(_("Shape"), Choice(forms, 20), "form"),
        ]
        limit = LENGTH if form == "length" else ACROSS
        if form != "outline":
            rows += [self._figure(_("Length"), "along", limit), self._figure(_("Width"), "across")]
        if form in JUNCTIONS:
            rows.append(self._figure(_("Width of each arm"), "arm"))
        self._form.show_rows([*rows, self._row(_("How many"), Typed(COUNT), "count")])
        for field in self._form.findChildren(QLineEdit):
            field.textEdited.connect(self._note_typing, Qt.ConnectionType.UniqueConnection)
        try:
            limit.parse(plain_number(self._shown["along"], 3))
            PIECE.check(replace(self.piece, id="new"))
        except ValueError as error:
            self._fault.setText(str(error))
        else:
            self._fault.clear()
            self._picture.setPixmap(picture_of(sample_of(self._collection, self.piece), *_PICTURE).pixmap(*_PICTURE))
        self._fault.setVisible(bool(self._fault.text()))

    def _note_typing(self) -> None:
        self._is_unsettled = True

    def accept(self) -> None:
        """Close, unless a field has just refused its text: the user must see that it was put back."""
        finish_typing()
        was_refused, self._is_unsettled = self._is_unsettled, False
        if not (was_refused or self._fault.text()):
            super().accept()
