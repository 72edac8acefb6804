"""What an author's word for a kind of unit means, in English or Spanish: the kind, its symbol and how it comes."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from jumpline.formats.forces.words import by_word, fold_text
from jumpline.i18n import LANGUAGES, N_, _, translated
from jumpline.model.entities import PARATROOPS, UNIT_KINDS, Unit
from jumpline.model.unit_kinds import GLIDER, NO_SYMBOL, symbol_kind
from jumpline.problems import nearest

SYMBOL_TITLES = {**UNIT_KINDS, NO_SYMBOL: N_("Empty frame")}
# Whole words whose meaning is in no doubt, besides the kinds' own names.
_SURE_WORDS = by_word(
    paratroops="paratroop, paratrooper, paratroopers, para, paras, parachute, parachute infantry, "
    "airborne, paracaidista, paracas",
    infantry="inf, foot",
    cavalry="cav, horse, cab",
    artillery="art, arty, guns",
    armour="armor, armoured, armored, tank, tanks, blindados, blindado, carros, tanques, acorazados",
    machine_gun="machine guns, mg, hmg, mmg, ametralladora, ametralladoras",
    mortar="mortars, mortero, morteros",
    anti_tank="antitank, contracarro, anticarro, antitanque",
    vehicle="vehicles, transport, vehiculo, vehiculos, transporte",
    glider="gliders, planeador, planeadores",
    engineers="engineer, eng, sappers, zapadores",
    headquarters="hq, cuartel general, cg, plana mayor, mando",
)
# "A" might as well be armour, so a column of initials is always asked about.
INITIALS = {"i": "infantry", "c": "cavalry", "a": "artillery", "p": "paratroops", "e": "engineers"}
_GUNS = "(artillery|art|arty|artil+|guns?|battery|bty|btry|howitzers?|how|artilleria|baterias?|bia)"
_HORSE = "(cavalry|cav|horse|dragoons?|drags?|caballeria|cab)"
_FOOT = "(infantry|inf|foot|infanteria|rifles?|battalion|bn|company|coy)"
_LIGHT, _HEAVY = "(light|lt|lgt|liger[oa]s?|lig)", "(heavy|hvy|hy|pesad[oa]s?|pes)"
_ARMOURED = "(armou?red|armd)"
# Words that suggest a symbol wherever they stand. The earlier wins, so that "Horse artillery" is not cavalry.
_TELLING_WORDS = {
    "headquarters": "hq|headquarters|staff|command|commander|general|estado mayor|plana mayor|cuartel general|mando"
    "|cmd|cmdr|stab|plm|^em$",
    "signals": "signals?|signallers?|sigs?|radio|wireless|comms|communications|nachrichten|transmisiones"
    "|comunicaciones",
    "medical": "medics?|medical|med|ambulances?|amb|hospital|aid post|ramc|surgeons?|sanidad|sanitari[oa]s?|medic[oa]s?"
    "|ambulancias?|camilleros",
    "supply": "supply|supplies|logistics?|baggage|^(wagon )?trains?$|ammunition|ammo|caissons?|quartermasters?|rasc"
    "|intendencia|suministros?|logistica|bagajes?|abastecimientos?|municion(es)?",
    "anti_aircraft": "anti ?aircraft|anti air|air defen[cs]e|[lh]?aaa?|^a a|ack ack|flak\\w*|bofors|antiaere[oa]s?|dca",
    "anti_tank": "anti tank|antitank|at guns?|^at$|^a t|at rifles?|at[kgr]|pak|piat|bazookas?|panzerschreck|pz ?jg?"
    "|panzerjager|tank destroyers?|contracarros?|anticarros?|antitanques?|^c c$",
    "machine_gun": "machine guns?|[hml]?mgs?|ametralladoras?|ametr?",
    "mortar": "mortars?|morteros?|mort|mtrs?",
    "rockets": "rockets?|nebelwerfers?|katyushas?|mlrs|(lanza)?cohetes",
    "self_propelled_artillery": f"self propelled|spgs?|spa|(sp|{_ARMOURED}) {_GUNS}|autopropulsad[oa]s?|atp",
    "horse_artillery": f"(horse|flying) {_GUNS}|rha|{_GUNS} (a caballo|a cheval|montada|volante)",
    "artillery": f"{_GUNS}|cannons?|canones|obuses|rfa",
    "engineers": "engineers?|engrs?|sappers?|pioneers?|ingenieros|zapadores|pontoneros|zap|ing|engs?|pio|pion"
    "|pioniere?|sap|spr",
    "armoured_cars": f"({_ARMOURED}|scout) cars?|autos? blindados?|autoametralladoras?",
    "reconnaissance": "reconnaissance|recce|recon|scouts?|aufklarungs?|reconocimiento|exploracion|exploradores",
    GLIDER: "gliders?|gliderborne|air ?landing|planeador(es)?",
    PARATROOPS: r"^para|para$|paras|parachute|paratroop(er)?s?|airborne|fallschirm\w*|paracaidistas?|fj|abn|prcht",
    "armoured_infantry": rf"(pz|panzer) ?gren\w*|pzgr|{_ARMOURED} {_FOOT}|mechani[sz]ed|mech|mecanizad[oa]s?",
    "motorised_infantry": "motori[sz]ed|motor|mot|lorried|motorizad[oa]s?",
    "mountain_infantry": r"mountain|mtn|gebirgs\w*|alpini|alpine|montana",
    "marines": "marines?|naval infantry|marina",
    "light_infantry": f"{_LIGHT} {_FOOT}|{_FOOT} {_LIGHT}",
    "infantry": "infantry|inf|foot|infanteria|a pie|a pied",
    "light_cavalry": f"{_LIGHT} {_HORSE}|{_HORSE} {_LIGHT}|hussars?|huss?|lancers?|lanc|uhlans?|cossacks?|husares"
    "|lanceros|cosacos|chevau ?legers?|chasseurs? a cheval|cazadores a caballo",
    "heavy_cavalry": f"{_HEAVY} {_HORSE}|{_HORSE} {_HEAVY}|cuirassiers?|cuir|coraceros|corac|cor|knights?|cataphracts?",
    "cavalry": f"{_HORSE}|mounted|cheval|caballo|dragones|jinetes|drgns?",
    "aircraft": "aircraft|planes?|bombers?|fighter bombers?|stukas?|helicopters?|avion(es)?|aviacion|bombarderos?",
    "boats": "boats?|gunboats?|ships?|landing craft|barges?|lc[amt]|lcvp|botes?|barc[oa]s?|lanchas?|embarcacion(es)?",
    "vehicle": "trucks?|lorry|lorries|jeeps?|carriers?|wagons?|transport|camion(es)?|transportes?|half ?tracks?|apc",
    "armour": "tanks?|armou?r(ed)?|panzers?|afv|tanques?|carros?|blindad[oa]s?|pz|pzkpfw|stug|armd|tk|blind",
}
# These say only what sort of troops they are, and yield to any word above: "Horse grenadiers".
_FOOT_WORDS = {
    "light_infantry": f"{_LIGHT}|legere?|ja?e?gers?|skirmishers?|voltigeurs?|volt|chasseurs?|tirailleurs?|cacadores"
    "|cazadores|caz|tiradores",
    "infantry": "line|grenadiers?|guards?|fusiliers?|rifles?|riflemen|militia|landwehr|highlanders?|musketeers?|pikes?"
    "|pikemen|spearmen|archers?|commandos?|linea|granaderos|guardias?|fusileros|milicias?|mosqueteros|piqueros"
    "|ligne|linie|linien\\w*|linha|arqueros|mil|gren|grens|gran|gds?|gdias?|fus|lin|vol"
    "|volunteers?|voluntarios|snipers?|smg",
}
# Under 37 mm it may be a rifle's, or the height of the figures.
_CALIBRE = re.compile(
    r"(?i)(?<![\d.,])(\d+([.,]\d+)?[ -]?(pdrs?|prs?|pounders?|lbs?|libras|livres|pf[dü]\w*|cm)"
    r"|(3[7-9]|[4-9]\d|\d{3})([.,]\d+)?[ -]?mm)\b"
)
# What each of these symbols becomes for a unit of guns. Others, such as a mortar's, already say what sort they are.
_WITH_GUNS: dict[str | None, str] = {
    None: "artillery",
    **dict.fromkeys(("infantry", "light_infantry", "mountain_infantry", "motorised_infantry"), "artillery"),
    **dict.fromkeys(("cavalry", "light_cavalry", "heavy_cavalry"), "horse_artillery"),
}
_QUOTED = re.compile("“(.+)”")


class UnitKind(NamedTuple):
    """What a row says that its unit is."""

    kind: str  # one of ours, or the author's word
    symbol: str | None = None  # with none, the kind chooses
    comes_as: str | None = None  # paratroops or glider troops, if it comes from the air


@cache
def _kinds_by_name() -> dict[str, str]:
    titles = {fold_text(translated(title, code)): kind for kind, title in UNIT_KINDS.items() for code in LANGUAGES}
    return titles | {fold_text(kind): kind for kind in UNIT_KINDS}


def sure_kind(folded: str) -> str | None:
    """Our kind for a word whose meaning is in no doubt."""
    return _kinds_by_name().get(folded) or _SURE_WORDS.get(folded)


def _first_told(folded: str, patterns: Mapping[str, str]) -> str | None:
    return next((symbol for symbol, words in patterns.items() if re.search(rf"\b({words})\b", folded)), None)


@lru_cache(maxsize=1024)
def guess_symbol(word: str, *, counts_guns: bool = False) -> str | None:
    """The symbol that an author's word suggests, if any. A calibre or a count of guns makes “Foot” artillery."""
    rest, calibres = _CALIBRE.subn(" ", word)
    symbol = _symbol_of_words(rest)
    is_our_name = fold_text(word) in _kinds_by_name() or (symbol and _is_short_for(word, symbol))
    return _WITH_GUNS.get(symbol, symbol) if calibres or (counts_guns and not is_our_name) else symbol


