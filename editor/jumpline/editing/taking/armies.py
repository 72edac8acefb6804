"""Fitting the sides, formations and columns that are taken to those that a scenario has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import fields, replace

from jumpline.editing import edits
from jumpline.editing.matching import FreeIds, Sides, columns_to_publish, untouched_sides
from jumpline.editing.taking.notes import Notes
from jumpline.formats.forces.words import fold_text
from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import Division, Side, new_uid
from jumpline.model.formations import detail_headings, formations_above
from jumpline.model.view import View

Ids = dict[str | None, str | None]  # the id here, for each id in the part


def take_sides(view: View, part: Content, told: Mapping[str, str | None], notes: Notes) -> tuple[View, Ids]:
    """Join each of a part's sides to one of ours, take over an untouched one, or add it.

    `told` gives, by its id, the side of ours that it is to join, or None if it is to stay a side of its own.
    """
    if view.view_of:
        return _join_the_viewer(view, part, notes)
    words = _words_for(part.sides)
    matched = _match_sides(view, words, part.sides, told)
    made = {side.id: side for side in matched.made}
    vacant = {side.uid for side in untouched_sides(view)}
    ids: Ids = {}
    for side in part.sides:
        id = ids[side.id] = matched.id_for(words[side.id])
        place = made.pop(id or "", None) or view.find(Side, id)
        if place is None:
            continue
        ours = view.entity(place.uid)
        if isinstance(ours, Side) and ours.uid not in vacant:
            view = _join_side(view, ours, side, notes)
            continue
        whole = replace(side, uid=place.uid, id=place.id)
        view = edits.substitute(view, {whole.uid}, lambda _old, new=whole: [new]) if ours else edits.add(view, whole)  # type: ignore[misc]
        vacant.discard(place.uid)
        _note_briefing(side, notes)
        if ours is None:
            notes.add(_("New sides: {names}."), side.title)
        elif ours.name != side.name:
            notes.add(_("Sides that were still unused have been replaced: {names}."), f"{ours.name} → {side.title}")
    return view, ids


def _words_for(sides: Collection[Side]) -> dict[str, str]:
    """What each side is called, by its id. Two of one name must stay two."""
    counts = Counter(fold_text(side.title) for side in sides)
    return {side.id: side.title if counts[fold_text(side.title)] == 1 else f"{side.title} {side.id}" for side in sides}


def _match_sides(
    view: View, words: Mapping[str, str], sides: Collection[Side], told: Mapping[str, str | None]
) -> Sides:
    """Match sides as a table's are, but by their ids too where those agree."""
    titles = {side.id: side.title for side in view.sides}
    known: dict[str, str | None] = {side.id: side.id for side in sides if titles.get(side.id) == side.title}
    answers = {fold_text(words[id]): ours for id, ours in {**known, **told}.items() if id in words}
    by_name = Sides(view, words.values(), answers, None).matches
    # A side's usual colour goes with its place in the list, so one that began as Red takes over Red.
    for side in untouched_sides(view):
        if side.id in words and not by_name.get(words[side.id]) and side.id not in by_name.values():
            answers[fold_text(words[side.id])] = side.id
    return Sides(view, words.values(), answers, None)


def _join_the_viewer(view: View, part: Content, notes: Notes) -> tuple[View, Ids]:
    for side in part.sides:
        if ours := view.find(Side, view.view_of):
            view = _join_side(view, ours, side, notes)
    return view, {side.id: view.view_of for side in part.sides}


def _join_side(view: View, ours: Side, side: Side, notes: Notes) -> View:
    """Leave our side as it is, except that it takes a briefing if it has none."""
    settings = (each.name for each in fields(Side) if each.name not in ("uid", "id", "name", "briefing"))
    if ours.title != side.title:
        notes.add(_("These armies join a side of another name: {names}."), f"{side.title} → {ours.title}")
    elif any(getattr(ours, key) != getattr(side, key) for key in settings):
        notes.add(_("These sides keep the colour and settings that they have here: {names}."), ours.title)
    if side.briefing in ("", ours.briefing):
        return view
    if ours.briefing:
        notes.add(_("These sides keep the briefing that they have here: {names}."), ours.title)
        return view
    _note_briefing(side, notes)
    return edits.update(view, ours.uid, briefing=side.briefing)


def _note_briefing(side: Side, notes: Notes) -> None:
    if "![" in side.briefing:
        notes.add(_("The files of these briefings’ pictures are not copied: {names}."), side.title)


def take_formations(view: View, part: Content, doubled: Collection[str], notes: Notes) -> tuple[View, Ids]:
    """Join each of a part's formations to ours of the same name, side and place in the tree, or else add it.

    The part's sides and objectives must be ours already. Formations whose ids are in `doubled` join none.
    """
    unclaimed: defaultdict[tuple[str | None, str | None, str], list[Division]] = defaultdict(list)
    for each in view.divisions:
        unclaimed[each.side, each.parent, each.title.casefold()].append(each)
    free_ids = FreeIds(each.id for each in view.divisions)
    ids: Ids = {}
    new: dict[str, Division] = {}
    joined: dict[int, Division] = {}
    for each in sorted(part.divisions, key=lambda each: len(formations_above(part, each.id))):
        parent = ids.get(each.parent)
        namesakes = unclaimed[each.side, parent, each.title.casefold()]
        if namesakes and each.id not in doubled:
            ours = next((other for other in namesakes if other.id == each.id), namesakes[0])
            namesakes.remove(ours)
            joined[ours.uid] = _fill_in_formation(ours, each, notes)
            ids[each.id] = ours.id
        else:
            id = ids[each.id] = free_ids.take(each.id, each.id)
            name = each.name if id == each.id else each.title  # or it would go by its new id, and never be joined
            new[each.id] = replace(each, uid=new_uid(), id=id, name=name, parent=parent)
    view = edits.substitute(view, joined, lambda old: [joined[old.uid]])
    return edits.add(view, *(new[each.id] for each in part.divisions if each.id in new)), ids


def _fill_in_formation(ours: Division, other: Division, notes: Notes) -> Division:
    """Give our formation whatever it leaves blank and the other has."""
    keys = (each.name for each in fields(Division) if each.name not in ("uid", "id", "name", "side", "parent"))
    given = {key: getattr(other, key) for key in keys if getattr(other, key)}
    filled = replace(ours, **{key: value for key, value in given.items() if not getattr(ours, key)})
    if any(getattr(filled, key) != value for key, value in given.items()):
        notes.add(_("These formations are described differently here, and stay as they are: {names}."), ours.title)
    return filled


def take_columns(view: View, part: Content, notes: Notes) -> View:
    """Let every side see the columns that it could in the part, unless that would give away what is private here."""
    public, kept_private = columns_to_publish(view, part.public_details)
    notes.add(_("These columns stay private until the umpire lets every side see them: {names}."), *kept_private)
    shown = (each for each in detail_headings(part.units) if each in view.public_details)
    notes.add(
        _("These columns were private, but here every side may see them: {names}."),
        *(each for each in shown if each not in part.public_details),
    )
    return replace(view, public_details=(*view.public_details, *public)) if public else view
