"""How a map is to be exported, and the presets for virtual tabletops."""

from dataclasses import dataclass, replace

from jumpline.i18n import N_
from jumpline.model.board import MM_IN, Board
from jumpline.model.viewpoint import Viewpoint

LAYERS = {
    "grid": N_("Grid"),
    "units": N_("Units"),
    "objectives": N_("Objectives"),
    "zones": N_("Deployment zones"),
    "arrows": N_("Arrows and entries"),
    "labels": N_("Names and labels"),
    "secrets": N_("Secret things"),
    "key": N_("Key"),
    "title": N_("Title"),
}
STYLES = {"colour": N_("Colour"), "line": N_("Black on white")}
TABLETOPS = {"roll20": "Roll20", "foundry": "Foundry", "simulator": "Tabletop Simulator"}
MOST_PIXELS = 12_000  # across
_VTT_PIXELS = 100  # to a cell, unless told


@dataclass(frozen=True, kw_only=True)
class MapOptions:
    style: str = "colour"
    without: frozenset[str] = frozenset()
    board_only: bool = False
    by_difficulty: bool = False
    dead_ground: Viewpoint | None = None  # from which it is shaded
    width: int = 2000
    px_per_inch: float | None = None  # of the table, in place of `width`
    paper: str = "a4"
    sideways: bool | None = None  # the paper; with None, whichever way gives the larger map
    most_bytes: int | None = None


def table_inches(board: Board, metres: float) -> float:
    """Return a distance on the ground as inches on the table."""
    return board.table_mm(metres) / MM_IN["in"]


def for_universal_vtt(options: MapOptions) -> MapOptions:
    """Return options for the board alone, at a whole number of pixels to the inch, as that format must have it."""
    return replace(options, board_only=True, px_per_inch=round(options.px_per_inch or _VTT_PIXELS))


def for_tabletop(tabletop: str, board: Board, options: MapOptions) -> MapOptions:
    """Return options for the bare ground, at the size that a tabletop asks for. It has its own grid and pieces."""
    bare = replace(options, without=frozenset(LAYERS) - {"secrets"}, board_only=True, most_bytes=None)
    if tabletop == "roll20":
        return replace(bare, px_per_inch=70, most_bytes=10_000_000)
    if tabletop == "foundry":
        return replace(bare, px_per_inch=100)
    return replace(bare, px_per_inch=None, width=int(4096 * min(1, board.width / board.height)))
