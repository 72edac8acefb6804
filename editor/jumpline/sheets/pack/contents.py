"""The pack's sections, as blocks. A section with nothing to say is left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Picture
from jumpline.drawing.symbols import side_colours
from jumpline.drawing.traced_pictures import LONGEST_IN_A_STORY, load_picture
from jumpline.formats.markdown import parse_markdown
from jumpline.formats.story import missing_picture_text
from jumpline.i18n import language
from jumpline.model import measures
from jumpline.model.entities import Side
from jumpline.model.map_options import MapOptions
from jumpline.model.pack_options import SIGHT
from jumpline.model.pack_sections import section_title
from jumpline.model.prose import Figure, Heading, ProseTable, figure_path
from jumpline.model.quotes import curled
from jumpline.model.view import PUBLIC, PUBLISHED, TABLE, View
from jumpline.model.wording import say
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets.blocks import (
    Block,
    Box,
    Cover,
    Drawing,
    NewPage,
    Note,
    Photo,
    Title,
    heading,
    table,
    table_from_prose,
)
from jumpline.sheets.curly_quotes import curled_block, with_curled_names
from jumpline.sheets.map_pictures import map_within
from jumpline.sheets.pack import arrivals, forces, jump_orders, setting_up
from jumpline.sheets.pack.drawn_parts import drawn_from
from jumpline.sheets.pack.facts import facts_box
from jumpline.sheets.pack.forces import title_with_secrecy
from jumpline.sheets.pack.house_rules import house_rules
from jumpline.sheets.pack.posts import post_labels
from jumpline.sheets.pack.sight_maps import dead_ground_maps
from jumpline.sheets.pictures import render_marks
from jumpline.sheets.spoken import in_words_of, words_of
from jumpline.sheets.themes import Theme, theme_of
from jumpline.sheets.worded_blocks import headed_columns

_NOT_ON_A_COVER = frozenset({"units", "zones", "arrows", "secrets", "grid"})  # anyone at the table may see it
_WITHOUT_A_HEADING = ("map", "jumps")


@dataclass(frozen=True)
class Edition:
    """One viewer's pack."""

    view: View
    paper: str = "a4"
    folder: Path | None = None  # the scenario's, which pictures in its text come from
    handout: bool = False

    @property
    def is_grey(self) -> bool:
        """Whether it is printed without colour."""
        return self.theme.is_grey

    @property
    def theme(self) -> Theme:
        return theme_of(self.view.pack)

    @property
    def language(self) -> str:
        """The code of the language that it is written in."""
        return self.view.pack.language or language()

    @property
    def whose(self) -> str:
        """The line that says who may read it, if it needs one."""
        if not self.view.pack.name_reader:
            return ""
        with words_of(self.view.pack):
            if side := self.view.find(Side, self.view.view_of):
                return say("title.reader", side=side.title)
            return "" if self.view.view_of in (PUBLIC, PUBLISHED, TABLE) else say("title.umpire")

    @property
    def running_title(self) -> str:
        """What stands at the foot of each page."""
        return curled(" · ".join(filter(None, (self.view.title, self.whose))))


def pack_blocks(edition: Edition, sections: Sequence[str], progress: Progress = unwatched) -> Iterator[Block]:
    """The pack's cover and title, and then each of these sections that has something to say."""
    return map(curled_block, in_words_of(edition.view.pack, _blocks(edition, sections, progress)))


def _blocks(edition: Edition, sections: Sequence[str], progress: Progress) -> Iterator[Block]:
    edition = replace(edition, view=replace(with_curled_names(edition.view), style=edition.theme.map_style))
    view = edition.view
    if view.pack.cover:
        yield Cover(_title(edition), _cover_picture(edition))
    yield _title(edition)
    yield from facts_box(edition.view)
    is_first = True  # and so it stays with the title
    for index, name in enumerate(dict.fromkeys(sections)):
        for place, block in enumerate(_SECTIONS[name](edition) if name in _SECTIONS else _own(edition, name)):
            progress(index / len(sections))
            if not place and not is_first and name in view.pack.new_page_before:
                yield NewPage()
            if not place and name not in _WITHOUT_A_HEADING:
                yield heading(section_title(view, name))
            is_first = False
            yield block


def _cover_picture(edition: Edition) -> Photo | Drawing:
    """The author's picture; or the board alone, if he has none or it cannot be shown. The checks warn of that."""
    view = edition.view
    if view.pack.cover_picture and isinstance(photo := _photo(edition, Figure(view.pack.cover_picture)), Photo):
        return photo
    options = MapOptions(style=view.style, board_only=True, without=_NOT_ON_A_COVER)
    return Drawing(partial(map_within, view, options), section_title(view, "map"), made_from=drawn_from(view, options))


