"""The kinds of field in a form. Each is a description, which builds its widget and shows values in it.

Typed fields read text as a scenario file does, so the window and a file accept the same things.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QColorDialog,
    QComboBox,
    QCompleter,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QWidget,
)

from jumpline.formats.values import TEXT, Number, Value
from jumpline.i18n import _
from jumpline.model.dice_sums import DiceSum
from jumpline.model.measures import number_to_edit
from jumpline.ui.widgets.clock import Clock
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import SteadyLabel, menu_text, plain_label, tooltip

Commit: TypeAlias = Callable[[Any], None]
_UNDO_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
MIXED: Any = object()  # shown by a field whose things differ


def shared(values: Iterable[Any]) -> Any:
    """The value that some things have in common, or else `MIXED`."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else MIXED


class Field:
    """The description of a control. Equal fields can share a widget, so each kind is a frozen dataclass."""

    def build(self, commit: Commit) -> QWidget:
        """Make the widget, which calls `commit` with each value that the user gives it."""
        raise NotImplementedError

    def show(self, widget: Any, value: Any) -> None:
        """Show a value in a widget that `build` made. Fields with no value have nothing to show."""


def side_by_side(*widgets: QWidget) -> QWidget:
    """A widget that holds others on one line, and passes the focus to the first."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget)
    holder.setFocusProxy(widgets[0])
    return holder


def complain(widget: QWidget, message: str) -> None:
    """Say what is wrong with a field's text, in a tooltip beside it."""
    at = widget.mapToGlobal(QPoint(0, widget.height() // 2))
    # Not at once: after Tab or a click elsewhere the focus is still moving, and that would hide it.
    QTimer.singleShot(0, widget, lambda: QToolTip.showText(at, tooltip(message), widget))


def _is_undo_or_redo(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and any(event.matches(keys) for keys in _UNDO_KEYS)


class _Entry(QLineEdit):
    def __init__(self, field: Typed, commit: Commit) -> None:
        super().__init__(placeholderText=field.blank or "")
        self.field, self.commit = field, commit
        self.value: Any = None
        self.typing = False
        self.setMinimumWidth(40)
        self.editingFinished.connect(self._finish)
        self.textEdited.connect(self._note_typing)
        if then := field.on_enter:
            self.returnPressed.connect(lambda: QTimer.singleShot(0, self, then))  # once the value is committed

    def _note_typing(self, text: str) -> None:
        self.typing = True
        if self.field.live:
            with suppress(ValueError):  # it may be only half typed
                self.commit(self.field.value.parse(text.strip()))

    def show_value(self, value: Any) -> None:
        self.value = value
        self.setPlaceholderText(_("mixed") if value is MIXED else self.field.blank or "")
        if value is MIXED:
            value = None
        if value is not None and isinstance(self.field.value, Number):
            value = self.field.value.shown(value)
        if value is None:
            text = ""
        elif isinstance(value, str | DiceSum):
            text = str(value)
        else:
            text = number_to_edit(value)
        self.typing = False
        if text != self.text():  # setting it again would drop the selection that Tab has just made
            self.setText(text)
            self.setCursorPosition(0)
            if self.hasFocus():
                self.selectAll()

    def _finish(self) -> None:
        if not self.typing:
            return
        text = self.text().strip()
        self.show_value(self.value)  # stands unless the form is given a new value
        try:
            value = None if not text and self.field.blank is not None else self.field.value.parse(text)
        except ValueError as error:
            complain(self, str(error))
        else:
            self.commit(value)

    def event(self, event: QEvent) -> bool:
        """With nothing half typed, Undo and Redo are the scenario's."""
        if event.type() == QEvent.Type.ShortcutOverride and not self.typing and _is_undo_or_redo(event):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.typing:
            self.show_value(self.value)
            if self.field.live:
                self.commit(self.value)
        elif self.value is MIXED and not self.text() and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.typing = True  # there is no text to delete, but Enter is now to empty them all
            self.setPlaceholderText(self.field.blank or "")
        else:
            super().keyPressEvent(event)


@dataclass(frozen=True)
class Typed(Field):
    """A line of text, which `value` parses."""

    value: Value = TEXT
    blank: str | None = None  # if it may be left empty: what that means
    live: bool = False  # it commits as it is typed
    on_enter: Callable[[], None] | None = None

    def build(self, commit: Commit) -> QWidget:
        return _Entry(self, commit)

    def show(self, widget: _Entry, value: Any) -> None:
        if not widget.typing:
            widget.show_value(value)


@dataclass(frozen=True)
class SeveralNumbers(Field):
    """A few numbers on one line, such as x and y."""

    names: tuple[str, ...] = ("x", "y")
    each: Number = Number()

    def build(self, commit: Commit) -> QWidget:
        def commit_one(index: int) -> Commit:
            return lambda value: commit(tuple(value if n == index else entry.value for n, entry in enumerate(entries)))

        entries = [_Entry(Typed(self.each), commit_one(index)) for index in range(len(self.names))]
        for entry, name in zip(entries, self.names, strict=True):
            entry.setMinimumWidth(24)
            entry.setAccessibleName(name)
            entry.setToolTip(name)
        return side_by_side(*entries)

    def show(self, widget: QWidget, value: tuple[float, ...]) -> None:
        for entry, each in zip(widget.findChildren(_Entry), value, strict=True):
            entry.field.show(entry, each)


@dataclass(frozen=True)
class TextArea(Field):
    """Several lines of text. It commits as it is typed, so that the text is autosaved before the box is left."""

    lines: int = 4

    def build(self, commit: Commit) -> QWidget:
        editor = QPlainTextEdit(tabChangesFocus=True)
        editor.setFixedHeight(editor.fontMetrics().lineSpacing() * self.lines + 12)
        editor.textChanged.connect(lambda: commit(editor.toPlainText().strip()))
        return editor

    def show(self, widget: QPlainTextEdit, value: str) -> None:
        widget.setPlaceholderText(_("mixed") if value is MIXED else "")
        value = "" if value is MIXED else value
        if widget.toPlainText().strip() != value:  # a space or a line break just typed at the end must stay
            with QSignalBlocker(widget):
                widget.setPlainText(value)


class Combo(QComboBox):
    """A drop-down list that is `letters` wide whatever it holds, and ignores the wheel."""

    def __init__(self, letters: int = 8) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=letters)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 500))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer


