"""The checks behind both the problems panel and `jumpline check`."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely

from jumpline.checks.game_checks import game_problems
from jumpline.checks.terrain_checks import terrain_problems
from jumpline.checks.wording import problem_about
from jumpline.formats.story import comment_problems, missing_picture_text, story_pictures
from jumpline.i18n import _, ngettext
from jumpline.model.arrival import arrival_text
from jumpline.model.content import REFERENCES, Content
from jumpline.model.entities import Area, Division, Entry, Named, Objective, Shape, Side, Unit, Zone
from jumpline.model.formations import is_under_itself
from jumpline.model.game import DRAW, Game
from jumpline.model.geometry import EPSILON, Point, is_tangled
from jumpline.model.grid_holds import strays
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.played import played
from jumpline.model.rules import JUMPS, MARCHES
from jumpline.model.shores import wet_edges
from jumpline.model.view import TABLE, View
from jumpline.model.viewpoints import references_of, watcher_at
from jumpline.problems import InputError, Problem, Severity
from jumpline.progress import Progress, unwatched
from jumpline.rules.play import conditions
from jumpline.rules.sight.viewpoints import eyes_at


def find_problems(scenario: View, progress: Progress = unwatched, folder: Path | None = None) -> list[Problem]:
    """List all that is wrong or unplayable in a scenario, with the errors first.

    `folder` is where its story's pictures are, if it has been saved elsewhere since it was opened.
    """
    now = played(scenario)
    checks = (
        broken_references,
        game_problems,
        _terrain_off_its_hexes,  # before the findings that it causes
        repaired_outlines,
        _useless_areas,
        maps_with_no_eyes,
        terrain_problems,
        _misplaced_points,
        misplaced_units,
        _odd_units,
        _rules_left_out,
        _water_that_ends_at_the_edge,
    )
    from jumpline.checks.march_checks import march_problems  # not sooner, so that commands start quickly

    found = [*(problem for check in checks for problem in check(now)), *march_problems(now, progress)]
    found += story_problems(scenario, folder or scenario.folder)
    return sorted(found, key=lambda each: each.severity)


def broken_references(scenario: Content) -> Iterator[Problem]:
    """Yield an error for each id that names nothing, and for each formation that is part of itself."""
    ids = {key: {each.id for each in scenario.all_of(kind)} for key, kind in REFERENCES.items()}
    if scenario.view_of and scenario.view_of not in (TABLE, *ids["side"]):
        yield Problem(scenario.missing(REFERENCES["side"], scenario.view_of), key="view_of")
    if scenario.game:
        yield from _broken_game_references(scenario, scenario.game)
    for thing in scenario.entities():
        for key, kind in REFERENCES.items():
            if (id := getattr(thing, key, None)) and id not in ids[key]:
                yield problem_about(scenario, thing, scenario.missing(kind, id), "error", key)
    for kind, id in (each for viewpoint in scenario.pack.dead_ground for each in references_of(viewpoint)):
        if not scenario.find(kind, id):
            yield Problem(f"dead_ground: {scenario.missing(kind, id)}", key="pack")
    for division in scenario.divisions:
        if is_under_itself(scenario, division):
            yield problem_about(scenario, division, _("A formation cannot be part of itself."), "error", "parent")


def _broken_game_references(scenario: Content, game: Game) -> Iterator[Problem]:
    sides = (*game.waiting, *game.on_table, *game.jumpline_plays, *game.hiding, *(each.side for each in game.seen))
    wanted: list[tuple[type[Named], str | None]] = [(Side, side) for side in sides]
    wanted += [(Unit, each.unit) for each in game.seen]
    for state in game.units:
        wanted += [(Unit, state.id), (Objective, state.objective)]
    for order in game.divisions:
        wanted += [(Division, order.id), (Objective, order.objective)]
    for delayed in game.orders:
        wanted += [(Unit, delayed.unit), (Division, delayed.division), (Objective, delayed.objective)]
        if bool(delayed.unit) == bool(delayed.division):
            yield Problem("game: " + _("Each order needs either a “unit” or a “division”."), key="game")
    wanted += [(Unit, note.captor) for state in game.units for note in state.landings]
    if game.result:
        wanted += [(Unit, loss.unit) for loss in game.result.losses]
        if game.result.winner != DRAW:
            wanted.append((Side, game.result.winner))
    made_for_orders = {(Objective, each.id) for each in game.objectives}
    for kind, id in wanted:
        if id and not scenario.find(kind, id) and (kind, id) not in made_for_orders:
            yield Problem(f"game: {scenario.missing(kind, id)}", key="game")


def maps_with_no_eyes(scenario: Content) -> Iterator[Problem]:
    """Yield a warning for each map of dead ground that not even the umpire's pack can have."""
    for viewpoint in scenario.pack.dead_ground if scenario.view_of is None else ():
        try:
            if viewpoint.at or watcher_at(scenario, viewpoint):
                eyes_at(scenario, viewpoint)
        except InputError as error:
            message = _("A map of dead ground is left out of the pack. {cause}").format(cause=error)
            yield Problem(message, "warning", key="pack")


