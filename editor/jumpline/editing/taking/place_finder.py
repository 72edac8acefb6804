"""Matching the zones, entries and objectives that taken forces name to those that a scenario has."""

from collections.abc import Mapping, Sequence
from typing import Any

from jumpline.editing.matching import LOST_REFERENCES, Names
from jumpline.editing.taking.copying import PLACES
from jumpline.editing.taking.notes import Notes
from jumpline.i18n import _
from jumpline.model.content import REFERENCES, Content
from jumpline.model.entities import Entity, Named, Owned


class PlaceFinder:
    """Finds the zone, entry and objective of a unit or formation: among those that come with it, or else by name."""

    def __init__(
        self, view: Content, coming: Mapping[type[Entity], Mapping[str, str]], notes: Notes, *, at_home: bool
    ) -> None:
        self._view = view
        self._coming = coming  # by kind and old id, the new id
        self._notes = notes
        self._at_home = at_home
        self._names: dict[tuple[str, str | None], Names] = {}

    def references_of(self, thing: Entity, side: str | None) -> dict[str, Any]:
        """The references to places that a thing has here, once it belongs to `side`."""
        return {key: self._find(key, word, side) for key in PLACES if (word := getattr(thing, key, None))}

    def _find(self, key: str, word: str, side: str | None) -> str | None:
        if id := self._coming[REFERENCES[key]].get(word):
            return id
        if (key, side) not in self._names:
            self._names[key, side] = Names(self._open_to(key, side))
        id = self._names[key, side].find(word)
        if id is None:
            self._notes.add(_(LOST_REFERENCES[key]), word)
        elif not self._at_home:
            self._notes.add(_("These places are taken to be yours of the same name: {names}."), word)
        return id

    def _open_to(self, key: str, side: str | None) -> Sequence[Named]:
        """The places that a side's units may be given. Another side's zone or entry is never theirs."""
        places = self._view.all_of(REFERENCES[key])
        if self._at_home:
            return places
        known = [each for each in places if isinstance(each, Owned) and each.is_known_to(side or "")]
        return [each for each in known if key == "objective" or each.side in (None, side)]
