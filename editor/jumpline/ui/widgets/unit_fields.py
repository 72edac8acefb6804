"""The fields for what a unit is, which the inspector, the Forces tab and the tools share."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.marks import Group, Ink
from jumpline.drawing.symbols import SideColours, side_colours, unit_symbol
from jumpline.formats import schema
from jumpline.formats.unit_values import CountedIn
from jumpline.formats.values import Kind
from jumpline.i18n import _
from jumpline.model.strength import MEASURES
from jumpline.model.unit_kinds import NO_SYMBOL, UNIT_KINDS
from jumpline.model.view import View
from jumpline.ui.widgets.fields import Choice, OpenChoice, Typed
from jumpline.ui.widgets.icons import marks_icon

SYMBOL_SIZE = QSize(26, 16)
_FIRST_OF_THEIR_ARMS = ("cavalry", "artillery", "engineers")  # the long lists have a line above each


@lru_cache(512)
def symbol_icon(symbol: str, colours: SideColours, band: Colour | None = None) -> QIcon:
    """A symbol in a side's colours, with a `band` of its formation's colour on its left if one is given."""
    marks = unit_symbol(symbol, colours, 20, 13)
    if band:
        return marks_icon([Group(marks, (15.5, 8)), Ink(paths.box(0, 1, 5, 14), band)], 26, 16)
    return marks_icon([Group(marks, (13, 8))], 26, 16)


@dataclass(frozen=True, kw_only=True)
class _SymbolChoice(Choice):
    colours: SideColours

    def fill(self, combo: QComboBox) -> None:
        super().fill(combo)
        combo.setIconSize(SYMBOL_SIZE)
        for index, (symbol, _text) in enumerate(self.options):
            combo.setItemIcon(combo.findData(index), symbol_icon(symbol, self.colours))


def _our_kinds() -> list[tuple[str, str]]:
    return [(kind, _(title)) for kind, title in UNIT_KINDS.items()]


def symbol_choice(view: View, side: str | None) -> Choice:
    """A choice of the symbols, each with its picture in a side's colours."""
    options = (*_our_kinds(), (NO_SYMBOL, _("Empty frame")))
    return _SymbolChoice(options, 4, (*_FIRST_OF_THEIR_ARMS, NO_SYMBOL), colours=side_colours(view, side))


def kind_choice(view: View, letters: int = 8) -> OpenChoice:
    """A choice of our kinds and of the author's words so far, in which he can type another."""
    own = sorted({unit.kind for unit in view.units} - set(UNIT_KINDS), key=str.casefold)
    options = (*_our_kinds(), *((word, word) for word in own))
    return OpenChoice(options, letters, (*_FIRST_OF_THEIR_ARMS, *own[:1]), Kind())


def measure_choice(view: View) -> OpenChoice:
    """A choice of what a unit is counted in, in which the author can type his own word."""
    own = sorted({unit.counted_in for unit in view.units} - set(MEASURES), key=str.casefold)
    options = (*((measure, _(title)) for measure, title in MEASURES.items()), *((word, word) for word in own))
    return OpenChoice(options, other=CountedIn())


def showing_choice() -> Choice:
    return Choice((("symbol", _("A symbol")), ("figures", _("Figures"))))


def stands_field() -> Typed:
    return Typed(schema.STANDS, "")


def kind_tip() -> str:
    return _("Choose one of ours, or type your own word, such as Grenadiers.")


def strength_tip() -> str:
    return _("A number, such as 120, or a number and a word, such as 3 guns.")


def stands_tip() -> str:
    return _("How many bases it is on the table. If it jumps, each stand rolls as one man does.")


def frontage_tip() -> str:
    return _("A stronger unit has a wider stand. You then say how many men stand on each length of front.")