def story_problems(scenario: Content, folder: Path) -> list[Problem]:
    """Warnings for what will be missing from the printed story."""
    pictures = story_pictures(scenario, folder)
    missing = [each.warning(missing_picture_text(each.file)) for each in pictures if each.path is None]
    return [*missing, *comment_problems(scenario)]


def _areas(scenario: Content) -> tuple[Area, ...]:
    return (*scenario.terrain, *scenario.zones)


def repaired_outlines(scenario: Content) -> Iterator[Problem]:
    """Yield a warning for each outline that cannot be used as it is written."""
    for area in _areas(scenario):
        if not area.repaired:
            continue
        if area.geometry.is_empty:
            message = _("Its outline encloses no ground, so it has no effect.")
        elif is_tangled(area.outline):
            message = _("Its outline crosses itself so often that it is used simplified.")
        else:
            message = _("Its outline crosses itself or a hole. It is used repaired, with every lobe kept.")
        yield problem_about(scenario, area, message, "warning", "outline")


def _useless_areas(scenario: Content) -> Iterator[Problem]:
    board = shapely.box(0, 0, scenario.board.width, scenario.board.height)
    shapely.prepare(board)
    geometries = np.array([area.geometry for area in _areas(scenario)], object)
    outside = ~shapely.is_empty(geometries) & ~shapely.intersects(board, geometries)
    for area, is_outside in zip(_areas(scenario), outside.tolist(), strict=True):
        if is_outside:
            yield problem_about(scenario, area, _("It lies wholly off the board."), "warning")
        if isinstance(area, Shape) and area.difficulty is not None and scenario.types[area.type].relief:
            message = _("It is relief, which leaves the ground beneath as it is, so its difficulty has no effect.")
            yield problem_about(scenario, area, message, "warning", "difficulty")


def _terrain_off_its_hexes(scenario: Content) -> Iterator[Problem]:
    """One warning for them all, since one command mends them all."""
    if found := strays(scenario):
        message = _("It is off its hexes. Use Arrange › Fit to the grid.")
        if others := len(found) - 1:
            message = ngettext(
                "It is off its hexes, and so is {count} other shape. Use Arrange › Fit to the grid.",
                "It is off its hexes, and so are {count} other shapes. Use Arrange › Fit to the grid.",
                others,
            ).format(count=others)
        area = found[0].area
        yield problem_about(scenario, area, message, "warning", "path" if area.is_path else "outline")


def _misplaced_points(scenario: Content) -> Iterator[Problem]:
    for picture in scenario.pictures:
        if scenario.find_picture(picture) is None:
            yield problem_about(scenario, picture, _("The traced picture is missing."), "warning", "file")
    for objective in scenario.objectives:
        if not scenario.board.holds(objective.at):
            yield problem_about(
                scenario, objective, _("This objective is off the board."), "warning", "at", objective.at
            )


def misplaced_units(scenario: View, *, blame_the_game: bool = True) -> Iterator[Problem]:
    """Yield a problem for each unit or figure that stands where it may not. Zones bind only until play begins."""
    zones_bind = scenario.game is None or conditions.is_setting_up(scenario)
    for unit in scenario.units:
        state = (scenario.game or Game()).unit(unit.id)
        zone = scenario.find(Zone, unit.zone) if zones_bind else None
        for count, at in enumerate(unit.positions, 1):
            fault = _fault_in_place(scenario, unit, at, zone)
            if fault is None:
                continue
            severity, of_unit, of_figure = fault
            message = of_figure.format(n=count) if unit.figures else of_unit
            key = "figures" if unit.figures else "at"
            if blame_the_game and (state.at or state.figures):
                message, key = _("{problem} That is where the game has put it.").format(problem=message), "game"
            yield problem_about(scenario, unit, message, severity, key, at)


