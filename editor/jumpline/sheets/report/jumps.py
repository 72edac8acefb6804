"""Each squad's jump: its flight, its luck, and every landing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.measures import percent
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import tape_line
from jumpline.model.view import Played
from jumpline.progress import Progress
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.odds import Odds, container_odds, jump_odds, line_of
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.sheets.blocks import Block, Note, heading, paragraph, table


def jump_blocks(now: Played, progress: Progress) -> Iterator[Block]:
    """Yield the story of each squad's jump, in the order in which they jumped."""
    men = resolve_game(now)
    if not men:
        return
    yield heading(men_or_stands((man.squad for man in men), _("The jump, man by man"), _("The jump, stand by stand")))
    yield paragraph(f"{_('Wind')}: {measures.wind_text(now.wind)}.")
    for squad in {man.squad.uid: man.squad for man in men}.values():
        progress(0)
        yield from _jump(now, squad, [man for man in men if man.squad.uid == squad.uid])
    yield Note(_("The chances leave out capture."))


def _jump(now: Played, squad: Unit, landings: list[Man]) -> Iterator[Block]:
    """One squad's flight, its luck, and where each man and load came down."""
    line = line_of(squad)
    # Soldiers have moved since, so the odds are those of the ground and the wind alone.
    alone = replace(now, units=(squad,))
    odds = jump_odds(alone, squad, line)
    yield heading(squad.title, 2)
    place = partial(messages.squad_place, now, squad)  # from the same edges as its men
    start, way = tape_line(now.board, line, odds.method.line_length(squad), place)
    aim, report = place(line.start), odds.method.words.flight_report
    yield paragraph(report.format(turn=squad.due, aim=aim, method=odds.method.title, place=start, way=way))
    if loads := [each for each in landings if each.method.cargo]:
        text = _("Loads of {unit} recovered: {recovered} of {loads}.")
        yield paragraph(text.format(unit=squad.title, recovered=sum(each.in_play for each in loads), loads=len(loads)))
    yield from _luck(squad, [each for each in landings if not each.method.cargo], odds)
    yield _landings_table(alone, squad, landings, odds)


def _luck(squad: Unit, men: list[Man], odds: Odds) -> Iterator[Block]:
    """How the men who came down fit compare with the odds, and how many of them were then taken."""
    uncaptured = (man.method.outcome(man.dice, man.ground) for man in men)
    landed = sum(outcome <= Outcome.WOUNDED for _wounds, outcome in uncaptured)
    if len(men) == squad.figure_count and landed:
        of_men = _(
            "{landed} of {men} men came down fit before any capture, against "
            "{expected} expected. The chance of so many or more was {chance}."
        )
        of_stands = _(
            "{landed} of {men} stands came down fit before any capture, against "
            "{expected} expected. The chance of so many or more was {chance}."
        )
        text = men_or_stands([squad], of_men, of_stands)
        expected = measures.fixed(odds.score(), 1)
        yield paragraph(
            text.format(landed=landed, men=squad.figure_count, expected=expected, chance=percent(odds.at_least[landed]))
        )
    fit = sum(man.fit for man in men)
    if fit < landed:
        yield paragraph(_("After the captures, {fit} of {men} were fit.").format(fit=fit, men=len(men)))


def _landings_table(alone: Played, squad: Unit, landings: list[Man], odds: Odds) -> Block:
    """Each roll, where it led, and the chance of that outcome."""
    chances = [dict(zip(Outcome, row, strict=True)) for row in odds.men.tolist()]
    for recovered in container_odds(alone, squad, line_of(squad)):
        chances.append({Outcome.UNHURT: recovered, Outcome.LOST: 1 - recovered})
    state = (alone.game or Game()).unit(squad.id)
    has_losses = any(each.removed for each in state.fates)
    head = [
        "" if odds.method.as_one else men_or_stands([squad], _("Man"), _("Stand")),
        _("Dice"),
        _("Landing"),
        _("Outcome"),
        _("Its chance"),
    ]
    if has_losses:
        head.append(_("Later"))
    rows = []
    for man in messages.men_to_tell_of(landings):
        chance = "" if man.near_enemy else percent(chances[man.number - 1].get(man.outcome, 0))
        place = messages.landing_place_text(alone, man)
        row = [messages.name_in_squad(man), messages.dice_text(man.dice), place, messages.outcome_name(man), chance]
        if has_losses:
            row.append(_("Removed") if state.fate_of(man.number).removed else "")
        rows.append(row)
    return table(head, rows)
