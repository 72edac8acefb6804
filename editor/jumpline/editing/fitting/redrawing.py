"""Turns what was laid for each shape into the copy's terrain."""

from dataclasses import replace

from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import drawn_as
from jumpline.model.entities import Shape


def shapes_for(table: Table, want: Want) -> list[Shape]:
    """What the copy has for a shape. The first takes its name, and all take its side, its group and its ratings."""
    old = want.shape
    if want.excuse == "bare" and want.footing.is_empty and _would_hide_a_piece(table, want):
        return []
    return [
        shape if shape.uid == old.uid else _dressed(table, want, shape, is_first=number == 0)
        for number, shape in enumerate((*want.laid, *want.marked))
    ]


def terrain_for(table: Table, shapes: dict[Want, list[Shape]]) -> tuple[Shape, ...]:
    """The shapes of the copy, from bottom to top."""
    return tuple(shape for want in sorted(shapes, key=lambda each: _depth_of(table, each)) for shape in shapes[want])


def _dressed(table: Table, want: Want, shape: Shape, *, is_first: bool) -> Shape:
    old, type = want.shape, type_for(table, want, shape)
    difficulty, level = old.difficulty if type == old.type else None, None if want.was_stacked else old.level
    new = replace(shape, type=type, difficulty=difficulty, level=level)
    if shape.piece and not shape.piece_name and type != shape.type:
        # The packing list would otherwise call a nameless stand-in by the map's type, which is in no box.
        new = replace(new, piece_name=table.stock.types[shape.type].title)
    new = replace(new, side=old.side, secret=old.secret, group=old.group)
    if is_first:
        return replace(new, uid=old.uid, name=old.name, name_at=old.name_at, show_name=old.show_name)
    return replace(new, name="", name_at=None, show_name=None)


def type_for(table: Table, want: Want, shape: Shape) -> str:
    """The type that a piece is played as: the map's, so that the game is the same. But a town's houses are houses."""
    is_house = drawn_as(want.kind) == "town" != drawn_as(table.stock.types[shape.type])
    return shape.type if is_house else want.kind.id


def _would_hide_a_piece(table: Table, bare: Want) -> bool:
    near = table.things_near(bare.area.bounds)
    return any(
        other.laid
        and other.order < bare.order
        and other.role in ("standing", "flat", "house")
        and area.intersects(bare.area)
        for other, area in near
    )


def _depth_of(table: Table, want: Want) -> float:
    """Where a shape's pieces lie in the copy: where it did, but felt goes under whatever it was tucked beneath."""
    if want.role != "flat" or not want.laid or want.laid[0] is want.shape:
        return want.order
    over = (
        other.order - 0.5
        for shape in want.laid
        for other, area in table.things_near(shape.bounds)
        if other.role in ("barrier", "house") and area.intersects(shape.geometry)
    )
    return min([want.order, *over])
