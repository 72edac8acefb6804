"""A form made from a list of rows. Its widgets are kept, and with them the focus, while the rows keep their shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from jumpline.ui.widgets.fields import Button, Commit, Field, ReadOnlyText, TickBox
from jumpline.ui.widgets.folds import Fold
from jumpline.ui.widgets.text import plain_label, tooltip


@dataclass(frozen=True)
class Row:
    """One line of a form: a field, the value that it shows, and what to call when the user changes it."""

    label: str
    field: Field
    value: Any = None
    commit: Callable[[Any], object] = lambda value: None
    tip: str = ""
    enabled: bool = True
    wide: bool = False  # its label goes above it
    focus: bool = False  # it takes the focus when it appears
    width: int = 56  # of a typed field, in a form that is on one line

    @property
    def name(self) -> str:
        """Its label, or a tick's own words."""
        return self.label or (self.field.text if isinstance(self.field, TickBox) else "")


def heading(text: str, scale: float = 1.0) -> Row:
    return Row("", ReadOnlyText(heading=True, scale=scale), text)


def section(text: str, *, applies: object = False) -> Row:
    """A heading that folds away the rows up to the next one.

    Until the user opens or shuts it, it is open if it applies.
    """
    return Row("", Fold(text), bool(applies))


END_OF_SECTION = Row("", ReadOnlyText())  # the rows after it are in no section


def note(text: str) -> Row:
    """A row of text to read, which is hidden while it is empty."""
    return Row("", ReadOnlyText(), text)


def tick(text: str, value: bool, commit: Callable[[bool], object], tip: str = "", *, enabled: bool = True) -> Row:
    return Row("", TickBox(text), value, commit, tip, enabled)


def button(
    text: str,
    act: Callable[[], object],
    icon: str | None = None,
    tip: str = "",
    *,
    primary: bool = False,
    enabled: bool = True,
) -> Row:
    return Row("", Button(text, icon, primary), None, lambda _value: act(), tip, enabled)


