"""The report's maps: the jump, and where everyone ended if anyone was moved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from jumpline.i18n import _
from jumpline.model.map_options import MapOptions
from jumpline.model.pack_options import RATINGS
from jumpline.model.played import played
from jumpline.model.view import Played, View
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.play import recap
from jumpline.rules.play.conditions import is_over
from jumpline.sheets.blocks import Block, Drawing
from jumpline.sheets.map_pictures import map_within


def jump_map(now: Played) -> Iterator[Block]:
    """Yield the map of the lines that were flown, the landings, and the defenders as they stood, if anyone jumped."""
    if men := resolve_game(now):
        yield _map(recap.table_at_the_jump(now), _("The jump"), men)


def last_map(view: View) -> Iterator[Block]:
    """Yield the map of where everyone ended, if anyone was moved. A game with no other map gets its bare table."""
    now, table = played(view), recap.table_now(view)
    if recap.has_anyone_moved(now):
        title = _("The end of the game") if is_over(view) else _("The game so far")
        yield _map(replace(table, zones=(), arrows=(*table.arrows, *recap.tracks(view))), title)
    elif not resolve_game(now):
        yield _map(table, _("The battlefield"))


def _map(table: View, title: str, landings: Sequence[Man] = ()) -> Block:
    """Return a map that bears its own title, so that it can float. Its key has no ratings, which only players need."""
    table = replace(table, name=title, date="", pack=replace(table.pack, hide_ratings=tuple(RATINGS)))
    draw = partial(map_within, table, MapOptions(style=table.pack.printed_style), landings=landings)
    return Drawing(draw, title)
