"""Map data from any kind of file, as a plain list of tagged things, still in longitude and latitude."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import shapely

from jumpline.formats.maps.heights import Heights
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
Skipped: TypeAlias = Counter[tuple[str, str]]  # how many things were left out, by reason, and tag or name


class MapRequest(NamedTuple):
    """How the user wants a map to be read. Each reader takes what applies to its format."""

    encoding: str | None = None
    box: Bounds | None = None  # west, south, east and north
    choose_place: Callable[[Sequence[str]], int] = lambda names: 0  # picks among the names, which are largest first


@dataclass(frozen=True)
class Feature:
    """One thing on a map."""

    tags: dict[str, str]
    parts: tuple[Geometry, ...]  # polygons, lines or a point
    guess: str = ""  # what its reader had to guess, as `map_to_table.guesses` names it

    @property
    def identity(self) -> object:
        """What is equal for the same feature in two files."""
        return frozenset(self.tags.items()), self.parts


@dataclass
class MapData:
    """All that was read from some maps and heights."""

    name: str = ""
    features: list[Feature] = field(default_factory=list)
    heights: list[Heights] = field(default_factory=list)
    box: Bounds | None = None  # west, south, east and north, of what was asked for or exported
    focus: Point | None = None  # the place that was chosen
    credits: list[str] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Counter)
    header: dict[str, Any] = field(default_factory=dict)  # if Jumpline wrote the file
    warnings: list[Problem] = field(default_factory=list)
    guessed: dict[Path, str] = field(default_factory=dict)  # the encodings of files that are not Unicode

    @property
    def somewhere(self) -> Point | None:
        """A place in the midst of it."""
        firsts = [shapely.get_coordinates(each.parts[0])[0] for each in self.features[:: len(self.features) // 200 + 1]]
        if not firsts:
            return None
        x, y = np.median(firsts, axis=0).tolist()
        return x, y

    def add(self, more: "MapData") -> None:
        """Take in another file's data. Neighbouring downloads both hold whatever crosses their common edge."""
        earlier = {each.identity for each in self.features}
        fresh = [each for each in more.features if each.identity not in earlier] if earlier else more.features
        self.skipped += more.skipped + Counter({("repeated", ""): len(more.features) - len(fresh)})
        self.features += fresh
        self.credits = list(dict.fromkeys([*self.credits, *more.credits]))
        self.warnings += more.warnings
        self.guessed |= more.guessed
        self.name = more.name or self.name
        self.header = self.header or more.header
        self.focus = self.focus or more.focus
        self.box = box_round_both(self.box, more.box)


def parts_by_kind(parts: Sequence[Geometry]) -> list[tuple[Geometry, ...]]:
    """Mixed parts as those of several features: the polygons, the lines, and each point by itself."""
    polygons = tuple(each for each in parts if isinstance(each, shapely.Polygon))
    lines = tuple(each for each in parts if isinstance(each, shapely.LineString))
    points = [(each,) for each in parts if isinstance(each, shapely.Point)]
    return [alike for alike in (polygons, lines, *points) if alike]


def box_round_both(box: Bounds | None, other: Bounds | None) -> Bounds | None:
    """The smallest box that holds these two, either of which may be missing."""
    if not (box and other):
        return box or other
    wests, souths, easts, norths = zip(box, other, strict=True)
    return min(wests), min(souths), max(easts), max(norths)


def plain(value: object) -> str:
    """A value as text on one line, without anything that a scenario file could not hold."""
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    # Persian names and emoji need the two joiners.
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c in "\u200c\u200d")


def tidy_tags(given: Iterable[tuple[str, object]]) -> Tags:
    """Tags with lower-case keys and plain text, leaving out those that are blank or nested."""
    return {
        key.strip().lower(): text
        for key, value in given
        if isinstance(value, str | int | float) and (text := plain(value))
    }