@dataclass(frozen=True)
class Choice(Field):
    """A drop-down list. Each option is a value and its text."""

    options: tuple[tuple[Any, str], ...]
    letters: int = 8
    lines_above: tuple[Any, ...] = ()  # the values that each begin a part of a long list

    def fill(self, combo: QComboBox) -> None:
        """Add the options to a list. Each item's data is its place among them."""
        for index, (value, text) in enumerate(self.options):
            if value in self.lines_above:
                combo.insertSeparator(combo.count())
            combo.addItem(text, index)

    def build(self, commit: Commit) -> QWidget:
        combo = Combo(self.letters)
        self.fill(combo)
        combo.activated.connect(lambda row: commit(self.options[combo.itemData(row)][0]))
        return combo

    def show(self, widget: QComboBox, value: Any) -> None:
        values = [each for each, _text in self.options]
        widget.setPlaceholderText(_("mixed") if value is MIXED else "")
        widget.setCurrentIndex(widget.findData(values.index(value)) if value in values else -1)


@dataclass(frozen=True)
class _OptionOrOther(Value):
    options: tuple[tuple[Any, str], ...]
    other: Value

    def parse(self, text: str) -> Any:
        if not text:
            raise ValueError(_("Choose from the list, or type a word."))
        alike = [(value, title) for value, title in self.options if title.casefold() == text.casefold()]
        exact = (value for value, title in alike if title == text)
        return next(exact, alike[0][0]) if alike else self.other.parse(text)


@dataclass(frozen=True)
class OpenChoice(Choice):
    """A drop-down list that also takes a typed word, which `other` parses. Typing narrows the list."""

    other: Value = TEXT

    @property
    def typed(self) -> Typed:
        """The field for its text."""
        return Typed(_OptionOrOther(self.options, self.other))

    def fill(self, combo: QComboBox) -> None:
        super().fill(combo)
        combo.setEditable(True)
        combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := combo.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)  # inline, it would finish his word
            completer.setFilterMode(Qt.MatchFlag.MatchContains)

    def build(self, commit: Commit) -> QWidget:
        def choose(row: int) -> None:
            entry.typing = False
            commit(self.options[combo.itemData(row)][0])

        combo, entry = Combo(self.letters), _Entry(self.typed, commit)
        combo.setLineEdit(entry)
        self.fill(combo)
        combo.activated.connect(choose)
        return combo

    def show(self, widget: Any, value: Any) -> None:
        entry = widget.lineEdit()
        entry.setAccessibleName(widget.accessibleName())
        if not entry.typing:
            super().show(widget, value)
            entry.show_value(dict(self.options).get(value, value))
            entry.setCursorPosition(0)
            if widget.hasFocus():
                entry.selectAll()


