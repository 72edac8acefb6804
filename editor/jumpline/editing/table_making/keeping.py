"""Which pieces stay when a table is rolled again."""

from collections.abc import Collection, Iterable

import shapely

from jumpline.model.collection import CROSSINGS
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry
from jumpline.model.hills import hill_levels
from jumpline.model.sizes import Sizes

_WAYS = ("road", "track", "railway", "sunken_road", "causeway")


def authors_own(view: Content, locked: Collection[int] = ()) -> set[int]:
    """The uids of the terrain that no roll may replace: all but plain pieces on which nothing of his stands."""
    own = {each.uid for each in view.terrain if each.uid in locked or not _is_plain_piece(each)}
    stands = shapely.STRtree(standing_ground(view))
    own |= {each.uid for each in view.terrain if stands.query(each.geometry, "intersects").size}
    return with_supports(view, own)


def standing_ground(view: Content) -> list[Geometry]:
    """The ground under each of a map's placed units, symbols and objectives."""
    sizes = Sizes.of(view.board)
    placed = (*(unit for unit in view.units if not unit.jump), *view.symbols)
    grounds = [each.footprint_on(sizes) for each in placed]
    grounds += [shapely.Point(each.at).buffer(sizes.figure, quad_segs=2) for each in view.objectives]
    return [each for each in grounds if not each.is_empty]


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
