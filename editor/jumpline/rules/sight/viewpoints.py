"""The eyes at a viewpoint, and the ground that they see."""

from dataclasses import replace
from functools import lru_cache

from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.measures import plain_number
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import references_of, viewpoint_of, watcher_at
from jumpline.problems import InputError
from jumpline.rules.sight.shade import Shade, fineness_for, shade_from
from jumpline.rules.sight.watchers import eyes_of, figures_of, is_on_board, zones_of, zones_watched_from


def refuse_off_the_board(board: Board, at: Point) -> None:
    if not is_on_board(board, at):
        message = _("The point {x},{y} is off the board, which is {width} by {height} game metres.")
        x, y, width, height = (plain_number(each, 3) for each in (*at, board.width, board.height))
        raise InputError(message.format(x=x, y=y, width=width, height=height))


def eyes_at(scenario: Content, viewpoint: Viewpoint, *, closely: bool = False) -> list[Point]:
    """Return the points that look. Raises InputError, with the cause, if there are none."""
    if viewpoint.at:
        refuse_off_the_board(scenario.board, viewpoint.at)
        return [viewpoint.at]
    ((kind, id),) = references_of(viewpoint)
    watcher = scenario.require(kind, id)
    if eyes := eyes_of(scenario, watcher, closely=closely):
        return eyes
    if kind is Unit:
        message = _("“{name}” has no men at a known place on the board, so there is nowhere to look from.")
    elif kind is Zone:
        message = _("“{name}” is off the board, so there is nowhere to look from.")
    else:
        message = _("“{name}” has no placed unit or known zone to look from.")
    raise InputError(message.format(name=watcher.title))


def can_look(scenario: Content, viewpoint: Viewpoint) -> bool:
    try:
        return bool(eyes_at(scenario, viewpoint))
    except InputError:
        return False


def viewpoints_in(scenario: Content) -> list[Viewpoint]:
    """Return those of the sides, the zones and the units that have somewhere to look from."""
    units = [unit for unit in scenario.units if figures_of(scenario, unit)]
    placed = {unit.side for unit in units}
    sides = [side for side in scenario.sides if side.id in placed or zones_watched_from(scenario, side)]
    return [*map(viewpoint_of, sides), *map(viewpoint_of, scenario.zones), *map(viewpoint_of, units)]


def with_unplaced_units(table: C, whole: Content) -> C:
    """Return the table of a game, with the units of no known place that it leaves out, whose zones still look."""
    shown = {unit.uid for unit in table.units}
    unplaced = [unit for unit in whole.units if unit.uid not in shown and not unit.positions]
    return replace(table, units=(*table.units, *unplaced)) if unplaced else table


def shade_at(scenario: Content, viewpoint: Viewpoint) -> Shade:
    """Return the ground that is seen, at its sharpest. It is kept, since a page draws its map several times."""
    ground = Content(
        board=replace(scenario.board, magnified=Board.magnified),
        terrain=scenario.terrain,
        terrain_types=scenario.terrain_types,
        rules=scenario.rules,
    )
    shade = _shade(ground, tuple(eyes_at(scenario, viewpoint, closely=True)))
    return shade.with_zones(zones_of(scenario, watcher_at(scenario, viewpoint)))


@lru_cache(16)
def _shade(ground: Content, eyes: tuple[Point, ...]) -> Shade:
    return shade_from(ground, eyes, fineness_for(eyes))
