"""A table that is on offer, made and drawn on a worker."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.marks import Group
from jumpline.drawing.whole_map import map_layers
from jumpline.editing.table_making.filling import filled_in, wish_on
from jumpline.editing.table_making.offers import OFFERED, MadeTable, TableWish, offer_tables
from jumpline.model.collection import Collection
from jumpline.model.map_options import MapOptions
from jumpline.model.view import View
from jumpline.progress import Progress
from jumpline.session.views import view_as
from jumpline.sheets.pictures import render_marks

_PIXELS = 1400  # along a picture's longer side


class Offer(NamedTuple):
    table: MadeTable
    view: View  # the scenario as it would be
    picture: QImage  # of the board alone
    names: list[QRectF]  # where words stand on it, in metres


def make_offers(
    collection: Collection,
    wish: TableWish,
    first_seed: int,
    into: View | None,
    progress: Progress,
    report: Callable[[Offer], None],
) -> None:
    """Report the tables of some seeds in a row as each is ready. They may be made to go `into` an open map."""
    wish = wish_on(into, wish) if into else wish
    for count, table in enumerate(offer_tables(collection, wish, first_seed, progress), 1):
        view = filled_in(into, table.scenario) if into else view_as(table.scenario, None)
        report(Offer(table, view, *_picture(view)))
        progress(count / OFFERED)


def _picture(view: View) -> tuple[QImage, list[QRectF]]:
    board = view.board
    width = max(1, round(_PIXELS * board.width / max(board.width, board.height)))
    without = frozenset() if board.cells.on_mat else frozenset({"grid"})
    layers, rect = map_layers(view, width, MapOptions(style=view.style, without=without, board_only=True))
    names = [name.bounds() for group in layers.get("names", ()) if isinstance(group, Group) for name in group.marks]
    return render_marks([mark for marks in layers.values() for mark in marks], rect, width), names
