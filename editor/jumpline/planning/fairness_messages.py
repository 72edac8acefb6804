"""Whether a jump is fair, in plain sentences."""

from collections.abc import Iterator, Sequence

from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.rules import FORCES
from jumpline.model.strength import count_text, stands_text
from jumpline.planning.fairness import EVEN, FAIR_FROM, FAIR_TO, Fairness
from jumpline.planning.fairness_advice import Advice, Trial, is_even
from jumpline.planning.fairness_changes import Change
from jumpline.planning.messages import choice_notes, target_sentences


def _figures_text(units: Sequence[Unit], count: int) -> str:
    """A number of those units' pieces, as “3 men”, “3 stands” or “3 loads”."""
    if all(unit.cargo for unit in units):
        return ngettext("{n} load", "{n} loads", count).format(n=count)
    return stands_text(count) if any(unit.counts_stands for unit in units) else count_text(count, MEN)


def headline(fairness: Fairness) -> str:
    """The answer to “Is it fair?”."""
    return {
        "fair": _("Yes, it is fair."),
        "paratroops": _("No: it favours the paratroops."),
        "defender": _("No: it favours the defender."),
        "unsettled": _unsettled_text(fairness),
    }[fairness.verdict]


def _unsettled_text(fairness: Fairness) -> str:
    """What can be said without a verdict: the side that it leans to, if both bounds agree on that."""
    if not fairness.is_whole:
        return _("Not every wind has been tried.")
    low, high = fairness.percents
    if high < 100 * EVEN:
        return _("It leans to the defender, but may be fair.")
    if low > 100 * EVEN:
        return _("It leans to the paratroops, but may be fair.")
    return _("It cannot be said for sure.")


def _percent(fairness: Fairness) -> str:
    """The chance, or its bounds if they are far apart."""
    if fairness.is_rough:
        return _("between {low} and {high}").format(low=_rounded(fairness.low), high=_rounded(fairness.high))
    chance = _rounded(fairness.chance)
    return chance if chance[0] in "<>" else _("about {chance}").format(chance=chance)


def _rounded(chance: float) -> str:
    """A percentage. A search cannot show that anything is certain or impossible."""
    return measures.percent(min(max(chance, 0.001), 0.999))


def chance_text(fairness: Fairness) -> str:
    """The chance, and the winds that it is for."""
    contest, question = fairness.contest, fairness.contest.question
    if any(question.targets):
        text = _("When both play well, the chance of landing at least {need} of {all} fit and near enough is {chance}.")
    else:
        text = _("When both play well, the chance of landing at least {need} of {all} fit is {chance}.")
    text = text.format(need=contest.need, all=_figures_text(question.squads, question.men), chance=_percent(fairness))
    return f"{text} {_winds_text(fairness)}".strip()


def _winds_text(fairness: Fairness) -> str:
    contest = fairness.contest
    if not fairness.is_whole:
        return _("Winds tried so far: {count} of 12.").format(count=len(fairness.plays))
    if len(fairness.plays) > 1:
        # Winds are ranked by the middle of the figures that are shown, so that their list bears this out.
        worst, *_others, best = sorted(fairness.plays, key=lambda wind: sum(fairness.in_wind(wind).percents))
        text = _(
            "That is over all 12 winds. In their worst, towards {worst}, it is {least}. "
            "In their best, towards {best}, it is {most}."
        )
        return text.format(
            worst=measures.heading_text(worst),
            least=_percent(fairness.in_wind(worst)),
            best=measures.heading_text(best),
            most=_percent(fairness.in_wind(best)),
        )
    if not any(method.drifts for method in contest.question.methods):
        return _("The wind’s direction changes nothing.")
    return _("That is in the one wind that is set: {wind}.").format(wind=measures.heading_text(contest.winds[0]))


def supposed_wind_text(fairness: Fairness, wind: float) -> str:
    return _("In the wind that you suppose, it is {chance}.").format(chance=_percent(fairness.in_wind(wind)))


def change_text(fairness: Fairness, change: Change) -> str:
    """What to do, with no full stop."""
    if change.what == "force":
        return _("Make the wind force {after} instead of {before}").format(
            after=FORCES[change.after], before=FORCES[change.before]
        )
    if change.unit:
        return _("Give “{unit}” {after} instead of {before}").format(
            unit=change.unit.title, after=_figures_text([change.unit], change.after), before=change.before
        )
    return _("Ask for {after} instead of {before}").format(
        after=_figures_text(fairness.contest.question.squads, change.after), before=change.before
    )


def advice_text(fairness: Fairness, advice: Advice) -> str:
    """The change that is nearest to even and the chance with it, or why there is none."""
    if best := advice.best:
        if advice.is_final:
            text = _("{change}. The chance is then {chance}: the nearest to even that was found.")
        else:
            text = _("{change}. The chance is then {chance}: the nearest to even so far.")
        return text.format(change=change_text(fairness, best.change), chance=_trial_chance(best))
    if not advice.is_final:
        return ""
    if is_even(fairness):
        return _("That is as near to even as these figures can tell.")
    return _("No single change that was tried brings it nearer to even. Try another distance, zone or objective.")


def wind_rows(fairness: Fairness) -> Iterator[tuple[str, str]]:
    """Each wind and the chance in it, round the clock. There are none if only one wind may blow."""
    if len(fairness.contest.winds) > 1:
        for wind in sorted(fairness.plays, key=lambda heading: heading or 360):
            yield measures.heading_text(wind), _percent(fairness.in_wind(wind))


def trial_rows(fairness: Fairness, advice: Advice) -> Iterator[tuple[str, str]]:
    """Each change that was tried, and the chance with it."""
    for trial in advice.tried:
        yield change_text(fairness, trial.change), _trial_chance(trial)


def _trial_chance(trial: Trial) -> str:
    """The chance with a change. An estimate says what it rests on."""
    if trial.fairness.is_whole:
        return _percent(trial.fairness)
    if winds := len(trial.fairness.plays):
        text = ngettext("perhaps {chance}, judging by {n} wind", "perhaps {chance}, judging by {n} winds", winds)
    else:
        text = _("perhaps {chance}, if neither side changes its plans")
    return text.format(chance=_rounded(trial.chance), n=winds)


def _bounds_text(fairness: Fairness) -> str:
    low, high = _rounded(fairness.low), _rounded(fairness.high)
    if low == high:
        return _(
            "No reply that was found moves the chance from {chance}. That is no proof: a better reply may exist."
        ).format(chance=low)
    return _(
        "Against the best replies that were found, the chance is between {low} and {high}. That is no proof: a "
        "better reply may exist."
    ).format(low=low, high=high)


def small_print(fairness: Fairness) -> list[str]:
    """What was asked, and what the answer does not claim, sentence by sentence."""
    question = fairness.contest.question
    return [
        *target_sentences(question),
        _("This judges the landing, not the battle."),
        _("Each side knows the wind, but not the other’s choice."),
        _("A chance from {low} to {high} is called fair.").format(
            low=_rounded(FAIR_FROM / 100), high=_rounded(FAIR_TO / 100)
        ),
        _bounds_text(fairness),
        *choice_notes(question),
    ]
