"""What an import leaves out, and why."""

from collections import Counter
from collections.abc import Sequence

from jumpline.formats.map_to_table.guesses import names_text
from jumpline.formats.maps.map_data import Skipped
from jumpline.i18n import N_, _
from jumpline.problems import InputError

_REASONS = {
    "outside": N_("Outside the table: {count}."),
    "point": N_("Single spots, such as shops and bus stops: {count}."),
    "unknown": N_("Of a kind that is not in the tag table: {count}."),
    "unwanted": N_("Left out by the tag table: {count}."),
    "no_width": N_("Lines that have no width in the tag table: {count}."),
    "coast": N_("Coastlines that stop short of the table’s edge, and so bound no sea: {count}."),
    "underground": N_("Underground: {count}."),
    "small": N_("Too small to show at this scale: {count}."),
    "modern": N_("Modern: {count}."),
    "speck": N_("Too small to be a piece on the table: {count}."),
    "crowded": N_("Too close to another of their kind to fit on the table: {count}."),
    "no_room": N_("Names with no room beside the others: {count}."),
    "merged": N_("Houses merged into town blocks: {count}."),
    "hidden": N_("Not ticked in Google Earth: {count}."),
    "overlay": N_("Pictures laid on the ground, which the window’s Insert › Picture to trace can show: {count}."),
    "unlinked": N_("Documents in the KMZ that its main one does not show: {count}."),
    "dry_ford": N_("Fords with no water on the table to cross: {count}."),
    "relation": N_("Routes, boundaries and other groupings: {count}."),
    "untagged": N_("Lines with no tags to say what they are: {count}."),
    "linked": N_("Pictures and links to other files, which are not fetched: {count}."),
    "no_geometry": N_("With no geometry: {count}."),
    "broken": N_("With coordinates that cannot be used: {count}."),
    "repeated": N_("Repeats of a feature in an earlier file: {count}."),
}
_NAMED = ("hidden", "overlay", "no_room")  # these are counted by name, and the others by tag
_TAGS_SHOWN = 5


def totals_by_reason(skipped: Skipped) -> dict[str, int]:
    counts = {reason: sum(n for (each, _tag), n in skipped.items() if each == reason) for reason in _REASONS}
    return {reason: count for reason, count in counts.items() if count}


def skipped_sentences(skipped: Skipped, *, with_tags: bool = True) -> list[str]:
    """A sentence for each reason, with its commonest tags or names."""
    lines = []
    for reason, count in totals_by_reason(skipped).items():
        things = Counter({thing: n for (each, thing), n in skipped.items() if each == reason})
        tags = [f"{tag[:60]} × {n}" for tag, n in things.most_common() if tag]
        if len(tags) > _TAGS_SHOWN:
            tags[_TAGS_SHOWN:] = ["…"]
        line = _(_REASONS[reason]).format(count=count)
        if tags and reason in _NAMED:
            line += f" ({names_text(things)})"
        elif tags and with_tags:
            line += f" ({', '.join(tags)})"
        lines.append(line)
    return lines


def no_terrain_error(skipped: Skipped, notes: Sequence[str] = ()) -> InputError:
    return InputError("\n".join([_("There is no usable terrain here."), *notes, *skipped_sentences(skipped)]))
