"""What a viewpoint names, and keeping those of the pack's maps in step with the scenario and with each reader."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from jumpline.model.content import C, Content
from jumpline.model.entities import Side, Unit, Zone
from jumpline.model.measures import from_edges
from jumpline.model.pack_options import SIGHT, PackOptions
from jumpline.model.transform import Transform
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.wording import say

Watcher: TypeAlias = Unit | Zone | Side
WATCHERS: dict[str, type[Watcher]] = {"side": Side, "zone": Zone, "unit": Unit}  # by their keys in a `Viewpoint`


def viewpoint_of(watcher: Watcher) -> Viewpoint:
    if isinstance(watcher, Unit):
        return Viewpoint(unit=watcher.id)
    return Viewpoint(zone=watcher.id) if isinstance(watcher, Zone) else Viewpoint(side=watcher.id)


def references_of(viewpoint: Viewpoint) -> Iterator[tuple[type[Watcher], str]]:
    """Yield the kind and the id of what it names, unless it is a point."""
    return ((kind, id) for key, kind in WATCHERS.items() if (id := getattr(viewpoint, key)))


def watcher_at(content: Content, viewpoint: Viewpoint) -> Watcher | None:
    """Return what it names, if the content holds that."""
    return next((content.find(kind, id) for kind, id in references_of(viewpoint)), None)


def viewpoint_title(content: Content, viewpoint: Viewpoint) -> str:
    """Return the name of its unit, zone or side, or where its point is."""
    if viewpoint.at:
        return from_edges(content.board, viewpoint.at)
    watcher = watcher_at(content, viewpoint)
    return watcher.title if watcher else ""


def map_title(content: Content, viewpoint: Viewpoint) -> str:
    """Return the title of its map in a pack."""
    if viewpoint.at:
        return say("map.sight.point")
    return say("map.sight.title", name=viewpoint_title(content, viewpoint))


def with_viewpoints_moved(scenario: C, by: Transform) -> C:
    """Return the scenario with the pack's points taken along, as the whole map is transformed."""
    if not any(each.at for each in scenario.pack.dead_ground):
        return scenario
    moved = tuple(Viewpoint(at=by.point(each.at)) if each.at else each for each in scenario.pack.dead_ground)
    return replace(scenario, pack=replace(scenario.pack, dead_ground=moved))


def with_known_viewpoints(view: C) -> C:
    """Return a view without the maps from what it does not hold. With none left, their section's title goes too."""
    pack = view.pack
    known = tuple(each for each in pack.dead_ground if each.at or watcher_at(view, each))
    titles = tuple(each for each in pack.titles if known or each[0] != SIGHT)
    if (known, titles) == (pack.dead_ground, pack.titles):
        return view
    return replace(view, pack=replace(pack, dead_ground=known, titles=titles))


def with_unseen_viewpoints(edited: PackOptions, seen: PackOptions, whole: PackOptions) -> PackOptions:
    """Return a side's `edited` options, with the maps of `whole` that it had not `seen` put back in their places."""
    viewpoints = list(edited.dead_ground)
    for place, each in enumerate(whole.dead_ground):
        if each not in seen.dead_ground and each not in viewpoints:
            viewpoints.insert(place, each)
    unseen_title = {name: title for name, title in whole.titles if name == SIGHT and not seen.dead_ground}
    titles = tuple(sorted((unseen_title | dict(edited.titles)).items()))
    return replace(edited, dead_ground=tuple(viewpoints), titles=titles)
