"""Which sections a pack has, in what order and under what titles: ours and the author's own alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.pack_options import SECTIONS, SIGHT, PackOptions
from jumpline.model.view import PUBLISHED, View

_LISTS = ("sections", "left_out", "new_page_before")  # of `PackOptions`, which hold sections' names
NEVER_PUBLISHED = ("notes", "jumps")
_APPENDICES = ("notes", "setup", SIGHT, "jumps")  # the author's own come before these, until he moves them


class PackSection(NamedTuple):
    name: str  # as `pack.sections`, `--sections` and the commands have it
    title: str
    is_own: bool
    is_printed: bool
    begins_page: bool


def list_sections(content: Content) -> list[PackSection]:
    """Return every section on offer: those that are printed, in their order, and then the rest."""
    printed, own = sections_of(content), own_names(content)
    offered = (name for name in (*our_names(content), *own) if name != "jumps" or content.uses_jumps)
    return [
        PackSection(
            name, section_title(content, name), name in own, name in printed, name in content.pack.new_page_before
        )
        for name in dict.fromkeys((*printed, *offered))
    ]


def our_names(content: Content) -> list[str]:
    return [name for name in SECTIONS if name != SIGHT or content.pack.dead_ground]


def own_names(content: Content) -> list[str]:
    return list(dict.fromkeys(each.key for each in content.sections))


def _added_names(content: Content) -> list[str]:
    return [*([SIGHT] if content.pack.dead_ground else []), *own_names(content)]


def section_title(content: Content, name: str) -> str:
    if name in SECTIONS:
        return dict(content.pack.titles).get(name) or _(SECTIONS[name])
    return next(each.title for each in content.sections if each.key == name)


def sections_of(content: Content) -> tuple[str, ...]:
    """Return the names of the sections that are printed, in order.

    Ours are those that the author chose, or else all that apply. His own, and his maps of dead ground, are printed
    unless he has left them out. Jump orders are the players' own, and so are never published.
    """
    pack = content.pack
    has_orders = content.has_jump and content.uses_jumps
    chosen = list(dict.fromkeys(pack.sections)) or [name for name in SECTIONS if name != "jumps" or has_orders]
    chosen = [name for name in chosen if name != SIGHT or pack.dead_ground]
    if pack.dead_ground and SIGHT not in chosen:
        # Its maps float, so before the set-up they would come between the plan and its list.
        chosen.insert(len(chosen) - (chosen[-1:] == ["jumps"]), SIGHT)
    end = len(chosen)
    while end > 1 and chosen[end - 1] in _APPENDICES:
        end -= 1
    chosen[end:end] = (name for name in own_names(content) if name not in chosen)
    left_out = (*pack.left_out, "jumps") if content.view_of == PUBLISHED else pack.left_out
    return tuple(name for name in chosen if name not in left_out)


def with_only(content: Content, names: Sequence[str]) -> PackOptions:
    """Return the pack's choices, changed to print just these sections, in this order."""
    left_out = tuple(name for name in _added_names(content) if name not in names)
    return replace(content.pack, sections=tuple(dict.fromkeys(names)), left_out=left_out)


def with_names_followed(before: Content, after: Content) -> PackOptions:
    """Return the choices of `after`, in which a retitled section keeps its place and a removed one has none."""
    if before.sections is after.sections:
        return after.pack
    old, now = {each.uid: each.key for each in before.sections}, own_names(after)

    def heirs(name: str) -> list[str]:
        """One that takes the title of another goes where that one is."""
        retitled = (each.key for each in after.sections if old.get(each.uid) == name and each.key not in old.values())
        return [*([name] if name in SECTIONS or name in now else []), *retitled]

    return _with_lists(after.pack, lambda key: (heir for name in getattr(after.pack, key) for heir in heirs(name)))


def without_unknown_names(view: Content) -> PackOptions:
    """Return a view's choices, less the names of sections that it does not hold, which would give their titles away."""
    known = {*our_names(view), *own_names(view)}
    return _with_lists(view.pack, lambda key: (name for name in getattr(view.pack, key) if name in known))


def with_unseen_names(edited: PackOptions, seen: Content, whole: PackOptions) -> PackOptions:
    """Return a side's `edited` choices, with each section that it has not `seen` put back after the one it followed."""
    known = {*our_names(seen), *own_names(seen)}

    def merged(key: str) -> list[str]:
        names, place = list(getattr(edited, key)), 0
        for name in getattr(whole, key):
            if name not in known and name not in names:
                names.insert(place, name)
            if name in names:
                place = names.index(name) + 1
        return names

    return _with_lists(edited, merged)


def _with_lists(pack: PackOptions, names_for: Callable[[str], Iterable[str]]) -> PackOptions:
    lists: dict[str, Any] = {key: tuple(dict.fromkeys(names_for(key))) for key in _LISTS}
    changed = replace(pack, **lists)
    return pack if changed == pack else changed


def squads_with_orders(view: View) -> list[Unit]:
    """Those that the reader jumps with. Orders are the players' own, and so are never published."""
    if view.view_of == PUBLISHED:
        return []
    return [squad for squad in view.units if squad.jumps and view.acts_for(squad.side)]
