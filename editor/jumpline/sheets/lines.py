"""Breaking text of several faces into lines."""

import re
from typing import NamedTuple, TypeAlias

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, text_width, wrap_text
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.prose import Span, Spans, has_right_to_left, plain_text, runs_right_to_left
from jumpline.sheets.right_to_left import in_reading_order


class Fragment(NamedTuple):
    """A part of a line that is all in one face."""

    text: str
    face: Face
    x: float = 0  # from the start of the line
    struck: bool = False


Line: TypeAlias = list[Fragment]
_Word: TypeAlias = list[Fragment]  # it may change face part-way


def _face_of(span: Span, usual: Face) -> Face:
    if span.italic:
        return "bold_italic" if span.bold or usual in ("bold", "title") else "italic"
    if not span.bold:
        return usual
    if usual in ("sans", "bold"):
        return "bold"
    return "bold_italic" if usual == "italic" else "title"


def width_of(spans: Spans, size: float, face: Face) -> float:
    """How wide the text is on one line."""
    return sum(text_width(span.text, size, _face_of(span, face)) for span in spans)


def break_lines(spans: Spans, width: float, size: float, usual: Face) -> list[Line]:
    """Breaks text into lines no wider than `width`. `usual` is the face of what is neither bold nor italic."""
    text = plain_text(spans)
    if not has_right_to_left(text):
        return _break_as_typed(spans, width, size, usual)
    # Reordering keeps only the faces of words, so those that are struck out keep their marks.
    marked = tuple(each._replace(text=f"~~{each.text}~~", struck=False) if each.struck else each for each in spans)
    lines = _break_as_typed(marked, width, size, usual)
    return [_reordered(line, size, is_reversed=runs_right_to_left(text)) for line in lines]


def _reordered(line: Line, size: float, *, is_reversed: bool) -> Line:
    """A line that holds Hebrew or Arabic, with its words where they are read. Qt orders those of one fragment."""
    if len(line) < 2 and all(runs_right_to_left(each.text) == is_reversed for each in line):
        return line
    parts = []
    end = 0.0
    for text, face, x, _struck in line:
        parts.append((f" {text}" if x > end + 1e-6 else text, face))
        end = x + text_width(text, size, face)
    return [Fragment(*word) for word in in_reading_order(parts, size, is_reversed=is_reversed)]


def _break_as_typed(spans: Spans, width: float, size: float, usual: Face) -> list[Line]:
    if not spans:
        return []
    if len(spans) == 1 and not spans[0].struck:
        return _break_one_face(spans[0].text, width, size, _face_of(spans[0], usual))
    space = text_width(" ", size, usual)
    lines: list[Line] = [[]]
    x = 0.0
    for word in _split_words(spans, width, size, usual):
        is_break = word[0].text == "\n"
        if is_break or (x and x + sum(text_width(each.text, size, each.face) for each in word) > width):
            lines.append([])
            x = 0
        if not is_break:
            x = _add_word(lines[-1], word, x, size) + space
    return lines


def _break_one_face(text: str, width: float, size: float, face: Face) -> list[Line]:
    """Leaves the breaking to Qt, which knows where each script may be broken, and which way it runs."""
    if "\n" not in text and text_width(text, size, face) <= width:
        return [[Fragment(text, face)]]
    return [[Fragment(line, face)] for part in text.split("\n") for line in wrap_text(part, width, size, face)]


def _split_words(spans: Spans, width: float, size: float, usual: Face) -> list[_Word]:
    """Splits text at its spaces. A line break is a word of its own, and a word wider than a line becomes several."""
    words: list[_Word] = [[]]
    for span in spans:
        face = _face_of(span, usual)
        for part in re.findall(r"\n|[ \t]+|[^ \t\n]+", span.text):
            if part == "\n":
                words += [[Fragment(part, usual)], []]
            elif part[0] in " \t":
                words.append([])
            else:
                first, *rest = wrap_text(part, width, size, face) if text_width(part, size, face) > width else [part]
                words[-1].append(Fragment(first, face, struck=span.struck))
                words += [[Fragment(each, face, struck=span.struck)] for each in rest]
    return [word for word in words if word]


def _add_word(line: Line, word: _Word, x: float, size: float) -> float:
    """Adds a word to a line at `x`, and returns where it ends."""
    gap = " "
    for fragment in word:
        if line and (line[-1].face, line[-1].struck) == (fragment.face, fragment.struck):
            line[-1] = line[-1]._replace(text=line[-1].text + gap + fragment.text)
        else:
            line.append(fragment._replace(x=x))
        x = line_width(line, size)
        gap = ""
    return x


def line_width(line: Line, size: float) -> float:
    if not line:
        return 0
    last = line[-1]
    return last.x + text_width(last.text, size, last.face)


def draw_line(line: Line, x: float, y: float, size: float, colour: Colour) -> list[Mark]:
    marks: list[Mark] = [Text(each.text, (x + each.x, y), size, each.face, colour, align=0) for each in line]
    for each in line:
        if each.struck:
            stroke = paths.line((x + each.x, y), (x + line_width([each], size), y))
            marks.append(Ink(stroke, line=colour, width=size / 14))
    return marks
