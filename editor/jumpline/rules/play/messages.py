"""A game in plain sentences: whose move it is, what to do, and what was logged."""

from collections.abc import Sequence
from itertools import groupby

from jumpline.i18n import _, few
from jumpline.model import measures
from jumpline.model.arrival import arrival_text
from jumpline.model.entities import Side
from jumpline.model.game import Found, Game, Logged, Step
from jumpline.model.played import played
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played, View
from jumpline.rules.jump.messages import dice_text
from jumpline.rules.jump.methods import game_words
from jumpline.rules.jump.order_of_play import ready_to_jump, still_in_the_air, without_lines
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.march.messages import delay_text
from jumpline.rules.play import conditions
from jumpline.rules.play.finding import what_was_seen
from jumpline.rules.play.rights import Right, may
from jumpline.rules.play.steps import is_last_turn, side_to_act, sides_to_act
from jumpline.rules.play.table import Figure, is_destroyed


def turn_text(view: View) -> str:
    """Say how far the game has come, as in "Turn 2 of 6"."""
    if conditions.is_over(view):
        return _("The game is over")
    if conditions.is_setting_up(view):
        return _("Setting up")
    turn = (view.game or Game()).turn
    if view.turns:
        return _("Turn {turn} of {last}").format(turn=turn, last=view.turns)
    return _("Turn {turn}").format(turn=turn)


def step_text(view: View) -> str:
    """Say how far the game has come, and in a turn with orders whether they or the moves are in hand."""
    if conditions.is_at(view, "orders"):
        return f"{turn_text(view)} · {_('Orders')}"
    if conditions.has_units_to_march(played(view)):
        return f"{turn_text(view)} · {_('Moves')}"
    return turn_text(view)


def whose_move(view: View) -> str:
    """Say how far the game has come, and which side it waits for."""
    side = view.find(Side, side_to_act(view))
    return f"{turn_text(view)} · {side.title}" if side else turn_text(view)


def what_to_do(now: Played) -> str:
    """Tell the viewer what is wanted of him at this step."""
    game, words = now.game or Game(), game_words(now)
    if game.step == "over":
        return "" if now.mailed else _("Say who won and what each side lost, and save the report.")
    if not _has_a_part(now):
        return _("There is nothing for you to do in this file.") if now.mailed else _waiting_text(now)
    tasks: dict[Step, str] = {
        "wind": _("Settle the wind.") if game.by_mail else _("Settle the wind, with every player watching."),
        "choice": _("Jumpline has still to make its secret choice."),
        "lines": f"{words.draw_in_private} {_lines_wanted_text(now)}".strip(),
        "deploy": _("Put your units where they stand.") if game.waiting else _("The defenders set up on the table."),
        "orders": f"{_orders_text(now)} {delay_text(now)}".strip(),
        "jump": _jump_text(now),
        "moves": _moves_text(now),
    }
    return f"{tasks[game.step]} {_('Then save this file, and send it back.')}" if now.mailed else tasks[game.step]


def _lines_wanted_text(now: Played) -> str:
    squads = [squad.title for squad in without_lines(now, side_to_act(now))]
    return _("Still without a line: {units}.").format(units=few(squads)) if squads else ""


def _has_a_part(now: Played) -> bool:
    """Whether this step is the viewer's to do on this screen."""
    if now.mailed:
        return now.view_of in sides_to_act(now)
    by_the_players = conditions.is_umpiring_by_mail(now) and sides_to_act(now)
    return (may(now, Right.END_STEP) or may(now, Right.LET_JUMPLINE_CHOOSE)) and not by_the_players


def _waiting_text(view: View) -> str:
    sides = few([side.title for id in sides_to_act(view) if (side := view.find(Side, id))])
    waits: dict[Step, str] = {
        "lines": _("Waiting for the secret plan of the jump: {sides}."),
        "deploy": _("Waiting for the deployment: {sides}."),
        "orders": _("Waiting for the orders: {sides}."),
    }
    return waits.get((view.game or Game()).step, _("Waiting for the moves: {sides}.")).format(sides=sides)


def _orders_text(now: Played) -> str:
    if any(unit.division and now.may_edit(unit) for unit in now.units):
        return _("Click a unit and then an objective for its whole formation. Orders that you leave alone still stand.")
    return _("Click a unit and then its objective. Orders that you leave alone still stand.")


