"""What a row of a club's own spreadsheet most likely means, where it does not say: its type, its form and its width."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from jumpline.formats.collection_words import built_in_type, says_it_is_cut, type_in_name, way_form_in
from jumpline.i18n import _
from jumpline.model.board import MM_IN
from jumpline.model.collection import BARRIERS, Collection, Measure, Piece, is_laid_in_lengths, usual_form
from jumpline.model.measures import number
from jumpline.model.terrain_types import BUILT_IN
from jumpline.model.way_pieces import JUNCTIONS, Way, is_way

_LONG_ALONE_MM = 450  # a single length of this much is taken to bend
_BARRIER_WIDTH = {"cm": 1.5, "in": 0.5}
_WAY_WIDTH = {"cm": 5.0, "in": 2.0}


class Hints(NamedTuple):
    """What a row says besides its piece's keys."""

    title: str  # its name, type and shape
    notes: str
    type_words: str  # as they were written
    has_shape: bool
    length_bends: bool  # it is a total, or the sheet gives sections a column of their own
    is_side: bool  # its length was a lone figure for its size
    widths: Mapping[str, float]  # as `way_widths` gives them


def with_guesses(given: Piece, hints: Hints, measure: Measure) -> tuple[Piece, set[str]]:
    """The piece that a row means, and which of "type", "form" and "width" were guessed. Its type may stay empty."""
    piece, guessed = given, set()
    if type := built_in_type(given.type):
        piece = replace(piece, type=type)
    elif type := type_in_name(hints.type_words or given.name or given.id):
        piece = replace(piece, type=type, name=given.name or hints.type_words)
        guessed.add("type")
    form = way_form_in(hints.title, hints.notes)
    if form and not piece.type:
        piece = replace(piece, type="road")
        guessed.add("type")
    kind = BUILT_IN.get(piece.type)
    if form and kind and is_way(kind) and not piece.outline and (piece.size or piece.length or piece.section):
        outline = _as_way(piece, form, hints, measure).outline()
        piece = replace(piece, outline=outline, size=None, shape="rectangle", length=None, section=None, width=None)
        return piece, guessed | {"form"}
    if hints.is_side and piece.length and not piece.width and not (kind and is_laid_in_lengths(kind)):
        piece = replace(piece, size=(piece.length, piece.length), length=None)
        guessed.add("width")
    if kind and is_laid_in_lengths(kind):
        if (piece.length or piece.section) and not piece.width:
            piece = replace(piece, width=(_BARRIER_WIDTH if kind.id in BARRIERS else _WAY_WIDTH)[measure])
            guessed.add("width")
        laid = _as_lengths(piece, hints, measure)
    else:
        if (kind or not piece.type) and piece.length and piece.width and not piece.size:
            piece = replace(piece, size=(piece.length, piece.width), length=None, width=None)
        is_round = kind and piece.size and not hints.has_shape and usual_form(kind) == "round"
        laid = replace(piece, shape="round") if is_round else piece
    return laid, guessed | ({"form"} if laid.form != piece.form else set())


def way_widths(pieces: Iterable[Piece]) -> dict[str, float]:
    """The commonest width of the straight pieces of each type."""
    counts = Counter((piece.type, piece.width) for piece in pieces if piece.width)
    return dict(each for each, _count in reversed(counts.most_common()))


def _as_way(piece: Piece, form: str, hints: Hints, measure: Measure) -> Way:
    """A curve or a junction. Where its size does not give the road's width, that is the width of the straights."""
    given = piece.size or (piece.length or piece.section or 0, piece.width or 0)
    along, across = max(given), min(given)
    alike = (
        width
        for type, width in hints.widths.items()
        if type in BUILT_IN and is_way(BUILT_IN[type]) and BUILT_IN[type].water == BUILT_IN[piece.type].water
    )
    usual = hints.widths.get(piece.type) or next(alike, _WAY_WIDTH[measure])
    width = usual if usual < (across or along) else (across or along) / 2
    if form in JUNCTIONS:
        is_strip = 0 < across <= along / 2
        return Way(form, along, along, across) if is_strip else Way(form, along, across or along, width)
    if across == along:  # a square tile holds a quarter of a circle
        return Way("curve90", (along - width / 2) * math.pi / 2, width)
    return Way(form, along, across or width)


def _as_lengths(piece: Piece, hints: Hints, measure: Measure) -> Piece:
    """A road, a hedge or the like, as sections or as a length that bends."""
    if piece.section or piece.outline or (piece.size and (piece.length or piece.width or hints.has_shape)):
        return piece
    if piece.length and hints.length_bends:
        return piece
    along, across = (max(piece.size), min(piece.size)) if piece.size else (piece.length or 0, piece.width)
    bends = says_it_is_cut(f"{hints.title} {hints.notes}")
    if bends is None:
        bends = piece.count == 1 and along * MM_IN[measure] >= _LONG_ALONE_MM
    length = along or None
    return replace(piece, size=None, width=across, length=length if bends else None, section=None if bends else length)


def guess_text(collection: Collection, piece: Piece, guessed: set[str]) -> str:
    """A sentence that says what was guessed of a piece."""
    wide = _("{width} {unit} wide").format(width=number(piece.sides[1], 2), unit=collection.measured_in)
    said = {"type": collection.types[piece.type].title, "form": piece.form_title, "width": wide}
    guesses = "; ".join(text for key, text in said.items() if key in guessed)
    return _("Guessed for “{piece}”: {guesses}.").format(piece=piece.title[:40], guesses=guesses)
