"""Breaking text of several faces into lines."""

import re
from typing import NamedTuple

from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, text_width, wrapped
from jumpline.drawing.marks import Mark, Text
from jumpline.model.prose import Span, Spans


class Piece(NamedTuple):
    text: str
    face: Face
    x: float


def _face(span: Span, usual: Face) -> Face:
    if span.italic:
        return "bold_italic" if span.bold or usual in ("bold", "title") else "italic"
    if span.bold:
        return "bold" if usual in ("sans", "bold") else "bold_italic" if usual == "italic" else "title"
    return usual


def width_of(spans: Spans, size: float, face: Face) -> float:
    return sum(text_width(span.text, size, _face(span, face)) for span in spans)


def broken(spans: Spans, width: float, size: float, usual: Face) -> list[list[Piece]]:
    if len(spans) == 1:  # Qt knows where each script may be broken, and which way it runs
        face = _face(spans[0], usual)
        if "\n" not in spans[0].text and text_width(spans[0].text, size, face) <= width:
            return [[Piece(spans[0].text, face, 0)]]
        return [
            [Piece(line, face, 0)] for part in spans[0].text.split("\n") for line in wrapped(part, width, size, face)
        ]
    words: list[list[tuple[str, Face]]] = [[]]  # a word may change face part-way; a line break is a word of its own
    for span in spans:
        for part in re.findall(r"\n|[ \t]+|[^ \t\n]+", span.text):
            if part == "\n":
                words += [[(part, usual)], []]
            elif part[0] in " \t":
                words.append([])
            else:
                face = _face(span, usual)
                first, *rest = wrapped(part, width, size, face) if text_width(part, size, face) > width else [part]
                words[-1].append((first, face))
                words += [[(each, face)] for each in rest]
    lines, x, space = [list[Piece]()], 0.0, text_width(" ", size, usual)
    for word in filter(None, words):
        if word[0][0] == "\n" or (x and x + sum(text_width(text, size, face) for text, face in word) > width):
            lines, x = [*lines, []], 0
        for place, (text, face) in enumerate(word if word[0][0] != "\n" else ()):
            line = lines[-1]
            if line and line[-1].face == face:
                line[-1] = line[-1]._replace(text=line[-1].text + " " * (place == 0) + text)
            else:
                line.append(Piece(text, face, x))
            x = line[-1].x + text_width(line[-1].text, size, face) + space * (place == len(word) - 1)
    return lines if spans else []


def line_marks(line: list[Piece], x: float, y: float, size: float, colour: Colour) -> list[Mark]:
    return [Text(piece.text, (x + piece.x, y), size, piece.face, colour, align=0) for piece in line]
