"""What an import had to guess, so that the author can check it."""

from collections import Counter, defaultdict

from jumpline.i18n import N_, _, ngettext
from jumpline.model.terrain_types import terrain_title

_SENTENCES = {
    "unnamed": N_("Not recognised, and so drawn as “{terrain}”: {things}."),
    "bridge": N_("Bridges added where a way crosses water and the map has none, or only a culvert: at {things}."),
    "outline": N_("{terrain}, completed where the file lacks part of the outline: {things}."),
    "gap": N_("{terrain}, without some points that the file lacks: {things}."),
    "width": N_("{terrain}, at the usual width, since its own is unreadable or unlikely: {things}."),
    "height": N_("Peaks whose height is unreadable, and is left off: {things}."),
    "named": N_("{terrain}, going by the name or the folder: {things}."),
}
_THINGS_SHOWN = 8


class Guesses:
    """The things that were guessed at, by the kind of guess and the terrain that they became."""

    def __init__(self) -> None:
        self._things: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, kind: str, thing: str, terrain: str = "") -> None:
        self._things[kind, terrain][thing] += 1

    def sentences(self, *, by_name: bool) -> list[str]:
        """The guesses that go by a telling name, which are seldom wrong; or else all the others."""
        keys = sorted(self._things, key=lambda each: (list(_SENTENCES).index(each[0]), each[1]))
        return [
            _(_SENTENCES[kind]).format(terrain=terrain_title(terrain), things=names_text(self._things[kind, terrain]))
            for kind, terrain in keys
            if (kind == "named") == by_name
        ]


def names_text(names: Counter[str]) -> str:
    """The commonest names of some things, and a count of the rest and of those that have none."""
    counts = [(name[:60], count) for name, count in names.most_common() if name]
    things = [name if count == 1 else f"{name} × {count}" for name, count in counts[:_THINGS_SHOWN]]
    if nameless := names[""]:
        text = ngettext("{count} shape with no name", "{count} shapes with no name", nameless)
        things.append(text.format(count=nameless))
    if more := sum(count for _name, count in counts[_THINGS_SHOWN:]):
        things.append(_("and {count} more").format(count=more))
    return ", ".join(things)
