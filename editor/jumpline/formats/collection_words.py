"""The English and Spanish words of a list of terrain. Both are read, whatever the window's language."""

import re
from functools import cache

from jumpline.formats.forces.words import by_word, fold_text
from jumpline.i18n import LANGUAGES, _, speaking
from jumpline.model.terrain_types import BUILT_IN

HEADINGS = by_word(
    id="id, code, ref, codigo, clave, identificador",
    name="name, piece, item, description, model, terrain piece, piece name, item name, what, articulo, "
    "nombre, pieza, elemento, descripcion",
    type="type, kind, terrain, terrain type, tipo, clase, terreno, tipo de terreno",
    size="size, dimensions, footprint, tamano, medidas, medida, dimensiones",
    shape="shape, forma",
    outline="outline, contorno",
    length="length, long, l, len, length each, largo, longitud",
    total_length="total length, longitud total, largo total",
    diameter="diameter, dia, diametro",
    section="section, section length, tramo, seccion, largo del tramo, longitud del tramo",
    width="width, wide, w, ancho, anchura",
    depth="depth, deep, d, fondo, profundidad",
    count="count, quantity, qty, number, how many, owned, no, amount, number owned, "
    "n, num, cantidad, cant, numero, cuantos, cuantas, unidades, uds",
    box="box, boxes, box no, box number, crate, tub, drawer, caja, cajas, cajon, n caja, no caja, numero de caja",
    notes="notes, note, comments, comment, remarks, material, made of, notas, nota, observaciones, comentarios",
    measured_in="measured in, unit, units, medido en, unidad, unidad de medida",
)
SHAPES = by_word(
    rectangle="rectangle, rectangular, square, rectangulo, cuadrado, cuadrada",
    round="round, oval, circle, circular, redondo, redonda, ovalo, ovalado, ovalada, circulo",
)
UNITS = by_word(
    mm="mm, millimetres, millimeters, milimetros",
    cm="cm, cms, centimetres, centimeters, centimetros",
    m="m, metre, metres, meter, meters, metro, metros",
    ft="ft, foot, feet, pie, pies, ', ’, ′",
    **{"in": "in, ins, inch, inches, pulg, pulgada, pulgadas, \", ”, ″, ''"},
)
_OTHER_NAMES = by_word(
    building="house, cottage, barn, church, farm, farmhouse, townhouse, chapel, mill, windmill, watermill, inn, pub, "
    "tavern, hut, shed, stable, tower, manor, chateau, villa, shop, cafe, station, factory, warehouse, school, hall, "
    "cabin, casa, casita, caserio, granero, iglesia, granja, ermita, capilla, molino, posada, taberna, cabana, choza, "
    "establo, torre, cortijo, masia, tienda, estacion, fabrica, almacen, escuela, ayuntamiento",
    ruin="ruined, wrecked, destroyed, bombed, derruido, derruida, destruido, destruida",
    woods="wood, woodland, forest, copse, spinney, grove, tree, pine, jungle, "
    "arboleda, arbol, bosquecillo, pinar, selva",
    orchard="olive grove, fruit tree, apple tree, huerto, olivar, arboles frutales",
    scrub="bush, brush, heath, rough ground, arbusto, maleza",
    crops="crop, field, wheat field, wheatfield, cornfield, campo, cultivo, trigal, sembrado",
    ploughed="plowed, plowed field, ploughed fields, plowed fields, campos arados",
    hill="knoll, hillock, mound, colina, loma, cerro, monte, monticulo",
    rocks="boulder, outcrop, crag, rocky ground, penasco, pedregal",
    hedge="hedgerow, seto",
    wall="stone wall, walling, muro, murete, tapia",
    fence="fencing, palisade, cerca, vallado, empalizada",
    road="street, crossroads, carretera, calle",
    track="path, lane, trail, dirt road, camino, sendero",
    railway="railroad, railway track, rail track, train track, ferrocarril, via de tren, vias de tren",
    stream="brook, creek, riachuelo",
    bridge="footbridge, pontoon, pasarela",
    pond="pool, duckpond, estanque, laguna",
    sea="lake, lago",
    marsh="swamp, bog, pantano, cienaga, marisma",
    bunker="pillbox, fortin, casamata",
    vineyard="vine, vina",
)
_CLAUSE_ENDS = {"with", "and", "for", "on", "in", "of", "over", "de", "del", "con", "y", "para", "en", "sobre"}
_LONGEST_NAME = 3  # in words
_SAYS_CUT = re.compile(
    r"\b(rolls?|by the (length|metre|meter|yard|foot)|cut to (length|size|fit)|"
    r"rollos?|por metros?|(cortar|corta) a medida)\b"
)
_SAYS_RIGID = re.compile(r"\b(rigid|rigid[oa]s?|resin|resina|mdf)\b")
_WAY_WORDS = {
    "tee": r"[ty] (junction|piece|section|shape)s?|tees?|en [ty]|forks?|bifurcacion(es)?|(3|three) way",
    "cross": r"cross ?roads?|cross(es)?|x junctions?|(4|four) way|intersections?|cruces?|cruz|encrucijadas?",
    "curve45": r"curve[ds]?|bends?|corners?|meanders?|curv[oa]s?|recodos?|codos?|meandros?|esquinas?",
}
_SAYS_JUNCTION = re.compile(r"\b(junctions?|t|confluences?|confluencias?|empalmes?|desvios?)\b")
_SAYS_SQUARE_TURN = re.compile(r"\b(90(o|deg)?|right angled?|corners?|quarter|angulo recto|esquinas?)\b")


