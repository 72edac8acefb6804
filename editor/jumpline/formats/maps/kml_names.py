"""What a shape drawn in Google Earth is, going by its name, in English or Spanish, and by its geometry.

A name's head word decides. In English that is the last ("Church Field"), and in Spanish the first ("Campo de la
iglesia"). Whatever follows "by" or "junto a" only says where the thing is.
"""

import re
import unicodedata
from collections.abc import Iterable

# Each tag, with its English words and its Spanish ones, without accents.
_LINES = (
    ("man_made=bridge", "bridge footbridge viaduct pier jetty", "puente viaducto muelle"),
    ("kml=ford", "ford", "vado"),
    ("railway=rail", "rail railway railroad", "ferrocarril ferrea"),
    ("highway=road", "road roadway street lane avenue highway", "carretera calle avenida calzada"),
    ("highway=track", "track trackway trail path footpath", "camino senda sendero vereda"),
    ("barrier=hedge", "hedge hedgerow", "seto"),
    ("barrier=wall", "wall", "muro tapia muralla"),
    ("barrier=fence", "fence", "valla cerca cercado"),
    ("barrier=ditch", "ditch", "zanja foso"),
    ("military=trench", "trench", "trinchera"),
    ("natural=cliff", "cliff", "acantilado"),
    ("natural=ridge", "ridge", "cresta"),
    ("man_made=embankment", "embankment dyke", "terraplen dique"),
    ("aeroway=runway", "runway airstrip", ""),
    ("waterway=stream", "stream brook creek", "arroyo acequia"),
    ("waterway=river", "river canal", "rio canal"),
)
_AREAS = (
    ("building=church", "church chapel", "iglesia ermita capilla"),
    ("building=ruins", "ruin", "ruina"),
    ("building=bunker", "bunker pillbox", "bunker fortin"),
    ("building=yes", "house building barn farmhouse farm mill", "casa edificio granero granja cortijo molino"),
    ("natural=wood", "wood woodland forest forestland copse grove tree", "bosque pinar encinar arboleda"),
    ("landuse=orchard", "orchard", "olivar huerta huerto frutal"),
    ("landuse=vineyard", "vineyard", "vinedo vina"),
    ("landuse=farmland", "field cornfield wheatfield crop cropland farmland", "campo cultivo trigal"),
    ("landuse=meadow", "meadow pasture green clearing yard churchyard", "prado pradera claro"),
    ("place=square", "square", "plaza"),
    ("natural=scrub", "scrub heath", "matorral"),
    ("natural=sand", "beach sand dune", "playa arenal duna"),
    ("natural=bare_rock", "rock quarry", "roca cantera"),
    ("hazard=minefield", "minefield", ""),
    ("natural=wetland", "marsh marshland swamp swampland bog", "pantano marisma cienaga"),
    ("natural=water", "lake sea", "lago laguna embalse mar"),
    ("water=pond", "pond millpond", "estanque charca"),
    ("natural=hill", "hill", "colina cerro loma"),
    ("kml=town", "village town hamlet", "pueblo aldea"),
)
LINE_TAGS = frozenset(tag for tag, _english, _spanish in _LINES)


def _with_plurals(words: str) -> list[str]:
    return [word + ending for word in words.split() for ending in ("", "s", "es")]


_ENGLISH = {word: tag for tag, words, _spanish in (*_LINES, *_AREAS) for word in _with_plurals(words)}
_SPANISH = {word: tag for tag, _english, words in (*_LINES, *_AREAS) for word in _with_plurals(words)}
_WHERE = re.compile(
    r"(?<=\w) +(by|near|at|on|in|to|from|with|over|across|along|round|around|beside|behind|between|next"
    r"|(north|south|east|west) of|cerca del?|junto|al|con|sobre|tras|entre|hacia|frente|detras)\b.*"
)


def tag_for(names: Iterable[str], *, is_open_line: bool) -> str | None:
    """The tag that the first telling name suggests. An open line is, if any of its words allows, a kind of line."""
    suggested = [tag for name in names for tag in _tags_in(name)]
    if is_open_line:
        suggested.sort(key=lambda tag: tag not in LINE_TAGS)
    return suggested[0] if suggested else None


def _tags_in(name: str) -> list[str]:
    """The tags that a name's words suggest, that of its head word first."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name[:200].casefold()) if not unicodedata.combining(c))
    tags = []
    for phrase in re.split(r"[(,;:]|\bof\b", _WHERE.sub("", bare)):
        words = re.findall(r"[a-z]+", phrase)
        spanish = [_SPANISH[word] for word in words if word in _SPANISH]
        english = [_ENGLISH[word] for word in reversed(words) if word in _ENGLISH]
        # "Canal" is of both languages, and so does not make a name English.
        is_english = any(word in _ENGLISH and word not in _SPANISH for word in words)
        tags += english + spanish if is_english else spanish
    return tags
