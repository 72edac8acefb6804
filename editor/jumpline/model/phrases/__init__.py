"""Everything that we say in a pack, by the name under which an author rewords it.

A name is promised for ever, and so are its placeholders. One with "column" in it heads a column of a table, and one
with "label" is the label of a fact. No grammar may touch a name that fills a placeholder, and nothing is said in the
author's voice.
"""

from jumpline.model.phrases import jumps, maps, orders, scenario, setup
from jumpline.model.phrases.phrase import Phrase

PHRASES: dict[str, Phrase] = scenario.PHRASES | maps.PHRASES | setup.PHRASES | jumps.PHRASES | orders.PHRASES

_LABELLED = {"orders.label.start": "orders.place", "orders.label.aim": "orders.place"}


def labelled_by(label: str) -> str:
    """Return the name of the phrase that a label stands before."""
    return _LABELLED.get(label, label.replace(".label.", "."))
