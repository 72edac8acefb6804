"""Choosing which blocks go across the columns, and where each large picture stands.

Word does not let text run on past a picture that has to wait for the next page, so the picture would leave a hole.
Here the pages are estimated, and a picture is drawn a little smaller, or moved, to where it leaves none even if the
estimate is somewhat out.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jumpline.model.geometry import Point
from jumpline.model.prose import Heading, Paragraph, plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import Block, Drawing, Facts, Note, Photo, Slip, Table, Title
from jumpline.sheets.typeset.parts import BOX_INSET, DRAWING_HEIGHTS, is_too_wide
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.word.heights import Ruler

_SLIP_TYPE = 0.75  # of the usual size, to which a slip's headings may shrink so that two stand abreast
_HOLE = 0.2  # of a page, which may be left empty
_IN_TEXT = 0.85  # of a page, for a drawing that stays in its place
_SMALLER = (0.92, 0.84, 0.76)  # the shares of its height that a picture may shrink to
_SMALLEST = (0.65, 0.5)  # where it cannot be moved
_DOUBT, _DOUBT_PER_MM = 4.0, 0.03  # millimetres by which an estimate may be out
_MOST_DOUBT = 0.12  # of a page
_LOST_AT_A_FOOT = 4.0  # millimetres, on the average page
_UNLEVEL = 8.0  # millimetres by which the longer of two levelled columns passes their average
_FEW_LINES = 0.16  # of a page, which are too few to have one to themselves
_LEAST_FOR_A_PAGE = 0.68  # of its height, to which a picture may shrink to save that page
_FURTHEST = 1.3  # pages that a picture may be moved
_FEWEST_ROWS = 3  # on each side of a picture that interrupts a table


@dataclass(frozen=True)
class Placed:
    """A block, and the room that it is set in."""

    block: Block
    columns: int
    room: Point
    height: float  # that it adds to the page, shared among the columns
    turned: bool = False


@dataclass(frozen=True)
class _Spot:
    """How far down the pages the text has come, and by how much that may be out."""

    down: float = 0
    doubt: float = 0


class Placer:
    """Places the blocks of one document."""

    def __init__(self, setting: Setting, ruler: Ruler) -> None:
        self._setting, self._ruler, self._page = setting, ruler, setting.height

    def place(self, blocks: Sequence[Block]) -> list[Placed]:
        """Return a run of blocks that begins a page, in the order in which they are to be written."""
        slips = [block for block in blocks if isinstance(block, Slip)]
        if slips:
            return [self._placed(slip, _slip_columns(slips, self._setting)) for slip in slips]
        items = [self._sized(block) for block in blocks]
        for picture in [each for each in items if self._could_leave_a_hole(each)]:
            items = self._settle(items, next(n for n, each in enumerate(items) if each is picture))
        return self._with_headings_across(items)

    def _placed(self, block: Block, columns: int, most_height: float | None = None) -> Placed:
        room = self._setting.column_width(columns), most_height or _IN_TEXT * self._page
        return Placed(block, columns, room, self._ruler.height(block, room) / columns)

    def _sized(self, block: Block) -> Placed:
        theme = self._setting.theme
        column = self._setting.column_width(theme.columns)
        tallest = self._page - self._ruler.round_a_picture - _DOUBT
        match block:
            case Title() | Facts():
                return self._placed(block, 1)
            case Table() if is_too_wide(block, column, theme.table_size):
                return self._placed(block, 1)
            case Drawing(size="page"):
                return self._whole_page(block, tallest)
            case Drawing(size=size) if size != "column":
                return self._placed(block, 1, min(DRAWING_HEIGHTS[size] * self._page, tallest))
        return self._placed(block, theme.columns)

    def _whole_page(self, drawing: Drawing, tallest: float) -> Placed:
        """Return a drawing that has a page to itself, turned if that makes it clearly larger."""
        upright, turned = (self._setting.width, tallest), (tallest, self._setting.width)
        is_turned = self._ruler.drawn(drawing, turned)[1][0] > 1.1 * self._ruler.drawn(drawing, upright)[1][0]
        return Placed(drawing, 1, turned if is_turned else upright, self._page - _DOUBT, is_turned)

    def _could_leave_a_hole(self, item: Placed) -> bool:
        return isinstance(item.block, Drawing | Photo) and item.columns == 1 and item.height > _HOLE * self._page

    def _settle(self, items: list[Placed], index: int) -> list[Placed]:
        """Return the items with one picture where it leaves no hole, or else the least."""
        picture, others = items[index], items[:index] + items[index + 1 :]
        best, least = (others[:index], others[index:], 1.0), math.inf
        for before, after, share in self._choices(others, index, picture):
            hole = self._worst_hole(self._end_of(before), share * picture.height)
            if hole < least - 1:
                best, least = (before, after, share), hole
            if hole <= _HOLE * self._page:
                break
        before, after, share = best
        if share < 1:
            excess = (1 - share) * picture.height
            picture = self._placed(picture.block, 1, self._height_of_picture(picture) - excess)
        return [*before, picture, *after]

    def _height_of_picture(self, item: Placed) -> float:
        if isinstance(item.block, Drawing):
            return self._ruler.drawn(item.block, item.room)[1][1]
        assert isinstance(item.block, Photo)
        return self._ruler.photo_size(item.block, item.room)[1]

    def _choices(
        self, others: list[Placed], index: int, picture: Placed
    ) -> Iterator[tuple[list[Placed], list[Placed], float]]:
        """Yield what could come before and after a picture, and the share of its height, the best first."""
        has_own_page = isinstance(picture.block, Drawing) and picture.block.size == "page"
        here = others[:index], others[index:]
        later = [n for n in self._within_reach(others, range(index, len(others)), 1) if _may_follow(others, n)]
        earlier = [n for n in self._within_reach(others, range(index - 1, -1, -1), 0) if _may_follow(others, n)]
        if isinstance(picture.block, Drawing) and picture.block.is_introduced:
            yield from ((*here, share) for share in (1, *_SMALLER))
            return
        if isinstance(picture.block, Drawing) and picture.block.place == "bottom":
            yield from (
                (others[:n], others[n:], share) for n, share in self._at_the_foot(others, index, picture, later)
            )
        if not has_own_page:
            yield from ((*here, share) for share in self._to_save_a_page(others, index, picture))
        yield *here, 1
        yield from ((*here, share) for share in _SMALLER if not has_own_page)
        yield from ((others[:n], others[n:], 1) for n in later)
        yield from ((*parted, 1) for parted in self._inside_tables(others, index))
        yield from ((others[:n], others[n:], 1) for n in earlier)
        if not has_own_page:
            for share in (*_SMALLER, *_SMALLEST):
                yield from ((others[:n], others[n:], share) for n in (index, *later, *earlier))

    def _at_the_foot(
        self, others: list[Placed], index: int, picture: Placed, places: list[int]
    ) -> list[tuple[int, float]]:
        """Return the place, if any, and the share of its height, at which a picture best ends its page."""
        foot = (self._end_of(others[:index]).down // self._page + 1) * self._page
        spots = {n: self._end_of(others[:n]) for n in places}
        shares = {n: (foot - spot.down - spot.doubt - 0.1) / picture.height for n, spot in spots.items()}
        whole = [n for n in places if shares[n] >= 1]
        if shares.get(len(others), 0) >= _LEAST_FOR_A_PAGE:  # it ends the run, and leaves no lines for another page
            return [(len(others), min(1, shares[len(others)]))]
        if not whole or (shares[whole[-1]] - 1) * picture.height > _FEW_LINES * self._page / 2:
            smaller = [(n, shares[n]) for n in places if _SMALLER[-1] <= shares[n] < 1]
            if smaller:
                return smaller[:1]
        return [(n, 1) for n in whole[-1:]]

    def _to_save_a_page(self, others: list[Placed], index: int, picture: Placed) -> list[float]:
        """Return the share of its height, if any, at which a picture leaves no few lines over for a last page."""
        start, end = self._end_of(others[:index]), self._end_of([*others[:index], picture, *others[index:]])
        over = end.down - (start.down // self._page + 1) * self._page
        share = 1 - (over + end.doubt) / picture.height
        return [share] if 0 < over < _FEW_LINES * self._page and share >= _LEAST_FOR_A_PAGE else []

    def _within_reach(self, items: list[Placed], passed: range, offset: int) -> Iterator[int]:
        """Yield the places that a picture comes to as it passes these items. It never passes another drawing."""
        distance = 0.0
        for n in passed:
            distance += items[n].height
            if distance > _FURTHEST * self._page or isinstance(items[n].block, Drawing | Title | Facts):
                return
            yield n + offset

    def _inside_tables(self, items: list[Placed], index: int) -> Iterator[tuple[list[Placed], list[Placed]]]:
        """Yield the items parted within each long table that soon follows."""
        for n in (index, *self._within_reach(items, range(index, len(items)), 1)):
            if n == len(items) or not isinstance(table := items[n].block, Table):
                continue
            item, theme = items[n], self._setting.theme
            table = tables.fit_table(table, item.room[0], theme.table_size)
            table = table._replace(shares=tables.column_widths(table, item.room[0], theme.table_size), may_fold=False)
            ends = [each / item.columns for each in itertools.accumulate(self._ruler.row_heights(table, item.room[0]))]
            for cut in range(_FEWEST_ROWS, len(table.rows) - _FEWEST_ROWS + 1):
                if ends[cut] < self._page and not table.rows[cut - 1].is_group:
                    first = replace(item, block=table._replace(rows=table.rows[:cut]), height=ends[cut])
                    rest = replace(item, block=table._replace(rows=table.rows[cut:]), height=item.height - ends[cut])
                    yield [*items[:n], first], [rest, *items[n + 1 :]]

    def _end_of(self, items: Sequence[Placed]) -> _Spot:
        """Estimate where something that goes across the columns would begin, after some items."""
        down, doubt = 0.0, _DOUBT
        for item, following in itertools.zip_longest(items, items[1:]):
            if self._could_leave_a_hole(item):
                down += self._hole(down, item.height) + item.height
                continue
            down += item.height + _LOST_AT_A_FOOT * ((down % self._page + item.height) // self._page)
            doubt += _DOUBT_PER_MM * item.height
            if item.columns > (following.columns if following else 1):
                down, doubt = down + _UNLEVEL, doubt + _UNLEVEL
        return _Spot(down, min(doubt, _MOST_DOUBT * self._page))

    def _hole(self, down: float, height: float) -> float:
        left = self._page - down % self._page
        return left if height > left else 0

    def _worst_hole(self, spot: _Spot, height: float) -> float:
        if spot.down == 0:
            return 0
        downs = (spot.down + spot.doubt * step / 4 for step in range(-4, 5))
        return max(self._hole(max(0, down), height) for down in downs)

    def _with_headings_across(self, items: list[Placed]) -> list[Placed]:
        """Take across the columns any heading of what goes across them. Word would leave it behind."""
        for n in range(len(items) - 2, -1, -1):
            if items[n + 1].columns < items[n].columns and isinstance(items[n].block, Heading):
                items[n] = self._placed(items[n].block, 1)
        return items


def _may_follow(items: Sequence[Placed], count: int) -> bool:
    """Whether a picture may follow so many of the items: not in a list, nor under a heading, a note or a colon."""
    before = items[count - 1].block if count else None
    following = items[count].block if count < len(items) else None
    if isinstance(before, Paragraph):
        is_in_a_list = before.depth and isinstance(following, Paragraph) and following.depth
        return not is_in_a_list and not plain_text(before.spans).rstrip().endswith(":")
    return not isinstance(before, Heading | Note)


def _slip_columns(slips: Sequence[Block], setting: Setting) -> int:
    """Return how many slips stand abreast: two, where the paper and their tables allow."""
    inside = setting.column_width(2) - 2 * BOX_INSET
    held = (each for slip in slips if isinstance(slip, Slip) for each in slip.blocks if isinstance(each, Table))
    is_narrow = inside > 70 and all(
        tables.least_width(each, _SLIP_TYPE * setting.theme.table_size) <= inside for each in held
    )
    return 2 if is_narrow else 1
