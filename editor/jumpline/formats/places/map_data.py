"""Map data from any kind of file, as a plain list of tagged things, still in longitude and latitude."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import shapely

from jumpline.formats.places.heights import Heights
from jumpline.formats.places.skipped import Skipped
from jumpline.model.geometry import Bounds, Geometry, Point
from jumpline.problems import Problem

OSM_CREDIT = "© OpenStreetMap contributors, ODbL 1.0"
OSM_KEYS = (
    "building",
    "highway",
    "railway",
    "waterway",
    "natural",
    "landuse",
    "leisure",
    "barrier",
    "man_made",
    "aeroway",
)
Tags: TypeAlias = dict[str, str]


@dataclass(frozen=True)
class Feature:
    tags: dict[str, str]
    parts: tuple[Geometry, ...]  # polygons, lines and points


@dataclass
class MapData:
    name: str = ""
    features: list[Feature] = field(default_factory=list)
    heights: list[Heights] = field(default_factory=list)
    box: Bounds | None = None  # west, south, east and north, of what was asked for or exported
    focus: Point | None = None  # the place that was chosen from a large file
    credits: list[str] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Counter)
    header: dict[str, Any] = field(default_factory=dict)  # if Jumpline wrote the file
    warnings: list[Problem] = field(default_factory=list)
    guessed: dict[Path, str] = field(default_factory=dict)  # the encodings of files that are not Unicode

    @property
    def somewhere(self) -> Point | None:
        """A place in the midst of it."""
        firsts = [shapely.get_coordinates(each.parts[0])[0] for each in self.features[:: len(self.features) // 200 + 1]]
        x, y = np.median(firsts, axis=0).tolist() if firsts else (0, 0)
        return (x, y) if firsts else None


def plain(value: object) -> str:
    """On one line, and without anything that a scenario file could not hold."""
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    # Persian names and emoji need the two joiners.
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c in "\u200c\u200d")


def tidy_tags(given: Iterable[tuple[str, object]]) -> Tags:
    return {
        key.strip().lower(): text
        for key, value in given
        if isinstance(value, str | int | float) and (text := plain(value))
    }