class Form(QWidget):
    """Shows rows one under another, or on one line if `across`."""

    def __init__(self, *, across: bool = False) -> None:
        super().__init__()
        self._across = across
        self._shape: object = None
        self._chosen: dict[str, bool] = {}  # the sections that the user has opened or shut
        self._applied: set[tuple[object, str]] = set()  # so that emptying a field does not shut its section
        self._rows: list[Row] = []
        self._widgets: list[QWidget] = []
        self._body = QWidget()
        self._frame = QVBoxLayout(self)
        self._frame.setContentsMargins(0, 0, 0, 0)
        self._frame.addWidget(self._body)

    def show_rows(self, rows: Sequence[Row], subject: object = None) -> None:
        """Show these rows. The widgets are made anew only if the labels, the fields or the `subject` have changed."""
        rows = self._rows_in_sight(rows, subject)
        shape = (subject, [(row.label, row.field) for row in rows])
        if shape == self._shape:
            self._rows[:] = rows
        else:
            self._shape = shape
            self._rebuild(list(rows))
        for row, widget in zip(self._rows, self._widgets, strict=True):
            row.field.show(widget, row.value)
            widget.setEnabled(row.enabled)

    def open_sections(self, texts: Sequence[str]) -> None:
        self._chosen |= dict.fromkeys(texts, True)

    def forget_what_applied(self) -> None:
        """Let the sections shut that are open only because they once applied."""
        self._applied.clear()

    def _rows_in_sight(self, rows: Sequence[Row], subject: object) -> list[Row]:
        """The rows less those of shut sections, with each heading made to open and shut its own."""

        def choose(text: str, is_open: bool) -> None:
            self._chosen[text] = is_open
            self.show_rows(rows, subject)
            self.field(text).setFocus()

        shown = []
        is_open = True
        for row in rows:
            if isinstance(row.field, Fold):
                text = row.field.text
                if row.value:
                    self._applied.add((subject, text))
                is_open = self._chosen.get(text, (subject, text) in self._applied)
                shown.append(replace(row, value=is_open, commit=partial(choose, text)))
            elif row is END_OF_SECTION:
                is_open = True
            elif is_open:
                shown.append(row)
        return shown

    def _rebuild(self, rows: list[Row]) -> None:
        def commit(index: int) -> Commit:
            def send(value: Any) -> None:
                rows[index].commit(value)
                if rows is self._rows:  # a refused edit changes nothing, so its field must be put back
                    rows[index].field.show(self._widgets[index], rows[index].value)

            return send

        focused = next((self._rows[n] for n, each in enumerate(self._widgets) if each.hasFocus()), None)
        old = self._body
        self._body = QWidget()
        self._rows = rows
        self._widgets = [row.field.build(commit(index)) for index, row in enumerate(rows)]
        self._lay_out()
        self._frame.replaceWidget(old, self._body)
        self._body.show()
        self._restore_focus(focused)
        old.hide()
        old.deleteLater()

    def _lay_out(self) -> None:
        layout = QHBoxLayout(self._body) if self._across else _column_layout(self._body)
        layout.setContentsMargins(0, 0, 0, 0)
        for row, widget in zip(self._rows, self._widgets, strict=True):
            widget.setAccessibleName(row.label or getattr(row.field, "text", ""))
            if row.tip:
                widget.setToolTip(tooltip(row.tip))
            _place_row(layout, row, widget)
        if isinstance(layout, QHBoxLayout):
            layout.addStretch(1)

    def _restore_focus(self, focused: Row | None) -> None:
        """Give the focus to the row that is like the one which had it, or to one that asks for it."""
        for row, widget in zip(self._rows, self._widgets, strict=True):
            was_focused = focused and row.name and (row.name, type(row.field)) == (focused.name, type(focused.field))
            if was_focused or (row.focus and self.isVisible()):
                widget.setFocus(Qt.FocusReason.TabFocusReason)

    def show_value(self, label: str, value: Any) -> None:
        """Show another value in one row, until the rows are next shown."""
        next(row for row in self._rows if row.label == label).field.show(self.field(label), value)

    def take_focus(self) -> None:
        """Give the focus to a row that wants it, if one is in sight."""
        for row, widget in zip(self._rows, self._widgets, strict=True):
            if row.focus and widget.isVisible():
                widget.setFocus()

    def field(self, label: str) -> QWidget:
        """The widget of the row with this label or text."""
        return next(widget for widget in self._widgets if widget.accessibleName() == label)


def _column_layout(body: QWidget) -> QGridLayout:
    layout = QGridLayout(body)  # QFormLayout clips wrapped text
    layout.setColumnStretch(1, 1)
    layout.setVerticalSpacing(4)
    return layout


def _place_row(layout: QGridLayout | QHBoxLayout, row: Row, widget: QWidget) -> None:
    label = plain_label(row.label, wrap=row.wide) if row.label else None
    if label:
        label.setToolTip(tooltip(row.tip))
    if isinstance(layout, QHBoxLayout):
        if label:
            layout.addWidget(label)
        if widget.inherits("QLineEdit"):
            widget.setFixedWidth(row.width)
        if widget.inherits("QLabel"):
            widget.setProperty("wordWrap", False)
        layout.addWidget(widget)
        layout.addSpacing(8)
    elif label and not row.wide:
        layout.addWidget(label, layout.rowCount(), 0)
        layout.addWidget(widget, layout.rowCount() - 1, 1)
    else:
        if label:
            layout.addWidget(label, layout.rowCount(), 0, 1, 2)
        layout.addWidget(widget, layout.rowCount(), 0, 1, 2)


class ScrollingForm(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.form = Form()
        holder = QWidget()
        self._column = QVBoxLayout(holder)
        self._column.setContentsMargins(8, 2, 8, 8)
        self._column.addWidget(self.form)
        self._column.addStretch(1)
        self.setWidget(holder)

    def fill_with(self, widget: QWidget) -> None:
        """Give a widget the room under the form, whenever it is shown."""
        self._column.insertWidget(1, widget, 1000)
