"""Each turn's orders and marches."""

import math
from collections.abc import Iterator, Sequence

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.rules.play.recap import UnitsTurn, marches_by_turn
from jumpline.rules.play.result import objectives_to_hold, units_by_side
from jumpline.sheets.blocks import Block, Note, Row, Table, heading, paragraph, spans

_SHARES = 3, 3, 1.2, 1.2, 1.6  # of the width, so that every turn's columns line up


def march_blocks(view: View) -> Iterator[Block]:
    """Yield a table for each turn in which a unit marched or was given new orders."""
    turns = marches_by_turn(view)
    eventful = [turn for turn, records in turns.items() if _is_eventful(records, turns.get(turn - 1, ()))]
    if not eventful:
        return
    yield heading(_("Orders and marches"))
    for turn, records in turns.items():
        if turn in eventful:
            yield heading(_("Turn {turn}").format(turn=turn), 2)
            yield _table_of_turn(view, records)
        elif turn < eventful[-1]:
            yield heading(_("Turn {turn}").format(turn=turn), 2)
            yield paragraph(_("No march was recorded."))
    key = _("Places are the map’s cells. Distances are straight from start to end, on the table.")
    yield Note(f"{key} {_('A dash stands for no objective, or a secret one.')}" if view.view_of is not None else key)


def _is_eventful(records: Sequence[UnitsTurn], before: Sequence[UnitsTurn]) -> bool:
    orders = {each.unit.id: each.towards for each in before if each.towards}
    has_new_orders = any(orders.get(each.unit.id, each.towards) != each.towards for each in records)
    return has_new_orders or any(each.marched or each.removed for each in records)


def _table_of_turn(view: View, records: Sequence[UnitsTurn]) -> Table:
    by_id = {each.unit.id: each for each in records}
    rows = []
    for title, units in units_by_side(view):
        if own := [by_id[unit.id] for unit in units if unit.id in by_id]:
            rows.append(Row([spans(title), (), (), (), ()], is_group=True))
            rows += [Row([spans(cell) for cell in _cells_of(view, each)], depth=1) for each in own]
    head = _("Unit"), _("Objective"), _("From"), _("To"), _("Distance")
    return Table([spans(each) for each in head], rows, _SHARES)


def _cells_of(view: View, record: UnitsTurn) -> tuple[str, ...]:
    orders = _name_objective(view, record.towards) if record.towards else "–"
    end = _name_cell(view, record.at)
    if record.removed:
        return record.unit.title, "", end, "", _("Removed")
    if not record.marched:
        return record.unit.title, orders, end, "", _("No march")
    if record.came_from is None:
        return record.unit.title, orders, "?", end, ""
    distance = measures.length(view.board, math.dist(record.came_from, record.at))
    return record.unit.title, orders, _name_cell(view, record.came_from), end, distance


def _name_objective(view: View, at: Point) -> str:
    """Name the objective at a spot. One that was made only for an order has a mere number, so its cell says more."""
    return next((each.title for each in objectives_to_hold(view) if each.at == at), _name_cell(view, at))


def _name_cell(view: View, at: Point) -> str:
    return cell_name(view.board.cell_at(at)) if view.board.holds(at) else _("Off the board")
