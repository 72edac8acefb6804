"""How the dice that were rolled at the table are entered, and the way for the published jump's three."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from jumpline.formats.drop_values import DiceRolls
from jumpline.i18n import _
from jumpline.model.game import Dice, dice_as_typed
from jumpline.model.geometry import Point
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.resolution import Man
from jumpline.session.command import Command
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Commit, Field, complain
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.text import plain_label


class DiceEntry:
    """The rows that take one kind of method's dice.

    `refresh` is called when they should be shown again, and `enter` with the command that is made of a roll.
    """

    uses_the_map: ClassVar[bool] = False  # whether a drag on the map is part of entering a roll

    def __init__(self, document: Document, refresh: Callable[[], None], enter: Callable[[Command], None]) -> None:
        self._document, self._refresh, self._enter = document, refresh, enter

    def start_from(self, man: Man | None) -> None:
        """Drop what is half entered. With a man, begin from his dice, to correct them."""

    def rows(self, method: Any, aim: Point, command: Callable[[Dice], Command]) -> list[Row]:
        """The rows that enter one roll of a method of this kind, and give the command that is made of it."""
        raise NotImplementedError


class ThreeDiceEntry(DiceEntry):
    """One box, for the three dice of the published jump."""

    _text = ""

    def start_from(self, man: Man | None) -> None:
        self._text = dice_as_typed(man.dice).replace(",", " ") if man else ""

    def rows(self, method: Method, aim: Point, command: Callable[[Dice], Command]) -> list[Row]:
        def send(dice: Dice) -> None:
            self._enter(command(dice))

        label = _("The location die, then the two damage dice")
        return [Row(label, _DiceField(self._text), None, send, _("A 0 means 10."), wide=True, focus=True)]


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
    text: str  # that it begins with

    def build(self, commit: Commit) -> QWidget:
        entry = QLineEdit(self.text, placeholderText=_("such as 4 7 2, then Enter"))
        entry.setFont(plain_label(scale=1.4).font())

        def send() -> None:
            if not entry.text().strip():
                return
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
