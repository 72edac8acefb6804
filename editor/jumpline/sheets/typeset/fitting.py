"""Closing the holes that floating pictures leave, and levelling the columns of a last page.

A photo floats only if it cannot be fitted where it stands. Text runs on round whatever floats, so a page is left
short only where the text ends with a picture still waiting. Typst is asked where everything landed, and the first
picture that waits behind such a hole is mended in one of three ways. If it nearly fits, it is drawn a little smaller.
Otherwise it is called for earlier, so that it takes its place on that page and pushes text over to the next. If that
cannot be done, it is drawn to the size of the hole, unless that would be too small to use.

Typst fills one column before it begins the next. To level them, an empty float takes the room that is to spare.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from jumpline.sheets.typeset.compiler import Spot
from jumpline.sheets.typeset.parts import Floating, Part
from jumpline.sheets.typeset.setting import Setting

Measure: TypeAlias = Callable[[], dict[str, Spot]]  # sets the parts as they now are, and finds their marks

_HOLE, _FEW_LINES = 0.2, 0.16  # of a page's height
_NEARLY, _SMALLEST = 0.78, 0.55  # of a picture's height
_STRANDED = 0.25  # of a page: with no more left after a heading, its section may as well begin overleaf
_LONG_GAP = 0.17  # of a page's height
_GAP, _CAPTION = 18, 12  # millimetres
_MOST_ROUNDS = 8  # and one for each thing that may float
_SLACKS = (4.0, 12.0, 28.0)  # millimetres that level columns may need, since not every line can end one


class _Landed(NamedTuple):
    item: Floating
    page: int
    column: int
    height: float  # with its clearance


class Layout:
    """Where one part's items landed."""

    def __init__(self, part: Part, number: int, marks: dict[str, Spot], setting: Setting) -> None:
        self.part, self._setting = part, setting
        self.floats: list[_Landed] = []
        self.ends: dict[int, Spot] = {}  # of each item in the text, by its place in the part
        for index, item in enumerate(part.items):
            name = f"{number}.{index}"
            if isinstance(item, Floating) and not item.is_in_text:
                top, bottom = marks[f"{name} top"], marks[f"{name} bottom"]
                self.floats.append(_Landed(item, top.page, self._column_of(top), bottom.y - top.y + item.clearance))
            else:
                self.ends[index] = marks[name]
        self.end = max(self.ends.values(), key=lambda spot: (spot.page, self._column_of(spot), spot.y), default=None)
        pages = [each.page for each in self.floats] + [end.page for end in self.ends.values()]
        self.first_page, self.last_page = min(pages), max(pages)

    def _column_of(self, spot: Spot) -> int:
        return int((spot.x - self._setting.theme.margin + 1) / self._setting.width * self.part.columns)

    def room_for_text(self, page: int) -> float:
        """Return the height that a page's floats leave, averaged over its columns."""
        taken = (each.height / (1 if each.item.across else self.part.columns) for each in self._floats_on(page))
        return self._setting.height - sum(taken)

    def spare(self, page: int) -> float:
        """Return the height that is empty on a page, averaged over its columns."""
        if self.end is None or page > self.end.page:
            return self.room_for_text(page)
        if page < self.end.page:
            return 0
        column = self._column_of(self.end)
        spare = self._setting.top + self._setting.height - self.end.y
        spare += (self.part.columns - 1 - column) * self._setting.height
        for each in self._floats_on(page):
            for its_column in range(self.part.columns) if each.item.across else [each.column]:
                if its_column > column or (its_column == column and each.item.place == "bottom"):
                    spare -= each.height
        return spare / self.part.columns

    @property
    def largest_hole(self) -> float:
        """The most that any page but its last is empty, as a share."""
        spares = map(self.spare, range(self.first_page, self.last_page))
        gaps = (gap / self.part.columns for gap in self.gaps_before_headings().values())
        return 0 if self.part.is_slips else max((*spares, *gaps), default=0) / self._setting.height

    def gaps_before_headings(self) -> dict[int, float]:
        """Return the height that each heading left empty, by going to the next column with what it is tied to."""
        return {index: self.gap_before(index) for index in self.ends if self.is_heading(index)}

    def gap_before(self, index: int) -> float:
        """Return the height that an item in the text left empty, if it went on to another column."""
        earlier = (place for place in reversed(range(index)) if place in self.ends and not self.is_heading(place))
        before = next(earlier, None)
        if before is None:
            is_at_the_start = (self.ends[index].page, self._column_of(self.ends[index])) == (self.first_page, 0)
            return 0 if is_at_the_start else self.room_for_text(self.first_page)
        spot, column = self.ends[before], self._column_of(self.ends[before])
        if (spot.page, column) == (self.ends[index].page, self._column_of(self.ends[index])):
            return 0
        below = (each for each in self._floats_on(spot.page) if each.item.place == "bottom")
        taken = sum(each.height for each in below if each.item.across or each.column == column)
        return self._setting.top + self._setting.height - taken - spot.y

    def room_after(self, index: int) -> float:
        """Return the height that follows an item in the text on its page, averaged over the columns."""
        spot = self.ends[index]
        later = (self.part.columns - 1 - self._column_of(spot)) * self.room_for_text(spot.page)
        return (self._setting.top + self._setting.height - spot.y + later) / self.part.columns

    def is_heading(self, index: int) -> bool:
        item = self.part.items[index]
        return isinstance(item, dict) and item["kind"] == "heading"

    @property
    def ends_on_a_bare_page(self) -> bool:
        """Whether only a few lines run over to its last page."""
        is_bare = self.spare(self.last_page) > (1 - _FEW_LINES) * self._setting.height
        return is_bare and self.last_page > self.first_page and not self.part.is_slips

    def _floats_on(self, page: int) -> list[_Landed]:
        return [each for each in self.floats if each.page == page]


