"""A map's roads as a network, and which of it to do without when there is too little road.

Roads are cut at their junctions into links, and links that simply run on from one another make a branch. Branches are
dropped, the least needed first, but only a dead end, or one of a loop, so what is left stays as joined as it was. Those
that fit after all are then put back. A branch that is needed stays, even if it must be kept as drawn, and no road is
left ending where it did not.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from jumpline.editing.fitting.plane import Line, stretch_of
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import drawn_as
from jumpline.model.geometry import EPSILON, NOWHERE
from jumpline.progress import Progress

NEEDED = 10  # the worth of a link that is kept as drawn rather than dropped
_RANKS = {"road": 2.0, "sunken_road": 1.5}
_WIDER = 1.5  # times a road's width as drawn, from which its piece may crowd it out
_ELBOW_ROOM = 3  # widths of the piece, from the middle of one road to that of the next
_MOST_BURIED = 0.6


@dataclass(frozen=True, eq=False)
class Link:
    """A stretch of a road between two junctions or ends."""

    want: Want
    line: Line  # the whole road's
    start: float
    end: float
    nodes: tuple[int, int]
    is_free: bool  # it takes no road from the box, as a bridge does not
    worth: float = 0
    is_main: bool = False  # it is on the main road

    @property
    def cost(self) -> float:
        return 0 if self.is_free else self.end - self.start

    @property
    def stretch(self) -> Line:
        return stretch_of(self.line, self.start, self.end)


def rank_of(way: Want) -> float:
    """How much better it is than a track."""
    return _RANKS.get(drawn_as(way.kind), 0)


class _Groups:
    """Numbers that have been joined into groups."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def root(self, each: int) -> int:
        while (parent := self._parents.get(each, each)) != each:
            self._parents[each] = self._parents.get(parent, parent)
            each = parent
        return each

    def join(self, one: int, other: int) -> bool:
        """Returns whether they were apart."""
        one, other = self.root(one), self.root(other)
        self._parents[one] = other
        return one != other


def links_of(roads: list[tuple[Want, Line, bool]]) -> list[Link]:
    """Cuts roads where they cross, or where one ends on another. Each comes with whether it is free."""
    lines = np.array([line for _want, line, _is_free in roads], object)
    reach = np.array([want.width / 2 for want, _line, _is_free in roads])
    cuts = [[(0.0, 2 * n), (line.length, 2 * n + 1)] for n, line in enumerate(lines)]
    groups, node = _Groups(), 2 * len(lines)
    for one, other in shapely.STRtree(lines).query(lines, "dwithin", 2 * reach).T.tolist():
        if one == other:
            continue
        ends = [end for end in shapely.get_point(lines[one], [0, -1]) if end.dwithin(lines[other], 2 * reach[one])]
        crossings = [shapely.Point(at) for at in shapely.get_coordinates(lines[one] & lines[other])[:20] if one < other]
        for place in (*ends, *crossings):
            for each in (one, other):
                cuts[each].append((lines[each].project(place), node))
            node += 1
    spans = []
    for number, along in enumerate(cuts):
        stops = [min(along)]
        for distance, node in sorted(along)[1:]:
            if distance - stops[-1][0] <= min(2 * reach[number], lines[number].length / 3):
                groups.join(node, stops[-1][1])
            else:
                stops.append((distance, node))
        stops[-1] = lines[number].length, stops[-1][1]
        spans += [(roads[number], *pair) for pair in pairwise(stops)]
    return [
        Link(want, line, start, end, (groups.root(first), groups.root(last)), is_free)
        for (want, line, is_free), (start, first), (end, last) in spans
    ]


def thinned(links: list[Link], widths: dict[Want, float], progress: Progress) -> list[Link]:
    """The network without the roads that pieces of these widths would bury, as they would a town's streets.

    As much of those stays as it takes to join the others.
    """
    buried = _buried(links, widths, progress)
    kept, groups, joining = list[Link](), _Groups(), set[Link]()
    for link in sorted(links, key=lambda each: (each in buried, -each.worth, each.cost)):
        is_new = groups.join(*link.nodes)
        if link not in buried or is_new:
            kept.append(link)
            joining |= {link} & buried
    while True:
        degrees = Counter(node for link in kept for node in link.nodes)
        stubs = {link for link in joining if min(degrees[node] for node in link.nodes) == 1}
        if not stubs:
            return kept
        kept, joining = [link for link in kept if link not in stubs], joining - stubs


