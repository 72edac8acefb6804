"""What a side may know. A view is built from a list of what is allowed, so that a new field starts out hidden."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from jumpline.editing.forces import is_company_on_one_base
from jumpline.editing.groups import without_lone_members
from jumpline.i18n import _
from jumpline.model.content import LISTS, REFERENCES, Content
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Division, Side, Unit
from jumpline.model.entities.base import E
from jumpline.model.entities.forces import Details, Showing
from jumpline.model.game import DelayedOrder, Game, Logged, PastTurn, UnitInPlay
from jumpline.model.key_choices import known_choices
from jumpline.model.knowledge import deploys_openly, enemy_knows, is_in_sight, is_jumplines, is_known, is_lying_hidden
from jumpline.model.known_wording import with_known_wording
from jumpline.model.pack_sections import without_unknown_names
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import FIRST_TYPES, TerrainType
from jumpline.model.view import PUBLIC, TABLE, Played, View
from jumpline.model.viewpoints import with_known_viewpoints
from jumpline.problems import InputError
from jumpline.rules.jump.order_of_play import has_begun_to_jump
from jumpline.rules.play.conditions import is_over
from jumpline.session.known_result import with_known_result
from jumpline.session.results import with_public_results
from jumpline.session.sightings import (
    as_far_as_seen,
    known_sightings,
    men_found,
    past_as_far_as_seen,
    sightings_told_to,
    state_as_far_as_seen,
)

T = TypeVar("T", Unit, Division)
PUBLIC_SETTINGS = (
    *("name", "author", "date", "place", "credit", "origin", "background", "turns", "special_rules", "victory"),
    *("board", "uses", "wind", "rules", "pack", "public_details"),
)


def view_as(scenario: Scenario, side: str | None) -> View:
    """The scenario as one side knows it; with no side, all that the file holds. Entities keep their uids."""
    whole = replace(scenario.recast(View), mailed=scenario.view_of is not None)
    if side is None:
        return whole
    if side in (PUBLIC, TABLE) and len(scenario.sides) == 1:
        return replace(view_as(scenario, scenario.sides[0].id), view_of=side)
    if side != PUBLIC and scenario.view_of not in (None, side):
        raise InputError(_("This file holds only what the side “{side}” may know.").format(side=scenario.view_of))
    if side not in (PUBLIC, TABLE):
        scenario.require(Side, side)
    now = played(whole)
    parts: dict[str, Any] = {name: getattr(scenario, name) for name in PUBLIC_SETTINGS}
    parts |= {name: _known(scenario, getattr(scenario, name), side) for name in LISTS.values()}
    parts["sides"] = tuple(each if each.id == side else _public_side(each) for each in scenario.sides)
    parts["units"] = tuple(_known_units(scenario, now, side))
    view = View(view_of=side, mailed=whole.mailed, folder=scenario.folder, **parts)
    view = without_traces_of_the_hidden(view, scenario)
    if scenario.game is None:
        return view
    view = with_public_results(replace(view, game=_known_game(scenario.game, now, view, side)), now)
    return with_known_result(view, now) if is_over(now) else view


def without_traces_of_the_hidden(view: View, scenario: Scenario) -> View:
    """Return a view of the scenario, less the types, methods, choices and references that tell of what it lacks."""
    view = with_known_viewpoints(view)
    view = replace(view, pack=without_unknown_names(view))
    view = replace(
        without_lone_members(view),
        terrain_types=_known_types(scenario, view),
        drop_methods=_known_methods(scenario, view),
        pack=known_choices(view),
    )
    for name in ("divisions", "units"):
        view = view.with_list(name, (_without_hidden_references(each, scenario, view) for each in getattr(view, name)))
    return with_known_wording(view)


def as_file(view: View) -> Scenario:
    """A view as a scenario of its own, to be saved or mailed."""
    assert not isinstance(view, Played), "the game would be written into the design"
    return view.recast(Scenario)


def _known(content: Content, things: tuple[E, ...], side: str) -> tuple[E, ...]:
    kept = tuple(each for each in things if is_known(content, each, side))
    return things if len(kept) == len(things) else kept  # caches go by identity


def _known_types(scenario: Scenario, view: View) -> tuple[TerrainType, ...]:
    """Keep the types that the view uses. One that only hidden terrain uses, such as "minefield", would give it away."""
    used = {view.board.ground, *(shape.type for shape in view.terrain)}
    types = tuple(kind for kind in scenario.terrain_types if kind.id in used or kind.id in FIRST_TYPES)
    return scenario.terrain_types if types == scenario.terrain_types else types


def _known_methods(scenario: Scenario, view: View) -> tuple[DropMethod, ...]:
    """Leave out the drop methods that only hidden units use, which would give them away."""
    hidden = {unit.drop for unit in scenario.units} - {unit.drop for unit in view.units}
    return tuple(each for each in scenario.drop_methods if each.id not in hidden) if hidden else scenario.drop_methods


def _public_side(side: Side) -> Side:
    return Side(
        uid=side.uid,
        id=side.id,
        name=side.name,
        colour=side.colour,
        deployment=side.deployment,
        enemy_knows=side.enemy_knows,
        blocks=side.blocks,
    )


def _known_units(scenario: Scenario, now: Played, side: str) -> Iterator[Unit]:
    game = scenario.game or Game()
    for unit, in_play in zip(scenario.units, now.units, strict=True):
        if unit.side == side:
            yield unit
        elif men_found(now, in_play, side):
            yield as_far_as_seen(now, in_play, side, _public_unit(unit, in_play, now))
        elif is_known(now, unit, side) or _is_seen_jumping(game, unit, side) or _is_met(now, in_play, side):
            public = _public_unit(unit, in_play, now)
            is_kept_quiet = is_jumplines(now, unit) and is_lying_hidden(now, in_play)
            yield _as_called_out(public, unit, in_play, game) if side == TABLE and not is_kept_quiet else public


def _is_met(now: Played, unit: Unit, side: str) -> bool:
    """Whether a game has shown a unit whole: it has come into sight, or the game is over and it is no secret now."""
    if now.game is None:
        return False
    if unit.secret:
        return is_over(now) and any(each.unit == unit.id for each in sightings_told_to(now.game, side))
    return is_over(now) or (is_in_sight(now, unit) and unit.due <= now.game.turn)


def _is_seen_jumping(game: Game, unit: Unit, side: str) -> bool:
    """Whether a squad, even a secret one, is seen: at the table once activated, and elsewhere once a man is down."""
    return has_begun_to_jump(game, unit) if side == TABLE else bool(game.unit(unit.id).dice)


def _as_called_out(public: Unit, unit: Unit, in_play: Unit, game: Game) -> Unit:
    """Add what the players say aloud: that a unit comes now and where, and the names of a squad that is jumping."""
    if not in_play.jumps:
        if in_play.due <= game.turn:
            return replace(public, arrives=in_play.arrives, entry=unit.entry)
        return _not_before(public, game.turn + 1)
    if has_begun_to_jump(game, unit):
        return replace(public, roster=unit.roster)
    is_due = game.step == "jump" and in_play.jump is not None and in_play.due <= game.turn
    return replace(public, arrives=min(public.due, game.turn)) if is_due else _not_before(public, game.turn + 1)


def _not_before(public: Unit, turn: int) -> Unit:
    return public if public.due >= turn else replace(public, arrives=turn)


def _public_showing(unit: Unit, in_play: Unit, now: Played) -> Showing | None:
    """Say outright that a unit is one symbol, where the enemy would otherwise take it for sentries or a lone man."""
    is_of_no_size = now.game and in_play.is_stand and unit.size is None and unit.shown_as is None
    return "symbol" if is_of_no_size or is_company_on_one_base(now.board, unit) else unit.shown_as


def _public_unit(unit: Unit, in_play: Unit, now: Played) -> Unit:
    turn = (now.game or Game()).turn
    public = Unit(
        uid=unit.uid,
        id=unit.id,
        name=unit.name,
        side=unit.side,
        kind=unit.kind,
        symbol=unit.symbol,
        size=in_play.strength,
        counted_in=unit.counted_in,
        stands=unit.stands,
        shown_as=_public_showing(unit, in_play, now),
        zone=unit.zone if enemy_knows(now, unit.side, "zones") else None,
        echelon=unit.echelon,
        drop=unit.drop,
        cargo=unit.cargo,
        containers=unit.containers,
        details=Details({key: text for key, text in unit.details.items() if key in now.public_details}),
    )
    if is_in_sight(now, in_play):
        # Of a unit that has not come, all that is known is that it may come next turn.
        public = replace(public, arrives=min(in_play.due, turn + 1))
        if in_play.due <= turn:
            seen = unit if deploys_openly(now, unit) else in_play  # a hidden side's set-up stays hidden
            public = replace(public, at=seen.at, figures=seen.figures, facing=seen.facing, footprint=seen.footprint)
            public = replace(
                public, frontage_each=unit.frontage_each, name_offset=unit.name_offset, show_name=unit.show_name
            )
    if enemy_knows(now, unit.side, "arrivals"):  # but not that a player has put a jump off
        entry = unit.entry if enemy_knows(now, unit.side, "plans") else None
        public = replace(public, arrives=now.arrival_of(unit), entry=entry)
    return public.starting(in_the_air=in_play.jumps)


def _known_state(game: Game, now: Played, unit: Unit, side: str, objectives: set[str]) -> UnitInPlay:
    """Return what a side knows of a unit's part in the game. `objectives` are the ids of those that it knows."""
    id, state = unit.id, game.unit(unit.id)
    if unit.side == side:
        return replace(state, objective=state.objective if state.objective in objectives else None, landings=())
    if men_found(now, unit, side):
        return state_as_far_as_seen(now, unit, side)
    if _is_seen_jumping(game, unit, side):
        return UnitInPlay(
            id=id,
            jump=unit.jump,
            jumps_on=unit.due,
            dice=state.dice,
            captured=state.captured,
            free=state.free,
            moved=state.moved,
            men=state.men if side == TABLE else (),
            fates=state.fates,
        )
    if is_in_sight(now, unit) and unit.due <= game.turn and unit.positions:
        return UnitInPlay(
            id=id, at=state.at, figures=state.figures, facing=state.facing, moved=state.moved, fates=state.fates
        )
    return UnitInPlay(id=id)


