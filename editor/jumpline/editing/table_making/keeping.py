"""Which pieces stay when a table is rolled again."""

from collections.abc import Collection, Iterable

import shapely

from jumpline.model.collection import CROSSINGS
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.hills import hill_levels

_WAYS = ("road", "track", "railway", "sunken_road", "causeway")


def authors_own(view: Content, locked: Collection[int] = ()) -> set[int]:
    """The uids of the terrain that no roll may replace: all but plain pieces from the boxes, and what it rests on."""
    own = (each.uid for each in view.terrain if each.uid in locked or not _is_plain_piece(each))
    return with_supports(view, own)


def _is_plain_piece(shape: Shape) -> bool:
    return bool(shape.piece) and not (shape.name or shape.secret or shape.side or shape.group or shape.difficulty)


def with_supports(view: Content, uids: Iterable[int]) -> set[int]:
    """Some terrain, with what it makes no sense without: a bridge's river and road, and the hill under a hill."""
    wanted = set(uids)
    return {each.uid for each in view.terrain if each.uid in wanted} | {
        under for over, under in _restings(view) if over in wanted
    }


def with_burdens(view: Content, uids: Iterable[int]) -> set[int]:
    """Some terrain, with whatever makes no sense without it."""
    wanted = set(uids)
    return wanted | {over for over, under in _restings(view) if under in wanted}


def _restings(view: Content) -> list[tuple[int, int]]:
    """The uids of each pair of shapes of which the first rests on the second."""
    terrain, levels = view.terrain, hill_levels(view)
    looks = {id: kind.look or id for id, kind in view.types.items()}
    index = shapely.STRtree([each.geometry for each in terrain])

    def rests(over: Shape, under: Shape) -> bool:
        if looks[over.type] in CROSSINGS:
            is_crossed = bool(view.types[under.type].water) or looks[under.type] in _WAYS
            return is_crossed and looks[under.type] not in CROSSINGS
        return 0 < levels.get(under.uid, 0) < levels[over.uid]

    uppers = (each for each in terrain if looks[each.type] in CROSSINGS or levels.get(each.uid, 0) > 1)
    return [
        (over.uid, terrain[n].uid)
        for over in uppers
        for n in index.query(over.geometry, "intersects")
        if rests(over, terrain[n])
    ]
