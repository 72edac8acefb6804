"""Reading Markdown as blocks of formatted text."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from jumpline.formats.markdown.comments import mask_comments, unmask_blocks, without_comments
from jumpline.formats.markdown.inline import read_inline
from jumpline.formats.markdown.references import with_references_resolved
from jumpline.formats.markdown.syntax import AMOUNT, is_sentence, parser
from jumpline.formats.markdown.writing import table_text
from jumpline.model.prose import (
    BULLET,
    Divider,
    Figure,
    Heading,
    Paragraph,
    Prose,
    ProseTable,
    Span,
    Spans,
    merge_spans,
    plain_text,
    table_of_cells,
    table_of_rows,
)

if TYPE_CHECKING:
    from markdown_it.token import Token

_STARRED_WORD = re.compile(r"\S\*(?!\w)")
_NAME_WITH_SPACES = re.compile(r'(?i)(!\[[^][\n]*\]\()([^()<>"\n]+\.(?:png|jpe?g|webp|tiff?|bmp|gif))(?=\))')


@lru_cache(64)
def parse_markdown(text: str, *, with_comments: bool = False) -> tuple[Prose, ...]:
    """Read Markdown as blocks. Comments are left out, or kept as the text that they are, for the editor."""
    text = re.sub(r"\r\n?", "\n", text)
    text = mask_comments(text) if with_comments else without_comments(text)
    text = unmask_blocks(with_references_resolved(text))
    text = _NAME_WITH_SPACES.sub(lambda found: found[1] + found[2].strip().replace(" ", "%20"), text)
    tokens: list[Token] = []
    parser().block.parse("\n".join(_with_tables(text.replace("\0", " "))), parser(), {}, tokens)
    reader = _BlockReader()
    for token in tokens:
        reader.take(token)
    return tuple(reader.blocks)


def _with_tables(text: str) -> Iterator[str]:
    """The text's lines, with cells between tabs made into tables, and typed bullets into lists."""
    for has_cells, group in itertools.groupby(text.split("\n"), lambda line: "\t" in line.strip()):
        lines = list(group)
        if has_cells and len(lines) > 1 and not any(re.match(r"\s*([-*•·o]|\d+[.)])\t", line) for line in lines):
            yield from ("", table_text(table_of_cells([line.split("\t") for line in lines])), "")
        else:
            yield from (re.sub(r"^(\s*)[•·]\s+", r"\1* ", re.sub(r"^o\t", "  * ", line)) for line in lines)


@dataclass
class _OpenList:
    dashed: list[int] = field(default_factory=list)  # the places among the blocks of its items that begin with "-"
    has_minus: bool = False
    starred: list[int] = field(default_factory=list)  # likewise, with "*"


class _BlockReader:
    """Gathers the parser's flat run of tokens into blocks."""

    def __init__(self) -> None:
        self.blocks: list[Prose] = []
        self._lists: list[_OpenList] = []
        self._marker = ""  # as typed, of the item that has just begun
        self._level = 0  # of the open heading
        self._underline = ""  # of the open heading, if it is written so
        self._quotations = 0  # that are open

    def take(self, token: "Token") -> None:
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self._add_bare_marker()
                self._lists.append(_OpenList())
            case "bullet_list_close" | "ordered_list_close":
                self._close_list()
            case "list_item_open":
                self._marker = token.info + token.markup
            case "list_item_close":
                self._add_bare_marker()
            case "blockquote_open" | "blockquote_close":
                self._add_bare_marker()
                self._quotations += token.nesting
            case "heading_open":
                self._level = int(token.tag.removeprefix("h"))
                self._underline = token.markup.strip("#")
            case "heading_close":
                self._level, self._underline = 0, ""
            case "hr":
                self._add(Divider())
            case "table":
                self._take_table(token.meta["rows"], token.meta["alignments"])
            case "inline" if self._underline:
                self._take_underlined(token.content)
            case "inline":
                self._take_text(token.content)

    def _take_underlined(self, text: str) -> None:
        """Only the line just above an underline is a heading. Under a sentence, dashes are a rule."""
        above, _break, last = text.rpartition("\n")
        level, self._level = self._level, 0
        if self._underline == "-" and is_sentence(last):
            self._take_text(text)
            self._add(Divider())
        else:
            self._take_text(above)
            self._level = level
            self._take_text(last)

    def _take_text(self, text: str) -> None:
        for part in read_inline(text):
            if isinstance(part, Figure):
                self._add(part)
            elif self._level:
                self._add(Heading(part, self._level))
            else:
                self._add_paragraph(part)

    def _take_table(self, rows: list[list[str]], alignments: list[str]) -> None:
        figures: list[Figure] = []
        self._add(table_of_rows([[_read_cell(cell, figures) for cell in row] for row in rows], alignments))
        self.blocks += figures

    def _add(self, block: Prose) -> None:
        self._add_bare_marker()
        self.blocks.append(block)

    def _add_bare_marker(self) -> None:
        """Keep the number or sign of an item that does not begin with words."""
        if self._marker:
            self._add_paragraph(())

    def _add_paragraph(self, spans: Spans) -> None:
        marker, self._marker = self._marker, ""
        if marker == "-":
            self._lists[-1].dashed.append(len(self.blocks))
            self._lists[-1].has_minus |= bool(AMOUNT.match(plain_text(spans)))
        if marker == "*":
            self._lists[-1].starred.append(len(self.blocks))
            marker = BULLET
        self.blocks.append(Paragraph(spans, len(self._lists), marker, self._quotations > 0))

    def _close_list(self) -> None:
        """Make its dashes bullets, unless one stands before a number: "- 1 if moving" may be a minus."""
        closed = self._lists.pop()
        for place in () if closed.has_minus else closed.dashed:
            item = self.blocks[place]
            assert isinstance(item, Paragraph)
            self.blocks[place] = item._replace(marker=BULLET)
        if not self._lists and closed.starred == [len(self.blocks) - 1]:
            self._keep_footnote_star()

    def _keep_footnote_star(self) -> None:
        """A lone starred item is a footnote, and no bullet, if a word of the block above it has a star."""
        *earlier, item = self.blocks[-2:]
        assert isinstance(item, Paragraph)
        above = without_comments(_words_of(earlier[0])) if earlier else ""
        if _STARRED_WORD.search(above) and not AMOUNT.match(plain_text(item.spans)):
            self.blocks[-1] = Paragraph(merge_spans([Span("* "), *item.spans]), quoted=item.quoted)


def _words_of(block: Prose) -> str:
    """The text of a table, or of a paragraph that is in no list."""
    if isinstance(block, ProseTable):
        return " ".join(plain_text(cell) for row in block.rows for cell in row)
    return plain_text(block.spans) if isinstance(block, Paragraph) and not block.depth else ""


def _read_cell(text: str, figures: list[Figure]) -> Spans:
    """The words of a cell. Its pictures are added to `figures`, to follow the table."""
    spans: list[Span] = []
    for part in read_inline(text):
        if isinstance(part, Figure):
            figures.append(part)
        else:
            spans += part
    return merge_spans(spans)
