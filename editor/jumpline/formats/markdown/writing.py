"""Writing blocks of formatted text as Markdown that reads back as the same."""

import itertools
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote

from jumpline.formats.markdown.comments import OPENING, mask_comments, unmask_comments
from jumpline.formats.markdown.inline import read_inline
from jumpline.formats.markdown.syntax import AMOUNT, GREATER_THAN, is_address, is_wrapped
from jumpline.model.prose import (
    BULLET,
    RANGE,
    Divider,
    Figure,
    Heading,
    Link,
    Paragraph,
    Prose,
    ProseTable,
    Span,
    Spans,
    merge_spans,
    plain_text,
)

_MARKS = re.compile(r"(?i)[\\*|]|~(?=~)|(?<=~)~|(?<!\w)_|_(?!\w)|!(?=\[)|(?<=\])\(|<(?=br ?/?>)|(?<=\]):(?= +\S+\.\w)")
_RULES = {"": "---", "left": ":---", "center": ":---:", "right": "---:"}


def write_markdown(blocks: Iterable[Prose]) -> str:
    """Write blocks as Markdown."""
    parts = []
    for is_quoted, group in itertools.groupby(blocks, lambda block: isinstance(block, Paragraph) and block.quoted):
        text = _blocks_text(group)
        parts.append(_as_quotation(text) if text and is_quoted else text)
    return unmask_comments("\n\n".join(filter(None, parts)))


def _as_quotation(text: str) -> str:
    quoted = "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
    return f">\n{quoted}" if GREATER_THAN.match(quoted) else quoted


def _blocks_text(blocks: Iterable[Prose]) -> str:
    parts: list[str] = []
    for is_list, group in itertools.groupby(blocks, lambda block: isinstance(block, Paragraph) and block.depth > 0):
        if is_list:
            parts.append(_list_text([each for each in group if isinstance(each, Paragraph)]))
        else:
            parts += map(_block_text, group)
    return "\n\n".join(filter(None, parts))


def _list_text(items: list[Paragraph]) -> str:
    """Write a list and those within it. Its bullets are stars if a dash could be taken for a minus."""
    has_amounts = any(each.marker == BULLET and AMOUNT.match(plain_text(each.spans).lstrip()) for each in items)
    bullet = "*" if has_amounts or any(each.marker == "-" for each in items) else "-"
    text = ""
    indents: list[int] = []  # the width of the marker of each open list
    for item in items:
        if not plain_text(item.spans).strip() and item.marker in ("", BULLET):
            continue
        gap = "\n" if _follows_closely(item, len(indents)) else "\n\n"
        if item.marker:
            marker = item.marker.replace(BULLET, bullet) + " "
            indents = [*indents[: item.depth - 1], len(marker)]
        else:
            marker = ""
            indents = indents[: item.depth]
        text += gap + (marker.rjust(sum(indents)) + _lines(item.spans, " " * sum(indents))).rstrip()
    return text.strip()


def _follows_closely(item: Paragraph, open_lists: int) -> bool:
    """Whether an item needs no blank line above it: it goes on an open list, or starts one that Markdown will see."""
    if not (item.marker and open_lists):
        return False
    has_words = bool(plain_text(item.spans).strip())
    return item.depth <= open_lists or (has_words and item.marker in (BULLET, "+", "-", "1."))


def _block_text(block: Prose) -> str:
    match block:
        case Paragraph(spans):
            return _lines(spans, "")
        case Heading(spans, level):
            words = _one_line(spans)
            return words and "#" * level + " " + re.sub(r"(?=#+$)(?<!#)", r"\\", words)
        case ProseTable():
            return table_text(block)
        case Figure(file, caption):
            address = re.sub(r"[%()<>\s\\&|\"]", lambda found: quote(found[0]), file)
            return f"![{' '.join(_in_brackets(_escaped(caption)).split())}]({address})"
        case Divider():
            return "* * *"


def table_text(table: ProseTable) -> str:
    lines = ["| " + " | ".join(map(_one_line, row)) + " |" for row in table.rows]
    rules = "|".join(_RULES[each] for each in table.alignments or [""] * len(table.rows[0]))
    return "\n".join([lines[0], f"|{rules}|", *lines[1:]])