def _jump_text(now: Played) -> str:
    is_choosing = ready_to_jump(now) and not conditions.is_mid_jump(now)
    return _("Beside the map, choose who comes down next.") if is_choosing else ""


def _moves_text(now: Played) -> str:
    if (now.game or Game()).counter_only:
        return _("Play this turn on the table.")
    if conditions.has_units_to_march(now):
        return _("Click a unit, and double-click the place that it marches to.")
    if now.mailed:
        return _("Drag a figure, or a unit’s name to move it all. Click one of yours to wound or remove him.")
    return _("Drag a figure, or a unit’s name to move it all. Click a figure to wound or remove him.")


def going_on_text(now: Played) -> str:
    """Word the button that ends the viewer's part in this step."""
    game, words = now.game or Game(), game_words(now)
    is_last = len(game.waiting) <= 1
    if game.step == "moves" and is_last:
        return _("End the game") if is_last_turn(now) else _("Next turn")
    texts: dict[Step, str] = {
        "wind": _("Let Jumpline choose") if game.jumpline_plays else words.next_lines,
        "lines": words.lock,
        "deploy": words.reveal if is_last and conditions.follows_lines(now) else _("Done"),
        "jump": _putting_off_text(now) if ready_to_jump(now) else _("Play on"),
    }
    return texts.get(game.step, _("Done"))


def _putting_off_text(now: Played) -> str:
    has_anyone_come = any(man.turn == (now.game or Game()).turn for man in resolve_game(now))
    return _("The rest come later") if has_anyone_come else _("Nobody comes this turn")


def hidden_sides_text(view: View) -> str:
    """Say which sides the others cannot see, and who can change that."""
    sides = few([side.title for side in conditions.hidden_sides(view)])
    text = _("Hidden from the enemy: {sides}.").format(sides=sides)
    if may(view, Right.REVEAL):
        return text
    by_whom = (
        _("The umpire can reveal them.") if (view.game or Game()).by_mail else _("Reveal them in the public view.")
    )
    return f"{text} {by_whom}"


def public_look_warning(view: View, side: Side) -> str:
    """Tell a hidden side what a look in the public view costs. It is the same whether or not any unit is secret."""
    text = _(
        "This is the public view. The place that you click is ringed and logged for everybody, "
        "so the enemy will know where {side} has men. A look in private keeps the place secret."
    ).format(side=side.title)
    if conditions.hidden_sides(view) == [side]:
        text += "\n\n" + _("Your enemy is not hidden, so a look could find only secret units, if he has any.")
    return text


def stale_map_text(view: View, turn: int) -> str:
    """Warn that the units are where the map last had them, if nobody keeps track."""
    is_known = (view.game or Game()).knows_places_on(turn)
    return "" if is_known else _("The map does not show the moves made on the table.")


def rolled_arrivals_text(now: Played) -> str:
    """Tell a side, or the umpire, what the dice gave for his units that are still to come."""
    game, coming = now.game or Game(), _("{unit} (turn {turn})")
    rolled = (unit for unit in now.units if game.unit(unit.id).arrives and unit.due > game.turn)
    late = ", ".join(coming.format(unit=unit.title, turn=unit.due) for unit in rolled)
    return _("As the dice fell, these are still to come: {units}.").format(units=late) if late else ""


def off_the_map_texts(now: Played) -> list[str]:
    """Account for what a marching player may miss on his map: units to come, units lost, and a hidden enemy."""
    if now.game is None:
        return []
    own = [unit for unit in now.units if now.may_edit(unit)]
    coming = _("{unit} (turn {turn})")
    late = [coming.format(unit=unit.title, turn=arrival_text(unit.arrives)) for unit in own if unit.due > now.game.turn]
    lost = [unit.title for unit in own if is_destroyed(now, unit)]
    return [
        *([_("Still to come: {units}.").format(units=", ".join(late))] if late else []),
        *([_("Removed as casualties: {units}.").format(units=", ".join(lost))] if lost else []),
        *([hidden_sides_text(now)] if conditions.has_hidden_sides(now) else []),
    ]


def figure_title(figure: Figure) -> str:
    """Name a figure by his unit and his number. A stand is its unit."""
    if figure.unit.is_stand:
        return figure.unit.title
    return men_or_stands([figure.unit], _("{unit}, man {n}"), _("{unit}, stand {n}")).format(
        unit=figure.unit.title, n=figure.unit.man_called(figure.man)
    )