# Fusion only shades a pressed button, which cannot be seen in a dark theme.
_CHOSEN = """
QToolButton:checked {
    background: palette(highlight); color: palette(highlighted-text);
    border: 1px solid palette(dark); border-radius: 2px
}
QToolButton:checked:focus { border: 2px solid palette(text) }
"""


@dataclass(frozen=True)
class Switch(Field):
    """A few short choices, all in sight."""

    options: tuple[tuple[Any, str], ...]

    def build(self, commit: Commit) -> QWidget:
        buttons = [QToolButton() for _option in self.options]
        holder = side_by_side(*buttons)
        holder.setStyleSheet(_CHOSEN)
        group = QButtonGroup(holder)
        values = [value for value, _text in self.options]
        for index, (button, (_value, text)) in enumerate(zip(buttons, self.options, strict=True)):
            button.setCheckable(True)
            button.setText(menu_text(text))
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.setMinimumWidth(button.sizeHint().width())
            group.addButton(button, index)
        group.idClicked.connect(lambda index: commit(values[index]))
        return holder

    def show(self, widget: QWidget, value: Any) -> None:
        group = widget.findChildren(QButtonGroup)[0]
        group.setExclusive(False)  # or the last could not be let go, when the value is none of these
        for button, (each, _text) in zip(group.buttons(), self.options, strict=True):
            button.setChecked(each == value)
        group.setExclusive(True)


@dataclass(frozen=True)
class TickBox(Field):
    text: str

    def build(self, commit: Commit) -> QWidget:
        box = QCheckBox(menu_text(self.text))
        box.clicked.connect(lambda: commit(box.isChecked()))
        return box

    def show(self, widget: QCheckBox, value: bool) -> None:
        widget.setCheckState(Qt.CheckState.Checked if value else Qt.CheckState.Unchecked)
        widget.setTristate(value is MIXED)
        if value is MIXED:  # a click then ticks them all
            widget.setCheckState(Qt.CheckState.PartiallyChecked)


@dataclass(frozen=True)
class Button(Field):
    text: str
    icon: str | None = None
    primary: bool = False

    def build(self, commit: Commit) -> QWidget:
        button = QPushButton(menu_text(self.text))
        button.setAutoDefault(False)
        button.setMinimumWidth(40)  # or a long name would widen its panel
        if self.primary:
            button.setFont(plain_label(bold=True).font())
            button.setMinimumHeight(32)
            button.setAutoDefault(True)  # so that Enter presses it when it has the focus
        button.clicked.connect(lambda: commit(None))
        return with_icon(button, self.icon) if self.icon else button


@dataclass(frozen=True)
class ColourPicker(Field):
    def build(self, commit: Commit) -> QWidget:
        button = QPushButton(_("Choose…"))

        def choose() -> None:
            colour = QColorDialog.getColor(button.property("colour"), button.window())
            if colour.isValid():
                commit(colour.name())

        button.clicked.connect(choose)
        return button

    def show(self, widget: QPushButton, value: str) -> None:
        sample = QPixmap(32, 32)
        sample.fill(QColor(value))
        widget.setIcon(sample)
        widget.setProperty("colour", QColor(value))


@dataclass(frozen=True)
class Dial(Field):
    """A clock face. Its value is a heading, or None."""

    tip: str = ""  # if it is not the wind's

    def build(self, commit: Commit) -> QWidget:
        clock = Clock()
        clock.setToolTip(self.tip or clock.toolTip())
        clock.chosen.connect(commit)
        return clock

    def show(self, widget: Clock, value: float | None) -> None:
        widget.show_heading(value)


@dataclass(frozen=True)
class ReadOnlyText(Field):
    """Text to read."""

    heading: bool = False
    scale: float = 1.0
    lines: int = 0  # if given, its height is fixed, so that nothing jumps as the text changes

    def build(self, commit: Commit) -> QWidget:
        if self.lines:
            return SteadyLabel(self.lines, bold=self.heading)
        label = plain_label(wrap=True, bold=self.heading, scale=self.scale)
        label.setContentsMargins(0, 8 if self.heading else 0, 0, 0)
        return label

    def show(self, widget: Any, value: str) -> None:
        widget.setText(value)
        widget.setHidden(not value and not self.lines)