def _symbol_of_words(word: str) -> str | None:
    folded = fold_text(word)
    if known := sure_kind(folded) or INITIALS.get(folded):
        return known
    if nearest(word, [PARATROOPS], 0.8):
        return PARATROOPS
    held = symbol_kind(word) if symbol_kind(word) in UNIT_KINDS else None
    return _first_told(folded, _TELLING_WORDS) or held or _first_told(folded, _FOOT_WORDS)


def read_symbol(cell: str) -> str:
    """The symbol that a cell names. Raises ValueError."""
    if fold_text(cell) in (NO_SYMBOL, *(fold_text(translated(SYMBOL_TITLES[NO_SYMBOL], code)) for code in LANGUAGES)):
        return NO_SYMBOL
    if symbol := len(cell) > 1 and guess_symbol(cell):
        return symbol
    raise ValueError(_("“{text}” is not a kind of unit.").format(text=cell[:40]))


@lru_cache(maxsize=1024)
def read_kind(word: str, chosen: str | None = None, *, counts_guns: bool = False) -> UnitKind:
    """What a word for a kind gives, with the symbol that was `chosen` for it, or else the one that it suggests.

    The word stays as the kind unless it is only our name for one. In quotation marks, nothing is made of it.
    """
    if quoted := _QUOTED.fullmatch(word):
        return UnitKind(quoted[1], chosen)
    symbol = chosen or guess_symbol(word, counts_guns=counts_guns)
    kind = _kinds_by_name().get(fold_text(word), word)
    # A kind that reads as paratroops jumps whatever its symbol, and a file takes no other spelling of it.
    if symbol in UNIT_KINDS and (_is_short_for(word, symbol) or nearest(kind, [PARATROOPS], 0.8)):
        kind = symbol
    elif nearest(kind, [PARATROOPS], 0.8):
        kind = PARATROOPS
    is_implied = symbol == kind or (symbol != PARATROOPS and symbol == _implied_symbol(kind))
    return UnitKind(kind, None if is_implied else symbol, _coming(word, symbol))