def lay_out(parts: Sequence[Part], setting: Setting, measure: Measure) -> list[Layout]:
    marks = measure()
    return [Layout(part, number, marks, setting) for number, part in enumerate(parts)]


def close_holes(parts: list[Part], setting: Setting, measure: Measure) -> list[Layout]:
    """Change the parts until no page is left short, and return how they then lie."""
    layouts = lay_out(parts, setting, measure)
    for _round in range(_MOST_ROUNDS + sum(len(part.floats) for part in parts)):
        mended = [_mend_part(layout, setting) for layout in layouts if not layout.part.is_slips]
        if not any(mended) and not _turn_page_for_a_heading(parts, layouts, setting):
            break
        layouts = lay_out(parts, setting, measure)
    return layouts


def _turn_page_for_a_heading(parts: list[Part], layouts: Sequence[Layout], setting: Setting) -> bool:
    """Where a heading and its note end a page and their drawing is overleaf, begin that page with all three."""
    for number, layout in enumerate(layouts):
        items = layout.part.items
        for landed in (each for each in layout.floats if each.item.keeps_near and not each.item.has_heading):
            place = items.index(landed.item)
            start = next((index for index in (place - 1, place - 2) if index > 0 and layout.is_heading(index)), None)
            after = next((index for index in layout.ends if index > place), None)
            if start is None or after is None or start not in layout.ends or place - 1 not in layout.ends:
                continue
            page = layout.ends[start].page
            is_stranded = page < landed.page and page < layout.ends[after].page
            if is_stranded and layout.room_after(place - 1) < _STRANDED * setting.height:
                landed.item.blocks[:0] = [each for each in items[start:place] if isinstance(each, dict)]
                landed.item.place, landed.item.has_heading = "top", True
                parts.insert(number + 1, Part(layout.part.columns, items[place:]))
                del items[start:]
                return True
    return False


def _mend_part(layout: Layout, setting: Setting) -> bool:
    """Make one change that the part needs, and say whether there was any."""
    if _keep_map_under_title(layout) or _float_a_photo(layout) or _untie_a_box(layout, setting):
        return True
    for page in range(layout.first_page, layout.last_page):
        waiting = next((each for each in layout.floats if each.page > page), None)
        if waiting and layout.spare(page) > _HOLE * setting.height and _fill_hole(layout, page, waiting):
            return True
    late = [each for each in layout.floats if each.item.place == "bottom" and _is_late(layout, each)]
    for each in late:
        each.item.place = "top"
    return bool(late)


def _is_late(layout: Layout, landed: _Landed) -> bool:
    """Whether a float is on a page after all the text, or after the text that it should keep near."""
    place = layout.part.items.index(landed.item) if landed.item.keeps_near else len(layout.part.items)
    return all(end.page < landed.page for index, end in layout.ends.items() if index < place)


def _float_a_photo(layout: Layout) -> bool:
    """Mend the first photo that has left a gap by going to the next column: it shrinks to fit, or else it floats."""
    for index in layout.ends:
        item = layout.part.items[index]
        if isinstance(item, Floating) and (gap := layout.gap_before(index)) > _GAP:
            height = item.blocks[-1]["height"] + _CAPTION
            landed = _Landed(item, layout.ends[index].page, 0, height)
            item.is_in_text = item.shrunk_to == 1 and _shrink(landed, gap)
            if not item.is_in_text and item.redraw:
                item.blocks[-1], item.shrunk_to = item.redraw(math.inf), 1
            return True
    return False


def save_bare_pages(layouts: Sequence[Layout], setting: Setting) -> bool:
    """Where a few lines run over to a part's last page, draw its last large picture smaller. Say whether any was."""

    def save(layout: Layout) -> bool:
        wanted = setting.height - layout.spare(layout.last_page) + _SLACKS[1]
        large = (each for each in reversed(layout.floats) if each.item.across and each.page < layout.last_page)
        return any(wanted < (1 - _NEARLY) * each.height and _shrink(each, each.height - wanted) for each in large)

    saved = [save(layout) for layout in layouts if layout.ends_on_a_bare_page]
    return any(saved)


