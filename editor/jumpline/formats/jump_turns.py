"""A `turn` on a jump line. The model has only a unit's turn of arrival, but files state it in either place."""

from dataclasses import dataclass, replace
from typing import Any

from jumpline.formats.nodes import Node
from jumpline.formats.records import Keys, Record, Slot, child
from jumpline.formats.values import Report
from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import UnitInPlay


@dataclass(frozen=True, kw_only=True)
class WrittenLine(JumpLine):
    """A jump line as a file puts it."""

    turn: int | None = None
    is_implied: bool = False  # a new file leaves the turn out

    @classmethod
    def of(cls, line: JumpLine, turn: int | None = None, *, is_implied: bool = False) -> "WrittenLine":
        return cls(start=line.start, heading=line.heading, turn=turn, is_implied=is_implied)

    @property
    def line(self) -> JumpLine:
        return JumpLine(start=self.start, heading=self.heading)


class LineRecord(Record):
    def check(self, value: JumpLine, old: Any = None) -> None:
        super().check(WrittenLine.of(value), old)

    def _in_use(self, key: str, records: list[Any]) -> Any:
        return super()._in_use(key, [WrittenLine.of(each) for each in records])

    def data(self, value: WrittenLine) -> Keys:
        slots = super().data(value).slots
        return Keys(value, lambda: slots() | ({"turn": Slot(value.turn, False)} if value.is_implied else {}))


class UnitRecord(Record):
    """A unit's keys. Its turn is written on its line as well, which is where earlier releases look for it."""

    def read(self, node: Node, report: Report, **given: Any) -> Unit | None:
        unit = super().read(node, report, **given)
        if unit is None or unit.jump is None:
            return unit
        turn, unit = unit.jump.turn, replace(unit, jump=unit.jump.line)
        if turn is None or turn == unit.arrives:
            return unit
        has_dice = not isinstance(unit.arrives, int)
        if (stated := child(node, "arrives")) and not stated.is_null:
            message = _(
                "“{unit}” has “arrives: {arrives}”, but its jump has “turn: {turn}”. A unit has one turn, "
                "so {used} is used. Delete one of the two."
            )
            used = unit.arrives if has_dice else turn
            report.add(
                message.format(unit=unit.title, arrives=unit.arrives, turn=turn, used=used), stated.line, "warning"
            )
        return unit if has_dice else replace(unit, arrives=turn)

    def data(self, value: Unit) -> Keys:
        if value.jump is None:
            return super().data(value)
        turn = value.arrives if isinstance(value.arrives, int) else None
        return super().data(replace(value, jump=WrittenLine.of(value.jump, turn, is_implied=turn == 1)))


class UnitInPlayRecord(Record):
    """A unit's state in a game. Its line's `turn` is the one on which it has jumped, or is to."""

    def read(self, node: Node, report: Report, **given: Any) -> UnitInPlay | None:
        state = super().read(node, report, **given)
        if state is None or state.jump is None:
            return state
        return replace(state, jump=state.jump.line, jumps_on=state.jump.turn or (1 if state.dice else None))

    def data(self, value: UnitInPlay) -> Keys:
        if value.jump is None:
            return super().data(value)
        line = WrittenLine.of(value.jump, value.jumps_on, is_implied=value.jumps_on == 1 and bool(value.dice))
        return super().data(replace(value, jump=line))

    def check(self, value: UnitInPlay, old: Any = None) -> None:
        super().check(value, old)
        if value.jumps_on is not None:
            self.values["moved"].check(value.jumps_on)
