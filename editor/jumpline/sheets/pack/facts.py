"""The box of facts under a pack's title."""

from collections.abc import Iterator

from jumpline.model import measures
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.sheets.blocks import Facts


def facts_box(view: View) -> Iterator[Facts]:
    """Yield the box, with each fact that the scenario has and that the author has left whole."""
    if facts := [fact for fact in _facts(view) if all(fact)]:
        yield Facts(facts)


def _facts(view: View) -> Iterator[tuple[str, str]]:
    board = view.board
    if view.date:
        yield say("facts.label.date"), say("facts.date", date=view.date)
    yield say("facts.label.table"), say("facts.table", size=measures.table_size(board))
    if board.cells.on_mat:
        yield say("facts.label.hexes"), say("facts.hexes", size=measures.length(board, board.cell, exact=True))
    if view.turns:
        yield say("facts.label.turns"), say("facts.turns", turns=view.turns)
    metres = 1 / board.on_table(1)
    on_table, on_ground = f"1\u00a0{board.table_unit}", f"{measures.number(metres, 2 if metres < 10 else 1)}\u00a0m"
    yield say("facts.label.scale"), say("facts.scale", scale=board.scale, on_table=on_table, on_ground=on_ground)
    if view.has_wind:
        yield say("facts.label.wind"), say("facts.wind", wind=measures.wind_text(view.wind))
