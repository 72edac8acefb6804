"""Matching a table's words to a scenario's sides and formations, and making those that it lacks.

Everything is looked up by key, so that the time taken is in proportion to the rows.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from jumpline.editing import edits
from jumpline.formats.forces.outline import Formation
from jumpline.formats.forces.titles import bare_side_name
from jumpline.formats.forces.words import NO_SIDE, fold_text
from jumpline.i18n import LANGUAGES, N_, translated
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Division, Named, Side
from jumpline.model.entities.base import Owned
from jumpline.model.formations import detail_headings
from jumpline.model.view import View

_DEFAULT_SIDES = {"blue": "Blue", "red": "Red"}
LOST_REFERENCES = {
    "zone": N_("These zones are not on the map, so their units have none: {names}."),
    "entry": N_("These entries are not on the map, so their units have none: {names}."),
    "objective": N_("These objectives are not on the map, so their units have none: {names}."),
    "drop": N_("These drop methods are not in the scenario, so their units have none: {names}."),
}


class FreeIds:
    """Gives out ids as `edits.free_id` does, without counting up from 2 each time."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._counts: dict[str, int] = {}

    def take(self, name: str, preferred: str = "") -> str:
        id = preferred or edits.free_id(name, ())
        stem = re.sub(r"-\d+$", "", id)
        while id in self._taken:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            id = f"{stem}-{self._counts[stem]}"
        self._taken.add(id)
        return id


class Names:
    """Finds things by id or name: exactly, or else whatever the case and accents."""

    def __init__(self, things: Iterable[Named | DropMethod] = ()) -> None:
        self._ids: set[str] = set()
        self._exact: dict[str, str] = {}
        self._folded: dict[str, str] = {}
        for each in things:
            self.add(each)

    def add(self, thing: Named | DropMethod) -> None:
        self._ids.add(thing.id)
        self._exact.setdefault(thing.name, thing.id)
        for word in (thing.id, thing.name):
            self._folded.setdefault(fold_text(word), thing.id)

    def find(self, word: str) -> str | None:
        """The id of the thing that a word names."""
        if not word:
            return None
        return word if word in self._ids else self._exact.get(word) or self._folded.get(fold_text(word) or word)


class Sides:
    """The side for each of a table's words. Only the umpire's table can make one."""

    def __init__(self, view: View, words: Iterable[str], told: Mapping[str, str | None], usual: str | None) -> None:
        self.made: list[Side] = []  # one that replaces a side has its uid
        self.additions: list[str] = []
        self.replacements: list[str] = []
        self.matches: dict[str, str | None] = {}
        self._ids: dict[str, str | None] = {}
        self._unnamed = {""}
        names = Names(view.sides)
        for word in dict.fromkeys(words):
            if word.casefold() in NO_SIDE:
                self._ids[word] = view.view_of
            elif not word:
                self._ids[word] = usual
            elif id := told.get(fold_text(word), names.find(word) or names.find(bare_side_name(word))):
                self._ids[word] = self.matches[word] = id
            elif view.view_of:
                self._ids[word] = self.matches[word] = usual
                self._unnamed.add(word)
            else:
                self.matches[word] = None
        self._rename_the_matched(view, names)
        self._make_the_rest(view)

    def _rename_the_matched(self, view: View, names: Names) -> None:
        """Give an untouched side the author's name for it, unless his table calls it by ours too."""
        for side in () if view.view_of else untouched_sides(view):
            words = [word for word, id in self.matches.items() if id == side.id]
            if words and not any(names.find(word) or names.find(bare_side_name(word)) for word in words):
                self.made.append(replace(side, name=words[0]))
                self.replacements.append(f"{side.title} → {words[0]}")

    def _make_the_rest(self, view: View) -> None:
        unused = [side for side in untouched_sides(view) if side.id not in self._ids.values()]
        free_ids = FreeIds(side.id for side in view.sides)
        made = Names()
        for word in (word for word, id in self.matches.items() if id is None):
            if not made.find(word):
                side = Side.new(id=free_ids.take(word.partition("(")[0][:40]), name=word)
                if unused:
                    old = unused.pop(0)
                    side = replace(side, uid=old.uid)
                    self.replacements.append(f"{old.title} → {word}")
                else:
                    self.additions.append(word)
                made.add(side)
                self.made.append(side)
            self._ids[word] = made.find(word)

    def id_for(self, word: str) -> str | None:
        return self._ids[word]

    def is_unnamed(self, word: str) -> bool:
        """Whether a word names no side, so that its units go to the usual one."""
        return word in self._unnamed


