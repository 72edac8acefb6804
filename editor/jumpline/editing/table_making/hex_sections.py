"""Follows a course on a hex mat with rigid sections, along rows of centres.

Sections seldom measure a whole number of hexes, so a line can turn only where a joint falls at a centre, and can end
only where they add up to the edge. A best-first search over such legs finds the line that strays least from the course.
"""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making import courses
from jumpline.editing.table_making.courses import Stretch
from jumpline.editing.table_making.site import HAIR, WATERS, WAYS, Site, unit, xy
from jumpline.editing.table_making.stock import Item, Points
from jumpline.model.grids import Grid

_SIXTH = complex(np.exp(1j * math.pi / 3))
_MOST_LEGS = 60  # that are tried
_SLACK = 0.5  # cm between the last section and the edge
_LAP = 0.4  # of its width, by which a section may pass the centre at a bend, or lie over the next


class _Leg(NamedTuple):
    """The start of a straight run. Its first section may begin up to `give` further on."""

    at: complex
    way: complex
    give: float
    left: tuple[int, ...]  # of each item
    before: tuple[Stretch, ...] = ()
    strayed: float = 0


def in_rows(site: Site, grid: Grid, kit: Sequence[Item], points: Points) -> list[Stretch] | None:
    """The sections, or None if no line of them keeps near the course. One that joins a line off the grid is free."""
    search = _Search(site, grid, kit, points)
    starts = search.starts()
    if not starts or (search.meets and search.row_of(points[-1], unit(points[-1] - points[-2])) is None):
        return courses.in_sections(site, kit, points)
    order = itertools.count()
    queue = [(abs(each.at - points[0]), next(order), each, False) for each in starts]
    heapq.heapify(queue)
    for _leg in range(_MOST_LEGS):
        if not queue:
            break
        _cost, _order, leg, is_whole = heapq.heappop(queue)
        if is_whole:
            break
        for cost, onward, is_whole in search.onward(leg):
            heapq.heappush(queue, (cost, next(order), onward, is_whole))
    return search.best