def _fault_in_place(scenario: Content, unit: Unit, at: Point, zone: Zone | None) -> tuple[Severity, str, str] | None:
    """Return how bad a place is to stand in, and why: worded for a whole unit, and for one figure."""
    terrain = terrain_of(scenario)
    if not scenario.board.holds(at):
        severity: Severity = "warning" if unit.due > 1 else "error"
        return severity, _("It stands off the board."), _("Figure {n} stands off the board.")
    if terrain.ground_at(at) == Ground.DEEP_WATER:
        return "error", _("It stands in deep water."), _("Figure {n} stands in deep water.")
    if not terrain.passable[terrain.layer_at(at)]:
        return "warning", _("It stands on impassable ground."), _("Figure {n} stands on impassable ground.")
    if zone and zone.geometry.distance(shapely.Point(at)) > EPSILON:
        return "warning", _("It stands outside its zone."), _("Figure {n} stands outside its zone.")
    return None


def _rules_left_out(scenario: Content) -> Iterator[Problem]:
    messages = {
        JUMPS: _("“{unit}” jumps, but “uses” leaves out “jumps”, so there is no Jump tab. Tick “Uses jumps”."),
        MARCHES: _(
            "“{unit}” has movement points, but “uses” leaves out “marches”, so there is no March tab. "
            "Tick “Uses marches”."
        ),
    }
    for rule_set, message in messages.items():
        if scenario.leaves_out(rule_set) and (units := scenario.units_needing(rule_set)):
            yield Problem(message.format(unit=units[0].title), "warning", key="uses")


def _water_that_ends_at_the_edge(scenario: View) -> Iterator[Problem]:
    """Suggest `water_goes_on`, unless it is too late: men have landed, or the file has been sent to a player."""
    has_landings = scenario.game and any(each.dice for each in scenario.game.units)
    if scenario.rules.water_goes_on or has_landings or scenario.mailed or not scenario.has_jump:
        return
    if stretches := wet_edges(terrain_of(scenario)):
        start, end, _outwards = max(stretches, key=lambda each: math.dist(each.start, each.end))
        message = _(
            "Deep water meets the edge, but a man who is blown beyond it does not drown. Tick “Deep water goes on "
            "beyond the edge” on the Jump tab’s Rules page (“water_goes_on: true” under “rules”)."
        )
        yield Problem(message, "warning", key="rules", at=((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))


def _odd_units(scenario: Content) -> Iterator[Problem]:
    for unit in scenario.units:
        for key, message in _oddities(scenario, unit):
            yield problem_about(scenario, unit, message, "warning", key)


def _oddities(scenario: Content, unit: Unit) -> Iterator[tuple[str, str]]:
    if unit.side is None:
        yield "id", _("It belongs to no side, so it counts as an enemy of every side.")
    if unit.figures and unit.figure_count != len(unit.figures):
        message = _("Its size is {size}, but the number of figures placed is {placed}.")
        if unit.stands:
            message = _("Its number of stands is {size}, but the number of figures placed is {placed}.")
        yield "stands" if unit.stands else "size", message.format(size=unit.figure_count, placed=len(unit.figures))
    entry = scenario.find(Entry, unit.entry)
    if entry and entry.turn and unit.due < entry.turn:
        message = _("It arrives on turn {turn}, but “{entry}” opens on turn {opens}.")
        yield "entry", message.format(turn=arrival_text(unit.arrives), entry=entry.title, opens=entry.turn)
    zone, division = scenario.find(Zone, unit.zone), scenario.find(Division, unit.division)
    for key, owner in (("zone", zone), ("division", division), ("entry", entry)):
        if owner and owner.side not in (None, unit.side) and scenario.find(Side, unit.side):
            yield key, _("“{name}” belongs to another side.").format(name=owner.title)
