"""`plan`, `defend` and `balance`. The planners are imported late, so that help comes quickly."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from jumpline.cli import aiming, common, every_wind
from jumpline.cli.common import ASKER, Subcommand
from jumpline.formats.schema import AMOUNT, COUNT
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import line_text, point_text
from jumpline.planning.caution import CAUTIONS, no_trade_text, risk_text
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.methods import method_of

if TYPE_CHECKING:
    from jumpline.planning.duel import Duel

_LIMITS = {"most_drowned": Outcome.DROWNED, "most_killed": Outcome.KILLED, "most_captured": Outcome.CAPTURED}


def _add_shared_arguments(parser: argparse.ArgumentParser, *, offers_unseen: bool = False) -> None:
    aiming.add_arguments(parser, offers_unseen=offers_unseen)
    parser.add_argument(
        "--pin", metavar="ID,…", type=aiming.split_ids, default=[], help=_("units that keep their lines or posts")
    )


def _add_plan_arguments(parser: argparse.ArgumentParser) -> None:
    _add_shared_arguments(parser, offers_unseen=True)
    parser.add_argument(
        "--apart", metavar="M", type=common.argument_type(AMOUNT), help=_("the least distance between lines")
    )
    for name in _LIMITS:
        parser.add_argument(
            common.spell_flag(name), metavar="MEN", type=common.argument_type(AMOUNT), help=_("the most men expected")
        )
    parser.add_argument("--zone", metavar="ID", help=_("keep the start inside this zone"))
    parser.add_argument(
        "--caution", choices=CAUTIONS, help=_("how much a lost man counts; the best plan for each other follows")
    )
    every_wind.add_arguments(parser)


def _run_plan(args: argparse.Namespace) -> None:
    most = {outcome: getattr(args, name) for name, outcome in _LIMITS.items() if getattr(args, name) is not None}
    if args.zone and (args.all or most):
        args.usage_error(_("--zone goes only with --unit, and no limits."))
    every_wind.refuse_bad_usage(args)
    if args.every_wind:
        every_wind.run(args, most, CAUTIONS.get(args.caution))
    elif args.all or most:
        _plan_force(args, most)
    else:
        _plan_squad(args)


def _plan_squad(args: argparse.Namespace) -> None:
    from jumpline.planning.slips import slip_loss, slip_text
    from jumpline.questions.lines import ask_best_lines

    view = common.open_played(args)
    common.warn_of_unused(args, ("pin", "apart"), _("Only one squad is planned."))
    aim, caution = aiming.read_aim(args), CAUTIONS.get(args.caution)
    data, squad, target, lines = ask_best_lines(view, ASKER, args.unit, aim, args.zone, caution)
    score = men_or_stands([squad], _("Fit men"), _("Fit stands"))
    if target:
        score = men_or_stands([squad], _("Fit men within {within}"), _("Fit stands within {within}")).format(
            within=measures.length(view.board, target.within, exact=True)
        )
    common.warn_if_none_drifts(args, view, [squad])
    method = method_of(view, squad)
    length = method.length(squad.figure_count)
    rows: list[tuple[str, ...]] = [(score, _("Steady"), _("Line") if length else method.words.start_heading)]
    for each in lines:
        risk = [risk_text([squad], each.expected, [each.wipeout], each.best_for)] if caution else []
        if caution and (warning := slip_text(view.board, [squad], [slip_loss(view, squad, each.line)])):
            risk.append(warning)
        figures = measures.fixed(each.score, 2), measures.fixed(each.steady, 2)
        rows += _stack_rows(figures, [*risk, line_text(view.board, each.line, length)])
    notes = [no_trade_text([each.best_for for each in lines]), *_unseen_notes(args)]
    if length:
        steady = _("“Steady” allows for a ruler laid {length} or 2° out.")
        notes.append(steady.format(length=measures.length(view.board, 0.5)))
    common.answer(args, data, common.table(rows), *notes, aiming.notes_on(data))


def _plan_force(args: argparse.Namespace, most: dict[Outcome, float]) -> None:
    from jumpline.planning import messages
    from jumpline.planning.slips import slip_text
    from jumpline.questions.lines import ask_force_plans

    view = common.open_played(args)
    aim, caution = aiming.read_aim(args), CAUTIONS.get(args.caution)
    data, question, plans = ask_force_plans(view, ASKER, args.unit, aim, args.pin, args.apart, most, caution)
    common.warn_if_none_drifts(args, view, question.squads)
    wording = _("Plan {n}: {score} unseen") if args.unseen else _("Plan {n}: {score} fit where wanted")
    paragraphs = []
    for number, each in enumerate(plans, 1):
        title = wording.format(n=number, score=measures.fixed(each.score, 2))
        risk = risk_text(question.squads, each.odds.expected, each.wipeouts, each.best_for)
        warning = slip_text(view.board, question.squads, each.slips)
        paragraphs.append("\n  ".join(filter(None, [title, risk, warning, *messages.line_texts(question, each.lines)])))
    common.answer(
        args,
        data,
        *paragraphs,
        no_trade_text([each.best_for for each in plans]),
        *_unseen_notes(args),
        aiming.notes_on(data),
    )


def _unseen_notes(args: argparse.Namespace) -> list[str]:
    return [_("Only those who land unseen are counted.")] if args.unseen else []


def _stack_rows(first: tuple[str, ...], lines: list[str]) -> list[tuple[str, ...]]:
    """Return a row for each line, with the `first` cells before the first line only."""
    blanks = ("",) * len(first)
    return [(*(blanks if n else first), line) for n, line in enumerate(lines)]


def _add_defend_arguments(parser: argparse.ArgumentParser) -> None:
    _add_shared_arguments(parser)
    parser.add_argument(
        "--together", metavar="M", type=common.argument_type(AMOUNT), help=_("the most that a unit’s men stand apart")
    )
    parser.add_argument("--cover", action="store_true", help=_("prefer cover and a view of the landings"))


def _run_defend(args: argparse.Namespace) -> None:
    from jumpline.planning import messages
    from jumpline.questions.both_sides import ask_defence

    view = common.open_played(args)
    aim = aiming.read_aim(args)
    data, question, best, worths, trade = ask_defence(view, ASKER, args.unit, aim, args.pin, args.together, args.cover)
    common.warn_if_none_drifts(args, view, question.squads)
    sentries = zip(question.sentries, best.posts, worths, strict=True)
    rows = ((each.unit.title, point_text(view.board, at), measures.fixed(men, 2)) for each, at, men in sentries)
    paragraphs = [
        common.table(
            [(_("Unit"), _("Post"), men_or_stands(question.squads, _("Men stopped"), _("Stands stopped"))), *rows]
        ),
        men_or_stands(
            question.squads,
            _("{prisoners} prisoners are expected, and {men} men land fit where wanted."),
            _("{prisoners} stands are expected to be taken, and {men} land fit where wanted."),
        ).format(prisoners=measures.fixed(best.prisoners, 2), men=measures.fixed(best.score, 2)),
    ]
    if trade:
        paragraphs.append(messages.trade_text(question, trade))
    if not all(squad.jump for squad in question.squads):
        paragraphs.append(_("Some lines are not known, so these posts meet those that a good attacker would choose."))
    common.answer(args, data, *paragraphs, aiming.notes_on(data))


def _add_balance_arguments(parser: argparse.ArgumentParser) -> None:
    _add_shared_arguments(parser)
    parser.add_argument(
        "--need",
        metavar="N",
        type=common.argument_type(COUNT),
        help=_("is it fair? Give the chance that N men count, over all winds, and the change that best evens it"),
    )
    parser.add_argument(
        "--what-if",
        action="store_true",
        help=_("also try a sentry more or fewer, each wind force, and lines that are seen"),
    )


def _run_balance(args: argparse.Namespace) -> None:
    if args.need is None:
        _run_duel(args)
    else:
        _run_fairness(args)


def _run_fairness(args: argparse.Namespace) -> None:
    from jumpline.planning import fairness_messages as messages
    from jumpline.questions.both_sides import ask_fairness

    view, aim = common.open_played(args), aiming.read_aim(args)
    data, fairness, advice = ask_fairness(view, ASKER, args.unit, aim, args.pin, args.need, args.what_if)
    common.warn_if_none_drifts(args, view, fairness.contest.question.squads)
    tables = (list(messages.wind_rows(fairness)), list(messages.trial_rows(fairness, advice)))
    common.answer(
        args,
        data,
        f"{messages.headline(fairness)} {messages.chance_text(fairness)}",
        messages.advice_text(fairness, advice),
        *(common.table(rows) for rows in tables if rows),
        aiming.notes_on(data),
    )


def _run_duel(args: argparse.Namespace) -> None:
    from jumpline.planning import messages
    from jumpline.questions.both_sides import ask_balance

    view = common.open_played(args)
    aim = aiming.read_aim(args, has_jump=any(unit.jumps for unit in view.units))
    data, arrivals, duel, cases, own_lines = ask_balance(view, ASKER, args.unit, aim, args.pin, args.what_if)
    marches = []
    if arrivals:
        marches.append(_("The first turn on which each side can reach each objective:"))
        marches.append(common.table(messages.arrivals_table(arrivals)))
    if duel is None:
        common.warn_of_unused_wind(args)
        common.answer(args, data, *marches)
        return
    if not args.what_if:  # which tries every force
        common.warn_if_none_drifts(args, view, duel.question.squads)
    changes = [messages.case_text(duel, each) for each in cases]
    if own_lines:
        changes.append(messages.own_lines_text(duel.question, *own_lines))
    common.answer(
        args,
        data,
        messages.verdict(duel),
        *_tabulate_choices(duel),
        "\n".join(changes),
        *marches,
        aiming.notes_on(data),
    )


def _tabulate_choices(duel: Duel) -> list[str]:
    """Return a paragraph for each side that has a choice, with what it does on each roll of a die."""
    from jumpline.planning import messages

    question = duel.question
    rows = []
    for plan in duel.short_plans:
        lines = [*messages.line_texts(question, plan.choice), messages.guess_warning(duel, plan)]
        rows += _stack_rows((messages.faces_text(plan.faces),), list(filter(None, lines)))
    paragraphs = [f"{_('The paratroops')}. {messages.shortening_cost(duel, of_plans=True)}\n{common.table(rows)}"]
    if question.posted_units:
        rows = []
        for each in duel.short_deployments:
            posts = [
                f"{sentry.unit.title}: {point_text(question.scenario.board, at)}"
                for sentry, at in zip(question.sentries, each.choice, strict=True)
                if sentry.zone
            ]
            rows += _stack_rows((messages.faces_text(each.faces),), posts)
        cost = messages.shortening_cost(duel, of_plans=False)
        paragraphs.append(f"{_('The defender')}. {cost}\n{common.table(rows)}")
    return paragraphs


PLAN = Subcommand("plan", N_("search for the best jump lines"), _add_plan_arguments, _run_plan)
DEFEND = Subcommand("defend", N_("find the enemy’s best posts against a jump"), _add_defend_arguments, _run_defend)
BALANCE = Subcommand(
    "balance", N_("solve the jump when neither side sees the other’s choice"), _add_balance_arguments, _run_balance
)
