"""What an import had to guess, so that the author can check it."""

from collections import Counter, defaultdict

from jumpline.i18n import N_, _
from jumpline.model.terrain_types import terrain_title

_SENTENCES = {
    "named": N_("{terrain}, going by the name or the folder: {things}."),
    "unnamed": N_("{terrain}, for want of a name that says what it is: {things}."),
    "outline": N_("{terrain}, completed where the file lacks part of the outline: {things}."),
    "gap": N_("{terrain}, without some points that the file lacks: {things}."),
    "width": N_("{terrain}, at the usual width, since its own is unreadable or unlikely: {things}."),
    "height": N_("Peaks whose height is unreadable, and is left off: {things}."),
}
_THINGS_SHOWN = 8


class Guesses:
    """The things that were guessed at, by the kind of guess and the terrain that they became."""

    def __init__(self) -> None:
        self._things: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, kind: str, thing: str, terrain: str = "") -> None:
        self._things[kind, terrain][thing[:60] or _("with no name")] += 1

    def sentences(self) -> list[str]:
        lines = []
        for kind, terrain in sorted(self._things, key=lambda each: (list(_SENTENCES).index(each[0]), each[1])):
            counts = self._things[kind, terrain].most_common()
            things = [thing if count == 1 else f"{thing} × {count}" for thing, count in counts[:_THINGS_SHOWN]]
            if more := sum(count for _thing, count in counts[_THINGS_SHOWN:]):
                things.append(_("and {count} more").format(count=more))
            lines.append(_(_SENTENCES[kind]).format(terrain=terrain_title(terrain), things=", ".join(things)))
        return lines
