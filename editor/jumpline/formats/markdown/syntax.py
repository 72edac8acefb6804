"""Jumpline's Markdown: CommonMark with tables, less whatever would change text that was typed with no thought of it.

A line break is a line break. "2d6*10" is no italics, "> 5 men" no quotation and "[Elite](+1)" no link. A row keeps all
its cells. Code, and HTML other than `<br>` and comments, are plain text.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

from jumpline.formats.markdown.comments import MASK_END
from jumpline.model.prose import RANGE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

AMOUNT = re.compile(r"\d|[dD]\d|[.,]\d|[½¼¾⅓⅔]")  # what a sign may stand before
GREATER_THAN = re.compile(rf">+\s*(=|(?!\d+[.)] )[-+−]?({AMOUNT.pattern}))")
LINE_BREAK_TAG = re.compile(r"(?i)<br ?/?>\n?")
_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_]|\()|(?<=[^\W_]|\))\*(?=\d)|(?<=\))\*(?=\()")
_AFTER_A_NUMBER = re.compile(r'(?<=\d)|(?<=\d[+%"”″])')
_ADDRESS = re.compile(r"(?i)^(https?://|mailto:|\.*/|#[^\W\d])|\w\.[a-z]{2,5}($|[/#?])")
_RANGE_MARKER = re.compile(rf"{RANGE}(?:([.)])(?=\s|$)|(?= +[^\sa-zà-ÿ]))")
_ALIGNMENTS = {":-": "left", "::": "center", "-:": "right"}
_WRAPPED_LENGTH = 60
_DEEPEST = 60  # levels of the parser's, of which a list takes two


def is_address(text: str) -> bool:
    """Whether what stands in a link's round brackets is a page or a file, and not a remark."""
    return bool(_ADDRESS.search(text))


def is_sentence(line: str) -> bool:
    """Whether a line is too long for a heading, or ends as none does."""
    return len(line) > _WRAPPED_LENGTH or line.endswith(".")


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line was only broken to fit a text editor: it is long, and runs on in lower case."""
    return len(line) > _WRAPPED_LENGTH and line[-1] not in f".:!?|\\ {MASK_END}" and following[:1].islower()


@cache
def parser() -> "MarkdownIt":
    """The parser. It leaves each block's text to be parsed apart, and gives a table as one token with its `rows`."""
    from markdown_it import MarkdownIt

    found = MarkdownIt("zero", {"maxNesting": _DEEPEST + 10})  # past that it would drop the rest of the text
    found.enable(["heading", "lheading", "hr", "list", "blockquote", "table"])
    found.enable(["emphasis", "strikethrough", "image", "link", "escape", "newline"])
    found.validateLink = lambda url: True  # type: ignore[method-assign]  # nothing is fetched; see `figure_path`
    found.normalizeLink = lambda url: url  # type: ignore[method-assign]
    found.block.ruler.at("list", _list, {"alt": ["paragraph", "blockquote"]})
    found.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "blockquote", "list"]})
    found.block.ruler.at("heading", _heading, {"alt": ["paragraph", "blockquote"]})
    found.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    found.inline.ruler.at("emphasis", _emphasis)
    found.inline.ruler.before("newline", "wrapped_line", _wrapped_line)
    found.inline.ruler.push("line_break_tag", _line_break_tag)
    return found


def _line_at(state: "StateBlock", line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _may_nest(state: "StateBlock", line: int) -> bool:
    """Whether a list, quotation or heading may open here. Just after an item's marker, as in "1. - 2", it is a sign."""
    last = state.tokens[-1] if state.tokens else None
    follows_a_marker = last and last.type == "list_item_open" and last.map and last.map[0] == line
    return state.level < _DEEPEST and not follows_a_marker


def _list(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import list_block

    if not (silent or _may_nest(state, start)):
        return False
    text, at, first = state.src, state.bMarks[start] + state.tShift[start], len(state.tokens)
    found = _RANGE_MARKER.match(text, at)
    if not (found and (found[1] or _follows_an_item(state, start, silent))):
        return list_block(state, start, end, silent)
    # The library knows only plain numbers, so it is shown one that is as wide as the range.
    state.src = text[:at] + "1.".zfill(len(found[0])) + text[found.end() :]
    is_list = list_block(state, start, end, silent)
    state.src = text
    if is_list and not silent:
        item = state.tokens[first + 1]
        item.info, item.markup = found[0], ""
    return is_list


def _follows_an_item(state: "StateBlock", line: int, silent: bool) -> bool:
    """Whether a line stands just under an item and not within it. Only there is "5+" a marker with no full stop."""
    if silent:
        return state.sCount[line] < state.blkIndent
    return bool(state.tokens) and state.tokens[-1].type.endswith("list_close") and not state.isEmpty(line - 1)


def _quotation(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import blockquote

    if GREATER_THAN.match(_line_at(state, start)):
        return False
    return (silent or _may_nest(state, start)) and blockquote(state, start, end, silent)


def _heading(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import heading

    return (silent or _may_nest(state, start)) and heading(state, start, end, silent)


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Read a table's rows whole, where the library would cut each to the length of the first."""
    from markdown_it.rules_block import table

    before = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    if not silent:
        del state.tokens[before:]
        lines = (start, *range(start + 2, state.line))
        state.push("table", "table", 0).meta = {
            "rows": [_split_row(_line_at(state, line)) for line in lines],
            "alignments": [
                _ALIGNMENTS.get(each[:1] + each[-1:], "") for each in _split_row(_line_at(state, start + 1))
            ],
        }
    return True


def _split_row(line: str) -> list[str]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", inside)]


def _emphasis(state: "StateInline", silent: bool) -> bool:
    """Read emphasis, but not in a multiplication, nor from a footnote's star after a number."""
    from markdown_it.rules_inline import emphasis

    start, before = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    for star in state.delimiters[before:]:
        if _TIMES.match(state.src, start):
            star.open = star.close = False
        elif _AFTER_A_NUMBER.match(state.src, start):
            star.open = False
    return True


def _wrapped_line(state: "StateInline", silent: bool) -> bool:
    text, at = state.src, state.pos
    if text[at] != "\n" or not is_wrapped(text[text.rfind("\n", 0, at) + 1 : at], text[at + 1 : at + 2]):
        return False
    if not silent:
        state.pending += " "
    state.pos += 1
    return True


def _line_break_tag(state: "StateInline", silent: bool) -> bool:
    found = LINE_BREAK_TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True
