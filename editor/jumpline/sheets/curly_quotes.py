"""Giving a document curly quotation marks, in its blocks and in the names on its maps."""

from dataclasses import replace
from itertools import islice
from typing import Any

from jumpline.model.content import LISTS
from jumpline.model.prose import Heading, Paragraph, Spans, plain_text
from jumpline.model.quotes import curled
from jumpline.model.view import View
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Facts, Note, Photo, Row, Slip, Table, Title


def curled_block(block: Block) -> Block:
    match block:
        case Heading() | Paragraph():
            return block._replace(spans=_curled_spans(block.spans))
        case Title():
            return _curled_title(block)
        case Cover():
            return block._replace(title=_curled_title(block.title))
        case Facts():
            return Facts([(curled(label), curled(text)) for label, text in block.facts])
        case Note():
            return Note(curled(block.text))
        case Photo():
            return block._replace(caption=curled(block.caption))
        case Drawing():
            return block._replace(title=curled(block.title), description=curled(block.description))
        case Box() | Slip():
            return block._replace(blocks=list(map(curled_block, block.blocks)))
        case Table():
            head, usual = (list(map(_curled_spans, cells)) for cells in (block.head, block.usual))
            return block._replace(head=head, rows=list(map(_curled_row, block.rows)), usual=usual)
    return block


def with_curled_names(view: View) -> View:
    """Return a view with curly marks in all that a map letters."""
    for name in (*LISTS.values(), "terrain_types"):
        if name != "sections":  # which are known by their titles
            view = view.with_list(name, map(_with_curled_name, getattr(view, name)))
    return view


def _with_curled_name(thing: Any) -> Any:
    texts = {key: getattr(thing, key, "") for key in ("name", "text")}
    changes = {key: curled(text) for key, text in texts.items() if text and curled(text) != text}
    return replace(thing, **changes) if changes else thing


def _curled_title(title: Title) -> Title:
    return Title(curled(title.text), list(map(curled, title.lines)))


def _curled_row(row: Row) -> Row:
    return row._replace(cells=list(map(_curled_spans, row.cells)), remark=_curled_spans(row.remark))


def _curled_spans(spans: Spans) -> Spans:
    """Curl the spans as one text, since a quotation may begin in one face and end in another."""
    letters = iter(curled(plain_text(spans)))
    return tuple(span._replace(text="".join(islice(letters, len(span.text)))) for span in spans)