def _known_activations(game: Game, now: Played, side: str) -> tuple[str, ...]:
    """Return the activated squads that a side knows of."""
    squads = (squad for id in game.activated if (squad := now.find(Unit, id)))
    return tuple(squad.id for squad in squads if squad.side == side or _is_seen_jumping(game, squad, side))


def _known_game(game: Game, now: Played, view: View, side: str) -> Game:
    made = _known(now, game.objectives, side)
    objectives = {each.id for each in (*view.objectives, *made)}
    # In the file's order, since the game's tells who acted first.
    states = (_known_state(game, now, now.require(Unit, each.id), side, objectives) for each in view.units)
    return Game(
        turn=game.turn,
        step=game.step,
        waiting=game.waiting,
        revealed=game.revealed,
        by_mail=game.by_mail,
        counter_only=game.counter_only,
        on_table=game.on_table,
        jumpline_plays=game.jumpline_plays,
        hiding=game.hiding,
        seen=known_sightings(now, side),
        wind=game.wind,
        units=tuple(state for state in states if state != UnitInPlay(id=state.id)),
        divisions=tuple(
            each for each in game.divisions if view.find(Division, each.id) and each.objective in objectives
        ),
        orders=tuple(each for each in game.orders if _is_own(each, view) and each.objective in {None, *objectives}),
        objectives=made,
        id=game.id,
        sent_from=game.sent_from,
        activated=_known_activations(game, now, side),
        held=tuple(each for each in game.held if each.objective in objectives),
        log=tuple(_known_entry(each, game, side) for each in game.log),
        deployed=tuple(each for each in game.deployed if view.find(Unit, each.id) and _is_told(now, each.id, side)),
        past=tuple(_known_past(each, now, view, side) for each in game.past),
    )


