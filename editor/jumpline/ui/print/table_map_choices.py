"""The rows that choose how the map is printed at table scale."""

from collections.abc import Callable
from functools import partial
from typing import Any

from jumpline.editing.picking import extent
from jumpline.formats.print_values import Squares
from jumpline.i18n import _
from jumpline.model.geometry import Bounds
from jumpline.model.view import View
from jumpline.progress import Progress
from jumpline.sheets.pages import Page
from jumpline.sheets.table_map import table_map_pages
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, tick


class TableMapChoices:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._set: dict[str, Any] = {"part": "whole", "squares": "A1 D4", "grid": True, "pieces": False}

    def _choose(self, key: str, value: object) -> None:
        self._set[key] = value
        self._changed()

    def work(self, document: Document, view: View, paper: str) -> Callable[[Progress], list[Page]]:
        """The work that makes the pages, on any thread."""
        part, grid, pieces = self._part(document), self._set["grid"], self._set["pieces"]
        return lambda _progress: table_map_pages(view, paper, part, grid=grid, pieces=pieces)

    def _part(self, document: Document) -> Bounds | None:
        if self._set["part"] == "squares":
            return Squares.bounds(self._set["squares"], document.view.board)
        return extent(document.view, document.selected) if self._set["part"] == "selection" else None

    def rows(self) -> list[Row]:
        chosen = self._set
        parts = {
            "whole": _("The whole board"),
            "squares": _("Some cells"),
            "selection": _("What is selected on the map"),
        }
        rows = [Row(_("Part"), Choice(tuple(parts.items())), chosen["part"], partial(self._choose, "part"))]
        if chosen["part"] == "squares":
            tip = _("Two opposite cells, such as C3 H8.")
            rows.append(Row(_("Corners"), Typed(Squares()), chosen["squares"], partial(self._choose, "squares"), tip))
        return [
            *rows,
            tick(_("With the grid"), chosen["grid"], partial(self._choose, "grid")),
            tick(_("With labels, zones, objectives and units"), chosen["pieces"], partial(self._choose, "pieces")),
        ]