def _own(edition: Edition, name: str) -> Iterator[Block]:
    """The author's sections of that name. One that a single side reads is boxed like its briefing, under its name."""
    view = edition.view
    for section in (each for each in view.sections if each.key == name):
        side = view.find(Side, section.side)
        if side is None:
            yield from prose_blocks(edition, section.text)
        elif blocks := list(prose_blocks(edition, section.text, 2)):
            yield Box([heading(side.title, 2), *blocks], side_colours(view, side.id).colour)


def _title(edition: Edition) -> Title:
    view = edition.view
    place = view.place and say("title.place", place=view.place)
    author = view.author and say("title.author", author=view.author)
    return Title(view.title, [line for line in (place, author, edition.whose) if line])


def prose_blocks(edition: Edition, text: str, under: int = 1) -> Iterator[Block]:
    """The author's Markdown as blocks. Its highest headings come just below level `under`."""
    blocks = parse_markdown(text)
    levels = sorted({each.level for each in blocks if isinstance(each, Heading)})
    for block in blocks:
        match block:
            case Heading(spans, level):
                yield Heading(spans, under + 1 + levels.index(level))
            case ProseTable():
                yield table_from_prose(block)
            case Figure():
                yield _photo(edition, block)
            case _:
                yield block


def _photo(edition: Edition, figure: Figure) -> Block:
    try:
        if path := figure_path(edition.folder, figure.file):
            image = load_picture(path, LONGEST_IN_A_STORY).image
            image = render_marks([Picture(image, QRectF(image.rect()))], QRectF(image.rect()), image.width(), WHITE)
            if edition.is_grey:
                image = image.convertToFormat(QImage.Format.Format_Grayscale8)
            return Photo(image, figure.caption)
    except InputError as error:
        return Note(f"{figure.file}: {error}")
    return Note(missing_picture_text(figure.file))


def _situation(edition: Edition) -> Iterator[Block]:
    view = edition.view
    yield from prose_blocks(edition, view.background)


def map_options(view: View) -> MapOptions:
    """How a pack's map is drawn."""
    return MapOptions(style=view.style, without=frozenset(() if "map" in dict(view.pack.titles) else {"title"}))


def _map(edition: Edition) -> Iterator[Block]:
    """The map, which has no heading. A title that the author gives it is lettered on it."""
    view, pack = edition.view, edition.view.pack
    options = map_options(view)
    title = curled(section_title(view, "map"))
    view = replace(view, name=title)
    numbers = post_labels(view)
    draw = partial(map_within, view.with_list("labels", (*view.labels, *numbers)), options)
    made_from = drawn_from(view, options, bool(numbers))
    yield Drawing(draw, title, pack.map_size, pack.map_place, title, made_from=made_from)


def _forces(edition: Edition) -> Iterator[Block]:
    sides = forces.sides_in_order(edition.view)
    armies = [list(forces.order_of_battle(edition.view, side)) for side in sides]
    peers = [each for army in armies for each in army]
    for side, army in zip(sides, armies, strict=True):
        blocks: list[Block] = [*_briefing(edition, side), *(each._replace(peers=peers) for each in army)]
        if blocks:
            if title := side.title if side else say("forces.no_side"):
                yield heading(title, 2)
            yield from blocks


def _briefing(edition: Edition, side: Side | None) -> Iterator[Box]:
    if side and (blocks := list(prose_blocks(edition, side.briefing, 2))):
        yield Box(blocks, side_colours(edition.view, side.id).colour)


def _rules(edition: Edition) -> Iterator[Block]:
    view = edition.view
    yield from prose_blocks(edition, view.special_rules)
    yield from house_rules(view)


def _victory(edition: Edition) -> Iterator[Block]:
    yield from prose_blocks(edition, edition.view.victory)
    scored = [
        (title_with_secrecy(each), measures.number(each.points))
        for each in edition.view.objectives
        if each.points is not None
    ]
    if scored:
        yield from headed_columns(table((say("victory.column.objective"), say("victory.column.points")), scored))


_SECTIONS: dict[str, Callable[[Edition], Iterator[Block]]] = {
    "situation": _situation,
    "map": _map,
    "forces": _forces,
    "deployment": lambda edition: arrivals.deployment(edition.view),
    "reinforcements": lambda edition: arrivals.reinforcements(edition.view),
    "rules": _rules,
    "victory": _victory,
    SIGHT: lambda edition: dead_ground_maps(edition.view),
    "notes": lambda edition: prose_blocks(edition, edition.view.notes),
    "setup": lambda edition: setting_up.plan_and_pieces(edition.view),
    "jumps": lambda edition: jump_orders.order_sheets(edition.view),
}