def _buried(links: list[Link], widths: dict[Want, float], progress: Progress) -> set[Link]:
    """Roads are taken from the most needed and the longest. One is buried if most of it is close to those before it."""
    roads = defaultdict(list)
    for link in links:
        if not link.is_free:
            roads[id(link.line)].append(link)
    buried, taken = set[Link](), NOWHERE
    for number, road in enumerate(sorted(roads.values(), key=lambda each: (-_worth(each), -_cost(each)))):
        progress(number / len(roads))
        line, want = road[0].line, road[0].want
        if widths[want] > _WIDER * want.width and (line & taken).length > _MOST_BURIED * line.length:
            buried |= {link for link in road if link.worth < NEEDED}
        else:
            taken |= line.buffer(_ELBOW_ROOM * widths[want], quad_segs=2)
    return buried


def pruned(links: list[Link], budget: float, progress: Progress) -> list[Link]:
    """As much of a network as can be laid with so much road, or else the part of it that is needed."""
    kept, dropped = list(links), list[list[Link]]()
    while (excess := _cost(kept) - budget) > EPSILON:
        progress(budget / (budget + excess))
        branches, degrees = _branches(kept)
        spare = [each for each in _spare(branches, degrees) if _worth(each) < NEEDED]
        if not spare or sum(_cost(each) > 0 for each in branches) == 1:
            break
        going = spare[:1]
        for branch in spare[1 : len(spare) // 4]:  # several at once, or a town's streets would take minutes
            if sum(map(_cost, going)) + _cost(branch) < excess / 2:
                going.append(branch)
        dropped += going
        gone = {link for branch in going for link in branch}
        kept = [link for link in kept if link not in gone]
    room, nodes = budget - _cost(kept), {node for link in kept for node in link.nodes}
    for branch in reversed(dropped):
        ends = {node for link in branch for node in link.nodes}
        if _cost(branch) <= room and ends & nodes:
            kept, room, nodes = kept + branch, room - _cost(branch), nodes | ends
    return kept


def _cost(links: Iterable[Link]) -> float:
    return sum(link.cost for link in links)


def _worth(branch: list[Link]) -> float:
    return max(link.worth for link in branch)


def _branches(links: list[Link]) -> tuple[list[list[Link]], Counter[int]]:
    """The branches, and how many links meet at each node."""
    degrees = Counter(node for link in links for node in link.nodes)
    groups, first = _Groups(), dict[int, int]()
    for number, link in enumerate(links):
        for node in link.nodes:
            if degrees[node] == 2:
                groups.join(number, first.setdefault(node, number))
    branches = defaultdict(list)
    for number, link in enumerate(links):
        branches[groups.root(number)].append(link)
    return list(branches.values()), degrees


def _spare(branches: list[list[Link]], degrees: Counter[int]) -> list[list[Link]]:
    """The branches that can all go and part nothing, with the least needed first."""
    groups, spare = _Groups(), []
    for branch in sorted(branches, key=lambda each: (-_worth(each), _cost(each))):
        ends = [node for link in branch for node in link.nodes if degrees[node] != 2]
        if not ends or not groups.join(*ends) or min(degrees[node] for node in ends) == 1:
            spare.append(branch)
    return spare[::-1]


def without_loose_ends(kept: list[Link], drawn: list[Link], exits: Container[int]) -> list[Link]:
    """The network with no road ending where it used to go on. It is cut back to a junction, or if needed, led on."""
    before = _neighbours(drawn)

    def loose_ends() -> set[int]:
        return {
            node for node, near in _neighbours(kept).items() if len(near) == 1 < len(before[node]) and node not in exits
        }

    while True:
        ends = loose_ends()
        stubs = {link for link in kept if link.worth < NEEDED and not link.is_free and ends.intersection(link.nodes)}
        if not stubs:
            break
        kept = [link for link in kept if link not in stubs]
    while True:
        ends, have = loose_ends(), set(kept)
        onward = [link for link in drawn if link not in have and ends.intersection(link.nodes)]
        if not onward:
            return kept
        kept = [*kept, max(onward, key=lambda each: (each.worth, -each.cost))]


def _neighbours(links: list[Link]) -> dict[int, set[int]]:
    """The nodes next to each. A bridge and the road over it lead to the same one."""
    found = defaultdict(set)
    for one, other in (link.nodes for link in links):
        if one != other:
            found[one].add(other)
            found[other].add(one)
    return found
