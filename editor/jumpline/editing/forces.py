"""Making and placing sides and units."""

from dataclasses import replace
from typing import Any

from jumpline.editing import edits
from jumpline.editing.jumping_stands import glider_method
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.arrival import ArrivalTurn
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Entry, JumpLine, Unit
from jumpline.model.entities.forces import MEN, Showing
from jumpline.model.geometry import Point, ahead, in_ranks, shifted
from jumpline.model.sizes import Sizes
from jumpline.model.skirmish import BATTLE_SCALE
from jumpline.model.unit_kinds import GLIDER, NO_SYMBOL, PARATROOPS, UNIT_KINDS, symbol_kind
from jumpline.problems import InputError

_BATTALION_SCALE = 2000  # from here on a stand is a battalion
_MOST_IN_LINE = 12  # bases
_SQUAD, _COMPANY, _BATTALION = 10, 120, 600  # their usual strengths


def places_in_ranks(board: Board, centre: Point, men: int) -> tuple[Point, ...]:
    """Return places for figures in ranks about a point, 3 cm apart on the table."""
    return in_ranks(centre, men, 0.03 * board.scale)


def usual_showing(board: Board, unit: Unit) -> Showing:
    """How a unit is to be shown: as its author says, or else as figures only if it is a few men in a skirmish."""
    if unit.shown_as:
        return unit.shown_as
    if unit.positions:
        return "symbol" if unit.is_stand else "figures"
    is_squad = 1 < unit.strength <= limits.JUMPING_MEN and unit.counted_in == MEN and not unit.stands
    return "figures" if is_squad and is_skirmish(board) and unit.footprint is None and unit.mp is None else "symbol"


def is_skirmish(board: Board) -> bool:
    """Whether the scale is one at which a figure is one man."""
    return board.scale < BATTLE_SCALE


def is_company_on_one_base(board: Board, unit: Unit) -> bool:
    """Whether a unit stands as one symbol, and is too large or its scale too small for each man to be a sentry."""
    is_large = unit.stands or unit.strength > limits.JUMPING_MEN or not is_skirmish(board)
    return bool(unit.is_stand and unit.shown_as is None and unit.figure_count > 1 and is_large)


def new_unit(board: Board, like: Unit | None = None) -> dict[str, Any]:
    """The keys with which a new unit starts: those of a unit that it is `like`, or else what suits the scale."""
    if like:
        keys = ("kind", "symbol", "counted_in", "stands", "shown_as", "echelon", "footprint", "frontage_each")
        return {key: getattr(like, key) for key in keys} | {"size": like.strength}
    if is_skirmish(board):
        return {"size": _SQUAD}
    return {"size": _COMPANY if board.scale < _BATTALION_SCALE else _BATTALION, "shown_as": "symbol"}


def place_unit(board: Board, unit: Unit, at: Point) -> Unit:
    """Put a unit on the map, as its figures or as one symbol."""
    if usual_showing(board, unit) == "figures":
        if unit.figure_count > limits.STANDS:
            raise InputError(_too_many_figures(unit))
        figures = places_in_ranks(board, at, unit.figure_count)
        return replace(unit, at=None, figures=figures, size=unit.size if unit.stands else None)
    # Said outright, or an enemy who cannot see it would reckon each of its men as a sentry.
    shown_as: Showing | None = "symbol" if unit.figure_count > 1 else unit.shown_as
    return replace(unit, at=at, shown_as=shown_as, footprint=unit.footprint or usual_footprint(board, unit.stands))


def _too_many_figures(unit: Unit) -> str:
    message = _("“{unit}” would be more than {limit} figures. Say how many stands it has, and each will be one.")
    return message.format(unit=unit.title, limit=limits.STANDS)


def with_showing(board: Board, unit: Unit, shown_as: Showing) -> Unit:
    """Show a unit as a symbol or as figures. One that is on the map changes where it stands."""
    chosen = replace(unit, shown_as=shown_as)
    if unit.centre is None or unit.is_stand == (shown_as == "symbol"):
        return chosen
    return place_unit(board, replace(chosen, size=unit.strength, at=None, figures=()), unit.centre)


def usual_footprint(board: Board, stands: int | None = None) -> Point:
    """A stand of 4 × 2 cm, however it comes onto the table. Several bases in line take 2.5 cm each."""
    return round(max(0.04, 0.025 * min(stands or 1, _MOST_IN_LINE)) * board.scale, 6), round(0.02 * board.scale, 6)


def with_position(unit: Unit, at: Point) -> Unit:
    """A unit that is on the map, with its middle moved to a point."""
    x, y = unit.centre or at
    return unit.moved((at[0] - x, at[1] - y))


def with_strength(board: Board, unit: Unit, strength: int) -> Unit:
    """Give a unit so many men or guns. Where each is a figure on the map, it gains or loses figures."""
    if unit.stands or not unit.figures:
        return replace(unit, size=strength)
    return with_figures(unit, _so_many_figures(board, unit, strength))


def with_stands(board: Board, unit: Unit, stands: int | None) -> Unit:
    """Give a unit so many stands, or none. Its strength stays, and on the map each stand is then one figure."""
    size = unit.size or (None if unit.stands and stands else unit.strength)
    changed = replace(unit, stands=stands, size=size)
    return replace(changed, figures=_so_many_figures(board, unit, changed.figure_count)) if unit.figures else changed


