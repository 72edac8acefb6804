"""The table of the terrain's ratings, for those that the map's key leaves out."""

from collections.abc import Iterator

from jumpline.drawing.ratings import going_words, rating_figure, ratings_in_key, types_on_board
from jumpline.drawing.terrain import swatch
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.pack_options import RATINGS
from jumpline.model.rules import Rules
from jumpline.model.terrain_types import TerrainType, has_own_visibility
from jumpline.model.view import View
from jumpline.model.wording import joined, say
from jumpline.rules.sight.landscape import lookout_of
from jumpline.sheets.blocks import SIGN, Block, Row, Table, heading, spans
from jumpline.sheets.worded_blocks import headed_columns, note


def ratings_table(view: View) -> Iterator[Block]:
    """Yield a row for each type that is not plain ground, under a heading.

    There is none if the key tells all, if the author hides the rest, or if the scenario uses no rating at all.
    One that changes anything about sight, or prints dead ground, uses visibility.
    """
    kinds = [kind for kind in types_on_board(view) if not kind.relief]
    told = (name for name in RATINGS if name not in view.pack.hide_ratings)
    ratings = [name for name in told if any(_cell(view.board, kind, name) for kind in kinds)]
    in_key = ratings_in_key(view)
    uses_sight = "visibility" in ratings and _uses_sight(view, kinds)
    if not (in_key or uses_sight) or set(ratings) <= set(in_key) or not (title := say("ratings.title")):
        return
    rows = [
        Row(list(map(spans, (kind.title, *cells))), sign=swatch(kind, *SIGN, 0.16, view))
        for kind in kinds
        if any(cells := [_cell(view.board, kind, name) for name in ratings])
    ]
    head = [spans(say(f"ratings.column.{name}")) for name in ("terrain", *ratings)]
    for table in headed_columns(Table(head, rows)):
        yield heading(title, 2)
        yield table
    if uses_sight and (lookout := lookout_of(view)):
        yield from note(say("ratings.visibility", distance=measures.length(view.board, lookout, exact=True)))


def _uses_sight(view: View, kinds: list[TerrainType]) -> bool:
    rules, usual = view.rules, Rules()
    return (
        bool(view.pack.dead_ground)
        or (rules.sight_range, rules.eye_height, rules.lookout) != (usual.sight_range, usual.eye_height, usual.lookout)
        or any(map(has_own_visibility, kinds))
    )


def _cell(board: Board, kind: TerrainType, rating: str) -> str:
    """A rating, or nothing where it is that of plain ground."""
    value = getattr(kind, rating)
    if rating != "difficulty":
        return "" if value is None else rating_figure(board, rating, value)
    if value == 1 and not kind.water:
        return ""
    return joined(*going_words(kind, measures.number(value, 2) if value else say("ratings.impassable")), by=" · ")
