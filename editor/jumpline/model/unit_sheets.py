"""What can be chosen for labels, counters, cards, rosters and order sheets, and whom they are of. It needs no Qt."""

from dataclasses import dataclass
from typing import Literal

from jumpline.i18n import N_
from jumpline.model.board import MM_IN
from jumpline.model.content import Content
from jumpline.model.entities import Side, Unit
from jumpline.model.formations import branches, detail_headings
from jumpline.model.geometry import Point
from jumpline.model.measures import number
from jumpline.model.view import View

UNIT_SHEETS = {
    "labels": N_("Base labels"),
    "counters": N_("Counters"),
    "cards": N_("Unit cards"),
    "roster": N_("Rosters"),
    "orders": N_("Order sheets"),
}
BACKS = {"none": N_("No backs"), "duplex": N_("On the other side"), "fold": N_("To fold over")}
STRENGTH = " strength"  # among the author's headings, none of which begins with a space
SMALLEST_MM = {"labels": 3.0, "counters": 5.0, "cards": 30.0}

_CARDS = ((63, 88), (57, 89), (70, 120), (44, 68))  # poker, bridge, tarot and small
# The first of each is used unless another is chosen.
_METRIC = {
    "labels": ((40, 8), (20, 5), (25, 6), (30, 6), (40, 5), (50, 10), (60, 10), (80, 12)),
    "counters": ((20, 20), (15, 15), (25, 25), (30, 30), (40, 20), (40, 30), (60, 30)),
}
_INCHES = {
    "labels": ((1.5, 0.375), (0.75, 0.25), (1, 0.25), (1.25, 0.25), (2, 0.375), (3, 0.5)),
    "counters": ((0.75, 0.75), (0.5, 0.5), (0.625, 0.625), (1, 1), (1.5, 0.75), (2, 1)),
}
_TWO_LINES_MM = 7.5  # a lower label has room for a name alone


@dataclass(frozen=True, kw_only=True)
class UnitSheetOptions:
    kind: str = "labels"
    paper: str = "a4"
    size: Point | None = None  # in millimetres; with none, the usual one
    frontage: bool = False  # each is as wide as its own stand
    columns: tuple[str, ...] | None = None  # the author's headings and `STRENGTH`; with none, the usual ones
    back: Literal["none", "duplex", "fold"] = "none"
    blanks: int = 0  # for each side

    def size_in(self, view: View) -> Point:
        """The size of a label, counter or card, in millimetres."""
        return self.size or usual_sizes(self.kind, view.board.table_unit)[0]

    def columns_in(self, view: View) -> tuple[str, ...]:
        """What each carries besides its name. Unless told, a card or roster has all, and a label only its strength."""
        offered = columns_of(view)
        if self.columns is not None:
            return tuple(each for each in offered if each in self.columns)
        if self.kind in ("cards", "roster", "orders"):
            return offered
        return (STRENGTH,) if self.size_in(view)[1] >= _TWO_LINES_MM else ()


def usual_sizes(kind: str, table_unit: str) -> tuple[Point, ...]:
    """The sizes that are offered, in millimetres."""
    if kind == "cards":
        return _CARDS
    if table_unit == "in":
        return tuple((round(x * MM_IN["in"], 3), round(y * MM_IN["in"], 3)) for x, y in _INCHES[kind])
    return _METRIC[kind]


def size_words(size: Point, table_unit: str = "cm") -> str:
    """A size as "40 × 8 mm". On an inch table, one that is in whole eighths is given in inches."""
    eighths = [8 * each / MM_IN["in"] for each in size]
    if table_unit == "in" and all(abs(each - round(each)) < 0.001 for each in eighths):
        return f"{_inches(round(eighths[0]))} × {_inches(round(eighths[1]))} in"
    return f"{number(size[0], 2)} × {number(size[1], 2)} mm"


def _inches(eighths: int) -> str:
    whole, part = divmod(eighths, 8)
    return f"{whole or ''}{' ⅛¼⅜½⅝¾⅞'[part]}".strip()


def printed_sides(view: View) -> dict[Side | None, list[Unit]]:
    """The units that are printed, side by side and in the order of battle. A side's own view prints only its own."""
    own = view.find(Side, view.view_of)
    found: dict[Side | None, list[Unit]] = {}
    for side in [own] if own else [*view.sides, None]:
        if units := [each.thing for each in branches(view, side.id if side else None) if isinstance(each.thing, Unit)]:
            found[side] = units
    return found


def unit_sheets_for(view: View) -> dict[str, str]:
    """Those of `UNIT_SHEETS` that a scenario has a use for."""
    kinds = UNIT_SHEETS.items() if view.units else ()
    return {kind: title for kind, title in kinds if kind != "orders" or view.uses_marches}


def columns_of(view: View) -> tuple[str, ...]:
    """All that may be ticked: the strength, and the author's headings in the units that are printed."""
    return STRENGTH, *detail_headings(unit for units in printed_sides(view).values() for unit in units)


def frontage_mm(view: Content, unit: Unit) -> float | None:
    """How wide each of a unit's bases is on the table, side by side along its front, if the author has said."""
    if unit.frontage_each:
        frontage = unit.frontage_each * unit.strength
    elif unit.footprint:
        frontage = unit.footprint[0]
    else:
        return None
    return round(view.board.table_mm(frontage) / max(unit.base_count, 1), 2)


def base_mm(view: Content, unit: Unit) -> Point | None:
    """The frontage and depth of each of a unit's bases on the table, if the author has given both."""
    frontage = frontage_mm(view, unit)
    return (frontage, round(view.board.table_mm(unit.footprint[1]), 2)) if frontage and unit.footprint else None
