"""The figures by which two maps for one scenario are compared: of sight, of cover, of marches and of the jump.

Sight is the Sight page's survey, turns are the March tab's and the race's, and odds are the whole force's. Where the
scenario gives those nothing to work on, something that depends only on the board stands in, so that both maps get the
same. With no marching unit, it is the cheapest walk from each zone to each objective, and from edge to edge. A squad
with no line is tried on a lattice of lines over its zone or the table, and a scenario with no units gets such a squad.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import shapely

from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Unit, Zone
from jumpline.model.geometry import Flags, Floats, ahead
from jumpline.model.ground import terrain_of
from jumpline.model.view import View
from jumpline.planning.first_arrivals import first_arrivals
from jumpline.planning.matchup import squads_of, targets_of
from jumpline.planning.sight_survey import survey_sight
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.criteria import InCover
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.target import DEFAULT_WITHIN
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March, can_march, objective_of

What: TypeAlias = Literal[
    "table_seen",  # a share, by a side
    "zone_seen",  # a share, by a side
    "objective_seen",  # 1 or 0, by a side
    "longest_lane",  # metres
    "unit_cover",  # the mean rating of the ground under a placed unit
    "objective_cover",  # the share of an objective's ground that gives any
    "cover_near",  # 1 or 0: whether a type of terrain that gives cover is near a unit or an objective
    "turns",  # that a unit needs to its objective
    "first_arrival",  # a side's turn, at an objective
    "walk",  # movement points, from a zone to an objective
    "walk_across",  # and from the left edge to the right
    "walk_down",  # and from the top edge to the bottom
    "fit",  # this and the next three are a side's men
    "fit_near",
    "lost",  # killed or drowned
    "captured",
    "fit_anywhere",  # the share of a squad, over the trial lines
]
_TRIAL_SQUAD = Unit(id="", kind="paratroops", size=10)
_TRIALS_A_SIDE = 4
_NEAR = {"cm": 15, "in": 6}  # on the table
_SPOTS_ACROSS = 21  # an objective's circle; odd, so that one is its middle
_MOST_TRIAL_SQUADS, _MOST_ZONES_WALKED = 4, 8


class Subject(NamedTuple):
    """What a figure measures, and the ids of the things that it is about."""

    what: What
    side: str | None = None
    unit: str | None = None
    zone: str | None = None
    objective: str | None = None
    terrain: str | None = None


Figures: TypeAlias = dict[Subject, float | None]  # None is never


def sight_figures(view: View, progress: Progress) -> Figures:
    """What each side sees of the table, the enemy's zones and the objectives, and the longest lane of fire."""
    survey = survey_sight(view, progress)
    shades = {each.side.id: each.shade for each in survey.outlooks if each.shade}
    figures: Figures = {Subject("table_seen", side): shade.share for side, shade in shades.items()}
    figures |= {Subject("zone_seen", each.side.id, zone=each.zone.id): each.share for each in survey.sightings}
    for objective, overlookers in survey.overlookers:
        seeing = {each.side for each in overlookers}
        figures |= {Subject("objective_seen", side, objective=objective.id): int(side in seeing) for side in shades}
    return figures | {Subject("longest_lane"): survey.lanes[0].length if survey.lanes else 0.0}


def cover_figures(view: View, progress: Progress) -> Figures:
    """The cover that each placed unit has, and how much of each objective's circle gives any."""
    cover, board = InCover(terrain_of(view)), view.board
    figures: Figures = {}
    for unit in view.units:
        progress(0)
        if unit.positions:
            x, y = np.array(unit.positions, float).T
            figures[Subject("unit_cover", unit.side, unit.id)] = float(cover.ratings(x, y).mean())
    across, down = np.meshgrid(*[np.linspace(-1, 1, _SPOTS_ACROSS)] * 2)
    disc = np.column_stack([across.ravel(), down.ravel()])[np.hypot(across, down).ravel() <= 1]
    for objective in view.objectives:
        progress(0.5)
        x, y = (disc * objective.radius + objective.at).T
        if spots := board.holds_each(x, y).sum():
            figures[Subject("objective_cover", objective=objective.id)] = float(cover.holds(x, y).sum() / spots)
    return figures


def reach_of_cover(board: Board) -> float:
    """The metres within which cover is near."""
    return _NEAR[board.table_unit] / board.on_table(1)


def cover_near(view: View) -> list[Subject]:
    """Each type of cover that is near each placed unit and objective. A unit is often drawn beside its trench."""
    shapes = [shape for shape in terrain_of(view).shapes if (view.types[shape.type].cover or 0) > 0]
    index, reach = shapely.STRtree([shape.geometry for shape in shapes]), reach_of_cover(view.board)
    places = [(Subject("cover_near", each.side, each.id), each.positions) for each in view.units if each.positions]
    places += [(Subject("cover_near", objective=each.id), (each.at,)) for each in view.objectives]
    return [
        subject._replace(terrain=type)
        for subject, points in places
        for type in sorted({shapes[n].type for n in index.query(shapely.MultiPoint(points), "dwithin", reach)})
    ]


