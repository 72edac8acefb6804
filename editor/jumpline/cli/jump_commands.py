"""The commands about parachute jumps."""

import argparse
from dataclasses import replace

import numpy as np

from jumpline import answers
from jumpline.cli import aiming, common, planning_commands
from jumpline.cli.common import Subcommand
from jumpline.formats.drop_values import DiceRolls
from jumpline.formats.values import POINT, Heading
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import JumpLine, Unit, Zone
from jumpline.model.game import UnitInPlay
from jumpline.model.geometry import Floats
from jumpline.model.measures import percent
from jumpline.model.view import View
from jumpline.problems import InputError, Problem
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.dice import Outcome, seeded_wind
from jumpline.rules.jump.drop import drop_at, verdict
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.force_odds import at_least, force_odds
from jumpline.rules.jump.methods import method_of, seeded_rolls
from jumpline.rules.jump.odds import jump_odds, line_of
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.rules.jump.resolution import in_jump_order, resolve, resolve_rolled


def _drop_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_unit_arguments(parser)
    parser.add_argument(
        "--at", metavar="X,Y", type=common.typed(POINT), required=True, help=_("the landing, in game metres")
    )


def _drop(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    squad = view.require(Unit, args.unit)
    drop = drop_at(view, args.at, squad.side, jump_turn(squad), squad.drop)
    headline, reason = verdict(view, drop)
    rows = [(_("Landing"), measures.position(view.board, args.at)), (_("Result"), headline), (_("Why"), reason)]
    common.answer(args, answers.of_drop(drop), common.table(rows))


def _odds_arguments(parser: argparse.ArgumentParser) -> None:
    aiming.add_arguments(parser)
    parser.add_argument("--start", metavar="X,Y", type=common.typed(POINT), help=_("try this start"))
    parser.add_argument("--heading", metavar="DEG", type=common.typed(Heading()), help=_("try this heading"))


def _odds_of_all(args: argparse.Namespace, view: View) -> None:
    from jumpline.planning.question import flown, jumpers

    if args.start is not None or args.heading is not None:
        args.usage_error(_("--start and --heading need --unit."))
    everyone = jumpers(view, None)
    squads = flown(view, everyone)
    waiting = (each.title for each in everyone if not each.jump)
    common.warn(*(Problem(_("“{unit}” has no jump line yet.").format(unit=title), "warning") for title in waiting))
    targets = aiming.targets(args, view, squads)
    odds = force_odds(view, [(squad, line_of(squad)) for squad in squads], [targets])
    data = answers.of_force(view, squads, odds)
    men = [
        (_("Squad"), *(_(OUTCOME_NAMES[outcome]) for outcome in Outcome)),
        *(
            (squad.title, *(measures.fixed(men, 2) for men in row))
            for squad, row in zip(squads, odds.squads, strict=True)
        ),
        (_("Total"), *(measures.fixed(men, 2) for men in odds.expected)),
    ]
    counts = _counts(odds.fit_count, odds.counts[0] if any(targets) else None, odds.scores[0])
    common.answer(args, data, common.table(men), *counts, "\n".join(data["notes"]))


def _counts(fit: Floats, near: Floats | None, score: float) -> list[str]:
    rows = [
        (_("Fit men, at least"), *map(str, range(1, len(fit)))),
        (_("Chance"), *map(percent, at_least(fit)[1:])),
    ]
    if near is None:
        return [common.table(rows)]
    rows.append((_("Near the objective"), *map(percent, at_least(near)[1:])))
    return [
        common.table(rows),
        _("On average {men} men land fit near the objective.").format(men=measures.fixed(score, 2)),
    ]


def _odds(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    if args.all:
        _odds_of_all(args, view)
        return
    squad = view.require(Unit, args.unit)
    if not view.acts_for(squad.side) and squad.jump is None and (args.start is None or args.heading is None):
        raise InputError(_("This side cannot know the jump line of “{unit}”.").format(unit=squad.title))
    given = {key: value for key, value in (("start", args.start), ("heading", args.heading)) if value is not None}
    if squad.jump is None and len(given) < 2:
        raise InputError(
            _("“{unit}” has no jump line yet. Give one with --start and --heading.").format(unit=squad.title)
        )
    line = replace(squad.jump, **given) if squad.jump else JumpLine(**given)
    (target,) = aiming.targets(args, view, [squad]) if args.objective or args.each or args.within else (None,)
    odds = jump_odds(view, squad, line, target=target)
    data = answers.of_odds(view, squad, line, odds, target)
    near, chances = np.array(data["score_count"]) if target else None, [each["recovered"] for each in data["cargo"]]
    loads = [
        common.table(
            [(_("Load"), _("Recovered")), *((n, measures.per_cent(each, 1)) for n, each in enumerate(chances, 1))]
        )
    ] * bool(chances)
    if squad.cargo:
        common.answer(args, data, messages.summary(odds), *loads, "\n".join(data["notes"]))
        return
    men = [
        (_("Man"), *(_(OUTCOME_NAMES[outcome]) for outcome in Outcome)),
        *((number, *(measures.per_cent(chance, 1) for chance in man)) for number, man in enumerate(odds.men, 1)),
        (_("Expected"), *(measures.fixed(men, 2) for men in odds.expected)),
    ]
    counts = _counts(odds.fit_count, near, odds.score(target))
    common.answer(args, data, messages.summary(odds), common.table(men), *counts, *loads, "\n".join(data["notes"]))


def _plan_arguments(parser: argparse.ArgumentParser) -> None:
    aiming.add_arguments(parser)
    planning_commands.add_limit_arguments(parser)
    parser.add_argument("--zone", metavar="ID", help=_("keep the start inside this zone"))


def _plan(args: argparse.Namespace) -> None:
    from jumpline.planning.search import best_lines  # only now, so that `odds` starts quickly

    if args.all or planning_commands.has_limits(args):
        planning_commands.plan_force(args)
        return
    view = common.open_played(args)
    squad = view.require(Unit, args.unit)
    (target,) = aiming.targets(args, view, [squad])
    aiming.require_wind(view)
    found = best_lines(view, squad, target, view.require(Zone, args.zone) if args.zone else None).lines
    if not found[0].score:
        common.warn(Problem(_("No line lands any fit man there."), "warning"))
    rows = [
        (
            _("Start"),
            _("Heading"),
            _("Fit men within {within} m").format(within=measures.number(target.within)) if target else _("Fit men"),
            _("Steady"),
        ),
        *(
            (
                measures.position(view.board, one.line.start),
                measures.heading_text(one.line.heading),
                measures.fixed(one.score, 2),
                measures.fixed(one.steady, 2),
            )
            for one in found
        ),
    ]
    common.answer(
        args,
        answers.of_search(found),
        common.table(rows),
        _("“Steady” allows for a ruler laid 0.5 m or 2° out.") * bool(method_of(view, squad).length(squad.men)),
    )


def _jump_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scenario_arguments(parser)
    parser.add_argument("--unit", metavar="ID", help=_("the unit’s id"))
    parser.add_argument("--all", action="store_true", help=_("every squad, in order, sharing the enemy’s soldiers"))
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument(
        "--dice",
        metavar="ROLLS",
        help=_('three dice a man, the location die first: "4,7,2 10,10,10"; for a scatter, "hit 7@135/4"'),
    )
    dice.add_argument("--seed", metavar="N", type=int, help=_("let Jumpline roll; a seed always gives the same dice"))


def _rolls(args: argparse.Namespace, view: View, squads: list[Unit]) -> list[UnitInPlay]:
    if args.seed is not None:
        return [UnitInPlay(id=each.id, dice=seeded_rolls(view, args.seed, each)) for each in squads]
    if args.dice is None:
        if view.game is None or not any(view.game.unit(each.id).dice for each in squads):
            args.usage_error(_("Give --dice or --seed: the file holds no dice for this jump."))
        return [view.game.unit(each.id) for each in squads] if view.game else []
    try:
        dice = DiceRolls().parse(args.dice)
    except ValueError as error:
        raise InputError(f"--dice: {error}") from error
    rolls = []
    for squad in squads:
        count = (
            len(dice) if squad is squads[-1] else 1 if method_of(view, squad).one_roll else squad.places
        )  # too many are refused by the last squad
        rolls.append(UnitInPlay(id=squad.id, dice=dice[:count]))
        dice = dice[count:]
    return rolls


def _jump(args: argparse.Namespace) -> None:
    if not (args.unit or args.all):
        args.usage_error(_("Give --unit or --all."))
    view = common.open_played(args)
    named = [view.require(Unit, args.unit)] if args.unit else []
    squads = in_jump_order(view) if args.all else named
    if not squads:
        raise InputError(_("No squad has a jump line yet."))
    waiting = (
        each for each in view.units if args.all and each.jumps and not each.jump and view.view_of in (None, each.side)
    )
    common.warn(*(Problem(_("“{unit}” has no jump line yet.").format(unit=each.title), "warning") for each in waiting))
    if view.wind.heading is None and args.seed is not None:
        view = replace(view, wind=replace(view.wind, towards=seeded_wind(args.seed)))
    aiming.require_wind(view)
    men = (resolve_rolled if args.dice else resolve)(view, list(zip(squads, _rolls(args, view, squads), strict=True)))
    data = answers.of_jump(view, squads, men)
    rows = [
        (_("Squad"), _("Man"), _("Dice"), _("Outcome"), _("Wounds"), _("On the table")),
        *(
            (
                man.squad.title,
                messages.who(man),
                messages.dice_text(man.dice),
                messages.outcome_name(man),
                man.wounds,
                messages.placing(view, man),
            )
            for man in messages.told_of(men)
        ),
    ]
    after = ("\n  ".join([title, *lines]) for title, lines in aftermath(view, men))
    common.answer(
        args,
        data,
        f"{_('Wind')}: {measures.wind_text(view.wind)}",
        common.table(rows),
        *after,
        "\n".join(messages.readings(view, squads)),
    )


DROP = Subcommand("drop", N_("say what a landing at one point would mean"), _drop_arguments, _drop)
ODDS = Subcommand("odds", N_("give the odds of a squad’s jump line, or of all together"), _odds_arguments, _odds)
PLAN = Subcommand("plan", N_("search for the best jump lines"), _plan_arguments, _plan)
JUMP = Subcommand("jump", N_("resolve a jump with real or seeded dice"), _jump_arguments, _jump)
