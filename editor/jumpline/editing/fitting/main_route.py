"""Finds a map's main road: the way from edge to edge that is longest, straightest and of the best class."""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

import shapely

from jumpline.editing.fitting.plane import spot_along
from jumpline.editing.fitting.road_net import Link, rank_of
from jumpline.model.board import Board

_MOST_EXITS = 12  # from which routes are tried
_CHANGE = 0.9  # what is left of a route's merit each time that it turns into another road


def exits_of(links: list[Link], board: Board) -> dict[int, complex]:
    """The nodes at which roads leave the table, with their places. Those of the best roads come first."""
    edge, exits = shapely.box(0, 0, board.width, board.height).boundary, {}
    for link in sorted(links, key=lambda each: -each.worth):
        for node, along in zip(link.nodes, (link.start, link.end), strict=True):
            if link.want.role == "way" and edge.dwithin(link.line.interpolate(along), link.want.width):
                exits[node] = spot_along(link.line, along)
    return exits


def main_route(links: list[Link], exits: dict[int, complex], board: Board) -> list[Link]:
    """Its links. There are none if no road does more than cut a corner."""
    at_node = defaultdict(list)
    for link in links:
        for node in link.nodes:
            at_node[node].append(link)
    best, most = list[Link](), 0.0
    for start in itertools.islice(exits, _MOST_EXITS):
        for end, route in _routes(at_node, start, exits):
            if (reach := abs(exits[end] - exits[start])) > min(board.width, board.height) / 2:
                length = sum(link.end - link.start for link in route)
                quality = sum((link.end - link.start) * _class_of(link) for link in route) / length
                roads = len({link.want for link in route if link.want.role == "way"})
                merit = quality * reach * (reach / length) * _CHANGE ** min(roads, 4)
                best, most = (route, merit) if merit > most else (best, most)
    return best


def _class_of(link: Link) -> float:
    return (1 + rank_of(link.want)) * math.sqrt(link.want.width)


def _routes(at_node: dict[int, list[Link]], start: int, exits: dict[int, complex]) -> Iterator[tuple[int, list[Link]]]:
    """The easiest way to each exit, by Dijkstra's method."""
    turns, seen = itertools.count(1), set[int]()
    waiting = [(0.0, 0, start, list[Link]())]
    while waiting:
        cost, _turn, node, route = heapq.heappop(waiting)
        if node in seen:
            continue
        seen.add(node)
        if node in exits:
            yield node, route
        for link in at_node[node]:
            further = cost + (link.end - link.start) / _class_of(link)
            for other in set(link.nodes) - seen:
                heapq.heappush(waiting, (further, next(turns), other, [*route, link]))
