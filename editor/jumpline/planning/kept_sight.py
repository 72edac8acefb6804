"""The slow parts of a survey, kept while the map and its rules stay the same, so that other edits cost little."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jumpline.model.content import Content
from jumpline.model.entities import Zone
from jumpline.model.geometry import Point
from jumpline.model.memo import by_identity
from jumpline.model.view import View
from jumpline.planning.fire_lanes import Line, longest_lanes
from jumpline.progress import Progress
from jumpline.rules.sight.landscape import landscape_of
from jumpline.rules.sight.shade import Shade, fineness_for, shade_from

_MOST_SHADES = 12


@dataclass
class _Kept:
    shades: dict[tuple[Point, ...], Shade] = field(default_factory=dict)
    lanes: list[Line] | None = None


@by_identity(lambda scenario: (landscape_of(scenario), scenario.rules))
def _kept_for(_scenario: Content) -> _Kept:
    return _Kept()


def without_latecomers(view: View) -> View:
    """Return the view without the placed units that arrive after the first turn, since they see nothing yet."""
    return view.with_list("units", (unit for unit in view.units if unit.due <= 1 or not unit.positions))


def kept_shade(scenario: Content, eyes: Sequence[Point], zones: Sequence[Zone], progress: Progress) -> Shade:
    """Return what the eyes see, and all of the zones that they stand for, since a man may be anywhere in those."""
    kept = _kept_for(scenario)
    shade = kept.shades.get(tuple(eyes)) or shade_from(scenario, eyes, fineness_for(eyes), progress)
    kept.shades = dict([*kept.shades.items(), (tuple(eyes), shade)][-_MOST_SHADES:])  # whole, so threads need no lock
    return shade.with_zones(zones)


def lanes_of(scenario: Content, progress: Progress) -> list[Line]:
    kept = _kept_for(scenario)
    if kept.lanes is None:
        kept.lanes = longest_lanes(scenario, progress)
    return kept.lanes
