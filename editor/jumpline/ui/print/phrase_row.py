"""One row of the wording dialog: a phrase, or a label with what it says."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QToolButton, QWidget

from jumpline.i18n import _, cut_short
from jumpline.model.pack_options import Wording
from jumpline.model.phrases import labelled_by
from jumpline.model.wording import Said, placeholders_in, placeholders_of
from jumpline.session.wording_commands import Reword
from jumpline.ui.print.phrase_edit import PhraseEdit
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import menu_text, plain_label, tooltip

_LABEL_WIDTH = 130  # pixels


def in_rows(phrases: Mapping[str, Said]) -> Iterator[dict[str, Said]]:
    """Yield the phrases of each row. A label shares one with the phrase that it labels."""
    left = dict(phrases)
    labels = {labelled_by(name): name for name in reversed(left) if ".label." in name}
    for name in phrases:
        pair = (labels[name], name) if name in labels else (name, labelled_by(name))
        if row := {each: left.pop(each) for each in pair if each in left}:
            yield row


class PhraseRow(QWidget):
    def __init__(self, phrases: Mapping[str, Said], apply: Callable[[Reword], object]) -> None:
        super().__init__()
        self._phrases, self._apply = phrases, apply
        self._texts: dict[str, str | None] = {}
        self._before_removal: dict[str, str | None] = {}
        self._put_back: dict[tuple[str, str], QToolButton] = {}
        self.tick, self.restore = QCheckBox(), with_icon(QToolButton(autoRaise=True), "undo-2")
        self.edits = {name: self._make_edit(name, said) for name, said in phrases.items()}
        first = next(iter(phrases))
        self.tick.setAccessibleName(_("Print: {text}").format(text=self.edits[first].accessibleName()))
        self.restore.setAccessibleName(_("Restore: {text}").format(text=self.edits[first].accessibleName()))
        self.restore.setToolTip(_("Go back to Jumpline’s words"))
        self._lay_out(is_column=".column." in first)
        self.tick.clicked.connect(self._choose)
        self.restore.clicked.connect(lambda: apply(Reword(tuple((name, None) for name in phrases))))

    def _make_edit(self, name: str, said: Said) -> PhraseEdit:
        values = {each: said.values[each] for each in placeholders_of(name)}
        edit = PhraseEdit(values, bold=".column." in name or ".label." in name)
        edit.setAccessibleName(edit.printed(said.ours))
        edit.setPlaceholderText(edit.printed(said.ours))
        edit.edited.connect(partial(self._type, name))
        if ".label." in name:
            edit.setFixedWidth(_LABEL_WIDTH)
        for each in placeholders_in(said.ours):
            words = _("Put back “{text}”").format(text=cut_short(values[each], 14))
            button = self._put_back[name, each] = QToolButton()
            button.setText(menu_text(words))
            button.setToolTip(tooltip(values[each]))
            button.clicked.connect(lambda _checked=False, each=each: edit.insert_placeholder(each))
        return edit

    def _lay_out(self, *, is_column: bool) -> None:
        line, under = QHBoxLayout(), QHBoxLayout()
        line.setSpacing(6)
        for edit in self.edits.values():
            line.addWidget(edit, 1, Qt.AlignmentFlag.AlignTop)
        if is_column:
            line.addWidget(plain_label(_("column"), scale=0.9), 1)
        for button in self._put_back.values():
            under.addWidget(button)
        under.addStretch()
        keeps_its_room = self.restore.sizePolicy()
        keeps_its_room.setRetainSizeWhenHidden(True)
        self.restore.setSizePolicy(keeps_its_room)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(1)
        layout.addWidget(self.tick, 0, 0)
        layout.addLayout(line, 0, 1)
        layout.addWidget(self.restore, 0, 2)
        layout.addLayout(under, 1, 1)
        layout.setColumnStretch(1, 1)

    def show_wording(self, wording: Wording) -> None:
        self._texts = {name: dict(wording).get(name) for name in self._phrases}
        for name, text in self._texts.items():
            self.edits[name].show_text(self._phrases[name].ours if text is None else text)
        for (name, placeholder), button in self._put_back.items():
            text = self._texts[name]
            button.setVisible(bool(text) and placeholder not in placeholders_in(text or ""))
        self.tick.setChecked("" not in self._texts.values())
        self.restore.setVisible(any(text is not None for text in self._texts.values()))

    def _type(self, name: str, text: str) -> None:
        self._apply(Reword(((name, None if text == self._phrases[name].ours else text),), is_typed=True))

    def _choose(self, is_printed: bool) -> None:
        """Remove the row's phrases, or bring them back as they were."""
        if is_printed:
            texts = {name: text or self._before_removal.get(name) for name, text in self._texts.items()}
        else:
            self._before_removal, texts = self._texts, dict.fromkeys(self._texts, "")
        self._apply(Reword(tuple(texts.items())))