def _so_many_figures(board: Board, unit: Unit, count: int) -> tuple[Point, ...]:
    """A unit's figures, less the last or with more beside them. Where most would be new, all form ranks afresh."""
    if count > max(limits.STANDS, len(unit.figures)):
        raise InputError(_too_many_figures(unit))
    if count > max(limits.JUMPING_MEN, 2 * len(unit.figures)) and unit.centre:
        return places_in_ranks(board, unit.centre, count)
    more = (shifted(unit.figures[-1], (0.03 * board.scale * n, 0)) for n in range(1, count - len(unit.figures) + 1))
    return (*unit.figures[:count], *more)


def with_figures(unit: Unit, figures: tuple[Point, ...]) -> Unit:
    """Give a unit these figures, which are its stands if it has any, and otherwise its men."""
    if unit.stands:
        return replace(unit, figures=figures, stands=len(figures))
    return replace(unit, figures=figures, size=unit.size and len(figures))


def move_figure(scenario: C, uid: int, figure: int, to: Point) -> C:
    """Move one figure of a unit, counted from 0."""

    def move(unit: Unit) -> list[Unit]:
        return [replace(unit, figures=(*unit.figures[:figure], to, *unit.figures[figure + 1 :]))]

    return edits.substitute(scenario, {uid}, move)


def remove_figure(scenario: C, uid: int, figure: int) -> C:
    """Remove one figure of a unit, counted from 0. The unit goes with its last."""

    def remove(unit: Unit) -> list[Unit]:
        left = unit.figures[:figure] + unit.figures[figure + 1 :]
        return [with_figures(unit, left)] if left else []

    return edits.substitute(scenario, {uid}, remove)


def with_arrival(unit: Unit, arrives: ArrivalTurn) -> Unit:
    """Give a unit its turn of arrival, or the dice for it. If it jumps, that is the turn of its jump."""
    return replace(unit, arrives=arrives)


def arriving_through(scenario: Content, unit: Unit, entry: Entry | None) -> Unit:
    """Give a unit an entry. It comes no earlier than that opens, and unless it jumps it stands just inside it."""
    if entry is None:
        return replace(unit, entry=None)
    unit = replace(unit, entry=entry.id)
    if isinstance(unit.arrives, int) and unit.arrives < (entry.turn or 1):
        unit = with_arrival(unit, entry.turn or 1)
    if unit.jumps:
        return unit
    unit = unit if unit.centre else place_unit(scenario.board, unit, entry.middle)
    board, sizes = scenario.board, Sizes.of(scenario.board)
    edge, inwards = board.nearest_edge(entry.middle)
    unit = replace(unit, facing=inwards) if unit.is_stand else unit
    west, north, east, south = unit.footprint_on(sizes).bounds
    depth = (east - west if inwards % 180 else south - north) + 6 * sizes.dot
    before = sum(each.entry == entry.id and each.uid != unit.uid and bool(each.positions) for each in scenario.units)
    x, y = ahead(edge, inwards, 14 * sizes.dot + depth * (before + 0.5))  # in column, behind those who came first
    return unit.moved((round(x - (west + east) / 2, 1), round(y - (north + south) / 2, 1)))


def with_kind(unit: Unit, kind: str) -> Unit:
    """Give a unit one of our kinds, with its symbol, or else the author's own word.

    His word brings the symbol that it suggests, unless he has chosen one or it says less than the unit's does.
    """
    from jumpline.formats.forces.kinds import guess_symbol, read_kind  # its tables of words would slow opening

    if kind in UNIT_KINDS:
        return _settled_in_air_or_on_ground(replace(unit, kind=kind, symbol=None), unit)
    had = unit.symbol_name if unit.symbol_name in (*UNIT_KINDS, NO_SYMBOL) else None
    suggested = guess_symbol(kind)
    if had == PARATROOPS:  # only a word for another arm grounds them, and never once they have a line
        says_no_more = unit.jump or read_kind(kind).comes_as == PARATROOPS or (suggested or "").endswith("infantry")
        if says_no_more and suggested != GLIDER:
            suggested = None
    elif unit.symbol not in (None, guess_symbol(unit.kind)):  # he chose it
        suggested = None
    symbol = (had or suggested) if suggested in (None, "infantry") else suggested
    is_implied = symbol == symbol_kind(kind) and symbol != PARATROOPS  # that symbol is what keeps a unit in the air
    return _settled_in_air_or_on_ground(replace(unit, kind=kind, symbol=None if is_implied else symbol), unit)


def with_symbol(unit: Unit, symbol: str | None) -> Unit:
    """Give a unit a symbol, and leave the word for its kind. With none, that word chooses."""
    is_implied = symbol == unit.kind
    return _settled_in_air_or_on_ground(replace(unit, symbol=None if is_implied else symbol), unit)


def _settled_in_air_or_on_ground(unit: Unit, was: Unit) -> Unit:
    """Settle whether a unit whose kind or symbol has changed starts in the air."""
    if was.jumps and unit.symbol_name == GLIDER != was.symbol_name and not unit.drop:
        return replace(unit, drop=glider_method(unit))
    if unit.is_airborne == was.is_airborne:
        return unit
    unit = replace(unit, starts=None)
    return unit if unit.is_airborne else replace(unit, jump=None, containers=0)


def with_drop(unit: Unit, id: str | None) -> Unit:
    """Give a unit a drop method. One that stood on the table is now aimed at where it stood."""
    line = unit.jump or (JumpLine(start=unit.centre, heading=unit.facing) if unit.centre else None)
    return replace(unit.unplaced(), drop=id, jump=line).starting(in_the_air=True)