def _implied_symbol(kind: str) -> str:
    return symbol_kind(kind) if symbol_kind(kind) in UNIT_KINDS else NO_SYMBOL


def _is_short_for(word: str, kind: str) -> bool:
    """Whether a word is a kind's one-word name cut short, as “Inf.” is."""
    names = (name for name, named in _kinds_by_name().items() if named == kind and " " not in name)
    return bool(fold_text(word)) and any(name.startswith(fold_text(word)) for name in names)


def _coming(word: str, symbol: str | None) -> str | None:
    """How a unit comes from the air: as its symbol says, or as its word does in “Parachute engineers”."""
    if symbol in (PARATROOPS, GLIDER):
        return symbol
    if guess_symbol(word) in (PARATROOPS, GLIDER):  # the author has said that they are something else
        return None
    return _first_told(fold_text(word), {way: _TELLING_WORDS[way] for way in (GLIDER, PARATROOPS)})


def is_quoted(word: str) -> bool:
    return bool(_QUOTED.fullmatch(word))


def is_guess(word: str) -> bool:
    """Whether the author should be shown what his word was taken to mean."""
    return not (sure_kind(fold_text(word)) or is_quoted(word))


def kind_as_cell(unit: Unit) -> str:
    """A unit's kind, to be read back as it is. Quotation marks keep anything more from being made of the word."""
    read = read_kind(unit.kind_title, unit.symbol, counts_guns=unit.counted_in == "guns")
    is_settled = unit.positions or unit.jump or unit.drop or unit.starts == "ground"
    comes_so = is_settled or read.comes_as is None or (read.comes_as == PARATROOPS and unit.jumps)
    is_same = read.kind == unit.kind and (unit.symbol or not read.symbol) and comes_so
    return unit.kind_title if is_same and len(unit.kind_title) > 2 else f"“{unit.kind}”"
