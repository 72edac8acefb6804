"""What the sides see of the table, of each other's zones and of the objectives.

A side looks from points that stand for its zones or, if it has none, from its placed units. The shares are read from
the shade of those eyes. Whether a thing is seen at all is never left to the shade: it takes one exact line, which is
kept as the witness. Sight is mutual, so those lines are judged from the thing towards many eyes at once.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from jumpline.model.entities import Objective, Side, Unit, Zone
from jumpline.model.geometry import Floats, Point, ahead
from jumpline.model.view import View
from jumpline.planning.fire_lanes import Line
from jumpline.planning.kept_sight import kept_shade, lanes_of, without_latecomers
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.sight.eyes import eyes_in
from jumpline.rules.sight.landscape import only_what_hides
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.rules.sight.shade import MANY_EYES, Shade, fineness_for, seen_from, shade_from
from jumpline.rules.sight.watchers import eyes_of, eyes_of_all

T = TypeVar("T")

_CLOSE_EYES = 200  # of a zone, for the exact lines to an objective
_ZONE_SAMPLES = 60  # along each side of its box
_WITNESSES_TRIED = 12  # among the points that the shade calls seen
_RAYS_STRAY = 0.01  # of the way round two zones: more than a ray or a cell of the shade lies outside them


class Outlook(NamedTuple):
    """What one side sees, from its `zones` or else from its `units`. With neither it has no shade."""

    side: Side
    zones: list[Zone]
    units: list[Unit]
    eyes: list[Point]
    shade: Shade | None


class ZoneSighting(NamedTuple):
    """How much a side sees of another side's zone."""

    side: Side
    zone: Zone
    share: float
    line: Line | None


class Overlooker(NamedTuple):
    side: str | None
    watcher: Zone | Unit
    line: Line


class Survey(NamedTuple):
    outlooks: list[Outlook]
    sightings: list[ZoneSighting]
    overlookers: list[tuple[Objective, list[Overlooker]]]
    lanes: list[Line]


def survey_sight(view: View, progress: Progress = unwatched) -> Survey:
    """Work out all the designer's figures, from what the viewer knows."""
    view = without_latecomers(view)
    outlooks = [_outlook_of(view, side, part) for side, part in _shared(view.sides, part_of(progress, 0, 0.6))]
    zones = list({zone.uid: zone for outlook in outlooks for zone in outlook.zones}.values())
    pairs = [(outlook, zone) for outlook in outlooks for zone in zones if outlook.eyes and zone not in outlook.zones]
    sightings = [_sighting(view, *pair, part) for pair, part in _shared(pairs, part_of(progress, 0.6, 0.7))]
    watchers: list[tuple[str | None, Zone | Unit, list[Point]]] = [
        (outlook.side.id, zone, eyes_in(view, zone.geometry, _CLOSE_EYES))
        for outlook in outlooks
        for zone in outlook.zones
    ]
    watchers += ((unit.side, unit, eyes_of(view, unit)) for unit in view.units)
    overlookers = []
    for objective, part in _shared(view.objectives, part_of(progress, 0.7, 0.8)):
        lines = _witnesses(view, [eyes for _side, _watcher, eyes in watchers], _points_of(view, objective), part)
        found = zip(watchers, lines, strict=True)
        overlookers.append((objective, [Overlooker(side, each, line) for (side, each, _eyes), line in found if line]))
    return Survey(outlooks, sightings, overlookers, lanes_of(view, part_of(progress, 0.8, 1)))


def sighting_between(view: View, own: Zone, other: Zone, progress: Progress = unwatched) -> ZoneSighting:
    """Return the survey's figure for what a side with one zone sees of another, without the rest of the survey."""
    eyes = eyes_of_all(view, [], [own], closely=True)
    between = (own.geometry | other.geometry).convex_hull
    view = only_what_hides(view, between.buffer(_RAYS_STRAY * between.length))
    shade = shade_from(view, eyes, fineness_for(eyes), part_of(progress, 0, 0.8), only=_samples_of(view, other))
    outlook = Outlook(view.require(Side, own.side or ""), [own], [], eyes, shade.with_zones([own]))
    return _sighting(view, outlook, other, part_of(progress, 0.8, 1))


