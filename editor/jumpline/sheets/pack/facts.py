"""The box of facts under a pack's title."""

from collections.abc import Iterator

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.view import View
from jumpline.sheets.blocks import Facts


def facts_box(view: View) -> Iterator[Facts]:
    """Yield the box, with each fact that the scenario has."""
    board = view.board
    facts = [
        (_("Date"), view.date),
        (_("Table"), measures.table_size(board)),
        (_("Turns"), str(view.turns or "")),
        (_("Scale"), f"1:{measures.number(board.scale)}"),
        (_("Wind"), measures.wind_text(view.wind) if view.has_wind else ""),
    ]
    yield Facts([(label, text) for label, text in facts if text])
