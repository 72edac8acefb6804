"""The report's parts, in order. A part with nothing to say is left out."""

from collections.abc import Iterator
from pathlib import Path

from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.rules.play.conditions import is_over
from jumpline.rules.play.messages import log_lines, turn_text
from jumpline.sheets.blocks import Block, Title, heading, paragraph
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.facts import facts_box
from jumpline.sheets.pack.paper import setting_of
from jumpline.sheets.pages import Page
from jumpline.sheets.report.jumps import jump_blocks
from jumpline.sheets.report.maps import jump_map, last_map
from jumpline.sheets.report.marches import march_blocks
from jumpline.sheets.report.outcome import loss_blocks, result_blocks
from jumpline.sheets.spoken import words_of
from jumpline.sheets.typeset.document import set_pages


def report_pages(view: View, paper: str, progress: Progress = unwatched, *, folder: Path | None = None) -> list[Page]:
    """Set the report on pages. Pictures in the victory text come from `folder`. Raises InputError with no game."""
    edition = Edition(view, paper)
    with words_of(edition.view.pack):
        return set_pages(report_blocks(view, progress, folder), setting_of(edition), progress)


def report_blocks(view: View, progress: Progress = unwatched, folder: Path | None = None) -> Iterator[Block]:
    """Yield the result and the losses, the jump, where everyone ended, each turn's marches, and the log."""
    if view.game is None:
        raise InputError(_("No game has been started."))
    now = played(view)
    yield _title(view)
    yield from facts_box(now)
    if is_over(view):
        yield from result_blocks(Edition(view, folder=folder))
    yield from loss_blocks(now)
    yield from jump_map(now)
    yield from jump_blocks(now, progress)
    yield from last_map(view)
    yield from march_blocks(view)
    yield from _log(view)


def _title(view: View) -> Title:
    what = _("After-action report") if is_over(view) else f"{_('After-action report')} · {turn_text(view)}"
    if is_over(view) and view.game and view.game.past and not view.game.counter_only:  # or they may have played on
        what += " · " + _("The game ended on turn {turn}").format(turn=view.game.turn)
    return Title(view.title, [line for line in (what, view.place, Edition(view).whose) if line])


def _log(view: View) -> Iterator[Block]:
    game = view.game or Game()
    if game.log or any(each.dice for each in game.units):
        yield heading(_("Log"))
        yield from map(paragraph, log_lines(view) or [_("No roll was taken back or changed.")])
