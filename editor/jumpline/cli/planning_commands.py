"""`plan --all`, `defend` and `balance`. The planners are imported late, so that other commands start quickly."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from jumpline.cli import aiming, common
from jumpline.cli.common import Subcommand
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.view import View
from jumpline.rules.jump.dice import Outcome

if TYPE_CHECKING:
    from jumpline.planning.question import Question

_CAPS = {"most_drowned": Outcome.DROWNED, "most_killed": Outcome.KILLED, "most_captured": Outcome.CAPTURED}


def _ids(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _question(args: argparse.Namespace, view: View) -> Question:
    from jumpline.planning.question import Question, jumpers, with_pins

    if squads := jumpers(view, args.unit):
        aiming.require_wind(view)
    question = Question(view, squads, aiming.targets(args, view, squads), together=getattr(args, "together", None))
    return with_pins(question, args.pin)


def _add_pins(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pin", metavar="ID,…", type=_ids, default=[], help=_("units that keep their lines or posts"))


def add_limit_arguments(parser: argparse.ArgumentParser) -> None:
    _add_pins(parser)
    parser.add_argument("--apart", metavar="M", type=common.typed(AMOUNT), help=_("the least distance between lines"))
    for name in _CAPS:
        parser.add_argument(
            f"--{name.replace('_', '-')}", metavar="MEN", type=common.typed(AMOUNT), help=_("the most men expected")
        )


def has_limits(args: argparse.Namespace) -> bool:
    return any(getattr(args, name) is not None for name in _CAPS)


def plan_force(args: argparse.Namespace) -> None:
    from jumpline.planning import answers, messages
    from jumpline.planning.whole_force import Limits, best_plans

    if args.zone:
        args.usage_error(_("--zone goes only with --unit, and no limits."))
    question = _question(args, common.open_played(args))
    most = {outcome: getattr(args, name) for name, outcome in _CAPS.items() if getattr(args, name) is not None}
    plans = best_plans(question, Limits(args.apart or 0, most))
    rows = (
        (measures.fixed(each.score, 2), messages.costs_text(each.odds), messages.lines_text(question, each.lines))
        for each in plans
    )
    common.answer(args, answers.of_plans(question, plans), common.table([(_("Fit men"), _("Cost"), _("Lines")), *rows]))


def _defend_arguments(parser: argparse.ArgumentParser) -> None:
    aiming.add_arguments(parser)
    _add_pins(parser)
    parser.add_argument(
        "--together", metavar="M", type=common.typed(AMOUNT), help=_("the most that a unit’s men stand apart")
    )


def _defend(args: argparse.Namespace) -> None:
    from jumpline.planning import answers, defence

    question = _question(args, common.open_played(args))
    defence.require_sentries(question)
    mix = defence.likely_lines(question)
    found = defence.best_posts(question, mix)
    worths = defence.worth_of_each(question, mix, found.posts)
    sentries = zip(question.sentries, found.posts, worths, strict=True)
    rows = ((each.unit.title, measures.points_text([at]), measures.fixed(men, 2)) for each, at, men in sentries)
    is_known = all(squad.jump for squad in question.squads)
    common.answer(
        args,
        answers.of_defence(question, mix, found, worths),
        common.table([(_("Unit"), _("Post (m)"), _("Men stopped")), *rows]),
        _("{prisoners} prisoners are expected, and {men} men land fit where wanted.").format(
            prisoners=measures.fixed(found.prisoners, 2), men=measures.fixed(found.score, 2)
        ),
        "" if is_known else _("Some lines are not known, so these posts meet those that a good attacker would choose."),
    )


def _balance_arguments(parser: argparse.ArgumentParser) -> None:
    aiming.add_arguments(parser)
    _add_pins(parser)
    parser.add_argument(
        "--what-if",
        action="store_true",
        help=_("also try a sentry more or fewer, each wind force, and lines that are seen"),
    )


def _balance(args: argparse.Namespace) -> None:
    from jumpline.planning import answers, messages, what_if
    from jumpline.planning.duel import solve_duel
    from jumpline.planning.race import first_arrivals

    view = common.open_played(args)
    arrivals = first_arrivals(view)
    race = [
        _("The first turn on which each side can reach each objective:"),
        common.table(messages.race_table(arrivals)),
    ] * bool(arrivals)
    if arrivals and not any(unit.jumps for unit in view.units):
        common.answer(args, answers.of_race(arrivals), *race)
        return
    question = _question(args, view)
    duel, cases = solve_duel(question), list(what_if.what_if(question)) if args.what_if else []
    own = what_if.answer_to_own_lines(question) if args.what_if else None
    plans = (
        (messages.faces_text(each.faces), messages.lines_text(question, each.choice), messages.warning(duel, each))
        for each in duel.short_plans
    )
    posts = (
        (
            messages.faces_text(each.faces),
            "  ".join(f"{id}: {measures.points_text(points)}" for id, points in question.by_unit(each.choice).items()),
        )
        for each in duel.short_deployments
    )
    common.answer(
        args,
        answers.of_duel(duel) | answers.of_race(arrivals) | {"what_if": {each.key: each.value for each in cases}},
        messages.verdict(duel),
        f"{_('The paratroops')}. {messages.shortening_cost(duel, of_plans=True)}\n{common.table(plans)}",
        f"{_('The defender')}. {messages.shortening_cost(duel, of_plans=False)}\n{common.table(posts)}"
        * bool(question.posted_units),
        "\n".join(
            [*(messages.case_text(duel, each) for each in cases), *([messages.own_lines_text(*own)] if own else [])]
        ),
        *race,
        "\n".join(messages.small_print(duel)),
    )


DEFEND = Subcommand("defend", N_("find the enemy’s best posts against a jump"), _defend_arguments, _defend)
BALANCE = Subcommand(
    "balance", N_("solve the jump when neither side sees the other’s choice"), _balance_arguments, _balance
)
