"""Everything that we say in a pack, by the name under which an author rewords it.

A name is promised for ever, and so are its placeholders. One with "column" in it heads a column of a table, and one
with "label" is the label of a fact. No grammar may touch a name that fills a placeholder, and nothing is said in the
author's voice.
"""

from jumpline.model.phrases import jumps, maps, orders, scenario, setup
from jumpline.model.phrases.phrase import Phrase

PHRASES: dict[str, Phrase] = scenario.PHRASES | maps.PHRASES | setup.PHRASES | jumps.PHRASES | orders.PHRASES
