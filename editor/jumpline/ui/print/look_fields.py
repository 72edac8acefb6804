"""The drop-down lists of accent colours and of this computer's fonts."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QColor, QFocusEvent, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QComboBox, QWidget

from jumpline.i18n import N_, _
from jumpline.sheets.fonts import font_families
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.fields import Combo, Commit, Field

# Each is dark enough for a heading on white paper.
_ACCENTS = {
    "#a11d21": N_("Scarlet"),
    "#8a5a12": N_("Ochre"),
    "#55602a": N_("Olive green"),
    "#1e5b3c": N_("Rifle green"),
    "#1d3c78": N_("Navy blue"),
    "#5b2a6e": N_("Purple"),
    "#44505a": N_("Slate grey"),
}
_ANOTHER = "another"


def _swatch(colour: str) -> QIcon:
    sample = QPixmap(32, 32)
    sample.fill(QColor(colour))
    return QIcon(sample)


@dataclass(frozen=True)
class AccentChoice(Field):
    """Its value is the author's colour or None, and the theme's own. It commits the first."""

    def build(self, commit: Commit) -> QWidget:
        def choose(row: int) -> None:
            colour = combo.itemData(row)
            if colour == _ANOTHER:
                picked = QColorDialog.getColor(QColor(combo.property("shown")), combo.window(), _("Accent"))
                colour = picked.name() if picked.isValid() else combo.property("accent")
            commit(colour or None)

        combo = Combo()
        combo.activated.connect(choose)
        return combo

    def show(self, widget: QComboBox, value: tuple[str | None, str]) -> None:
        accent, usual = value
        colours = {colour: _(name) for colour, name in _ACCENTS.items()}
        if accent:
            colours.setdefault(accent, _("Your own colour"))
        if (widget.property("accent"), widget.property("usual")) != (accent or "", usual):
            widget.clear()
            widget.addItem(_swatch(usual), _("As in the theme"), "")
            for colour, name in colours.items():
                widget.addItem(_swatch(colour), name, colour)
            widget.addItem(_("Another colour…"), _ANOTHER)
        widget.setProperty("accent", accent or "")
        widget.setProperty("usual", usual)
        widget.setProperty("shown", accent or usual)
        widget.setCurrentIndex(widget.findData(accent or ""))


class _Fonts(Combo):
    """Looks for the fonts in the background, once the list is reached for or a font is named."""

    def __init__(self) -> None:
        super().__init__()
        self._font = ""
        self._families: Sequence[str] | None = None
        self._job = Background(self)
        self._job.finished.connect(self._take_families)
        self._fill()

    def show_font(self, font: str) -> None:
        if font != self._font:
            self._font = font
            self._fill()
        if font:
            self._look_for_fonts()
        self.setCurrentIndex(self._row_of(font))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._look_for_fonts()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._look_for_fonts()
        super().showPopup()

    def _look_for_fonts(self) -> None:
        if self._families is None and not self._job.busy:
            self._job.start(lambda _progress: font_families())

    def _take_families(self, families: Sequence[str]) -> None:
        self._families = families
        self._fill()
        if self.view().isVisible():  # so that it grows to hold them
            self.hidePopup()
            self.showPopup()

    def _row_of(self, font: str) -> int:
        names = [self.itemData(row).casefold() for row in range(self.count())]
        return names.index(font.casefold()) if font.casefold() in names else -1

    def _fill(self) -> None:
        self.clear()
        self.addItem(_("As in the theme"), "")
        for family in self._families or ():
            self.addItem(family, family)
        if self._row_of(self._font) < 0:
            missing = _("{font} (not on this computer)").format(font=self._font)
            self.insertItem(1, self._font if self._families is None else missing, self._font)
        if self._families is None:
            self.addItem(_("Looking for fonts…"), self._font)
        self.setCurrentIndex(self._row_of(self._font))


@dataclass(frozen=True)
class FontChoice(Field):
    """Its value is a family's name, or "" for the theme's."""

    def build(self, commit: Commit) -> QWidget:
        fonts = _Fonts()
        fonts.activated.connect(lambda row: commit(fonts.itemData(row)))
        return fonts

    def show(self, widget: _Fonts, value: str) -> None:
        widget.show_font(value)
