"""A game's twin, which differs only in what a side may not know. The side must not be able to tell them apart."""

from dataclasses import replace

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import edits, game_state
from jumpline.model.entities import Arrow, Division, Entry, Label, Objective, Shape, Side, Unit, Zone
from jumpline.model.game import Game
from jumpline.model.geometry import Polyline
from jumpline.model.played import played
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.order_of_play import needs_answer
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.results import with_results_kept


def told(full, thing):
    owner = full.find(Side, thing.side)
    return owner.enemy_knows if owner else ("forces", "zones", "plans")


def is_hidden(full, thing):
    needed = {Unit: "forces", Zone: "zones", Arrow: "plans", Entry: "plans"}.get(type(thing))
    return getattr(thing, "secret", False) or (needed and needed not in told(full, thing))


def with_unfound_men_moved(full, unit, found):
    """A hidden unit of which some figures have been found, and its state, with the others elsewhere."""

    def moved(figures):
        return tuple((x, y) if man in found else (x + 2, y + 1) for man, (x, y) in enumerate(figures, 1))

    state = full.game.unit(unit.id)
    other = replace(unit, mp=3, objective=None, division=None, figures=moved(unit.figures))
    return other, replace(state, objective=None, figures=moved(state.figures))


def other_unit(full, unit, side):
    """An enemy unit that has not jumped, and its state in the game, with all that may not be known of them changed."""
    game, owner = full.game or Game(), full.find(Side, unit.side)
    state = replace(game.unit(unit.id), objective=None)
    other = replace(unit, mp=3, objective=None, division=None)
    is_open = (game.revealed and unit.side not in game.hiding) or (owner and owner.deployment == "open")
    in_sight = is_open and not (unit.secret or unit.jumps) and (state.arrives or unit.due) <= game.turn
    sightings = [each for each in game.seen if each.unit == unit.id and (each.side == side or not game.by_mail)]
    if sightings and is_open and game.step == "over":
        return unit, game.unit(unit.id)
    if sightings and not in_sight:
        return with_unfound_men_moved(full, unit, {man for each in sightings for man in each.men})
    is_unknown = unit.secret or (is_hidden(full, unit) and not (full.game and (in_sight or game.step == "over")))
    if "zones" not in told(full, unit):
        other = replace(other, zone=None)
    if is_unknown and not unit.secret:
        other = replace(other, name="other", counted_in="guns")
    if is_unknown or not in_sight:
        other, state = other.moved((2, 1)), state.moved_by((1, 2))
    if is_unknown or not (in_sight or "arrivals" in told(full, unit)):
        if state.arrives:
            state = replace(state, arrives=state.arrives + 1)
        else:
            other = replace(other, arrives=unit.due + 1)
    return other, state


def with_past_orders_moved(twin, objective):
    """Move with a secret objective the record of each march that the umpire ordered towards it."""

    def moved(state):
        return replace(state, towards=objective.moved((9, 4)).at) if state.towards == objective.at else state

    past = (replace(turn, units=tuple(map(moved, turn.units))) for turn in twin.game.past)
    return game_state.with_game(twin, past=tuple(past))


def with_other_secrets(full, side):
    """The same game, but for all that `side` may not know. Who may know what is worked out afresh here."""
    game, twin = full.game or Game(), replace(full, notes="other")
    for thing in full.entities():
        if isinstance(thing, Side) and thing.id != side:
            twin = edits.update(twin, thing.uid, briefing="other")
        elif isinstance(thing, Division) and thing.side != side:
            twin = edits.update(twin, thing.uid, name="other", objective=None)
        elif isinstance(thing, Unit) and thing.side != side and not game.unit(thing.id).dice:
            other, state = other_unit(full, thing, side)
            twin = edits.substitute(twin, {thing.uid}, lambda _old, other=other: [other])
            twin = game_state.with_state(twin, state) if full.game else twin
        elif not isinstance(thing, Unit) and is_hidden(full, thing) and thing.side != side:
            twin = edits.substitute(twin, {thing.uid}, lambda old: [replace(old.moved((9, 4)), name="other")])
            twin = with_past_orders_moved(twin, thing) if full.game and isinstance(thing, Objective) else twin
    twin = edits.add(
        twin,
        Shape(type="sea", outline=Polyline([(25, 30), (40, 30), (40, 50)]), secret=True),
        Objective(id="objective-1", name="Objective 1", at=(1, 1), secret=True)
        if not full.find(Objective, "objective-1")
        else Label(text="other", at=(1, 1), secret=True),
        Unit(id="extra", at=(32, 40), secret=True),
    )
    twin = game_state.with_game(twin, seed=game.seed + 1) if full.game else twin
    return with_results_kept(twin, full)  # what has been rolled is no secret


def all_that_is_shown(view):
    now = played(view)
    men = resolve_game(now)
    squads = [each for each in now.units if each.jump and now.wind.heading is not None]
    return (
        view,
        [each.message for each in find_problems(view)],
        [(messages.landing_story(now, man), messages.placing_text(now, man), needs_answer(now, man)) for man in men],
        aftermath(now, men),
        [jump_odds(now, each, each.jump, jumps=0, count=False).expected.tolist() for each in squads[:1]],
    )
