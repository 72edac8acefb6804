"""A scenario's whole map, put together."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF

from jumpline.drawing import furniture
from jumpline.drawing.dead_ground import veil_marks, viewpoint_marks
from jumpline.drawing.fonts import elide_text
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.jumping import jump_marks
from jumpline.drawing.key import KeyEntry, dead_ground_entries, key_entries, landing_entries, number_entries
from jumpline.drawing.key_layout import fits_an_entry, key_marks
from jumpline.drawing.legible_units import with_legible_units
from jumpline.drawing.lettering.hex_names import legible_hex_names
from jumpline.drawing.lettering.layout import Lettering, lettering_of
from jumpline.drawing.marks import Group, Mark, Text
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.ratings import rules_in_use
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.model.content import LISTS
from jumpline.model.map_options import MapOptions
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.resolution import Man
from jumpline.rules.sight.outline import dead_area
from jumpline.rules.sight.viewpoints import shade_at

_WIDEST_MARGIN = 400  # dots
_FEW_NUMBERS = 3  # which go into the key, sooner than have a list of their own
_KEY_SHARE = 0.195  # of the board's height


def board_rect(scenario: View) -> QRectF:
    return QRectF(0, 0, scenario.board.width, scenario.board.height)


def named_pieces(lettering: Lettering) -> list[Mark]:
    """The marks of every piece of a lettering's view, and of their names."""
    view = lettering.view
    return [
        *(mark for piece in pieces_of(view) for mark in piece_marks(view, piece)),
        *(mark for name in lettering.names.values() for mark in name.marks()),
    ]


def _sheet_holding(scenario: View, marks: list[Mark]) -> QRectF:
    """The sheet, grown to hold what stands off the board, unless that is so far off that the map would be lost."""
    dot = Sizes.of(scenario.board).dot
    widest = _WIDEST_MARGIN * dot
    board, sheet = board_rect(scenario), furniture.sheet_rect(scenario.board)
    limit = board.adjusted(-widest, -widest, widest, widest)
    for box in (mark.bounds() for mark in marks):
        if limit.contains(box) and not board.adjusted(-8 * dot, -8 * dot, 8 * dot, 8 * dot).contains(box):
            sheet |= box.adjusted(-8 * dot, -4 * dot, 8 * dot, (furniture.FOOTER - 18) * dot)
    return sheet


def without_layers(view: View, layers: frozenset[str]) -> View:
    """The view without the things on these layers of an export."""
    if "secrets" in layers:
        for name in LISTS.values():
            view = view.with_list(name, (each for each in getattr(view, name) if not getattr(each, "secret", False)))
    for name in layers & {"units", "objectives", "zones", "arrows", "labels"}:
        view = view.with_list(name, ())
    return view.with_list("entries", ()) if "arrows" in layers else view


def _piece_layers(lettering: Lettering) -> dict[str, list[Mark]]:
    """A layer for each kind of piece, and one for the names."""
    layers: dict[str, list[Mark]] = {}
    for piece in pieces_of(lettering.view):
        layers.setdefault(piece.list_name, []).extend(piece_marks(lettering.view, piece))
    layers["names"] = [mark for name in lettering.names.values() for mark in name.marks()]
    return layers


def map_layers(
    view: View, pixels: float, options: MapOptions, landings: Sequence[Man] = ()
) -> tuple[dict[str, list[Mark]], QRectF]:
    """The map by named layers, detailed enough to be `pixels` wide, and the rectangle that it fills."""
    without = options.without
    if view.units:  # the key's ratings stay the same when they are left out
        view = replace(view, uses=rules_in_use(view))
    watching = without_layers(view, without & {"secrets"})  # units that are not drawn still look
    view = without_layers(replace(view, style=options.style), without)
    if not (options.board_only or options.px_per_inch):  # those are played on, and so measure true
        view = with_legible_units(view)
    dot = Sizes.of(view.board).dot
    viewpoint = options.dead_ground
    marked = replace(view, units=view.units or watching.units, zones=watching.zones)
    eyes = viewpoint_marks(marked, viewpoint, dot, style_of(view)) if viewpoint else []
    boxes = [(box.left(), box.top(), box.right(), box.bottom()) for box in (eye.bounds() for eye in eyes)]
    lettering = Lettering(view, {}) if "labels" in without else lettering_of(view, clear_of=boxes)
    pieces = _piece_layers(lettering) | {"landings": jump_marks(landings, dot)}
    every = [mark for marks in pieces.values() for mark in marks]
    sheet = board_rect(view) if options.board_only else _sheet_holding(view, every)
    terrain = TerrainArtist().marks(view, board_rect(view), pixels / sheet.width(), by_difficulty=options.by_difficulty)
    layers: dict[str, list[Mark]] = {
        "terrain": [terrain],
        "grid": [] if "grid" in without else [*grid_marks(view), *legible_hex_names(view, lettering)],
    }
    entries = []
    if viewpoint:
        shade, style = shade_at(watching, viewpoint), style_of(view)
        layers["dead ground"] = veil_marks(dead_area(shade), dot, style)
        pieces["eyes"] = eyes  # last, or a name that was put by hand could hide the only one
        entries = dead_ground_entries(1 - shade.share, style)
    if not options.board_only:
        layers["frame"] = [*furniture.frame(view), *furniture.footer(view, sheet)]
    layers |= {name: [Group(marks, clip=sheet)] for name, marks in pieces.items() if marks}
    if options.board_only:
        return layers, sheet
    if "key" in without:
        entries = []
    else:
        entries += [*key_entries(view, by_difficulty=options.by_difficulty), *landing_entries(landings)]
    under, height = _under_the_map(lettering, entries, sheet.width() / dot - 2 * furniture.MARGIN)
    layers["key"] = [Group(under, (sheet.left() + furniture.MARGIN * dot, sheet.bottom() + 2 * dot), dot)]
    header = 0.0
    if "title" not in without:
        layers["title"] = furniture.header(view, sheet)
        header = furniture.HEADER * dot
    return layers, sheet.adjusted(0, -header, 0, height * dot)


def _under_the_map(lettering: Lettering, entries: list[KeyEntry], width: float) -> tuple[list[Mark], float]:
    """The list of numbers, the key and the credit, in dots, and their height."""
    style = style_of(lettering.view)
    numbered = lettering.numbered
    if entries and len(numbered) <= _FEW_NUMBERS and all(fits_an_entry(wording.text) for _number, wording in numbered):
        entries, numbered = [*number_entries(numbered), *entries], ()
    marks, listed = furniture.number_list(numbered, width, style)
    board = lettering.view.board
    key, height = key_marks(entries, width, _KEY_SHARE * board.height / Sizes.of(board).dot, style)
    marks.append(Group(key, (0, listed)))
    bottom = listed + height + 14
    if credit := elide_text(lettering.view.credit, width, 11, "italic"):
        marks.append(Text(credit, (0, listed + height + 10), 11, "italic", style["grey"], align=0))
        bottom += 14
    return marks, bottom
