"""Choosing how each piece is split, so that all of them together take the fewest sheets.

Each piece's ways are ranked by how they would do alone. From the best of each, one piece at a time then tries its other
good ways beside the rest, since a remnant of one may fit the room that another leaves.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from jumpline.model.geometry import Geometry, Point
from jumpline.progress import Progress, unwatched
from jumpline.sheets.cutouts.boxes import GAP, NEARLY_BLANK, Sheet, pack_boxes
from jumpline.sheets.cutouts.splitting import Split, as_whole, ways_to_split
from jumpline.sheets.tiling import refuse_too_many

_EFFORT = 2500  # parts packed in each round of trials, so that a large job is laid out as soon as a small one
_WIDTHS = 24  # that are tried for a sheet which may be of any size
_MOST_SLANTED = 30  # sheets; a larger piece is only tried square to the paper


class Layout(NamedTuple):
    """Each piece's split, and the sheets. A sheet's boxes are numbered through the parts of all the splits."""

    splits: Sequence[Split]
    sheets: Sequence[Sheet]

    @property
    def cost(self) -> tuple[float, ...]:
        """The fewest sheets come first; then none nearly blank, the least gluing, and the squarest and evenest."""
        return (
            len(self.sheets),
            sum(sheet.fullness < NEARLY_BLANK for sheet in self.sheets),
            sum(len(split.parts) for split in self.splits),
            sum(split.is_slanted for split in self.splits),
            sum(split.angle != 0 for split in self.splits),
            -round(min(sheet.fullness for sheet in self.sheets), 3),
        )


def lay_out(outlines: Sequence[Geometry], rooms: Sequence[Point], progress: Progress = unwatched) -> Layout:
    """The best layout that is found for some pieces. Raises InputError if it takes too many sheets."""
    room = max(across * down for across, down in rooms)
    refuse_too_many(int(sum(outline.area for outline in outlines) / room))
    ways: dict[Geometry, list[Split]] = {}
    for outline in dict.fromkeys(outlines):
        progress(0.5 * len(ways) / len(outlines))
        ways[outline] = _ranked_ways(outline, rooms, slanted=outline.area < _MOST_SLANTED * room)
    best = _pack([ways[outline][0] for outline in outlines], rooms)
    large = [outline for outline in ways if len(ways[outline]) > 1]
    alike = [[n for n, each in enumerate(outlines) if each == outline] for outline in large]
    groups = [*alike, *([n] for group in alike if len(group) > 1 for n in group)]
    trials = _EFFORT // (sum(len(split.parts) for split in best.splits) * max(len(groups), 1))
    for done, group in enumerate(groups):
        for way in ways[outlines[group[0]]][:trials]:
            progress(0.5 + 0.5 * done / len(groups))
            splits = [way if n in group else split for n, split in enumerate(best.splits)]
            best = min(best, _pack(splits, rooms), key=lambda layout: layout.cost)
    refuse_too_many(len(best.sheets))
    return best


def lay_out_whole(outlines: Sequence[Geometry], narrowest: float) -> tuple[Layout, Point]:
    """Lays the pieces whole on one sheet, whose longer side is as short as is found. Returns the layout and size."""
    splits = [as_whole(outline) for outline in outlines]
    sizes = [split.parts[0].box.size for split in splits]
    least = max(narrowest, *(width for width, _height in sizes))
    most = max(least, sum(width + GAP for width, _height in sizes))
    tries = (_pack_within(splits, least + (most - least) * n / _WIDTHS, narrowest) for n in range(_WIDTHS + 1))
    return min(tries, key=lambda each: sorted(map(round, each[1]), reverse=True))


def _pack_within(splits: Sequence[Split], across: float, narrowest: float) -> tuple[Layout, Point]:
    sizes = [split.parts[0].box.size for split in splits]
    layout = _pack(splits, [(across, sum(max(size) + GAP for size in sizes))])
    ends = [
        (at[0] + sizes[box][is_turned], at[1] + sizes[box][not is_turned])
        for box, at, is_turned in layout.sheets[0].places
    ]
    return layout, (max(narrowest, *(x for x, _y in ends)), max(y for _x, y in ends))


def _ranked_ways(outline: Geometry, rooms: Sequence[Point], *, slanted: bool) -> list[Split]:
    """A piece's ways, taken turn about from those that do best alone and those that leave most room for others."""
    ways = sorted(ways_to_split(outline, rooms, slanted=slanted), key=lambda way: len(way.parts))
    ways = ways[: max(_EFFORT // len(ways[0].parts), 1)]
    alone = sorted(ways, key=lambda way: _pack([way], rooms).cost)
    tightest = sorted(ways, key=lambda way: sum(part.box.size[0] * part.box.size[1] for part in way.parts))
    return list({id(way): way for way in itertools.chain(*zip(alone, tightest, strict=True))}.values())


def _pack(splits: Sequence[Split], rooms: Sequence[Point]) -> Layout:
    return Layout(splits, pack_boxes([part.box for split in splits for part in split.parts], rooms))
