"""Text as the JSON that the templates read. Widths are in millimetres, and type in points."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from jumpline.drawing.fonts import Face, text_width
from jumpline.model.prose import Paragraph, Span, Spans, plain_text, runs_right_to_left
from jumpline.sheets.blocks import Facts, Title, spans
from jumpline.sheets.typeset.pictures import POINT, Json

_LONG_WORD = re.compile(r"\S{8,}")
_LINK = re.compile(r"(https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_LIST_STEP, _DEEPEST = 1.5, 8  # ems for each level of a list, and the levels that are indented
_SHORT_LEAD, _SHORT_LIST = 200, 360  # letters; a short list is never split
_LEAST_TITLE = 0.5  # of its usual size
_FACT_WIDTH = 28  # at least


def width_of(text: str, size: float, face: Face = "sans") -> float:
    """Return the width of the longest line of a text."""
    return max(text_width(line, size * POINT, face) for line in text.split("\n"))


def spans_json(text: Spans, width: float, size: float) -> list[Any]:
    """Return spans that are to be set in that width. Only a word that is wider still may be broken anywhere."""
    return [_span_json(span, width, size) for span in text]


def _span_json(span: Span, width: float, size: float) -> Any:
    pieces = _split_long_words(printable(span.text), width, size, "bold" if span.bold else "sans")
    link = span.link.address if span.link and _LINK.fullmatch(span.link.address) else None
    if len(pieces) == 1 and not (span.bold or span.italic or span.struck or link):
        return pieces[0]
    return {"pieces": pieces, "bold": span.bold, "italic": span.italic, "struck": span.struck, "link": link}


def printable(text: str) -> str:
    """Return text with a space for each control character, which a font would show as a box."""
    if text.isprintable():
        return text
    return "".join(" " if each != "\n" and unicodedata.category(each) in ("Cc", "Cs") else each for each in text)


def _split_long_words(text: str, width: float, size: float, face: Face) -> list[str]:
    cuts = [0]
    for word in _LONG_WORD.finditer(text):
        could_be_wider = len(word[0]) * size * POINT > width  # no letter is wider than its size
        if could_be_wider and width_of(word[0], size, face) > width:
            cuts += (at for at in range(word.start() + 1, word.end()) if _may_cut_before(text[at]))
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _may_cut_before(letter: str) -> bool:
    """Whether it is a letter of its own, in a script whose lines Typst does not break by itself."""
    return unicodedata.category(letter)[0] not in "MC" and unicodedata.east_asian_width(letter) != "W"


def text_json(kind: str, text: Spans, width: float, size: float) -> Json:
    wider_type = 1.15  # than the sans serif that is measured
    return {
        "kind": kind,
        "spans": spans_json(text, width / wider_type, size),
        "rtl": runs_right_to_left(plain_text(text)),
    }


def paragraphs_json(paragraphs: Sequence[Paragraph], width: float, size: float) -> list[Json]:
    """Return a run of paragraphs. The items of a list share one width for their markers, so their text lines up."""
    em = size * POINT
    markers: dict[int, float] = {}
    for each in paragraphs:
        marker = min(text_width(each.marker, em * 1.08, "serif"), width / 3)
        markers[each.depth] = max(markers.get(each.depth, (_LIST_STEP - 0.7) * em), marker)
    is_short_list = sum(len(plain_text(each.spans)) + 40 for each in paragraphs if each.marker) < _SHORT_LIST
    found = []
    for each, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
        levels_above = range(1, min(each.depth, _DEEPEST) + (0 if each.marker else 1))
        indent = min(sum(markers.get(level, em) + 0.45 * em for level in levels_above), width / 2)
        item = text_json("paragraph", each.spans, width - indent - markers[each.depth] - em, size)
        item |= {"marker": each.marker, "marker_width": markers[each.depth], "indent": indent, "quoted": each.quoted}
        words = plain_text(each.spans).rstrip()
        item["leads"] = words.endswith(":") and len(words) < _SHORT_LEAD and not each.marker  # into a list or a table
        item["leads"] |= bool(each.marker and following and following.marker and is_short_list)
        item["quote_goes_on"] = bool(following and following.quoted)
        found.append(item | {"below": 0.6 if following and following.depth else 0.85})
    return found


def title_scale(title: str, width: float, size: float) -> float:
    """Return the share of its size that keeps a title to one line, or else to a few."""
    lines = width_of(title, size, "title") / width * 1.03
    return 1 / lines if 1 < lines < 1.35 else min(1, max(_LEAST_TITLE, (1.8 / max(lines, 1)) ** 0.5))


def title_json(title: Title, width: float, size: float) -> Json:
    scale = title_scale(title.text, width, size)
    return text_json("title", spans(title.text), width, size * scale) | {
        "scale": scale,
        "lines": [spans_json(spans(line), width, size / 2) for line in title.lines],
    }


def fact_shares(facts: Facts, width: float, size: float) -> list[float]:
    """Return the columns' shares for facts side by side, in as few rows as hold them. A longer one has more."""
    rows = -(-len(facts.facts) // max(1, int(width // _FACT_WIDTH)))
    columns = -(-len(facts.facts) // rows)
    wanted = [min(max(width_of(label, size), width_of(text, size)), width / 2) + 8 for label, text in facts.facts]
    return [max(wanted[column::columns]) for column in range(columns)]


def facts_json(facts: Facts, width: float, size: float) -> Json:
    shares = fact_shares(facts, width, size)
    columns = len(shares)
    rooms = [share / sum(shares) * (width - 4 * columns) for share in shares]
    return {
        "kind": "facts",
        "shares": shares,
        "facts": [
            [spans_json(spans(text), rooms[index % columns], size) for text in fact]
            for index, fact in enumerate(facts.facts)
        ],
    }
