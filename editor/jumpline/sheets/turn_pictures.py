"""A picture of the table on one turn of a game."""

from PySide6.QtGui import QImage

from jumpline.drawing.jumping import jump_marks
from jumpline.drawing.whole_map import map_layers
from jumpline.model.game import Game
from jumpline.model.map_options import MapOptions
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.recap import table_on_turn
from jumpline.rules.play.table import where_they_fell
from jumpline.sheets.pictures import render_marks

BARE_MAP = MapOptions(without=frozenset({"title", "key"}))


def turn_picture(view: View, turn: int, width: int) -> QImage:
    """The table at the end of that turn, with that turn's landings."""
    men = [man for man in resolve_game(played(view)) if man.turn == turn]
    is_current = turn == (view.game or Game()).turn
    falling = men[-1] if men and is_current and men[-1].number < men[-1].squad.places else None
    layers, rect = map_layers(table_on_turn(view, turn), width, BARE_MAP)
    marks = [mark for layer in layers.values() for mark in layer]
    marks += jump_marks(where_they_fell(view, men) if is_current else men, Sizes.of(view.board).dot, falling)
    return render_marks(marks, rect, width)