def _shared(things: Sequence[T], progress: Progress) -> list[tuple[T, Progress]]:
    """Pair each thing with an equal part of the progress."""
    return [(each, part_of(progress, n / len(things), (n + 1) / len(things))) for n, each in enumerate(things)]


def _outlook_of(view: View, side: Side, progress: Progress) -> Outlook:
    own = [unit for unit in view.units if unit.side == side.id]
    named = {unit.zone for unit in own}
    zones = [zone for zone in view.zones if (zone.side == side.id or zone.id in named) and eyes_of(view, zone)]
    units = [] if zones else [unit for unit in own if eyes_of(view, unit)]
    eyes = eyes_of_all(view, units, zones, closely=True)
    return Outlook(side, zones, units, eyes, kept_shade(view, eyes, zones, progress) if eyes else None)


def _samples_of(view: View, zone: Zone) -> tuple[Floats, Floats]:
    west, north, east, south = (zone.geometry & shapely.box(0, 0, view.board.width, view.board.height)).bounds
    shares = (np.arange(_ZONE_SAMPLES) + 0.5) / _ZONE_SAMPLES
    x, y = (each.ravel() for each in np.meshgrid(west + shares * (east - west), north + shares * (south - north)))
    inside = zone.holds(x, y)
    return x[inside], y[inside]


def _sighting(view: View, outlook: Outlook, zone: Zone, progress: Progress) -> ZoneSighting:
    assert outlook.shade
    x, y = _samples_of(view, zone)
    seen = outlook.shade.seen_at(x, y)
    cells = outlook.shade.seen.size * zone.geometry.area / (view.board.width * view.board.height)
    if cells < len(x) and seen.any() and not seen.all():  # the shade is too coarse for a part of a small zone
        seen = np.logical_or.reduce([np.zeros(len(x), bool), *(own.holds(x, y) for own in outlook.zones)])
        seen[~seen] = seen_from(view, outlook.eyes, x[~seen], y[~seen], MANY_EYES.rays, part_of(progress, 0, 0.8))
    likely: list[Point] = list(zip(x[seen].tolist(), y[seen].tolist(), strict=True))
    likely = likely[len(likely) // 2 :] + likely[: len(likely) // 2]  # the middle of what is seen shows it best
    targets = [*likely[:: max(1, len(likely) // _WITNESSES_TRIED)], *eyes_of(view, zone)]
    (line,) = _witnesses(view, [outlook.eyes], targets, part_of(progress, 0.8, 1))
    return ZoneSighting(outlook.side, zone, float(seen.sum() / max(len(seen), 1)) if line else 0.0, line)


def _points_of(view: View, objective: Objective) -> list[Point]:
    """Return its middle, and then points round its edge if it has a radius."""
    edge = [ahead(objective.at, heading, objective.radius) for heading in range(0, 360, 45) if objective.radius]
    return [objective.at, *filter(view.board.holds, edge)]


def _witnesses(
    view: View, groups: Sequence[Sequence[Point]], targets: Sequence[Point], progress: Progress
) -> list[Line | None]:
    """Return for each group of eyes a clear line, of middling length, to the first of the targets that it sees."""
    eyes = np.array([eye for group in groups for eye in group], float).reshape(-1, 2)
    group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    found: dict[int, Line] = {}
    for number, target in enumerate(targets):
        progress(number / len(targets))
        waiting = np.flatnonzero(~np.isin(group_of, list(found)))
        clear = waiting[blocks_from(view, target, eyes[waiting]) == Block.NOTHING]
        for group in np.unique(group_of[clear]).tolist():
            lines = [Line((x, y), target) for x, y in eyes[clear[group_of[clear] == group]].tolist()]
            found[group] = sorted(lines, key=lambda line: line.length)[len(lines) // 2]
    return [found.get(group) for group in range(len(groups))]
