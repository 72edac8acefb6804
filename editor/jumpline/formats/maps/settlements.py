"""The towns and villages that a map names."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from jumpline.formats.maps.map_data import Feature
from jumpline.model.geometry import Point

_RANKS = ("city", "town", "village", "hamlet")


class Settlement(NamedTuple):
    name: str
    at: Point  # longitude and latitude


def settlements_among(features: Iterable[Feature]) -> list[Settlement]:
    """The named towns and villages, the largest first. One that has a point and an outline is listed at its point."""
    places = [each for each in features if each.tags.get("place") in _RANKS and "name" in each.tags]
    pinned = {each.tags["name"] for each in places if isinstance(each.parts[0], shapely.Point)}
    found = []
    for each in sorted(places, key=_order_of_size):
        if isinstance(each.parts[0], shapely.Point) or each.tags["name"] not in pinned:
            middle = each.parts[0].centroid
            found.append(Settlement(each.tags["name"], (middle.x, middle.y)))
    return found


def _order_of_size(place: Feature) -> tuple[int, int, str]:
    population = place.tags.get("population", "")[:12]
    return _RANKS.index(place.tags["place"]), -int(population) if population.isdecimal() else 0, place.tags["name"]
