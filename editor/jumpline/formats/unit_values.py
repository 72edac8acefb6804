"""Kinds of value that only a unit has."""

from jumpline.formats.values import Value
from jumpline.i18n import _
from jumpline.model.strength import known_measure

_LONGEST_WORD = 40


class CountedIn(Value):
    """What a unit's size counts. Our three words are known in either language, and others stay as typed."""

    def parse(self, text: str) -> str:
        word = " ".join(text.split())
        if len(word) > _LONGEST_WORD or not any(letter.isalpha() for letter in word):
            raise ValueError(_("A short word is expected here, such as men, guns or vehicles."))
        return known_measure(word) or word
