"""What the user is told of an import, with what most needs checking first."""

from jumpline.formats.map_to_table.importing import Imported
from jumpline.formats.map_to_table.skipped import skipped_sentences
from jumpline.i18n import _


def report_sections(result: Imported, *, with_tags: bool = True) -> list[str]:
    """What was guessed, what was left out, and what was known by its name: each a heading and its lines."""
    sections = (
        (_("Guessed:"), result.guesses),
        (_("Skipped:"), skipped_sentences(result.skipped, with_tags=with_tags)),
        (_("Known by name:"), result.known_by_name),
    )
    return ["\n".join([heading, *lines]) for heading, lines in sections if lines]