def untouched_sides(view: View) -> list[Side]:
    """The sides that are still as a new scenario has them, and own nothing."""
    if view.game:
        return []
    owners = {thing.side for thing in view.entities() if isinstance(thing, Owned)}
    names = {(id, translated(name, code)) for id, name in _DEFAULT_SIDES.items() for code in LANGUAGES}
    return [
        side for side in view.sides if (side.id, side.name) in names and _is_as_made(side) and side.id not in owners
    ]


def columns_to_publish(view: View, wanted: Iterable[str]) -> tuple[tuple[str, ...], list[str]]:
    """Split the columns that newcomers want every side to see into those that may be, and those that stay private.

    They must not give away what the scenario's units already keep from the other sides.
    """
    marked = [title for title in wanted if title not in view.public_details]
    private = [title for title in marked if view.view_of or title in detail_headings(view.units)]
    return tuple(title for title in marked if title not in private), private


class Formations:
    """A scenario's formations, as a table adds to them and fills in their commanders and levels."""

    def __init__(self, divisions: Iterable[Division]) -> None:
        self._old = {each.id: each for each in divisions}
        self._all: dict[str, Division] = {}
        self._under: defaultdict[tuple[str | None, str | None], Names] = defaultdict(Names)  # by side and parent
        self._namesakes: defaultdict[tuple[str | None, str, str], list[str]] = defaultdict(list)
        self._by_given_id: dict[tuple[str | None, str], str] = {}
        self._free_ids = FreeIds(self._old)
        for each in self._old.values():
            self._add(each)
            self._by_given_id[each.side, f"{each.name}#{each.id}"] = each.id
            self._namesakes[each.side, each.level, fold_text(each.title)].append(each.id)

    def id_for(self, formations: Iterable[Formation], side: str | None) -> str | None:
        """The id of the lowest of a row's formations, having added or filled in each of them."""
        parent = None
        for each in formations:
            if id := self._find(each, side, parent):
                old = self._all[id]
                if (each.commander and not old.commander) or (each.level and not old.level):
                    self._all[id] = replace(
                        old, commander=old.commander or each.commander, level=old.level or each.level
                    )
            else:
                id = self._free_ids.take(each.name[:40], each.id)
                self._add(
                    Division(
                        id=id, name=each.name, side=side, parent=parent, level=each.level, commander=each.commander
                    )
                )
                self._by_given_id[side, f"{each.name}#{each.id}"] = id
            parent = id
        return parent

    def new(self) -> list[Division]:
        return [each for each in self._all.values() if each.id not in self._old]

    def changed(self) -> list[Division]:
        """Those that are new, or have been filled in."""
        return [each for each in self._all.values() if each is not self._old.get(each.id)]

    def _add(self, division: Division) -> None:
        self._all[division.id] = division
        self._under[division.side, division.parent].add(division)

    def _find(self, wanted: Formation, side: str | None, parent: str | None) -> str | None:
        """Look for a formation by its name under the same parent, since every division may have a 1st Brigade."""
        if wanted.id:
            return self._by_given_id.get((side, f"{wanted.name}#{wanted.id}"))
        found = self._under[side, parent].find(wanted.name)
        if found or parent is not None:
            return found
        # A table of one level may name a formation that is deep in the scenario's tree.
        namesakes = self._namesakes[side, wanted.level, fold_text(wanted.name)]
        return namesakes[0] if len(namesakes) == 1 else None


def _is_as_made(side: Side) -> bool:
    """Whether a side has only the settings that it was made with, by this release or an earlier one."""
    return side in (Side.new(id=side.id, name=side.name), Side(id=side.id, name=side.name))
