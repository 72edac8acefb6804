"""`result`."""

import argparse
from collections.abc import Iterator, Mapping, Sequence

from jumpline.cli import common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.i18n import N_, _
from jumpline.model.game import Loss
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.questions.result import ask_result
from jumpline.rules.play import result


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    parser.add_argument("--public", action="store_true", help=_("use only what every side may know"))


def _run_result(args: argparse.Namespace) -> None:
    if args.public and args.side:
        args.usage_error(_("Give either --side or --public."))
    session = common.open_checked(args)
    common.warn_of_unused_wind(args)
    view = played(session.played_view(PUBLIC) if args.public else session.view)
    data, losses = ask_result(view, ASKER)
    tables = "\n\n".join(common.table(_rows_of_losses(each, losses)) for each in result.loss_tables(view))
    common.answer(
        args,
        data,
        result.winner_text(view) or _("The players have not said who won."),
        data["note"],
        result.score_text(view) if result.has_score(view) else "",
        tables if data["losses"] else _("No losses were recorded."),
    )


def _rows_of_losses(table: result.LossTable, losses: Mapping[str, Loss]) -> Iterator[Sequence[object]]:
    """Yield the headings, and then each side's totals above its units."""
    yield table.headings
    for title, units in table.groups:
        yield title, sum(unit.strength for unit in units), *result.add_losses(losses[unit.id] for unit in units).counts
        for unit in units:
            yield f"  {unit.title}", unit.strength, *losses[unit.id].counts


RESULT = Subcommand("result", N_("give a game’s winner, score and losses"), _add_arguments, _run_result)
