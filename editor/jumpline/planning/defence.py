"""Where the defender should stand, and what each of his sentries is worth."""

from dataclasses import dataclass, replace

from jumpline.i18n import _
from jumpline.planning.defender_replies import DefenderReplies
from jumpline.planning.duel import Report, solve_duel_roughly
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.mixes import Mix
from jumpline.planning.quick_drops import QuickDrops
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.odds import line_of

_DROPS = 5000  # quick ones
_WORTH_DROPS = 30_000  # the engine's, for each sentry
_MOST_WORK = 1500  # men × sentries, past which only one start is tried


@dataclass(frozen=True)
class Defence:
    posts: Posts
    score: float  # the jumpers'
    prisoners: float


def require_sentries(question: Matchup) -> None:
    """Checks that there is a defender who may be posted. Raises InputError if not."""
    if not question.enemy:
        raise InputError(_("There are no defenders on the table when the paratroops jump."))
    if not question.posted_units:
        raise InputError(
            _(
                "No defending unit has a zone, so there is nobody to post. On the Map tab, click a unit and choose "
                "its Zone, under Orders."
            )
        )


def likely_lines(question: Matchup, progress: Progress = unwatched, report: Report | None = None) -> Mix[Lines]:
    """The lines that the scenario holds. For squads with none, those that an able attacker would choose among."""
    if all(squad.jump for squad in question.squads):
        return [(1.0, tuple(map(line_of, question.squads)))]
    known = frozenset(squad.id for squad in question.squads if squad.jump)
    # The attacker knows nothing of the defender's pins.
    as_he_sees_it = replace(question, pinned=known, pinned_figures=frozenset(), together=None)
    duel, _table = solve_duel_roughly(as_he_sees_it, progress, report)
    return duel.plans


def best_posts(question: Matchup, mix: Mix[Lines], progress: Progress = unwatched) -> Defence:
    """The best posts that are found against lines drawn from a mix."""
    return posts_that_catch_most(against_mix(question, mix, part_of(progress, 0, 0.2)), mix, progress)


def against_mix(question: Matchup, mix: Mix[Lines], progress: Progress) -> QuickDrops:
    """The quick drop in which posts are tried against those lines. Raises InputError if nobody can be posted."""
    require_sentries(question)
    if len(mix) == 1:  # only the ground that these lines reach need be tried
        [(_weight, lines)] = mix
        squads = tuple(replace(squad, jump=line) for squad, line in zip(question.squads, lines, strict=True))
        question = replace(question, squads=squads, pinned=frozenset(squad.id for squad in squads))
    return QuickDrops(question, progress)


def posts_that_catch_most(quick: QuickDrops, mix: Mix[Lines], progress: Progress) -> Defence:
    """The best of a few quick replies to the mix, polished."""
    question, defender = quick.question, DefenderReplies(quick)
    is_large = question.men * len(question.sentries) > _MOST_WORK
    variants, polish = (1, 1) if is_large else (4, 3)
    tried = [defender.reply_to(mix, _DROPS, variant=variant) for variant in range(variants)]
    best = int(quick.scores(quick.land_mix(mix, _DROPS), quick.tables(tried)).argmin())
    posts = defender.reply_to(mix, _DROPS, polish=polish, variant=best, progress=part_of(progress, 0.4, 0.9))
    return Defence(posts, *question.mean_odds(mix, posts))


def worth_of_each(question: Matchup, mix: Mix[Lines], posts: Posts, progress: Progress = unwatched) -> list[float]:
    """How many more men would count without each sentry, all the others staying where they are."""
    score = question.mean_odds(mix, posts, _WORTH_DROPS).score
    worths = []
    for number in range(len(posts)):
        progress(number / len(posts))
        without_him = [*posts[:number], None, *posts[number + 1 :]]
        worths.append(max(question.mean_odds(mix, without_him, _WORTH_DROPS).score - score, 0))
    return worths