def nobody_due_text(now: Played) -> str:
    """Say that no squad is left to choose. Only the umpire can know that none is hidden."""
    if now.view_of is not None:
        return _("No known unit is still to come down this turn.")
    return _("No more squads can jump this turn.") if still_in_the_air(now) else game_words(now).all_down


def log_lines(view: View) -> list[str]:
    """Word the game's log, the oldest entry first."""
    in_stands = {unit.title for unit in view.units if unit.counts_stands}
    return [_logged_text(view, each, of_a_stand=each.squad in in_stands) for each in (view.game or Game()).log]


def _logged_text(view: View, entry: Logged, *, of_a_stand: bool) -> str:
    text = {
        "take_back": _("Turn {turn}: the roll {old} of {unit}, man {n}, was taken back."),
        "correction": _("Turn {turn}: the roll {old} of {unit}, man {n}, was changed to {new}."),
        "seed": _("Turn {turn}: the umpire changed the dice seed."),
        "shot": _("Turn {turn}: {unit}, man {n}, was hit by fire on the descent."),
        "wind": _("Turn {turn}: the wind was changed from {old} to {new}."),
        "umpire": _("Turn {turn}: the umpire’s view, which shows every secret, was opened."),
        "men_here": _("Turn {turn}: {side} had men standing {place}."),
        "reveal": _("Turn {turn}: the hidden units were revealed."),
        "shown": _("Turn {turn}: {side} showed {unit} to the enemy."),
    }[entry.what]
    if of_a_stand:
        text = {
            "take_back": _("Turn {turn}: the roll {old} of {unit}, stand {n}, was taken back."),
            "correction": _("Turn {turn}: the roll {old} of {unit}, stand {n}, was changed to {new}."),
            "shot": _("Turn {turn}: {unit}, stand {n}, was hit by fire on the descent."),
        }.get(entry.what, text)
    if entry.what == "men_here" and entry.at is None:
        text = _("Turn {turn}: {side} looked from a place that stays secret until the end.")
    if entry.man is None and entry.dice:
        text = (
            _("Turn {turn}: the roll {old} of {unit} was taken back.")
            if entry.what == "take_back"
            else _("Turn {turn}: the roll {old} of {unit} was changed to {new}.")
        )
    old, new, *_rest = (*map(dice_text, entry.dice), *map(measures.heading_text, entry.winds), "", "")
    place = measures.from_edges(view.board, entry.at) if entry.at else "?"
    text = text.format(turn=entry.turn, unit=entry.squad, n=entry.man, old=old, new=new, side=entry.side, place=place)
    is_told = not (entry.only_for and (view.game or Game()).by_mail) or view.acts_for(entry.only_for)
    if entry.what == "men_here" and is_told:
        text = f"{text} {what_was_seen(entry.found, any_known=True)}"
    return text if entry.within is None else f"{text} {look_limit_text(view, entry.within)}"


def found_places(view: View) -> list[str]:
    """Say where each hidden figure stood when he came to light. There is a text for each turn, the latest first."""
    in_stands = {unit.title for unit in view.units if unit.counts_stands}

    def line(found: Found) -> str:
        name = _("{unit}, stand {n}") if found.unit in in_stands else _("{unit}, man {n}")
        name = found.unit if found.man is None else name.format(unit=found.unit, n=found.man)
        return f"{name}: {measures.from_edges(view.board, found.at)}"

    finds = (entry for entry in reversed((view.game or Game()).log) if entry.found)
    return [
        "\n".join([_("Turn {turn}").format(turn=turn), *(line(each) for entry in entries for each in entry.found)])
        for turn, entries in groupby(finds, lambda entry: entry.turn)
    ]


def found_by_the_enemy_text(figures: Sequence[Figure]) -> str:
    """Tell a hidden side which of its figures have been found."""
    names = []
    for unit in {each.unit.uid: each.unit for each in figures}.values():
        men = ", ".join(str(each.man) for each in figures if each.unit.uid == unit.uid)
        names.append(unit.title if unit.is_stand else f"{unit.title} ({men})")
    return _("Found by the enemy, and ringed on the map: {units}.").format(units="; ".join(names)) if names else ""


def look_limit_text(view: View, within: float) -> str:
    return _("They looked no farther than {length}.").format(length=measures.length(view.board, within))
