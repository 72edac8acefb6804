"""The rows that choose how base labels, counters, cards and rosters are printed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSettings

from jumpline.formats.print_values import BLANKS, PaperSize
from jumpline.i18n import _, cut_short
from jumpline.model.geometry import Point
from jumpline.model.unit_sheets import (
    BACKS,
    STRENGTH,
    UnitSheetOptions,
    columns_of,
    frontage_mm,
    printed_sides,
    size_words,
    usual_sizes,
)
from jumpline.model.view import View
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, note, tick
from jumpline.ui.widgets.settings import setting
from jumpline.ui.widgets.text import menu_text
from jumpline.ui.widgets.tick_lists import Ticks

_OTHER = -1  # in place of a usual size's place in the list


class UnitSheetChoices:
    """What the user has set for each kind of sheet. Sizes and ticks are in his settings, for every scenario."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._options: dict[str, UnitSheetOptions] = {}
        self._typing_size: set[str] = set()

    def options(self, kind: str, view: View) -> UnitSheetOptions:
        options = self._options.get(kind, UnitSheetOptions(kind=kind))
        options = replace(options, size=_saved_size(kind), frontage=options.frontage and _has_frontages(view))
        shown = {*options.columns_in(view), *_saved_headings(kind, "ticked")} - _saved_headings(kind, "unticked")
        return replace(options, columns=tuple(each for each in columns_of(view) if each in shown))

    def _choose_size(self, kind: str, size: Point) -> None:
        QSettings().setValue(f"{kind}/size", f"{size[0]:.4f}x{size[1]:.4f}")
        self._changed()

    def _choose_columns(self, kind: str, view: View, now: Sequence[str]) -> None:
        """Save the ticks that have changed. Those of other scenarios' columns stay."""
        before = self.options(kind, view).columns_in(view)
        # What he leaves ticked counts as chosen too, or a smaller size would take it away.
        added, removed = set(now) & {STRENGTH, *(set(now) - set(before))}, set(before) - set(now)
        for name, more, fewer in (("ticked", added, removed), ("unticked", removed, added)):
            QSettings().setValue(f"{kind}/{name}", sorted((_saved_headings(kind, name) | more) - fewer))
        self._changed()

    def _choose(self, kind: str, key: str, value: Any) -> None:
        self._options[kind] = replace(self._options.get(kind, UnitSheetOptions(kind=kind)), **{key: value})
        self._changed()

    def rows(self, kind: str, view: View) -> list[Row]:
        if kind == "orders":
            return []
        options = self.options(kind, view)
        rows = [] if kind == "roster" else self._size_rows(options, view)
        if kind in ("labels", "counters") and _has_frontages(view):
            tip = _("A unit’s frontage on the map, shared among its stands.")
            frontage = partial(self._choose, kind, "frontage")
            rows.append(tick(_("As wide as each unit’s stands"), options.frontage, frontage, tip))
        titles = ((each, _("Strength") if each == STRENGTH else cut_short(each, 18)) for each in columns_of(view))
        ticks = Ticks(tuple((heading, menu_text(title)) for heading, title in titles))
        rows.append(
            Row(_("Show"), ticks, options.columns_in(view), partial(self._choose_columns, kind, view), wide=True)
        )
        return [*rows, *self._back_rows(options)] if kind == "counters" else rows

    def _size_rows(self, options: UnitSheetOptions, view: View) -> list[Row]:
        kind, unit, size = options.kind, view.board.table_unit, options.size_in(view)
        # The table's own measure comes first.
        sizes: list[Point] = [
            *sorted(usual_sizes(kind, unit)),
            *sorted(usual_sizes(kind, "cm" if unit == "in" else "in")),
        ]
        sizes = list(dict.fromkeys(sizes))

        def choose(index: int) -> None:
            if index == _OTHER:
                self._typing_size.add(kind)
            else:
                self._typing_size.discard(kind)
            self._choose_size(kind, size if index == _OTHER else sizes[index])

        offered = Choice((*enumerate(size_words(each, "in") for each in sizes), (_OTHER, _("Another size"))))
        if kind not in self._typing_size and size in sizes:
            return [Row(_("Size"), offered, sizes.index(size), choose)]
        tip = _("The width and then the height, such as 40 x 8, or 1.5 x 0.5 in.")
        return [
            Row(_("Size"), offered, _OTHER, choose),
            Row(_("In mm"), Typed(PaperSize()), PaperSize.text(size), partial(self._choose_size, kind), tip),
        ]

    def _back_rows(self, options: UnitSheetOptions) -> list[Row]:
        backs = Choice(tuple((id, _(title)) for id, title in BACKS.items()))
        back_tip = _("For hidden movement: a back shows only whose counter it is.")
        blanks_tip = _("Dummy counters for each side, whose backs are the same as the others’.")
        return [
            Row(_("Backs"), backs, options.back, partial(self._choose, "counters", "back"), back_tip),
            note(_("Print on both sides, turning on the long edge.") if options.back == "duplex" else ""),
            Row(_("Blanks"), Typed(BLANKS), options.blanks, partial(self._choose, "counters", "blanks"), blanks_tip),
        ]


def _saved_size(kind: str) -> Point | None:
    try:
        return PaperSize().parse(setting(f"{kind}/size", ""))
    except ValueError:
        return None


def _saved_headings(kind: str, name: str) -> set[str]:
    return set(setting(f"{kind}/{name}", list[str]()))


def _has_frontages(view: View) -> bool:
    return any(frontage_mm(view, unit) for units in printed_sides(view).values() for unit in units)
