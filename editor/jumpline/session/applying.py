"""Working out what a command would do, before anything is committed.

Each part of a command takes the same steps, on the scenario and the view that the part before it left: its refusal,
its effect, references to what it renamed or removed, whether the file could still be saved, and the game's protection.
"""

from typing import NamedTuple

from jumpline.editing.piece_ties import with_ties_checked
from jumpline.editing.references import with_references_followed
from jumpline.formats.saveable import refuse_unsaveable
from jumpline.i18n import _, few
from jumpline.model.entities import Shape
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session import game_guard
from jumpline.session.arrival_rolls import with_arrivals_rolled
from jumpline.session.command import Command
from jumpline.session.jumplines_part import with_jumplines_squad_activated
from jumpline.session.results import ManKey, changed_men, key_of, results_of, with_results_kept, with_results_reworked
from jumpline.session.views import view_as


class Draft(NamedTuple):
    """A version of the scenario that is not yet committed, and what committing it would involve."""

    scenario: Scenario
    viewer: str | None  # with none, even a side's own file is seen whole
    view: View  # as the viewer who gives the commands would then see it
    notices: tuple[str, ...] = ()
    disturbs_game: bool = False  # it changes what a game in progress rests on, so the umpire must agree
    disturbed_men: frozenset[ManKey] = frozenset()  # who would land or end differently
    ends_undo: bool = False


def try_command(command: Command, draft: Draft) -> Draft:
    """Return the draft with every part of a command carried out. Raises InputError if any part is refused."""
    for part in command.parts:
        draft = _try_part(part, draft)
    return draft


def find_refusal(command: Command, draft: Draft) -> str | None:
    """Return why the viewer may not give a command, if he may not. Its last part is judged without being tried."""
    if not command.parts:
        return None
    *earlier, last = command.parts
    try:
        for part in earlier:
            draft = _try_part(part, draft)
        return last.refusal(draft.view)
    except InputError as error:
        return str(error)


def _try_part(part: Command, draft: Draft) -> Draft:
    before, seen = draft.scenario, draft.view
    if refusal := part.refusal(seen):
        raise InputError(refusal)
    after, notice = part.applied(before, seen)
    after, untied = with_ties_checked(before, with_references_followed(before, after))
    refuse_unsaveable(before, after)
    if after == before:
        return draft
    after = with_jumplines_squad_activated(with_arrivals_rolled(before, after))
    draft = draft._replace(scenario=after, view=view_as(after, draft.viewer))
    if before.game and not part.changes_results:
        draft = _protect_game(draft, before, seen)
    for said in (notice, _untied_notice(untied, draft.view)):
        if said and said not in draft.notices:
            draft = draft._replace(notices=(*draft.notices, said))
    if part.is_final or _commits_the_players(before.game, draft.scenario.game) or _shows_an_enemy(seen, draft.view):
        draft = draft._replace(ends_undo=True)
    return draft


def _untied_notice(untied: list[Shape], view: View) -> str | None:
    """Name the pieces that shapes no longer stand for, of those that the viewer sees."""
    names = [shape.piece_name or view.types[shape.type].title for shape in untied if view.entity(shape.uid)]
    message = _("No longer counted among your pieces, as the size or type has changed: {names}.")
    return message.format(names=few(names)) if names else None


def _protect_game(draft: Draft, before: Scenario, seen: View) -> Draft:
    """Keep what was rolled true. What would disturb the game is refused to a player, and marked for the umpire."""
    after = draft.scenario
    if seen.view_of:
        game_guard.refuse_a_players_change(seen, draft.view)
        return _with_scenario(draft, with_results_kept(after, before))
    men = results_of(before)
    new_ground = before.game and before.game.under_way and game_guard.ground_differs(before, after)
    if not new_ground:
        kept = with_results_kept(after, before)
        if not changed_men(men, kept):
            return _with_scenario(draft, kept)
    draft = _with_scenario(draft, with_results_reworked(after, before))
    disturbed = draft.disturbed_men.union(map(key_of, changed_men(men, draft.scenario)))
    return draft._replace(disturbs_game=True, disturbed_men=disturbed)


def _with_scenario(draft: Draft, scenario: Scenario) -> Draft:
    if scenario is draft.scenario:
        return draft
    return draft._replace(scenario=scenario, view=view_as(scenario, draft.viewer))


def _commits_the_players(before: Game | None, after: Game | None) -> bool:
    """Whether a game has passed a point that Undo must not go back over: a lock, a roll, a correction or a letter."""
    return before is not None and after is not None and _commitments(before) != _commitments(after)


def _commitments(game: Game) -> tuple[object, ...]:
    dice = [each.dice for each in game.units if each.dice]
    corrections = [each for each in game.log if each.what != "shot"]  # a figure may be removed by a slip
    yet_to_lock = game.waiting if game.step == "lines" else ()
    return game.wind, yet_to_lock, game.revealed, game.hiding, dice, corrections, game.sent


def _shows_an_enemy(before: View, after: View) -> bool:
    """Whether a player now sees an enemy unit that he did not. With Undo, he could peek."""
    return bool(before.game and after.game and _enemies_in_sight(after) - _enemies_in_sight(before))


def _enemies_in_sight(view: View) -> set[tuple[int, str]]:
    enemies = [unit for unit in played(view).units if not view.may_edit(unit)]
    return {(unit.uid, "known") for unit in enemies} | {(unit.uid, "placed") for unit in enemies if unit.positions}
