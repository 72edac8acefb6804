"""Where the defender should stand, and what each of his sentries is worth."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from jumpline.i18n import _
from jumpline.planning.duel import Duel, Mix, rough_duel
from jumpline.planning.posting import Poster
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.quick_drops import QuickDrops
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.odds import line_of

_DROPS = 5000
_MOST_WORK = 1500  # men × sentries, past which only one start is tried


@dataclass(frozen=True)
class Defence:
    posts: Posts
    score: float  # the jumpers'
    prisoners: float


def require_sentries(question: Question) -> None:
    if not question.enemy:
        raise InputError(_("There are no defenders on the table when the paratroops jump."))
    if not question.posted_units:
        raise InputError(
            _(
                "No defending unit has a zone, so there is nobody to post. On the Map tab, click a unit and choose "
                "its Zone, under Orders."
            )
        )


def likely_lines(
    question: Question, progress: Progress = unwatched, report: Callable[[Duel], None] | None = None
) -> Mix[Lines]:
    """The lines that the scenario holds. For squads with none, those that an able attacker would choose among."""
    if all(squad.jump for squad in question.squads):
        return [(1.0, tuple(map(line_of, question.squads)))]
    known = frozenset(squad.id for squad in question.squads if squad.jump)
    # The attacker knows nothing of the defender's pins.
    return rough_duel(replace(question, pinned=known, pinned_figures=frozenset(), together=None), progress, report)[
        0
    ].plans


def best_posts(question: Question, mix: Mix[Lines], progress: Progress = unwatched) -> Defence:
    require_sentries(question)
    if len(mix) == 1:  # only the ground that these lines reach need be tried
        squads = tuple(replace(squad, jump=line) for squad, line in zip(question.squads, mix[0][1], strict=True))
        question = replace(question, squads=squads, pinned=frozenset(squad.id for squad in squads))
    quick = QuickDrops(question, part_of(progress, 0, 0.2))
    poster, work = Poster(quick), sum(squad.men for squad in question.squads) * len(question.sentries)
    tried = [poster.reply(mix, _DROPS, first=first) for first in range(1 if work > _MOST_WORK else 4)]
    first = int(quick.outcome(quick.pooled(mix, _DROPS), quick.tables(tried))[0].argmin())
    polish = 1 if work > _MOST_WORK else 3
    posts = poster.reply(mix, _DROPS, polish=polish, first=first, progress=part_of(progress, 0.4, 0.9))
    return Defence(posts, *question.mean_odds(mix, posts))


def worth_of_each(question: Question, mix: Mix[Lines], posts: Posts, progress: Progress = unwatched) -> list[float]:
    """How many more men would count without each sentry, all the others staying where they are."""
    drops, worths = 30_000, list[float]()
    score = question.mean_odds(mix, posts, drops)[0]
    for number in range(len(posts)):
        progress(number / len(posts))
        worths.append(max(question.mean_odds(mix, [*posts[:number], None, *posts[number + 1 :]], drops)[0] - score, 0))
    return worths
