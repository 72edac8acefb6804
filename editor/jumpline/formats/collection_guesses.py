"""What a row of a club's own spreadsheet most likely means, where it does not say: its type, its form and its width."""

from dataclasses import replace
from typing import NamedTuple

from jumpline.formats.collection_words import built_in_type, says_it_bends, type_in_name
from jumpline.i18n import _
from jumpline.model.board import MM_IN
from jumpline.model.collection import BARRIERS, FORMS, Collection, Measure, Piece, is_laid_in_lengths, usual_form
from jumpline.model.measures import number
from jumpline.model.terrain_types import BUILT_IN

_LONG_ALONE_MM = 450  # a single length of this much is taken to bend
_LONG_MM = 900  # and so are several, since nobody stores such sections
_BARRIER_WIDTH = {"cm": 1.5, "in": 0.5}
_WAY_WIDTH = {"cm": 5.0, "in": 2.0}


class Hints(NamedTuple):
    """What a row says besides its piece's keys."""

    words: str  # all of its cells
    type_words: str  # as they were written
    has_shape: bool
    length_bends: bool  # it is a total, or the sheet gives sections a column of their own


def with_guesses(given: Piece, hints: Hints, measure: Measure) -> tuple[Piece, set[str]]:
    """The piece that a row means, and which of "type", "form" and "width" were guessed. Its type may stay empty."""
    piece, guessed = given, set()
    if type := built_in_type(given.type):
        piece = replace(piece, type=type)
    elif type := type_in_name(hints.type_words or given.name or given.id):
        piece = replace(piece, type=type, name=given.name or hints.type_words)
        guessed.add("type")
    kind = BUILT_IN.get(piece.type)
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


def _as_lengths(piece: Piece, hints: Hints, measure: Measure) -> Piece:
    """A road, a hedge or the like, as sections or as a length that bends."""
    if piece.section or piece.outline or (piece.size and (piece.length or piece.width or hints.has_shape)):
        return piece
    if piece.length and hints.length_bends:
        return piece
    along, across = (max(piece.size), min(piece.size)) if piece.size else (piece.length or 0, piece.width)
    bends = says_it_bends(hints.words)
    if bends is None:
        bends = along * MM_IN[measure] >= (_LONG_ALONE_MM if piece.count == 1 else _LONG_MM)
    length = along or None
    return replace(piece, size=None, width=across, length=length if bends else None, section=None if bends else length)


def guess_text(collection: Collection, piece: Piece, guessed: set[str]) -> str:
    """A sentence that says what was guessed of a piece."""
    wide = _("{width} {unit} wide").format(width=number(piece.width or 0, 2), unit=collection.measured_in)
    said = {"type": collection.types[piece.type].title, "form": _(FORMS[piece.form]), "width": wide}
    guesses = "; ".join(text for key, text in said.items() if key in guessed)
    return _("Guessed for “{piece}”: {guesses}.").format(piece=piece.title[:40], guesses=guesses)