def _is_own(order: DelayedOrder, view: View) -> bool:
    unit = view.find(Unit, order.unit)
    return unit.side == view.view_of if unit else view.find(Division, order.division) is not None


def _known_entry(entry: Logged, game: Game, side: str) -> Logged:
    """Return what a side knows of another's private look. At one laptop, those who were found are on the table."""
    if entry.only_for in ("", side):
        return entry
    return replace(entry, at=entry.at if game.step == "over" else None, found=() if game.by_mail else entry.found)


def _is_told(now: Played, id: str, side: str) -> bool:
    """Whether a side that knows of a unit may be told where all of it has stood, once the others' places are shown."""
    unit = now.require(Unit, id)
    return unit.side == side or is_over(now) or not is_lying_hidden(now, unit)


def _known_past(past: PastTurn, now: Played, view: View, side: str) -> PastTurn:
    """Return what a side knows of a past turn. The enemy's orders and unseen marches are told once the game is over."""
    made_for_orders = (now.game or Game()).objectives
    secret_spots = {each.at for each in now.objectives if each not in made_for_orders}
    secret_spots -= {each.at for each in view.objectives}
    states = []
    for state in past.units:
        unit = now.find(Unit, state.id) if view.find(Unit, state.id) else None
        if unit and (unit.side == side or is_over(now)):
            states.append(replace(state, fates=(), towards=None if state.towards in secret_spots else state.towards))
        elif unit and (past.revealed or deploys_openly(now, unit)) and _is_told(now, unit.id, side):
            states.append(replace(state, fates=(), came_from=None, towards=None))
        elif unit and (found := past_as_far_as_seen(now, state, side)):
            states.append(found)
    return replace(past, units=tuple(states))


def _without_hidden_references(thing: T, full: Scenario, view: View) -> T:
    hidden: dict[str, Any] = {
        key: None
        for key, kind in REFERENCES.items()
        if (id := getattr(thing, key, None)) and not view.find(kind, id) and full.find(kind, id)
    }
    return replace(thing, **hidden) if hidden else thing