def march_figures(view: View, progress: Progress) -> Figures:
    """The turns that the units need, or with none that march, what it costs to walk."""
    arrivals = first_arrivals(view, part_of(progress, 0, 0.7))
    figures: Figures = {
        Subject("first_arrival", each.side.id, objective=each.objective.id): each.turn for each in arrivals
    }
    ordered = [(unit, goal) for unit in view.units if can_march(unit) and (goal := objective_of(view, unit))]
    for number, (unit, goal) in enumerate(ordered):
        progress(0.7 + 0.3 * number / len(ordered))
        figures[Subject("turns", unit.side, unit.id, objective=goal.id)] = March.of(view, unit).turns_needed()
    return figures or {subject: cost if math.isfinite(cost) else None for subject, cost in _walks(view, progress)}


def _walks(view: View, progress: Progress) -> Iterator[tuple[Subject, float]]:
    grid = grid_of(view)
    walker = March(grid, view.rules, (0, 0), math.inf, None)
    rows, columns = np.indices(grid.costs.shape)
    x, y = grid.cells.centres(columns, rows)
    whole = np.broadcast_to(grid.cells.counts(columns, rows), rows.shape)
    zones = view.zones[:_MOST_ZONES_WALKED] if view.objectives else ()
    for number, zone in enumerate(zones):
        progress(number / (len(zones) + 2))
        inside = zone.holds(x.ravel(), y.ravel()).reshape(x.shape)
        west, north, east, south = zone.bounds
        from_middle = np.hypot(x - (west + east) / 2, y - (north + south) / 2)
        costs = walker.least_costs(inside if inside.any() else _nearest(from_middle))
        for objective in view.objectives:
            distances = np.hypot(x - objective.at[0], y - objective.at[1])
            cost = costs[(distances <= objective.radius) | _nearest(distances)].min()
            yield Subject("walk", zone.side, zone=zone.id, objective=objective.id), float(cost)
    ways: tuple[tuple[What, int], ...] = (("walk_across", 1), ("walk_down", 0))
    for number, (what, axis) in enumerate(ways, len(zones)):
        progress(number / (len(zones) + 2))
        passed = whole.cumsum(axis)
        first, last = whole & (passed == 1), whole & (passed == passed.max(axis, keepdims=True))
        yield Subject(what), float(walker.least_costs(first)[last].min(initial=math.inf))


def _nearest(distances: Floats) -> Flags:
    return np.asarray(distances == distances.min())


def jump_figures(view: View, progress: Progress) -> Figures:
    """How each side's squads fare on their lines, and those with no line on the trial lines."""
    squads = squads_of(view)
    figures: Figures = {}
    for side in dict.fromkeys(squad.side for squad in squads if squad.jump):
        progress(0)
        figures |= _force_figures(view, side, [each for each in squads if each.side == side and each.jump])
    waiting = [each for each in squads if not each.jump and each.figure_count and view.acts_for(each.side)]
    tried = list({(each.side, each.zone, each.drop): each for each in waiting[::-1]}.values())[::-1]
    if not view.units and view.uses_jumps:
        tried = [_TRIAL_SQUAD]
    for number, squad in enumerate(tried[:_MOST_TRIAL_SQUADS]):
        shares = []
        for line in trial_lines(view, squad):
            progress(0.5 + 0.5 * number / len(tried))
            expected = force_odds(view, [(squad, line)], jumps=0, count=False).expected
            shares.append(expected[FIT].sum() / expected.sum())
        figures[Subject("fit_anywhere", squad.side, squad.id or None)] = float(np.mean(shares))
    return figures


def _force_figures(view: View, side: str | None, squads: Sequence[Unit]) -> Figures:
    targets = targets_of(view, squads, None, DEFAULT_WITHIN, "straight", each=True)
    odds = force_odds(view, [(each, each.jump) for each in squads if each.jump], [targets], count=False)
    men = odds.expected
    figures: Figures = {Subject("fit", side): float(men[FIT].sum())}
    if any(targets):
        figures[Subject("fit_near", side)] = odds.scores[0]
    figures[Subject("lost", side)] = float(men[Outcome.KILLED] + men[Outcome.DROWNED])
    return figures | {Subject("captured", side): float(men[Outcome.CAPTURED])}


def trial_lines(view: View, squad: Unit) -> list[JumpLine]:
    """Lines on many headings, that start all over a squad's zone, or else whose middles are all over the table."""
    zone = view.find(Zone, squad.zone)
    west, north, east, south = zone.bounds if zone else (0, 0, view.board.width, view.board.height)
    shares = (np.arange(_TRIALS_A_SIDE) + 0.5) / _TRIALS_A_SIDE
    x, y = (each.ravel() for each in np.meshgrid(west + shares * (east - west), north + shares * (south - north)))
    if zone and (inside := zone.holds(x, y)).any():
        x, y = x[inside], y[inside]
    back = 0 if zone else method_of(view, squad).line_length(squad) / 2
    headings = [150.0 * number % 360 for number in range(len(x))]
    points = zip(x.tolist(), y.tolist(), strict=True)
    return [JumpLine(start=ahead(at, way, -back), heading=way) for at, way in zip(points, headings, strict=True)]
