"""Which of our kinds of unit an author's word means, in English or Spanish."""

import re
from functools import lru_cache

from jumpline.formats.forces.words import by_word, fold_text
from jumpline.i18n import LANGUAGES, translated
from jumpline.model.entities import PARATROOPS, UNIT_KINDS
from jumpline.model.unit_kinds import symbol_kind
from jumpline.problems import nearest

KIND_WORDS = by_word(
    paratroops="paratroops, paratroop, paratrooper, paratroopers, para, paras, parachute, parachute infantry, "
    "airborne, paracaidistas, paracaidista, paracas",
    infantry="infantry, inf, foot, infanteria",
    cavalry="cavalry, cav, horse, caballeria, cab",
    artillery="artillery, art, arty, guns, artilleria",
    armour="armour, armor, armoured, armored, tank, tanks, blindados, blindado, carros, tanques, acorazados",
    machine_gun="machine gun, machine guns, mg, hmg, mmg, ametralladora, ametralladoras",
    mortar="mortar, mortars, mortero, morteros",
    anti_tank="anti tank, antitank, contracarro, anticarro, antitanque",
    vehicle="vehicle, vehicles, transport, vehiculo, vehiculos, transporte",
    glider="glider, gliders, glider troops, planeador, planeadores, tropas de planeadores",
    engineers="engineers, engineer, eng, sappers, ingenieros, zapadores",
    headquarters="headquarters, hq, cuartel general, cg, plana mayor, mando",
)
# "A" might as well be armour, so a column of initials is always asked about.
INITIALS = {"i": "infantry", "c": "cavalry", "a": "artillery", "p": "paratroops", "e": "engineers"}
# Words that suggest a kind wherever they stand. The earlier kind wins, so that "Horse artillery" is not cavalry.
_TELLING_WORDS = {
    "headquarters": "hq|headquarters|staff|command|commander|general|estado mayor|plana mayor|cuartel general|mando"
    "|cmd|cmdr|stab|plm|^em$",
    "anti_tank": "anti tank|antitank|at guns?|^at$|^a t|at rifles?|at[kgr]|pak|piat|bazookas?|panzerschreck|pz ?jg?"
    "|panzerjager|tank destroyers?|contracarros?|anticarros?|antitanques?|^c c$",
    "machine_gun": "machine guns?|[hml]?mgs?|ametralladoras?|ametr?",
    "mortar": "mortars?|morteros?|mort|mtrs?",
    "artillery": "artillery|art|arty|guns?|battery|bty|howitzers?|cannons?|artilleria|baterias?|canones|obuses"
    "|artil|artill|btry|bia|r[hf]a|how|aa|flak",
    "engineers": "engineers?|engrs?|sappers?|pioneers?|ingenieros|zapadores|pontoneros|zap|ing|engs?|pio|pion"
    "|pioniere?|sap|spr",
    "glider": "gliders?|airlanding|planeador(es)?",
    PARATROOPS: "paras?|parachute|paratroop(er)?s?|airborne|fallschirmjager|paracaidistas?|fj|abn|prcht",
    "infantry": r"infantry|inf|foot|infanteria|a pie|(pz|panzer) ?gren\w*|pzgr",
    "cavalry": "cavalry|cav|horse|mounted|hussars?|dragoons?|lancers?|cuirassiers?|uhlans?|cossacks?|knights?|cheval"
    "|caballeria|cab|caballo|husares|dragones|lanceros|coraceros|jinetes|drags?|drgns?|lanc|cor|corac|cuir|huss?"
    "|recce|recon",
    "vehicle": "trucks?|lorry|lorries|jeeps?|carriers?|wagons?|transport|camion(es)?|transportes?|half ?tracks?|apc",
    "armour": "tanks?|armou?r(ed)?|panzers?|afv|tanques?|carros?|blindad[oa]s?|pz|pzkpfw|stug|armd|tk|blind",
}
# These say only what sort of troops they are, and yield to any word above: "Horse grenadiers".
_FOOT_WORDS = re.compile(
    r"\b(line|light|grenadiers?|guards?|fusiliers?|rifles?|riflemen|militia|landwehr|highlanders?|ja?e?gers?|marines"
    r"|skirmishers?|voltigeurs?|musketeers?|pikes?|pikemen|spearmen|archers?|commandos?|linea|liger[oa]s?|granaderos"
    r"|guardias?|fusileros|milicias?|cazadores|tiradores|mosqueteros|piqueros|arqueros"
    r"|mil|gren|grens|gran|gds?|gdias?|fus|caz|lin|lig|volt|vol|volunteers?|voluntarios|snipers?|smg)\b"
)
_QUOTED = re.compile("“(.+)”")


@lru_cache(maxsize=1024)
def guess_kind(word: str) -> str:
    """Our kind for an author's word, or else the word itself, which is then kept as the unit's kind."""
    if quoted := _QUOTED.fullmatch(word):
        return quoted[1]
    folded = fold_text(word)
    if known := KIND_WORDS.get(folded) or INITIALS.get(folded):
        return known
    if nearest(word, [PARATROOPS], 0.8):
        return PARATROOPS
    if symbol_kind(word) in UNIT_KINDS:  # "Heavy machine gun" has its symbol as it is
        return word
    for kind, words in _TELLING_WORDS.items():
        if re.search(rf"\b({words})\b", folded):
            return kind
    return "infantry" if _FOOT_WORDS.search(folded) else word


def is_guess(word: str) -> bool:
    """Whether the author should be shown what his word was taken to mean."""
    return not (fold_text(word) in KIND_WORDS or _QUOTED.fullmatch(word))


@lru_cache(maxsize=1024)
def says_more(word: str, kind: str) -> bool:
    """Whether the author's word would be lost in a kind, being neither its name nor a shortening of that."""
    titles = (translated(UNIT_KINDS[kind], code) for code in LANGUAGES if kind in UNIT_KINDS)
    return not any(fold_text(name).startswith(fold_text(word)) for name in (kind, *titles))


def kind_as_cell(kind: str, title: str) -> str:
    """A kind's title, to be read back as it is. Quotation marks keep an author's own word from being matched."""
    return title if guess_kind(title) == kind and len(title) > 2 else f"“{kind}”"
