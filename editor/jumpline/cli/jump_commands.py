"""`drop`, `odds` and `jump`."""

import argparse
from collections.abc import Iterable, Sequence

import numpy as np

from jumpline.cli import aiming, common
from jumpline.cli.common import ASKER, Subcommand
from jumpline.formats.values import POINT, Heading
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.strength import men_or_stands
from jumpline.questions.answers import Answer
from jumpline.questions.jumping import ForceOddsResult, OddsResult, ask_drop, ask_force_odds, ask_jump, ask_odds
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.criteria import Criterion, Unseen, area_of
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.drop import verdict
from jumpline.rules.jump.force_odds import at_least
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.rules.jump.shelter import Shelter, shelter_notes, shelter_text


def _add_drop_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_unit_arguments(parser)
    parser.add_argument(
        "--at", metavar="X,Y", type=common.argument_type(POINT), required=True, help=_("the landing, in game metres")
    )


def _run_drop(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    common.warn_of_unused_wind(args)
    data, drop = ask_drop(view, ASKER, args.unit, args.at)
    headline, reason = verdict(view, drop)
    rows = [(_("Landing"), measures.from_edges(view.board, args.at)), (_("Result"), headline), (_("Why"), reason)]
    common.answer(args, data, common.table(rows))


def _add_odds_arguments(parser: argparse.ArgumentParser) -> None:
    aiming.add_arguments(parser)
    parser.add_argument("--start", metavar="X,Y", type=common.argument_type(POINT), help=_("try this start"))
    parser.add_argument("--heading", metavar="DEG", type=common.argument_type(Heading()), help=_("try this heading"))


def _run_odds(args: argparse.Namespace) -> None:
    view = common.open_played(args)
    if not args.all:
        odds = ask_odds(view, ASKER, args.unit, aiming.read_aim(args), args.start, args.heading)
        common.warn_if_none_drifts(args, view, [odds.squad])
        _print_odds(args, odds)
    elif args.start is None and args.heading is None:
        force = ask_force_odds(view, ASKER, aiming.read_aim(args))
        common.warn_if_none_drifts(args, view, force.squads)
        _print_force_odds(args, force)
    else:
        args.usage_error(_("--start and --heading need --unit."))


def _print_odds(args: argparse.Namespace, result: OddsResult) -> None:
    data, squad, odds, criteria, shelter = result
    paragraphs = [messages.summary(odds, squad)]
    if not squad.cargo:
        men = [
            (men_or_stands([squad], _("Man"), _("Stand")), *_name_outcomes()),
            *(
                (number, *(measures.rounded_percent(chance, 1) for chance in man))
                for number, man in enumerate(odds.men, 1)
            ),
            (_("Expected"), *_format_men(odds.expected)),
        ]
        paragraphs += [
            common.table(men),
            *_tabulate_counts(data, [squad], criteria),
            _tell_of_shelter(data, shelter, [squad]),
        ]
    if data["cargo"]:
        loads = (
            (number, measures.rounded_percent(load["recovered"], 1)) for number, load in enumerate(data["cargo"], 1)
        )
        paragraphs.append(common.table([(_("Load"), _("Recovered")), *loads]))
    common.answer(args, data, *paragraphs, aiming.notes_on(data))


def _print_force_odds(args: argparse.Namespace, result: ForceOddsResult) -> None:
    data, squads, odds, criteria, shelter = result
    men = [
        (_("Squad"), *_name_outcomes()),
        *((squad.title, *_format_men(row)) for squad, row in zip(squads, odds.squads, strict=True)),
        (_("Total"), *_format_men(odds.expected)),
    ]
    counts = _tabulate_counts(data, squads, criteria)
    common.answer(
        args, data, common.table(men), *counts, _tell_of_shelter(data, shelter, squads), aiming.notes_on(data)
    )


def _tell_of_shelter(data: Answer, shelter: Shelter, squads: Sequence[Unit]) -> str:
    notes = (note for note in shelter_notes(shelter) if note not in data["notes"])
    return "\n".join([shelter_text(shelter, squads, 2), *notes])


def _name_outcomes() -> list[str]:
    return [_(OUTCOME_NAMES[outcome]) for outcome in Outcome]


def _format_men(expected: Iterable[float]) -> list[str]:
    return [measures.fixed(men, 2) for men in expected]


def _tabulate_counts(data: Answer, squads: Sequence[Unit], criteria: Sequence[Criterion | None]) -> list[str]:
    """Return the paragraphs that give the chance of at least so many fit men, and of so many who count."""

    def from_one_up(chances: Sequence[float]) -> list[str]:
        return [measures.percent(chance) for chance in at_least(np.array(chances))[1:]]

    rows = [
        (
            men_or_stands(squads, _("Fit men, at least"), _("Fit stands, at least")),
            *map(str, range(1, len(data["fit_count"]))),
        ),
        (_("Chance"), *from_one_up(data["fit_count"])),
    ]
    if not any(criteria):
        return [common.table(rows)]
    if not any(map(area_of, criteria)):  # the line on shelter gives the average
        return [common.table([*rows, (_("Unseen"), *from_one_up(data["score_count"]))])]
    if any(isinstance(each, Unseen) for each in criteria):
        title = _("Unseen, near the objective")
        of_men = _("On average {men} men land fit and unseen near the objective.")
        of_stands = _("On average {men} stands land fit and unseen near the objective.")
    else:
        title = _("Near the objective")
        of_men = _("On average {men} men land fit near the objective.")
        of_stands = _("On average {men} stands land fit near the objective.")
    rows.append((title, *from_one_up(data["score_count"])))
    average = men_or_stands(squads, of_men, of_stands).format(men=measures.fixed(data["score"], 2))
    return [common.table(rows), average]


def _add_jump_arguments(parser: argparse.ArgumentParser) -> None:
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


def _run_jump(args: argparse.Namespace) -> None:
    if not (args.unit or args.all):
        args.usage_error(_("Give --unit or --all."))
    view = common.open_played(args)
    if args.unit and args.all:
        view.require(Unit, args.unit)
        ASKER.warn_unused("unit", _("With --all, every squad jumps."))
    data, view, squads, men = ask_jump(view, ASKER, None if args.all else args.unit, args.dice, args.seed)
    rows = [
        (
            _("Squad"),
            men_or_stands(squads, _("Man"), _("Stand")),
            _("Dice"),
            _("Outcome"),
            _("Wounds"),
            _("On the table"),
        ),
        *(
            (
                man.squad.title,
                messages.name_in_squad(man),
                messages.dice_text(man.dice),
                messages.outcome_name(man),
                man.wounds,
                messages.placing_text(view, man),
            )
            for man in messages.men_to_tell_of(men)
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


DROP = Subcommand("drop", N_("say what a landing at one point would mean"), _add_drop_arguments, _run_drop)
ODDS = Subcommand(
    "odds", N_("give the odds of a squad’s jump line, or of all together"), _add_odds_arguments, _run_odds
)
JUMP = Subcommand("jump", N_("resolve a jump with real or seeded dice"), _add_jump_arguments, _run_jump)
