"""The English and Spanish words of a list of terrain. Both are read, whatever the window's language."""

from functools import cache

from jumpline.formats.forces.words import by_word, fold_text
from jumpline.i18n import LANGUAGES, speaking
from jumpline.model.terrain_types import BUILT_IN

HEADINGS = by_word(
    id="id, code, ref, codigo, clave, identificador",
    name="name, piece, item, description, nombre, pieza, elemento, descripcion",
    type="type, kind, terrain, terrain type, tipo, clase, terreno, tipo de terreno",
    size="size, dimensions, footprint, tamano, medidas, medida, dimensiones",
    shape="shape, forma",
    outline="outline, contorno",
    length="length, total length, long, largo, longitud, longitud total, largo total",
    section="section, section length, tramo, seccion, largo del tramo, longitud del tramo",
    width="width, wide, ancho, anchura",
    depth="depth, deep, fondo, profundidad",
    count="count, quantity, qty, number, how many, owned, cantidad, cant, numero, cuantos, cuantas, unidades, uds",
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
    building="house, cottage, barn, church, farm, casa, granero, iglesia, granja",
    woods="wood, forest, copse, tree, arboleda, arbol",
    crops="crop, field, wheat field, campo, cultivo, trigal",
    hill="colina, loma, cerro",
    hedge="hedgerow, seto",
    wall="stone wall, muro, tapia",
    road="carretera",
    track="path, lane, camino, sendero",
    sea="lake, lago",
    marsh="swamp, bog, pantano",
)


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
