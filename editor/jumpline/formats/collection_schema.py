"""The keys of a collection's file, and what is checked of a collection however it was read."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.formats.collection_words import SHAPES, built_in_type
from jumpline.formats.records import ById, Record
from jumpline.formats.schema import TERRAIN_TYPE
from jumpline.formats.values import TEXT, ListOf, Number, Numbers, Points, Report, TypeName, Word
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.collection import Collection, Piece
from jumpline.model.terrain_types import BUILT_IN
from jumpline.problems import with_suggestion

BY = re.compile(r"(?i)\s*(?:[x×*]|\bby\b|\bpor\b)\s*")  # between the two figures of a size
ACROSS = Number(least=0.05, most=limits.PIECE_SIZE)
LENGTH = Number(least=0.05, most=limits.PIECE_LENGTH)
COUNT = Number(least=0, most=limits.PIECES_ALIKE, whole=True)


class _Size(Numbers):
    """Two numbers, which may also be written as `8x6`."""

    def parse(self, text: str) -> tuple[float, ...]:
        parts = BY.split(text)
        return tuple(map(self.each.parse, parts)) if len(parts) == self.count else super().parse(text)


def piece_fault(piece: Piece) -> str | None:
    """What is wrong with a piece's keys taken together, if anything."""
    given = [key for key in ("size", "outline", "length", "section") if getattr(piece, key)]
    if not given:
        return _("“{piece}” needs a “size”, an “outline”, a “length” or a “section”.").format(piece=piece.title)
    if len(given) > 1:
        message = _("“{piece}” has both “{one}” and “{other}”. Give only one.")
        return message.format(piece=piece.title, one=given[0], other=given[1])
    if (piece.length or piece.section) and not piece.width:
        return _("“{piece}” needs a “width”.").format(piece=piece.title)
    if piece.width and not (piece.length or piece.section):
        return _("“{piece}” has a “width”, which goes only with a “length” or a “section”.").format(piece=piece.title)
    if piece.shape == "round" and not piece.size:
        return _("“{piece}” is round, so it needs a “size”.").format(piece=piece.title)
    return _outline_fault(piece) if piece.outline else None


def _outline_fault(piece: Piece) -> str | None:
    points = piece.outline.array
    if len(points) > limits.PIECE_POINTS:
        return _("A piece’s outline can have at most {limit} points.").format(limit=limits.PIECE_POINTS)
    if not shapely.Polygon(points).is_valid:
        return _("The outline of “{piece}” crosses itself, or encloses nothing.").format(piece=piece.title)
    if not all(ACROSS.least <= side <= ACROSS.most for side in np.ptp(points, axis=0)):
        return _("The outline of “{piece}” is too small or too large for a table.").format(piece=piece.title)
    return None


PIECE = Record(
    Piece,
    {
        "id": TEXT,
        "name": TEXT,
        "type": TypeName(),
        "size": _Size(2, ACROSS),
        "shape": Word(SHAPES),
        "outline": Points(ring=True),
        "length": LENGTH,
        "section": ACROSS,
        "width": ACROSS,
        "count": COUNT,
    },
    fault=piece_fault,
)
COLLECTION = Record(
    Collection,
    {
        "name": TEXT,
        "measured_in": Word({"cm": "cm", "in": "in", "inches": "in"}),
        "terrain_types": ById(TERRAIN_TYPE),
        "pieces": ListOf(PIECE),
    },
    pinned=("measured_in",),
)


def too_many_kinds() -> str:
    return _("A collection can list at most {limit} kinds of piece.").format(limit=limits.KINDS_OF_PIECE)


def settle(collection: Collection, lines: Sequence[int], report: Report) -> Collection:
    """Give each piece the type that its word names, and report unknown words and repeated ids at their `lines`."""
    known = {"", *BUILT_IN, *(kind.id for kind in collection.terrain_types)}
    first_lines: dict[str, int] = {}
    pieces = []
    for piece, line in zip(collection.pieces, lines, strict=True):
        if piece.id in first_lines:
            message = _("The id “{id}” is already used on line {line}.")
            report.add(message.format(id=piece.id, line=first_lines[piece.id]), line)
        first_lines.setdefault(piece.id, line)
        type = piece.type if piece.type in known else built_in_type(piece.type) or piece.type
        if type not in known:
            known.add(type)
            message = _("“{type}” is not a built-in terrain type. It plays as open ground unless a map describes it.")
            report.add(with_suggestion(message.format(type=type[:40]), type, BUILT_IN), line, "warning")
        pieces.append(replace(piece, type=type))
    return replace(collection, pieces=tuple(pieces))
