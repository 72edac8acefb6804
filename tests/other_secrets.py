"""A game's twin, which differs only in what a side may not know. The side must not be able to tell them apart."""

from dataclasses import replace

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import edits, game_state
from jumpline.model.entities import Division, Label, Objective, Shape, Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Polyline
from jumpline.model.played import played
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.order_of_play import needs_answer
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.results import with_results_kept


def with_other_secrets(full, side):
    """The same game, but for all that `side` may not know. Who may know what is worked out afresh here."""
    game, twin = full.game or Game(), replace(full, notes="other")
    for thing in full.entities():
        if isinstance(thing, Side) and thing.id != side:
            twin = edits.update(twin, thing.uid, briefing="other")
        elif isinstance(thing, Division) and thing.side != side:
            twin = edits.update(twin, thing.uid, name="other", objective=None)
        elif isinstance(thing, Unit) and thing.side != side and not game.unit(thing.id).dice:
            owner, state = full.find(Side, thing.side), game.unit(thing.id)
            in_sight = not thing.secret and (game.revealed or (owner and owner.deployment == "open"))
            other, state = replace(thing, mp=3, objective=None, division=None), replace(state, objective=None)
            if not in_sight or thing.jumps or thing.arrives > game.turn:
                other, state = replace(other.moved((2, 1)), arrives=thing.arrives + 1), state.moved_by((1, 2))
            twin = edits.substitute(twin, {thing.uid}, lambda _old, other=other: [other])
            twin = game_state.with_state(twin, state) if full.game else twin
        elif not isinstance(thing, Unit) and getattr(thing, "secret", False) and thing.side != side:
            twin = edits.substitute(twin, {thing.uid}, lambda old: [replace(old.moved((9, 4)), name="other")])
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