def _one_line(spans: Spans) -> str:
    return "<br>".join(part.strip() for part in _inline_text(spans).strip().split("\n"))


def _lines(spans: Spans, indent: str) -> str:
    """Write a paragraph, so that none of its lines begins another block or is joined to the one before."""
    lines = list(filter(None, (line.strip() for line in _inline_text(spans).split("\n"))))
    lines = [re.sub(r"^(?=([-+]|#+)( |$)|[-=: ]+$|>)", r"\\", line) for line in lines]
    lines = [re.sub(rf"^({RANGE}|\d+)(?=[.)]( |$))", r"\1\\", line) for line in lines]
    ended = (line + "\\" if is_wrapped(line, after) else line for line, after in itertools.pairwise([*lines, ""]))
    return f"\n{indent}".join(ended)


@lru_cache(4096)  # the editor writes the whole text on every key
def _inline_text(spans: Spans) -> str:
    """Write spans. Markdown cannot mark every part of a word, and then the marks are given up, never the letters."""
    for attempt in (spans, _with_plain_parts_of_words(spans)):
        if not any(span.bold or span.italic or span.link or span.struck for span in attempt):
            break
        text = _with_links(attempt)
        words = "".join(plain_text(part) for part in read_inline(text) if not isinstance(part, Figure))
        keeps_comments = len(OPENING.findall(unmask_comments(text))) >= len(OPENING.findall(words))
        if keeps_comments and words.split() == unmask_comments(plain_text(spans)).split():
            return text
    return _escaped(plain_text(spans))


def _with_plain_parts_of_words(spans: Spans) -> Spans:
    padded = (Span(" "), *merge_spans(list(spans)), Span(" "))
    found = []
    for left, span, right in zip(padded, padded[1:], padded[2:], strict=False):
        edges = (left.text[-1] + span.text[0], span.text[-1] + right.text[0])
        is_joined = any(len(edge.strip()) == 2 for edge in edges)
        found.append(span._replace(bold=False, italic=False) if is_joined else span)
    return merge_spans(found)


def _with_links(spans: Spans) -> str:
    text = ""
    for link, group in itertools.groupby(spans, lambda span: span.link):
        words = _with_emphasis(tuple(group))
        if link and words.strip() and is_address(link.address):
            text = re.sub(r"!$", r"\\!", text) + f"[{_in_brackets(words)}]({_link_target(link)})"
        else:
            text += words
    return text


def _link_target(link: Link) -> str:
    address = re.sub(r"[()<>\s\\|]", lambda found: quote(found[0]), link.address)
    title = re.sub(r'["\\|]', r"\\\g<0>", " ".join(link.title.split()))
    return f'{address} "{title}"' if title else address


def _with_emphasis(spans: Spans) -> str:
    """Write spans with their emphasis.

    Markdown ends no emphasis between punctuation and a letter, so there the punctuation is left outside it.
    """
    parts = []
    padded = (Span(" "), *merge_spans(list(spans)), Span(" "))
    for left, span, right in zip(padded, padded[1:], padded[2:], strict=False):
        mark = "**" if span.bold else ""
        if span.italic:
            mark += "*"
        if span.struck:
            mark += "~~"
        if not mark:
            parts.append(_escaped(span.text))
            continue
        start = _left_outside(span.text, left.text[-1])
        end = len(span.text) - _left_outside(span.text[start:][::-1], right.text[0])
        head, body, tail = map(_escaped, (span.text[:start], span.text[start:end], span.text[end:]))
        parts.append(f"{head}{mark}{body}{mark[::-1]}{tail}" if body else head + tail)
    return "".join(parts)


def _left_outside(text: str, neighbour: str) -> int:
    """How many characters at the start of a text cannot be within its emphasis, next to that neighbour."""
    outside = r"^\W*" if neighbour.isalnum() and not text[:1].isspace() else r"^\s*"
    return len(text) - len(re.sub(outside, "", text))


def _escaped(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", re.sub(r"[\t\r]", " ", mask_comments(text)))


def _in_brackets(text: str) -> str:
    return re.sub(r"[][]", r"\\\g<0>", text)
