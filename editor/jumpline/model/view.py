"""What a side may know. A view is built from a list of what is allowed, so that a new field starts out hidden."""

from dataclasses import replace
from typing import Any, TypeVar

from jumpline.i18n import _
from jumpline.model.entities import Division, Objective, Owned, Side, Unit
from jumpline.model.game import Game, UnitInPlay
from jumpline.model.scenario import REFERENCES, Scenario
from jumpline.model.terrain_types import BUILT_IN
from jumpline.problems import InputError

T = TypeVar("T", bound=Owned)


def view_as(scenario: Scenario, side: str | None) -> Scenario:
    """The scenario as one side knows it; with no side, as the umpire does. Entities keep their uids."""
    if side is None:
        return scenario
    if scenario.view_of not in (None, side):
        raise InputError(_("This file holds only what the side “{side}” may know.").format(side=scenario.view_of))
    scenario.require(Side, side)

    def known(things: tuple[T, ...]) -> tuple[T, ...]:
        kept = tuple(each for each in things if not each.secret or each.side == side)
        return things if len(kept) == len(things) else kept

    terrain = known(scenario.terrain)
    used = {scenario.board.ground, *(shape.type for shape in terrain)}
    # A type that only hidden terrain uses, such as "minefield", would give it away.
    types = tuple(kind for kind in scenario.terrain_types if kind.id in used or kind.id in BUILT_IN)
    shown = {
        each.id for each in scenario.sides if each.deployment == "open" or (scenario.game and scenario.game.revealed)
    }
    view = Scenario(
        view_of=side,
        name=scenario.name,
        author=scenario.author,
        date=scenario.date,
        place=scenario.place,
        credit=scenario.credit,
        origin=scenario.origin,
        background=scenario.background,
        turns=scenario.turns,
        special_rules=scenario.special_rules,
        victory=scenario.victory,
        board=scenario.board,
        wind=scenario.wind,
        rules=scenario.rules,
        terrain_types=scenario.terrain_types if types == scenario.terrain_types else types,
        terrain=terrain,
        sides=tuple(each if each.id == side else _public_side(each) for each in scenario.sides),
        zones=known(scenario.zones),
        objectives=known(scenario.objectives),
        labels=known(scenario.labels),
        divisions=tuple(each for each in scenario.divisions if each.side == side),
        units=tuple(
            each if each.side == side else _public_unit(each, each.side in shown) for each in known(scenario.units)
        ),
    )
    for name in ("divisions", "units"):
        view = view.with_list(name, (_without_hidden_references(each, scenario, view) for each in getattr(view, name)))
    return replace(view, game=_known_game(scenario.game, scenario, view, shown)) if scenario.game else view


def _known_game(game: Game, full: Scenario, view: Scenario, shown: set[str]) -> Game:
    def known(objective: str | None) -> str | None:
        return objective if view.find(Objective, objective) else None

    units = []
    for state in game.units:
        unit = full.find(Unit, state.id) if view.find(Unit, state.id) else None
        if unit and unit.side == view.view_of:
            units.append(replace(state, objective=known(state.objective)))
        elif unit and unit.side in shown and not unit.jump and (state.at or state.figures):
            units.append(UnitInPlay(id=state.id, at=state.at, figures=state.figures, facing=state.facing))
    return Game(
        turn=game.turn,
        stage=game.stage,
        side=game.side,
        wind=game.wind,
        enemy_on_table=game.enemy_on_table,
        units=tuple(units),
        divisions=tuple(each for each in game.divisions if view.find(Division, each.id) and known(each.objective)),
    )


def _public_side(side: Side) -> Side:
    return Side(uid=side.uid, id=side.id, name=side.name, colour=side.colour, deployment=side.deployment)


def _public_unit(unit: Unit, position_shown: bool) -> Unit:
    public = Unit(
        uid=unit.uid, id=unit.id, name=unit.name, side=unit.side, kind=unit.kind, size=unit.men, zone=unit.zone
    )
    if not position_shown or unit.jumps:
        return public
    return replace(public, at=unit.at, figures=unit.figures, facing=unit.facing, footprint=unit.footprint)


def _without_hidden_references(thing: T, full: Scenario, view: Scenario) -> T:
    hidden: dict[str, Any] = {
        key: None
        for key, kind in REFERENCES.items()
        if (id := getattr(thing, key, None)) and not view.find(kind, id) and full.find(kind, id)
    }
    return replace(thing, **hidden) if hidden else thing
