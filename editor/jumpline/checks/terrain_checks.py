"""What a reader of the map would query: a bridge over nothing, a road through deep water, a river that stops."""

import itertools
from collections.abc import Iterator

import shapely
from shapely.ops import substring

from jumpline.checks.wording import problem_about
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.crossings import (
    BUILT_UP,
    SPANS,
    WAYS,
    drawn_as,
    is_obstacle,
    is_water,
    network_of,
    spine_of,
    unbridged,
)
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.problems import Problem

_MOST_LISTED = 100  # a tangle of roads and rivers has thousands, which take seconds to find
_STANDING_WATER = ("sea", "pond", "marsh")


def terrain_problems(scenario: Content) -> Iterator[Problem]:
    """Yield a warning, with its place and its remedy, for each thing on the map that makes no sense."""
    found = itertools.chain(_useless_spans(scenario), _ways_in_deep_water(scenario), rivers_that_stop(scenario))
    yield from itertools.islice(found, _MOST_LISTED)
    if next(found, None):
        message = _("Only the first {count} faults of bridges, roads and rivers are listed. There are more.")
        yield Problem(message.format(count=_MOST_LISTED), "warning")


def _warning(scenario: Content, shape: Shape, message: str, at: Point, water: Shape | None = None) -> Problem:
    place = measures.from_edges(scenario.board, at)
    message = message.format(place=place, water=scenario.title_of(water) if water else "")
    return problem_about(scenario, shape, message, "warning", at=at)


def _useless_spans(scenario: Content) -> Iterator[Problem]:
    network = network_of(scenario)
    levels = {shape.uid: level for level, shape in enumerate(network.shapes)}
    for span in network.spans:
        x, y = spine_of(span).interpolate(0.5, normalized=True).coords[0]
        if not scenario.board.holds((x, y)):
            continue
        crossed = network.crossed_by(span)
        deep = [each for each in crossed if scenario.types[each.type].water == "deep"]
        above = [each for each in deep if levels[each.uid] > levels[span.uid]]
        if water := next((each for each in above if shapely.intersects_xy(each.geometry, x, y)), None):
            message = _("It lies under “{water}” ({place}), so it carries nobody. Raise it with the Arrange menu.")
            yield _warning(scenario, span, message, (x, y), water)
        elif not (crossed or is_obstacle(scenario.types[scenario.board.ground]) or _spans_a_valley(scenario, span)):
            message = _("It crosses nothing ({place}). Move it to where a road meets the water, or delete it.")
            yield _warning(scenario, span, message, (x, y))


def _spans_a_valley(scenario: Content, span: Shape) -> bool:
    """Whether both its ends are on high ground that its middle is not on."""
    spine = spine_of(span)
    middle = spine.interpolate(0.5, normalized=True)
    hills = [each.geometry for each in scenario.terrain if scenario.types[each.type].relief]
    sides = [each for each in hills if not each.intersects(middle)]
    return all(shapely.intersects_xy(sides, *spine.coords[end]).any() for end in (0, -1))


def _ways_in_deep_water(scenario: Content) -> Iterator[Problem]:
    deep = {id for id, kind in scenario.types.items() if is_water(kind) and kind.water == "deep"}
    for wetting in unbridged(scenario, deep):
        if wetting.is_under:
            message = _(
                "It runs under the deep water of “{water}” ({place}), so nobody can follow it there. Add a bridge or "
                "a ford, or move it."
            )
        else:
            message = _(
                "It runs through the deep water of “{water}” with no bridge ({place}), and troops can cross on it. "
                "Add a bridge, a ford or a causeway, or move it."
            )
        yield _warning(scenario, wetting.way, message, wetting.at, wetting.water)


def _is_outlet(kind: TerrainType) -> bool:
    """Whether water can run on into it: other water, a ditch, or an author's own type such as a dry bed."""
    is_own = kind.id not in BUILT_IN and is_obstacle(kind) and not kind.relief
    return is_water(kind) or drawn_as(kind) == "ditch" or is_own


def _hides_an_end(kind: TerrainType) -> bool:
    """Whether water can rise in it, or go under it."""
    return kind.relief or drawn_as(kind) in ("rocks", "cliff", "embankment", *BUILT_UP, *WAYS, *SPANS)


def rivers_that_stop(scenario: Content) -> Iterator[Problem]:
    """A river needs a reason for each of its ends. A stream may rise anywhere, so long as it flows into something."""
    types, board = scenario.types, scenario.board
    flowing = {id for id, kind in types.items() if is_water(kind) and drawn_as(kind) not in (*_STANDING_WATER, "ditch")}
    rivers = [each for each in scenario.terrain if each.type in flowing and len(each.path) > 1]
    if not rivers or is_water(types[board.ground]):
        return
    index = shapely.STRtree([each.geometry for each in scenario.terrain])
    for river in rivers:
        width = river.width or 0
        loose, has_outlet = [], False
        for end in (0, -1):
            x, y = river.path[end]
            near = [scenario.terrain[n] for n in index.query(shapely.Point(x, y), "dwithin", width).tolist()]
            kinds = [types[each.type] for each in near if each is not river]
            is_at_the_edge = min(x, y, board.width - x, board.height - y) <= width
            if is_at_the_edge or any(map(_is_outlet, kinds)) or _meets_itself(river, end):
                has_outlet = True
            elif not any(map(_hides_an_end, kinds)):
                loose.append((x, y))
        if types[river.type].water != "deep":
            loose = [] if has_outlet else loose[-1:]
        message = _(
            "It stops in open country ({place}). Carry it on to other water or off the board, or start it on a hill."
        )
        yield from (_warning(scenario, river, message, at) for at in loose)


def _meets_itself(river: Shape, end: int) -> bool:
    """Whether an end comes back to the river, as a moat's does."""
    line, width = spine_of(river), river.width or 0
    if line.length < 6 * width:
        return False
    rest = substring(line, 3 * width, line.length) if end == 0 else substring(line, 0, line.length - 3 * width)
    return bool(rest.dwithin(shapely.Point(river.path[end]), 1.5 * width))