class _Search:
    def __init__(self, site: Site, grid: Grid, kit: Sequence[Item], points: Points) -> None:
        self.site, self.size, self.kit, self.points = site, grid.size, kit, points
        self.width = max(each.depth for each in kit)
        self.enters, self.leaves = site.from_edge(points[[0, -1]]) < HAIR
        self.marks, _ways = courses.evenly(points, 3)
        self.to_go = courses.distances_along(self.marks[::-1])[::-1]
        self.meets = not self.leaves and courses.joins(site, kit[0], points[-1])
        self.best: list[Stretch] | None = None
        self._least = math.inf

    def centre_near(self, at: complex) -> complex:
        return complex(self.site.on_the_grid(np.array([at]), np.ones(1, complex))[0][0])

    def row_of(self, at: complex, way: complex) -> complex | None:
        """The row on which a line ends, if it does. A kept section there gives the direction, and else `way` does."""
        like = WAYS if self.kit[0].role in WAYS else WATERS
        for kept in self.site.near(shapely.Point(xy(at)), 0.1, *like):
            if kept.is_kept and abs(abs(at - kept.at) - kept.length / 2) < 0.1:
                way = unit(at - kept.at)
        row = complex(self.site.rows[np.abs(self.site.rows - way).argmin()])
        return row if abs(row - way) < 0.2 and abs(((self.centre_near(at) - at) / row).imag) < 0.1 else None

    def starts(self) -> list[_Leg]:
        """On the rows that meet the edge nearby; or at a junction's centre; or straight on from a section."""
        start, ahead = complex(self.points[0]), unit(self.points[1] - self.points[0])
        left = tuple(int(each.left) for each in self.kit)
        ways = [way for way in self.site.rows.tolist() if (way / ahead).real > 0.4]
        if self.enters:
            near = start + ahead * (1.5 + 1j * np.arange(-3, 4)) * self.size
            centres = self.site.on_the_grid(near, near)[0].tolist()
            backs = [(at, way, self._to_the_edge(at, -way)) for at in dict.fromkeys(centres) for way in ways]
            return [_Leg(at - way * back, way, _SLACK, left) for at, way, back in backs if back is not None]
        centre = self.centre_near(start)
        if row := self.row_of(start, ahead):
            lap = _LAP * self.width
            onward = [(start, row)]
            onward += [(centre, row * by) for by in (_SIXTH, 1 / _SIXTH) if abs(centre - start) <= lap + HAIR]
            return [_Leg(at - way * lap, way, lap, left) for at, way in onward]
        is_branch = all(courses.joins(self.site, self.kit[0], centre + ahead * by) for by in (0, 0.2 * self.width))
        return [_Leg(centre, way, 0.3 * self.width, left) for way in ways] if is_branch else []

    def _to_the_edge(self, at: complex, way: complex) -> float | None:
        """How far sections can go before a corner meets the edge. None if they would meet it at too much of a slant."""
        corners = [at + side * way * self.width / 2 for side in (1j, -1j)]
        if self.site.from_edge(np.array(corners)).min() < 0:
            return None
        near, far = sorted(abs(courses.at_the_edge(self.site, each, way) - each) for each in corners)
        return near if far - near < 0.6 * self.width else None

    def onward(self, leg: _Leg) -> Iterator[tuple[float, _Leg, bool]]:
        """Each way in which a leg can end, at a bend or for good, with what the whole line is then likely to cost."""
        target = (self.points[-1] - leg.at) / leg.way
        lap = _LAP * self.width
        if self.meets and abs(target.imag) <= lap and (run := self._run(leg, target.real, 0.1, lap, laps=True)):
            yield self._finished(run, 0)
        first = ((self.centre_near(leg.at) - leg.at) / leg.way).real % self.size
        room = abs(courses.at_the_edge(self.site, leg.at, leg.way) - leg.at)
        lengths = np.arange(first, room, self.size)
        lengths = lengths[lengths > 0.5 * self.size]
        away = np.abs((leg.at + leg.way * lengths)[:, None] - self.marks)
        strays, to_go = away.min(axis=1), self.to_go[away.argmin(axis=1)]
        costs = strays.cumsum() * self.size / 10
        for length, stray, cost, rest in zip(lengths.tolist(), strays, costs, to_go, strict=True):
            at = leg.at + leg.way * length
            if stray > max(2.5 * self.size, 25):
                return
            is_there = not (self.leaves or self.meets) and rest < self.size
            if is_there and (run := self._run(leg, length, self.size / 2, self.size / 2)):
                yield self._finished(run, cost + stray)
            run = (
                self._run(leg, length, 0, lap, laps=not leg.before or self.meets) if length > 1.5 * self.width else None
            )
            if run and self.site.from_edge(at) > 1.5 * self.width:
                for turn in (_SIXTH, 1 / _SIXTH):
                    way, back = leg.way * turn, lap * (self.kit[0].role in WATERS)  # a road's bend may be a junction
                    bend = run._replace(at=at - way * back, way=way, give=back, strayed=run.strayed + cost + 6)
                    yield bend.strayed + stray + 1.2 * (rest - self.to_go[0]), bend, False
        last = self._to_the_edge(leg.at + leg.way * self.width, leg.way) if self.leaves and len(lengths) else None
        if last is not None and (run := self._run(leg, last + self.width, _SLACK, 0, laps=True)):
            yield self._finished(run, costs[-1] + abs(leg.at + leg.way * room - self.points[-1]))

    def _finished(self, run: _Leg, cost: float) -> tuple[float, _Leg, bool]:
        cost += run.strayed
        if cost < self._least:
            self._least, self.best = cost, list(run.before)
        return cost - 1.2 * self.to_go[0], run, True

    def _run(self, leg: _Leg, length: float, short: float, over: float, *, laps: bool = False) -> _Leg | None:
        """The leg with sections laid for a length, if they are no more than so much short of it or over it.

        Where nothing else will do, a leg that `laps` takes one more section, and its joints share what is too much.
        """
        for fewer in range(3):  # of the longest
            counts, room = self._counts(leg, length + over, fewer)
            if any(counts) and room - over <= leg.give + short + 1e-6:
                return self._laid(leg, counts, min(max(room - over, 0), leg.give), 0)
        counts, room = self._counts(leg, length + over, 0)
        spare = [n for n, item in enumerate(self.kit) if counts[n] < leg.left[n] and item.length > room]
        if not (laps and spare and any(counts)):
            return None
        lap = (self.kit[spare[-1]].length - room) / sum(counts)
        counts[spare[-1]] += 1
        return self._laid(leg, counts, 0, lap) if lap <= _LAP * min(self.width, self.kit[-1].length / 2) else None

    def _counts(self, leg: _Leg, room: float, fewer: int) -> tuple[list[int], float]:
        """How many of each section go in some room, and how much of it they leave."""
        counts = []
        for number, (item, left) in enumerate(zip(self.kit, leg.left, strict=True)):
            counts.append(max(min(left, int(room / item.length + 1e-6)) - fewer * (number == 0), 0))
            room -= counts[-1] * item.length
        return counts, room

    def _laid(self, leg: _Leg, counts: Sequence[int], first: float, lap: float) -> _Leg:
        at, laid = leg.at + leg.way * first, []
        for item, count in zip(self.kit, counts, strict=True):
            for _section in range(count):
                laid.append(Stretch(item, np.array([at, at + leg.way * item.length])))
                at += leg.way * (item.length - lap)
        rest = tuple(left - count for left, count in zip(leg.left, counts, strict=True))
        return leg._replace(left=rest, before=(*leg.before, *laid), strayed=leg.strayed + 2 * lap * len(laid))
