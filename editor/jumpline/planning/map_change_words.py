"""The changes between two maps in plain sentences, for the window and the command line alike.

Only what a player would notice gets a sentence, the greatest change first. One more says that the rest is as it was.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from jumpline.i18n import N_, _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Named, Objective, Side, Unit, Zone
from jumpline.model.terrain_types import terrain_title
from jumpline.model.view import View
from jumpline.planning.map_changes import Change, MapChanges
from jumpline.planning.map_figures import Subject, What, reach_of_cover
from jumpline.planning.matchup import squads_of

_MOST_TOLD = 5  # changes under a heading
_SHARE, _MEN = 0.03, 0.1  # the least differences that are told
_RATING, _GROUND = 0.5, 0.1  # of a unit's cover, and of the share of an objective that gives any
_PART = 0.05  # and the least of a length or a cost, as a part of it
_IN_SHARES: set[What] = {"table_seen", "zone_seen", "fit_anywhere", "objective_cover"}
_IN_MEN: set[What] = {"fit", "fit_near", "lost", "captured"}
_IN_PARTS: set[What] = {"longest_lane", "walk", "walk_across", "walk_down"}
_SENTENCES: dict[What, str] = {
    "table_seen": N_("{side}: {after} of the table is in sight; it was {before}."),
    "zone_seen": N_("{side}: {after} of the zone “{zone}” is in sight; it was {before}."),
    "longest_lane": N_("The longest lane of fire is {after}; it was {before}."),
    "unit_cover": N_("“{unit}” has a cover of {after}; it was {before}."),
    "objective_cover": N_("“{objective}”: {after} of its ground gives cover; it was {before}."),
    "turns": N_("“{unit}” needs {after} to reach “{objective}”; it needed {before}."),
    "first_arrival": N_("{side}: first at “{objective}” on turn {after}; it was turn {before}."),
    "fit": N_("{side}: on average {after} land fit; it was {before}."),
    "fit_near": N_("{side}: on average {after} land fit near their objectives; it was {before}."),
    "lost": N_("{side}: on average {after} are killed or drowned; it was {before}."),
    "captured": N_("{side}: on average {after} are captured; it was {before}."),
    "fit_anywhere": N_("“{unit}” has no line yet. On trial lines {after} land fit; it was {before}."),
}


def changes_in_words(view: View, changes: MapChanges) -> list[tuple[str, list[str]]]:
    """Each heading with its sentences. `view` is the original."""
    return [
        (_("Sight"), _of_sight(view, changes)),
        *([(_("Cover"), _of_cover(view, changes.cover))] if changes.cover else []),
        (_("March times"), _of_marches(view, changes.marches)),
        (_("The jump"), _of_the_jump(view, changes.jump)),
    ]


def _of_sight(view: View, changes: MapChanges) -> list[str]:
    told = _told(view, changes.sight)
    if len(changes.sight) > 1 and not any(_weight(each) >= 1 for each in changes.sight if each.subject.side):
        told.append(_("Each side sees much what it saw."))
    return [*_of_lines(view, changes), *told]


def _of_lines(view: View, changes: MapChanges) -> list[str]:
    """How many lines of sight have opened and closed: of those in range, where the scenario limits sight."""
    said = []
    text = _("Of all lines of sight across the table, {opened} have opened and {closed} have closed.")
    if view.rules.sight_range is not None and changes.in_range < 1:
        limit = _("In this scenario nobody sees farther than {length}, so {share} of all lines are closed on any map.")
        length = measures.length(view.board, view.rules.sight_range, exact=True)
        said.append(limit.format(length=length, share=measures.percent(1 - changes.in_range)))
        text = _("Of the lines within that range, {opened} have opened and {closed} have closed.")
    if not (changes.in_range and (changes.opened or changes.closed)):
        return [*said, _("No line of sight that was tried has opened or closed.")]
    opened, closed = (measures.percent(each / changes.in_range) for each in (changes.opened, changes.closed))
    return [*said, text.format(opened=opened, closed=closed)]


def _of_cover(view: View, cover: Sequence[Change]) -> list[str]:
    near = [each for each in cover if each.subject.terrain]
    told = _told(view, [each for each in cover if not each.subject.terrain]) + _of_cover_near(view, near)
    return told or [_("Placed units and objectives have much the cover that they had.")]


def _of_cover_near(view: View, near: Sequence[Change]) -> list[str]:
    """A sentence for all that each unit or objective has lost, and then one for all that each has gained."""
    titles = defaultdict[tuple[Subject, bool], list[str]](list)
    for subject, _before, after in near:
        type = subject.terrain or ""
        title = view.types[type].title if type in view.types else terrain_title(type)
        titles[subject._replace(terrain=None), bool(after)].append(title)
    lost = _("“{name}” has lost this cover within {length}: {types}.")
    gained = _("“{name}” has gained this cover within {length}: {types}.")
    length = measures.length(view.board, reach_of_cover(view.board))
    return _the_first(
        [
            (gained if is_gained else lost).format(
                name=_names(view, subject)["unit" if subject.unit else "objective"],
                length=length,
                types=measures.in_a_row(types),
            )
            for (subject, is_gained), types in titles.items()
        ]
    )


def _of_marches(view: View, marches: Sequence[Change]) -> list[str]:
    told = _told(view, marches)
    if marches[0].subject.what in _IN_PARTS:
        return [
            _("No unit marches to an objective, so the quickest ways on foot are compared."),
            *(told or [_("They take about as long as they did.")]),
        ]
    if not told:
        return [_("Every march to an objective takes as many turns as it did.")]
    return [*told, _("The other marches take as long as they did.")] if min(map(_weight, marches)) < 1 else told


def _of_the_jump(view: View, jump: Sequence[Change]) -> list[str]:
    if not jump:
        return [_("No jump line is known.") if squads_of(view) else _("Nobody jumps in this scenario.")]
    main = [each for each in jump if each.subject.what in ("fit", "fit_anywhere")]
    told = [_sentence(view, each) for each in jump if each in main or _weight(each) >= 1]
    if max(map(_weight, jump)) < 1:
        told.insert(0, _("The odds are much as they were."))
    if view.wind.heading is None:
        told.append(_("These are averages over the twelve winds."))
    return told


def _told(view: View, changes: Sequence[Change]) -> list[str]:
    noticed = sorted((each for each in changes if _weight(each) >= 1), key=_weight, reverse=True)
    return _the_first([_sentence(view, each) for each in noticed])


def _the_first(sentences: list[str]) -> list[str]:
    told = sentences[:_MOST_TOLD]
    if more := len(sentences) - len(told):
        text = ngettext("{count} more figure has changed.", "{count} more figures have changed.", more)
        told.append(text.format(count=more))
    return told


def _weight(change: Change) -> float:
    """How great a change is, where 1 is the least that is worth telling."""
    subject, before, after = change
    if before is None or after is None:
        return 0 if before == after else math.inf
    difference = abs(after - before)
    if subject.what.startswith("walk") and difference <= 1:  # one step, which is a great part of a very short walk
        return 0
    if subject.what in _IN_PARTS:
        return difference and difference / max(before, after) / _PART
    if subject.what == "objective_seen":
        return difference / _SHARE
    if subject.what == "objective_cover":
        return difference / _GROUND
    if subject.what == "unit_cover":
        return max(difference / _RATING, bool(before) != bool(after))
    return difference / (_SHARE if subject.what in _IN_SHARES else _MEN if subject.what in _IN_MEN else 1)


def _sentence(view: View, change: Change) -> str:
    subject, before, after = change
    names = _names(view, subject)
    if subject.what == "objective_seen":
        text = _("{side}: “{objective}” is now in sight.") if after else _("{side}: “{objective}” is now out of sight.")
        return text.format(**names)
    if subject.what.startswith("walk"):
        return _of_a_walk(_way(view, subject), before, after)
    if before is None or after is None:
        text = _("{who}: “{objective}” can now be reached.")
        text = _("{who}: “{objective}” can no longer be reached.") if after is None else text
        return text.format(who=names["unit" if subject.unit else "side"], objective=names["objective"])
    text = _(_SENTENCES[subject.what])
    if subject.what == "unit_cover" and not (before and after):
        text = _("“{unit}” has gained a cover of {after}.") if after else _("“{unit}” has lost its cover of {before}.")
    if subject.what == "fit_anywhere" and subject.unit is None:
        text = _("Of a squad that jumps anywhere on the table, {after} land fit; it was {before}.")
    return text.format(**names, before=_figure(view, subject.what, before), after=_figure(view, subject.what, after))


def _names(view: View, subject: Subject) -> dict[str, str]:
    def title(kind: type[Named], id: str | None) -> str:
        found = view.find(kind, id)
        return found.title if found else ""

    return {
        "side": title(Side, subject.side) or _("No side"),
        "unit": title(Unit, subject.unit),
        "zone": title(Zone, subject.zone),
        "objective": title(Objective, subject.objective),
    }


def _figure(view: View, what: What, value: float) -> str:
    if what in _IN_SHARES:
        return measures.percent(value)
    if what == "longest_lane":
        return measures.length(view.board, value)
    if what == "unit_cover":
        return measures.number(value)
    if what == "turns":
        return ngettext("{count} turn", "{count} turns", value).format(count=value)
    return measures.fixed(value, 1 if what in _IN_MEN else 0)


def _way(view: View, subject: Subject) -> str:
    if subject.what == "walk":
        return _("From “{zone}” to “{objective}”").format(**_names(view, subject))
    left, right, top, bottom = measures.edge_names(view.board)
    one, other = (left, right) if subject.what == "walk_across" else (top, bottom)
    return _("From the {one} edge to the {other}").format(one=one, other=other)


def _of_a_walk(way: str, before: float | None, after: float | None) -> str:
    if after is None:
        return _("{way}: there is no longer a way.").format(way=way)
    if before is None:
        return _("{way}: there is now a way.").format(way=way)
    if not before:
        return _("{way}: it now takes some time, where it took none.").format(way=way)
    text = _("{way}: it takes {share} longer.") if after > before else _("{way}: it takes {share} less time.")
    return text.format(way=way, share=measures.rounded_percent(abs(after - before) / before))
