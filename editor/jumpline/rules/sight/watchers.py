"""The eyes of a unit, a zone or a whole side."""

from collections.abc import Sequence

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Side, Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.played import is_removed
from jumpline.model.viewpoints import Watcher
from jumpline.rules.sight.eyes import USUAL_EYES, eyes_in
from jumpline.rules.sight.landscape import landscape_of

MOST_EYES = 300
_LEAST_EYES, _CLOSE_EYES = 16, 120
_MOST_WORK = 3_000_000  # eyes times pieces of border


def eyes_of(scenario: Content, watcher: Watcher, most: int = MOST_EYES, *, closely: bool = False) -> list[Point]:
    """Return the points from which it looks; of more than `most`, those that are farthest apart.

    A side looks from its placed figures, and from the zones of the rest. A unit with no place has no eyes. With
    `closely`, zones have as many eyes as a second or two allows.
    """
    units = [watcher] if isinstance(watcher, Unit) else []
    if isinstance(watcher, Side):
        units = [unit for unit in scenario.units if unit.side == watcher.id]
    return eyes_of_all(scenario, units, zones_of(scenario, watcher), most, closely=closely)


def eyes_of_all(
    scenario: Content, units: Sequence[Unit], zones: Sequence[Zone], most: int = MOST_EYES, *, closely: bool = False
) -> list[Point]:
    """Return the points from which some units and zones look together. See `eyes_of`."""
    in_zones = [eye for zone in zones for eye in eyes_in(scenario, zone.geometry)]
    if closely and in_zones:
        affordable = min(_CLOSE_EYES, max(_LEAST_EYES, _MOST_WORK // (1 + len(landscape_of(scenario).borders))))
        count = max(1, USUAL_EYES * affordable // len(in_zones))
        in_zones = [eye for zone in zones for eye in eyes_in(scenario, zone.geometry, count)]
    figures = (eye for unit in units for eye in figures_of(scenario, unit))
    return spread_out(scenario, list(dict.fromkeys((*figures, *in_zones))), most)


def zones_of(scenario: Content, watcher: Watcher | None) -> list[Zone]:
    """Return the zones from which it looks."""
    if isinstance(watcher, Side):
        return zones_watched_from(scenario, watcher)
    return [watcher] if isinstance(watcher, Zone) else []


def zones_watched_from(scenario: Content, side: Side) -> list[Zone]:
    """Return the zones where a side may have men who are not placed. If it shows no units, that is all its own."""
    units = [unit for unit in scenario.units if unit.side == side.id and not unit.cargo]
    named = {unit.zone for unit in units if not (unit.positions or unit.jumps or unit.entry)}
    in_any = not units or None in named
    return [zone for zone in scenario.zones if zone.id in named or (in_any and zone.side == side.id)]


def figures_of(scenario: Content, unit: Unit) -> list[Point]:
    """Return where a unit's men are on the board."""
    figures = enumerate(() if unit.cargo else unit.positions)
    return [at for number, at in figures if is_on_board(scenario.board, at) and not is_removed(scenario, unit, number)]


def is_on_board(board: Board, at: Point) -> bool:
    return 0 <= at[0] <= board.width and 0 <= at[1] <= board.height


def spread_out(scenario: Content, eyes: Sequence[Point], most: int) -> list[Point]:
    """Return at most so many of the eyes, each the farthest from those before it. Every level keeps one."""
    if len(eyes) <= most:
        return list(eyes)
    x, y = np.array(eyes, float).T
    height = landscape_of(scenario).levels_at(x, y) * (scenario.board.width + scenario.board.height)
    chosen, gaps = [int(height.argmax())], np.full(len(x), np.inf)
    while len(chosen) < most:
        last = chosen[-1]
        gaps = np.minimum(gaps, np.hypot(x - x[last], y - y[last]) + abs(height - height[last]))
        chosen.append(int(gaps.argmax()))
    return [eyes[index] for index in chosen]