def _untie_a_box(layout: Layout, setting: Setting) -> bool:
    """Let a box part from its table, where the two and their heading have left a hole by staying together."""
    for index, gap in layout.gaps_before_headings().items():
        for item in layout.part.items[index + 1 : index + 2] if gap > _LONG_GAP * setting.height else ():
            if isinstance(item, dict) and item["kind"] == "box" and item["leads"]:
                item["leads"] = False
                return True
    return False


def _keep_map_under_title(layout: Layout) -> bool:
    """Draw smaller a map that is meant to be under the title, if the title has pushed it off the page."""
    if len(layout.floats) < 2 or layout.part.items[:2] != [each.item for each in layout.floats[:2]]:
        return False
    head, picture = layout.floats[:2]
    if not head.item.is_head or picture.page == head.page:
        return False
    return _shrink(picture, layout.room_for_text(head.page) - 1)


def _fill_hole(layout: Layout, page: int, waiting: _Landed) -> bool:
    item = waiting.item
    columns = 1 if item.across else layout.part.columns
    room = layout.room_for_text(page)
    hole = min(layout.spare(page) * columns, room) - _SLACKS[0]
    if hole >= _NEARLY * waiting.height and not item.was_moved and _shrink(waiting, hole):
        return True
    fits = room >= waiting.height or (item.redraw and room >= _NEARLY * waiting.height)
    if fits and not item.was_moved and not item.has_heading and _call_for_earlier(layout, page, item):
        _shrink(waiting, room - 1)
        return True
    return _shrink(waiting, min(hole, waiting.height - _SLACKS[0]))


def _shrink(landed: _Landed, height: float) -> bool:
    """Draw a picture again so that its float takes that height, if that is less and it can be done."""
    item = landed.item
    if item.redraw is None or height >= landed.height:
        return False
    before = item.blocks[-1]["height"]
    share = 1 - (landed.height - height) / before
    if item.shrunk_to * share < _SMALLEST:
        return False
    item.blocks[-1] = item.redraw(share * before)
    item.shrunk_to *= share
    return True


def _call_for_earlier(layout: Layout, page: int, item: Floating) -> bool:
    """Move a float's place in the text to before the first item that ends on that page, if there is one."""
    items = layout.part.items
    on_page = [index for index, end in layout.ends.items() if end.page == page and index < items.index(item)]
    if not on_page:
        return False
    earlier_floats = (index + 1 for index in range(items.index(item)) if index not in layout.ends)
    place = max(on_page[0], *earlier_floats, 0)
    while place and isinstance(before := items[place - 1], dict) and before["kind"] == "heading":
        place -= 1
    items.remove(item)
    items.insert(place, item)
    item.was_moved = True
    return True


def level_last_pages(layouts: Sequence[Layout], setting: Setting, measure: Measure) -> None:
    """Level the columns where each part's text ends, and bring up to it whatever floats at the foot."""
    parts = [layout.part for layout in layouts]
    pending = {number: layout for number, layout in enumerate(layouts) if _needs_levelling(layout)}
    for slack in _SLACKS:
        spacers = {}
        for number, layout in pending.items():
            assert layout.end
            if (height := layout.spare(layout.end.page) - slack) > slack:
                spacers[number] = Floating([{"kind": "space", "height": height}], "bottom", clearance=0)
                layout.part.items.insert(_place_for_spacer(layout), spacers[number])
        if not spacers:
            return
        tried = lay_out(parts, setting, measure)
        pending = {n: pending[n] for n in spacers if _pages_of(tried[n], spacers[n]) != _pages_of(pending[n])}
        for number in pending:
            parts[number].items.remove(spacers[number])


def _needs_levelling(layout: Layout) -> bool:
    if layout.part.is_slips or layout.end is None:
        return False
    on_page = (each for each in layout.floats if layout.end and each.page == layout.end.page)
    return layout.part.columns > 1 or any(each.item.place == "bottom" for each in on_page)


def _place_for_spacer(layout: Layout) -> int:
    """Return the place after all else, but before any float that waits for a later page, which would hold it back."""
    assert layout.end
    items = layout.part.items
    return next((items.index(each.item) for each in layout.floats if each.page > layout.end.page), len(items))


def _pages_of(layout: Layout, spacer: Floating | None = None) -> list[int]:
    """Return the pages, counted from the part's first, of the text's end, of each float, and of the part's end."""
    assert layout.end
    pages = [layout.end.page, *(each.page for each in layout.floats if each.item is not spacer), layout.last_page]
    return [page - layout.first_page for page in pages]