@cache
def _types_by_name() -> dict[str, str]:
    names = dict(_OTHER_NAMES)
    for language in LANGUAGES:
        with speaking(language):
            names |= {fold_text(kind.title): id for id, kind in BUILT_IN.items()}
    return names | {fold_text(id): id for id in BUILT_IN}


def built_in_type(word: str) -> str | None:
    """The id of the built-in type that a word names, in the singular or the plural."""
    folded, names = fold_text(word), _types_by_name()
    forms = (folded, folded.removesuffix("s"), folded.removesuffix("es"), folded + "s")
    return next((names[form] for form in forms if form in names), None)


def type_in_name(name: str) -> str | None:
    """The id of the built-in type that a piece's name speaks of.

    The thing itself is the last one named before any bracket, comma or linking word. That holds in both languages:
    "Road bridge", "Hill with trees", "Puente de carretera". A building that is anywhere called ruined is a ruin.
    """
    clauses = [each for part in re.split(r"[,;:(/]| [-–] ", name[:200]) for each in _types_by_clause(part) if each]
    if not clauses:
        return None
    *_others, type = [each for each in clauses[0] if each != "ruin"] or ["ruin"]
    return "ruin" if type == "building" and any("ruin" in each for each in clauses) else type


def _types_by_clause(text: str) -> list[list[str]]:
    words = fold_text(text).split()
    clauses: list[list[str]] = [[]]
    while words:
        named = ((count, built_in_type(" ".join(words[:count]))) for count in range(_LONGEST_NAME, 0, -1))
        count, type = next((each for each in named if each[1]), (1, None))
        if type:
            clauses[-1].append(type)
        elif words[0] in _CLAUSE_ENDS:
            clauses.append([])
        del words[:count]
    return clauses


def says_it_is_cut(text: str) -> bool | None:
    """Whether some words say that a piece is a roll or is cut to length, or else is rigid. None if they do neither."""
    folded = fold_text(text)
    return False if _SAYS_RIGID.search(folded) else True if _SAYS_CUT.search(folded) else None


def way_form_in(name: str, notes: str = "") -> str | None:
    """Which curve or junction a name speaks of, if any. Notes may give a curve's angle."""
    folded = fold_text(name)
    form = next((form for form, words in _WAY_WORDS.items() if re.search(rf"\b({words})\b", folded)), None)
    if form == "curve45" and _SAYS_SQUARE_TURN.search(said := f"{folded} {fold_text(notes)}") and "45" not in said:
        return "curve90"
    return form or ("tee" if _SAYS_JUNCTION.search(folded) else None)


def name_with_box(name: str, box: str, heading: str) -> str:
    """A name such as "Cottage (box 2)". A box that has a name of its own needs no word before it."""
    box = re.sub(r"^(\d+)[.,]0+$", r"\1", box)  # as some programs write a whole number
    if not re.search(r"[^\W\d]{3}", box):
        is_word = heading.isalpha() and HEADINGS.get(fold_text(heading)) == "box"
        box = f"{heading.lower()} {box}" if is_word else _("box {number}").format(number=box)
    return f"{name} ({box})".strip()
