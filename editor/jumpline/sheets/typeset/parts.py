"""A document's blocks, sorted into parts that each begin a page, and into what runs in the text and what floats."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from jumpline.model.prose import Divider, Heading, Paragraph, plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Facts, NewPage, Note, Photo, Slip, Table, Title, spans
from jumpline.sheets.typeset.pictures import POINT, Json, PictureFiles
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.typeset.table_json import row_heights, table_json
from jumpline.sheets.typeset.text_json import facts_json, paragraphs_json, spans_json, text_json, title_json

BOX_INSET, CLEARANCE = 2.8, 5.0  # millimetres
DRAWING_HEIGHTS = {"wide": 1, "half": 1 / 2, "small": 1 / 3, "page": 1}  # of the page, for each size of drawing
_WHOLE_TABLE = 0.17  # of the page: a table no taller is never split
_WHOLE_LIST = 0.6  # of a page's height: a table that asks to be whole is split if it is taller
_MOST_FLOATED_TABLE = 0.45  # of the page
_SLIP_TABLE = 0.54  # of a slip's width
_SLIGHTLY_SMALLER = 0.86  # type, in which a table may keep to its column
_INTRODUCTION = 7.0  # millimetres off each drawing, so that two share a page with their heading and a line
_SHORT_BOX = 330  # letters, of a box that is never split


@dataclass(eq=False)
class Floating:
    """Something that goes to the top or the foot of a page, while the text runs on."""

    blocks: list[Json]
    place: str = "top"
    across: bool = True  # all the columns
    bookmark: str = ""
    redraw: Callable[[float], Json] | None = None  # its last block, within a height, if it may be made smaller
    clearance: float = CLEARANCE
    is_head: bool = False  # the title, which stays first
    is_in_text: bool = False  # a photo keeps its place, until that is found to leave a gap
    keeps_near: bool = False  # as a `Drawing` does
    has_heading: bool = False  # it is a section, so it is never moved into the one before
    was_moved: bool = False
    shrunk_to: float = 1.0  # the share of its first height that its picture has


@dataclass(eq=False)
class Part:
    """A run of pages."""

    columns: int
    items: list[Json | Floating] = field(default_factory=list)
    is_slips: bool = False

    @property
    def floats(self) -> list[Floating]:
        return [item for item in self.items if isinstance(item, Floating)]

    @property
    def is_bare_title(self) -> bool:
        return all(isinstance(item, Floating) and item.is_head for item in self.items)


class PartMaker:
    """Turns blocks into parts, and their pictures into files."""

    def __init__(self, setting: Setting, pictures: PictureFiles) -> None:
        self._setting, self._theme, self._pictures = setting, setting.theme, pictures

    def make_parts(self, blocks: Iterable[Block]) -> list[Part]:
        """Return the parts. A new page begins one, and so do the first slip and whatever follows the last."""
        parts: list[Part] = []
        for is_break, between in itertools.groupby(blocks, lambda block: isinstance(block, NewPage)):
            if not is_break:
                for is_slips, run in itertools.groupby(between, lambda block: isinstance(block, Slip)):
                    held = list(run)
                    if is_slips:
                        head = parts.pop().items if parts and parts[-1].is_bare_title else []
                        parts.append(Part(1, [*head, *self._in_text(held, self._setting.width)], is_slips=True))
                    else:
                        parts.append(self._text(held))
        return parts

    def cover(self, cover: Cover) -> Json:
        width, height = self._setting.width - self._theme.margin / 2, 0.52 * self._setting.height
        picture: Json | None
        match cover.picture:
            case Drawing() as drawing:
                picture = self._drawing(drawing, width, height)
            case Photo(image) as photo:
                scale = min(width / image.width(), height / image.height())
                picture = self._pictures.photo(photo, (image.width() * scale, image.height() * scale))
            case None:
                picture = None
        return {"title": title_json(cover.title, width, 1.45 * self._theme.title_size), "picture": picture}

    def _text(self, blocks: list[Block]) -> Part:
        part = Part(self._theme.columns)
        head = list(itertools.takewhile(lambda block: isinstance(block, Title | Facts), blocks))
        if head:
            part.items.append(Floating(self._in_text(head, self._setting.width), clearance=3.5, is_head=True))
        width = self._setting.column_width(part.columns)
        waiting: list[Block] = []
        body = blocks[len(head) :]
        for block, following in itertools.zip_longest(body, body[1:]):
            floats = self._floats(block, width, self._height_of_head(head) if block is body[0] else 0)
            if not floats:
                waiting.append(block)
                continue
            if isinstance(block, Drawing) and block.is_introduced:
                start = max((n for n, each in enumerate(waiting) if isinstance(each, Heading)), default=len(waiting))
                floats[0].blocks[:0] = self._in_text(
                    waiting[start:], self._setting.width if floats[0].across else width
                )
                floats[0].has_heading = start < len(waiting)
                del waiting[start:]
            # A heading goes with what floats, if that is all that it has, or is a table that it names.
            is_all = following is None or isinstance(following, Heading)
            while (is_all or isinstance(block, Table)) and waiting and isinstance(waiting[-1], Heading):
                floats[0].blocks.insert(0, *self._in_text([waiting.pop()], width))
            part.items += [*self._in_text(waiting, width), *floats]
            waiting = []
        part.items += self._in_text(waiting, width)
        return part

    def _height_of_head(self, head: Sequence[Block]) -> float:
        """Estimate the millimetres that the title and the facts take. Fitting corrects it if it is too little."""
        ems = {Title: 1.1 * self._theme.title_size + 3 * self._theme.text_size, Facts: 5.2 * self._theme.table_size}
        return sum(ems[type(block)] * POINT for block in head)

    def _floats(self, block: Block, width: float, taken: float) -> list[Floating]:
        """Return what floats in place of a block, if it does. So much of its page's height is `taken`."""
        match block:
            case Drawing(size="page"):
                return [Floating([self._whole_page(block)], bookmark=block.description, clearance=0)]
            case Drawing() if block.size != "column":
                return [self._floating_drawing(block, width, taken)]
            case Photo():
                redraw = partial(self._photo, block, width)
                return [Floating([redraw(self._setting.height)], across=False, redraw=redraw, is_in_text=True)]
            case Table() if width < self._setting.width and is_too_wide(block, width, self._theme.table_size):
                return self._floating_tables(block)
        return []

    def _floating_drawing(self, drawing: Drawing, column: float, taken: float) -> Floating:
        page = self._setting.height
        redraw = partial(self._drawing, drawing, self._setting.width)
        room = min(DRAWING_HEIGHTS[drawing.size] * page, page - taken) - CLEARANCE
        shown = redraw(room - _INTRODUCTION if drawing.is_introduced else room)
        across = shown["width"] > column or self._theme.columns == 1
        if not across:
            redraw = partial(self._drawing, drawing, column)
        return Floating([shown], drawing.place, across, drawing.description, redraw, keeps_near=drawing.keeps_near)

    def _whole_page(self, drawing: Drawing) -> Json:
        """Return a drawing that has a page to itself, turned if that makes it clearly larger."""
        width, height = self._setting.width, self._setting.height - 1
        upright, turned = self._drawing(drawing, width, height), self._drawing(drawing, height, width)
        shown = turned | {"turned": True} if turned["width"] > 1.1 * upright["width"] else upright
        return {"kind": "page", "height": height, "picture": shown}

    def _drawing(self, drawing: Drawing, width: float, height: float) -> Json:
        return self._pictures.drawing_within(drawing, (width, height))

    def _photo(self, photo: Photo, width: float, most_height: float) -> Json:
        across, down = photo.size_in((width, self._setting.height))
        scale = min(1, most_height / down)
        shown = self._pictures.photo(photo, (across * scale, down * scale))
        return shown | {"caption": spans_json(spans(photo.caption), width, self._theme.text_size)}

    def _floating_tables(self, table: Table) -> list[Floating]:
        """Return a table that is too wide for a column, in equal lengths. One with a huge row cannot float."""
        width, size = self._setting.width, self._theme.table_size
        table = tables.fit_table(table, width, size)
        heights = row_heights(table._replace(rows=[tables.head_row(table), *table.rows]), width, size)
        most = _MOST_FLOATED_TABLE * self._setting.height
        if max(heights) > most / 3:
            return []
        head, *heights = heights
        count = 1 if sum(heights) < 1.6 * most else int(sum(heights) // (most - head)) + 1
        ends = itertools.accumulate(heights)
        lengths = [min(count - 1, int(end / sum(heights) * count - 1e-6)) for end in ends]
        table = table._replace(shares=tables.column_widths(table, width, size))
        runs = [[row for row, n in zip(table.rows, lengths, strict=True) if n == length] for length in range(count)]
        return [
            Floating([table_json(table._replace(rows=rows), width, size, self._pictures)], "bottom") for rows in runs
        ]

    def _in_text(self, blocks: Sequence[Block], width: float) -> list[Json]:
        found: list[Json] = []
        for is_text, run in itertools.groupby(blocks, lambda block: isinstance(block, Paragraph)):
            if is_text:
                paragraphs = [each for each in run if isinstance(each, Paragraph)]
                found += paragraphs_json(paragraphs, width, self._theme.text_size)
            else:
                found += (self._block(block, width) for block in run)
        for item, following in itertools.pairwise([*found, {"kind": ""}]):
            if item["kind"] == "note":
                item["leads"] = following["kind"] == "table"
            elif item["kind"] == "box":
                item["leads"] = item["is_short"] and following["kind"] == "table"
            elif item["kind"] == "paragraph":
                item["leads"] &= following["kind"] == "table" or bool(following.get("marker"))
        return found

    def _block(self, block: Block, width: float) -> Json:
        theme = self._theme
        match block:
            case Title():
                return title_json(block, width, theme.title_size)
            case Facts():
                return facts_json(block, width, 1.1 * theme.table_size)
            case Heading(text, level):
                return text_json("heading", text, width, 1.2 * theme.heading_sizes[min(level, 3) - 1]) | {
                    "level": level
                }
            case Note(text):
                return text_json("note", spans(text), width, theme.text_size) | {"leads": False}
            case Table():
                fitted = tables.fit_table(block, width, theme.table_size)
                whole = (_WHOLE_LIST if block.keeps_whole else _WHOLE_TABLE) * self._setting.height
                return table_json(fitted, width, theme.table_size, self._pictures, whole)
            case Drawing():
                return self._drawing(block, width, 0.85 * self._setting.height)
            case Photo():
                return self._photo(block, width, self._setting.height)
            case Box(inside, colour):
                is_short = all(isinstance(each, Paragraph) for each in inside) and _letters_in(inside) < _SHORT_BOX
                held = self._in_text(inside, width - 2 * BOX_INSET)
                return {"kind": "box", "blocks": held, "colour": colour, "is_short": is_short}
            case Slip(inside):
                return self._slip(inside, width - 2 * BOX_INSET)
        assert isinstance(block, Divider), block
        return {"kind": "divider"}

    def _slip(self, blocks: Sequence[Block], width: float) -> Json:
        """Return a slip. Where there is room, its table stands beside the rest, so that more fit a page."""
        columns = [(blocks, width)]
        beside = _SLIP_TABLE * width
        for place, block in enumerate(blocks[1:], 1):
            if isinstance(block, Table) and tables.least_width(block, 0.8 * self._theme.table_size) <= beside:
                columns = [(blocks[:place], width - beside - 2 * BOX_INSET), (blocks[place:], beside)]
        return {"kind": "slip", "columns": [(self._in_text(held, room), room) for held, room in columns]}


def is_too_wide(table: Table, width: float, size: float) -> bool:
    """Whether a table would have its words broken or its names crushed in that width."""
    return tables.least_width(tables.fit_table(table, width, size), _SLIGHTLY_SMALLER * size) > width


def _letters_in(blocks: Sequence[Block]) -> int:
    """Count the letters of some paragraphs, and half a line for each line that ends short."""
    texts = [plain_text(each.spans) for each in blocks if isinstance(each, Paragraph)]
    return sum(len(text) + 40 * (text.count("\n") + 1) for text in texts)
