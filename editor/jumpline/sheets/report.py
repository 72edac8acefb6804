"""The after-action report, and the map of each turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage

from jumpline.drawing.jumping import jump_marks
from jumpline.drawing.whole_map import map_layers
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point
from jumpline.model.map_options import MapOptions
from jumpline.model.measures import percent
from jumpline.model.played import played
from jumpline.model.print_options import paper_size
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.odds import Odds, container_odds, jump_odds, line_of
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.play.messages import logged_text, turn_text
from jumpline.rules.play.result import score_text
from jumpline.rules.play.table import as_it_stands, at_the_end_of, where_they_fell
from jumpline.sheets.blocks import Block, Drawing, Note, Title, heading, paragraph, table
from jumpline.sheets.map_pictures import map_within
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import render_marks
from jumpline.sheets.typesetting import typeset

_BARE = MapOptions(without=frozenset({"title", "key"}))


def turns_of(view: View) -> list[int]:
    """The turns of the game that can be shown as a picture."""
    game = view.game or Game()
    return sorted({*(each.turn for each in game.past), game.turn})


def turn_picture(view: View, turn: int, width: int) -> QImage:
    """The table at the end of that turn, with that turn's landings."""
    men = [man for man in resolve_game(played(view)) if man.turn == turn]
    layers, rect = map_layers(at_the_end_of(view, turn), width, _BARE)
    is_falling = bool(men) and turn == (view.game or Game()).turn and men[-1].number < men[-1].squad.places
    marks = [mark for layer in layers.values() for mark in layer]
    marks += jump_marks(where_they_fell(view, men), Sizes.of(view.board).dot, men[-1] if is_falling else None)
    return render_marks(marks, rect, width)


def report_pages(view: View, paper: str, progress: Progress = unwatched) -> list[Page]:
    """The after-action report on pages. Raises InputError if there is no game."""
    return typeset(report_blocks(view, progress), paper_size(paper), Edition(view).running_title)


def report_blocks(view: View, progress: Progress = unwatched) -> Iterator[Block]:
    """The table as it stands, any score, each squad's jump, the prisoners and the log."""
    if view.game is None:
        raise InputError(_("No game has been started."))
    now = played(view)
    men = resolve_game(now)
    yield Title(_("After-action report"), list(filter(None, (now.title, turn_text(now), Edition(now).whose))))
    yield Drawing(partial(map_within, as_it_stands(now), _BARE))
    if view.game.phase == "over":
        yield from _score(now, view.game)
    for squad in {man.squad.uid: man.squad for man in men}.values():
        progress(0)
        yield from _jump(now, squad, [man for man in men if man.squad.uid == squad.uid])
    yield from _prisoners(men)
    yield heading(_("Log"))
    for entry in view.game.log:
        yield paragraph(logged_text(entry))
    if not view.game.log:
        yield paragraph(_("No roll was taken back or changed."))


def _score(now: Played, game: Game) -> Iterator[Block]:
    yield heading(_("Score"))
    yield paragraph(score_text(now))
    holders = {each.objective: side.title for each in game.held if (side := now.find(Side, each.side))}
    rows = [(each.title, holders.get(each.id, "–")) for each in now.objectives if each not in game.objectives]
    if rows:
        yield table((_("Objective"), _("Held by")), rows)


def _prisoners(men: list[Man]) -> Iterator[Block]:
    rows = []
    for man in messages.men_to_tell_of(men):
        if man.outcome == Outcome.CAPTURED:
            captor = man.captor.soldier.unit.title if man.captor else "?"
            rows.append((man.squad.title, messages.name_in_squad(man), str(man.wounds), captor))
    if rows:
        yield heading(_("Prisoners, for a campaign"))
        yield table((_("Squad"), _("Man"), _("Wounds"), _("Taken by")), rows)


def _place_text(view: View, at: Point) -> str:
    return measures.from_edges(view.board, at)


def _jump(now: Played, squad: Unit, landings: list[Man]) -> Iterator[Block]:
    """One squad's flight, its luck, and where each man and load came down."""
    line = line_of(squad)
    # Soldiers have moved since, so the odds are those of the ground and the wind alone.
    alone = replace(now, units=(squad,))
    odds = jump_odds(alone, squad, line)
    yield heading(squad.title)
    yield paragraph(
        odds.method.words.flight_report.format(
            turn=line.turn,
            aim=_place_text(now, line.start),
            method=odds.method.title,
            place=measures.from_edges(now.board, line.start),
            heading=measures.heading_text(line.heading),
        )
    )
    if loads := [each for each in landings if each.method.cargo]:
        text = _("Loads of {unit} recovered: {recovered} of {loads}.")
        yield paragraph(text.format(unit=squad.title, recovered=sum(each.in_play for each in loads), loads=len(loads)))
    yield from _luck(squad, [each for each in landings if not each.method.cargo], odds)
    yield _landings_table(alone, squad, landings, odds)
    yield Note(_("The chances leave out capture."))


def _luck(squad: Unit, men: list[Man], odds: Odds) -> Iterator[Block]:
    """How the men who came down fit compare with the odds, and how many of them were then taken."""
    uncaptured = (man.method.outcome(man.dice, man.ground) for man in men)
    landed = sum(outcome <= Outcome.WOUNDED for _wounds, outcome in uncaptured)
    if len(men) == squad.men and landed:
        text = _(
            "{landed} of {men} men came down fit before any capture, against "
            "{expected} expected. The chance of so many or more was {chance}."
        )
        expected = measures.fixed(odds.score(), 1)
        yield paragraph(
            text.format(landed=landed, men=squad.men, expected=expected, chance=percent(odds.at_least[landed]))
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
    head = ["" if odds.method.as_one else _("Man"), _("Dice"), _("Landing"), _("Outcome"), _("Its chance")]
    if has_losses:
        head.append(_("Later"))
    rows = []
    for man in messages.men_to_tell_of(landings):
        chance = "" if man.near_enemy else percent(chances[man.number - 1].get(man.outcome, 0))
        place = _place_text(alone, man.at)
        row = [messages.name_in_squad(man), messages.dice_text(man.dice), place, messages.outcome_name(man), chance]
        if has_losses:
            row.append(_("Removed") if state.fate_of(man.number).removed else "")
        rows.append(row)
    return table(head, rows)
