"""How the dice that were rolled at the table are entered, and the way for the published jump's three."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from jumpline.formats.drop_values import DiceRolls
from jumpline.i18n import _
from jumpline.model.game import Dice
from jumpline.model.geometry import Point
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.resolution import Man
from jumpline.session.dice_commands import CorrectRoll, Roll
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Commit, Field, complain
from jumpline.ui.widgets.form import Row, button


class DiceEntry:
    """The rows that take one kind of method's dice. `refresh` is called when they should be shown again."""

    uses_the_map: ClassVar[bool] = False  # whether a drag on the map is part of entering a roll

    def __init__(self, document: Document, refresh: Callable[[], None]) -> None:
        self._document, self._refresh = document, refresh
        self.correcting: Man | None = None  # whose correction takes the whole panel

    def roll_rows(self, method: Any, aim: Point) -> list[Row]:
        """The rows that enter the next roll of a method of this kind, or have it rolled."""
        raise NotImplementedError

    def correction_rows(self, man: Man) -> list[Row]:
        """The rows that correct a man's roll, or begin to."""
        raise NotImplementedError


class ThreeDiceEntry(DiceEntry):
    """One box, for the three dice of the published jump."""

    def roll_rows(self, method: Method, aim: Point) -> list[Row]:
        apply = self._document.apply
        tip = _("The location die first. A 0 means 10.")
        for_me = _("Or roll for me") if method.cargo else _("Or roll this man for me")
        return [
            Row(_("Dice"), _DiceField(), None, lambda dice: apply(Roll(dice)), tip, focus=True),
            button(for_me, lambda: apply(Roll()), "dices"),
        ]

    def correction_rows(self, man: Man) -> list[Row]:
        def correct(dice: Dice) -> None:
            self._document.apply(CorrectRoll(man.squad, man.number, dice))

        return [Row(_("Correct it"), _DiceField(), None, correct, _("The later men follow from it, and it is logged."))]


def typed_dice(text: str) -> Dice:
    """One man's dice, as "4,7,2", "4 7 2" or just "472". Raises ValueError."""
    faces = text.replace(",", " ").replace(".", " ").split()
    faces = list(faces[0]) if len(faces) == 1 and len(faces[0]) == 3 else faces
    try:
        return DiceRolls().parse(",".join(faces))[0]
    except ValueError:
        raise ValueError(
            _("Type three dice from 1 to 10, the location die first, such as 4 7 2. A 0 means 10.")
        ) from None


@dataclass(frozen=True)
class _DiceField(Field):
    def build(self, commit: Commit) -> QWidget:
        entry = QLineEdit(placeholderText=_("such as 4 7 2, then Enter"))

        def send() -> None:
            try:
                dice = typed_dice(entry.text())
            except ValueError as error:
                entry.selectAll()
                complain(entry, str(error))
            else:
                entry.clear()
                QToolTip.hideText()
                commit(dice)

        entry.returnPressed.connect(send)
        return entry
