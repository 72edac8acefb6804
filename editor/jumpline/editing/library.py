"""Ready-made units and symbols, and saved groups. Each is a small scenario, and keeps its size on the table."""

from collections.abc import Collection
from dataclasses import replace

from jumpline.editing import edits, forces, groups, picking
from jumpline.editing.taking.copying import copy_things
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import PARATROOPS, Entity, JumpLine, Owned, Symbol, Unit
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.geometry import Point
from jumpline.model.scenario import Scenario
from jumpline.model.transform import Transform

_BOARD = Board(width=100, height=100)  # at 1:100, so that the sizes below are centimetres on the table


def ready_made() -> list[Scenario]:
    """The units and symbols that the Pieces page offers."""

    def squad(name: str, men: int) -> tuple[str, Entity]:
        return name, Unit(id="squad", name=name, figures=forces.places_in_ranks(_BOARD, (0, 0), men))

    def stand(name: str, kind: str, footprint: Point, mp: float) -> tuple[str, Entity]:
        return name, Unit(id=kind, name=name, kind=kind, at=(0, 0), footprint=footprint, mp=mp)

    stick = Unit(id="stick", name=_("Paratroops"), kind=PARATROOPS, size=10, jump=JumpLine(start=(0, 0), heading=90))
    table: list[tuple[str, Entity]] = [
        (_("Stick of paratroops"), stick),
        squad(_("Rifle squad"), 10),
        squad(_("Picket"), 3),
        stand(_("Infantry battalion"), "infantry", forces.usual_footprint(_BOARD), 8),
        stand(_("Cavalry regiment"), "cavalry", (4, 3), 12),
        stand(_("Gun battery"), "artillery", (3, 3), 6),
    ]
    pieces = [_piece(name, unit) for name, unit in table]
    for kind, title in SYMBOL_KINDS.items():
        pieces.append(_piece(_("{symbol} (symbol)").format(symbol=_(title)), Symbol(kind=kind, at=(0, 0))))
    return pieces


def _piece(name: str, thing: Entity) -> Scenario:
    return edits.add(Scenario(name=name, board=_BOARD), thing)


def as_piece(scenario: Content, uids: Collection[int], name: str) -> Scenario:
    """Make a piece for the library from the chosen things. It belongs to no army."""
    return replace(copy_things(scenario, uids), name=name, sides=(), divisions=())


def with_squads_as_stands(piece: C) -> C:
    """A ready-made piece as it suits its board: in a battle, each squad is one stand."""

    def as_a_stand(unit: Unit) -> Unit:
        return replace(unit, stands=1) if unit.jumps else forces.with_showing(piece.board, unit, "symbol")

    return piece if forces.is_skirmish(piece.board) else piece.with_list("units", map(as_a_stand, piece.units))


def fit_piece(piece: C, board: Board, at: Point, side: str | None) -> C:
    """The piece at its table size on another board, centred on a point. Its units join `side`."""
    ratio = board.scale / piece.board.scale
    west, north, east, south = picking.extent(piece, list(piece.entities())) or (0, 0, 0, 0)
    centre = ((west + east) / 2, (north + south) / 2)
    shift = (round(at[0] - centre[0], 2), round(at[1] - centre[1], 2))
    by = Transform(centre, (ratio, ratio), shift=shift, widths=ratio)

    def fitted(thing: Entity) -> list[Entity]:
        thing = thing.transformed(by)
        return [
            replace(thing, side=side) if isinstance(thing, Unit) or (isinstance(thing, Owned) and thing.side) else thing
        ]

    uids = {thing.uid for thing in piece.entities()}
    return replace(groups.regroup_things(edits.substitute(piece, uids, fitted), uids, together=True), board=board)
