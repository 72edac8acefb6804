"""Keeping rolled results true on a map that no longer explains them.

A game stores dice, and results are worked out from them and the map. That goes wrong when a soldier has since marched
away, and in a view that lacks the secret terrain or soldier that a man met. Both are mended in one way: the dice are
replayed on the other map, and each man who ends differently there gets a `Landing`, a note of what he really met. A
note on one man can change a later man's captor, so this is repeated until nobody differs or notes can do no more.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from jumpline.editing import game_state
from jumpline.model.content import C, Content
from jumpline.model.entities import Unit
from jumpline.model.game import Game, Landing, UnitInPlay
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import BUILT_IN
from jumpline.model.view import Played, View
from jumpline.rules.jump.resolution import Man, resolve_game, usable_rolls
from jumpline.rules.jump.standing_place import on_the_board
from jumpline.session.sightings import men_found

ManKey = tuple[int, int]  # a squad's uid, and a man's number


def key_of(man: Man) -> ManKey:
    return man.squad.uid, man.number


def results_of(content: Content) -> dict[ManKey, Man]:
    """Return the result of each man who has jumped, in the order in which they did."""
    if content.game is None or not any(each.dice for each in content.game.units):
        return {}
    return {(man.squad.uid, man.number): man for man in resolve_game(played(content.recast(View)))}


def _facts(man: Man | None) -> object:
    if man is None:
        return None
    soldier = man.captor and man.captor.soldier
    return (
        man.at,
        man.ground,
        man.wounds,
        man.outcome,
        man.near_enemy,
        man.returns,
        soldier and (soldier.unit.uid, *soldier[1:]),
    )


def changed_men(men: Mapping[ManKey, Man], content: Content) -> list[Man]:
    """List the men whose result is different in `content`, or missing from it."""
    found = results_of(content) if men else {}
    return [man for key, man in men.items() if _facts(man) != _facts(found.get(key))]


def with_results_kept(after: Scenario, before: Scenario) -> Scenario:
    """Add the notes that keep each result as it was. A man whom the wind now takes elsewhere is beyond that."""
    return _with_notes(after, results_of(before), before)


def with_public_results(view: View, truth: Played) -> View:
    """Make a view give every man's true result. A captor is named only if the viewer can see where his unit stands."""
    men = results_of(truth)
    seen = {unit.uid for unit in played(view).units if unit.positions} if men else set()
    # Figures that were found one by one are numbered afresh.
    seen -= {unit.uid for unit in truth.units if men and view.view_of and men_found(truth, unit, view.view_of)}
    told = {
        key: man if man.beside is None or man.beside.unit.uid in seen else replace(man, captor=None, beside=None)
        for key, man in men.items()
    }
    for man in changed_men(told, view):
        # The usual case is a captor who cannot be seen. Format 1 can say that much, so older releases open the file.
        state = (view.game or Game()).unit(man.squad.id)
        if man.near_enemy and man.captor is None and not man.follows and man.number not in state.captured:
            view = game_state.with_unit(view, state.id, captured=(*state.captured, man.number))
    return _with_notes(view, told, truth)


def _with_notes(content: C, men: Mapping[ManKey, Man], truth: Content) -> C:
    noted: set[ManKey] = set()
    while True:
        wrong = [man for man in changed_men(men, content) if not man.follows and key_of(man) not in noted]
        if not wrong:
            return content
        for man in wrong:
            noted.add(key_of(man))
            content = _with_note(content, man, truth)


def _with_note(content: C, man: Man, truth: Content) -> C:
    squad = content.entity(man.squad.uid)
    if not isinstance(squad, Unit):
        return content
    others = [each for each in (content.game or Game()).unit(squad.id).landings if each.man != man.number]
    notes = sorted([*others, _note(man, content, truth)], key=lambda each: each.man)
    return game_state.with_unit(content, squad.id, landings=tuple(notes))


def _note(man: Man, content: Content, truth: Content) -> Landing:
    note = Landing(man=man.number, captured=man.near_enemy)
    if man.beside and isinstance(unit := content.entity(man.beside.unit.uid), Unit):
        note = replace(note, captor=unit.id, figure=man.beside.figure + 1, post=man.beside.at)
    shown = man.method.ground_at(terrain_of(content), man.at)
    if man.ground == shown:
        return note
    if man.ground == Ground.OFF_BOARD:  # only water that goes on can hide that, and what kept him dry is not named
        is_hidden = shown == Ground.DEEP_WATER and content.rules.water_goes_on
        return replace(note, ground="off_board") if is_hidden else note
    kind = terrain_of(truth).types[terrain_of(truth).layer_at(on_the_board(truth.board, man.at))]
    ground: Any = man.ground.name.lower()
    name = (kind.name or kind.id) if kind.id in BUILT_IN else kind.title  # an id is translated when it is read
    return replace(note, ground=ground, terrain=man.terrain or name)


def with_results_reworked(after: Scenario, before: Scenario) -> Scenario:
    """Fit a game to a change that the umpire agrees to: drop unusable dice, and notes on men who land elsewhere."""
    if after.game is None:
        return after
    old, new = results_of(before), results_of(after)
    resized = (before.board.width, before.board.height) != (after.board.width, after.board.height)  # all move together
    for squad in after.units:
        state = after.game.unit(squad.id) if after.game else UnitInPlay(id=squad.id)
        if state.dice:
            staying = {
                man.number
                for key, man in new.items()
                if man.squad.uid == squad.uid and (resized or key not in old or old[key].at == man.at)
            }
            dice = usable_rolls(after, squad, state.dice[: squad.places]) if state.jump or squad.jump else ()
            after = game_state.with_state(after, replace(state, dice=dice).with_notes_on(staying))
    return after
