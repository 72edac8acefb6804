"""The after-action report, and the map of each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage

from jumpline.drawing.jumping import jump_marks
from jumpline.drawing.marks import Mark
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
from jumpline.rules.jump.odds import container_odds, jump_odds, line_of
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.play.messages import logged_text, score_text, turn_text
from jumpline.rules.play.table import as_it_stands, at_the_end_of, where_they_fell
from jumpline.sheets.blocks import Block, Drawing, Note, Title, heading, paragraph, table
from jumpline.sheets.exports import map_within
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import rendered
from jumpline.sheets.typesetting import typeset

_BARE = MapOptions(without=frozenset({"title", "key"}))


def turns_of(view: View) -> list[int]:
    """Those that can be shown."""
    game = view.game or Game()
    return sorted({*(each.turn for each in game.past), game.turn})


def turn_picture(view: View, turn: int, width: int) -> QImage:
    """The table at the end of that turn, with that turn's landings."""
    men = [man for man in resolve_game(played(view)) if man.turn == turn]
    layers, rect = map_layers(at_the_end_of(view, turn), width, _BARE)
    is_falling = bool(men) and turn == (view.game or Game()).turn and men[-1].number < men[-1].squad.places
    over: Sequence[Mark] = jump_marks(
        where_they_fell(view, men), Sizes.of(view.board).dot, men[-1] if is_falling else None
    )
    return rendered([*(mark for marks in layers.values() for mark in marks), *over], rect, width)


def report_pages(view: View, paper: str, progress: Progress = unwatched) -> list[Page]:
    """Raises InputError if there is no game."""
    if view.game is None:
        raise InputError(_("No game has been started."))
    return typeset(_blocks(played(view), view.game, progress), paper_size(paper), Edition(view).running_title)


def _blocks(now: Played, game: Game, progress: Progress) -> Iterator[Block]:
    men = resolve_game(now)
    yield Title(_("After-action report"), list(filter(None, (now.title, turn_text(now), Edition(now).whose))))
    yield Drawing(partial(map_within, as_it_stands(now), _BARE))
    if game.phase == "over":
        yield heading(_("Score"))
        yield paragraph(score_text(now))
        holders = {each.objective: side.title for each in game.held if (side := now.find(Side, each.side))}
        rows = [(each.title, holders.get(each.id, "–")) for each in now.objectives if each not in game.objectives]
        yield from [table((_("Objective"), _("Held by")), rows)] if rows else []
    for squad in {man.squad.uid: man.squad for man in men}.values():
        progress(0)
        yield from _jump(now, squad, [man for man in men if man.squad.uid == squad.uid])
    if prisoners := [man for man in messages.told_of(men) if man.outcome == Outcome.CAPTURED]:
        yield heading(_("Prisoners, for a campaign"))
        taken = (
            (
                man.squad.title,
                messages.who(man),
                str(man.wounds),
                man.captor.soldier.unit.title if man.captor else "?",
            )
            for man in prisoners
        )
        yield table((_("Squad"), _("Man"), _("Wounds"), _("Taken by")), taken)
    yield heading(_("Log"))
    yield from map(paragraph, [*map(logged_text, game.log)] or [_("No roll was taken back or changed.")])


def _place(view: View, at: Point) -> str:
    return " · ".join(measures.table_length(view.board, each) for each in at)


def _jump(now: Played, squad: Unit, men: list[Man]) -> Iterator[Block]:
    line, state = line_of(squad), (now.game or Game()).unit(squad.id)
    # Soldiers have moved since, so the odds are those of the ground and the wind alone.
    odds = jump_odds(replace(now, units=(squad,)), squad, line)
    chances, loads = odds.men.tolist(), [man for man in men if man.method.cargo]
    chances += [
        [chance, 0, 0, 0, 0, 0, 1 - chance] for chance in container_odds(replace(now, units=(squad,)), squad, line)
    ]
    everyone, men = men, [man for man in men if not man.method.cargo]
    landed = sum(man.method.outcome(man.dice, man.ground)[1] <= Outcome.WOUNDED for man in men)
    luck = _(
        "{landed} of {men} men came down fit before any capture, against "
        "{expected} expected. The chance of so many or more was {chance}."
    )
    yield heading(squad.title)
    yield paragraph(
        odds.method.words.flight_report.format(
            turn=line.turn,
            aim=_place(now, line.start),
            method=odds.method.title,
            place=measures.from_edges(now.board, line.start),
            heading=measures.heading_text(line.heading),
        )
    )
    if loads:
        text = _("Loads of {unit} recovered: {recovered} of {loads}.")
        yield paragraph(text.format(unit=squad.title, recovered=sum(each.in_play for each in loads), loads=len(loads)))
    if len(men) == squad.men and landed:
        yield paragraph(
            luck.format(
                landed=landed,
                men=squad.men,
                expected=measures.fixed(odds.score(), 1),
                chance=percent(odds.at_least[landed]),
            )
        )
    if landed > (fit := sum(man.fit for man in men)):
        yield paragraph(_("After the captures, {fit} of {men} were fit.").format(fit=fit, men=len(men)))
    rows = (
        (
            messages.who(man),
            messages.dice_text(man.dice),
            _place(now, man.at),
            messages.outcome_name(man),
            "" if man.near_enemy else percent(chances[man.number - 1][man.outcome]),
            _("Removed") if state.fate_of(man.number).removed else "",
        )
        for man in messages.told_of(everyone)
    )
    head = ("" if odds.method.as_one else _("Man"), _("Dice"), _("Landing"), _("Outcome"), _("Its chance"), _("Later"))
    shown = len(head) - (not any(each.removed for each in state.fates))
    yield table(head[:shown], (row[:shown] for row in rows))
    yield Note(_("The chances leave out capture. Places are measured from the map’s left edge, and then from its top."))
