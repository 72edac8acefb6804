"""What a side's enemies are told of it, as its `enemy_knows` says. `session.views` builds each view on this."""

from jumpline.model.content import Content
from jumpline.model.entities import Arrow, Entity, Entry, Owned, Side, Unit, Zone
from jumpline.model.entities.forces import Intelligence

# What the enemy must know of a side, to know of a thing of that kind.
_NEEDED: dict[type[Entity], Intelligence] = {Unit: "forces", Zone: "zones", Arrow: "plans", Entry: "plans"}


def enemy_knows(content: Content, side: str | None, what: Intelligence) -> bool:
    """Whether a side's enemies are told that of it. What has no side is known as if the side said nothing."""
    found = content.find(Side, side)
    return what in (found.enemy_knows if found else Side.enemy_knows)


def is_withheld(content: Content, thing: Entity) -> bool:
    """Whether a thing is kept from the enemy by its side's `enemy_knows`, whether or not it is secret too."""
    needed = _NEEDED.get(type(thing))
    return needed is not None and isinstance(thing, Owned) and not enemy_knows(content, thing.side, needed)


def is_known(content: Content, thing: Entity, side: str) -> bool:
    """Whether a side knows of a thing before any game has shown it."""
    return thing.is_known_to(side) and (getattr(thing, "side", None) == side or not is_withheld(content, thing))


def is_hidden(content: Content, unit: Unit) -> bool:
    """Whether the enemy knows nothing of a unit before a game has shown it."""
    return unit.secret or is_withheld(content, unit)


def is_in_sight(now: Content, unit: Unit) -> bool:
    """Whether everyone can see where a unit stands, or else that it has not come."""
    is_revealed = now.game is not None and now.game.revealed and unit.side not in now.game.hiding
    return not unit.jumps and (is_revealed or deploys_openly(now, unit))


def is_lying_hidden(now: Content, unit: Unit) -> bool:
    """Whether a unit is on foot, and its enemies see only those of its figures that they have found."""
    return not unit.jumps and (unit.secret or not is_in_sight(now, unit))


def is_jumplines(content: Content, unit: Unit) -> bool:
    """Whether a unit is of a side that Jumpline plays."""
    return content.game is not None and unit.side in content.game.jumpline_plays


def sides_of_people(content: Content) -> list[Side]:
    """List the sides that Jumpline does not play."""
    return [side for side in content.sides if not (content.game and side.id in content.game.jumpline_plays)]


def lone_player(content: Content) -> str | None:
    """Return the side of the one person who plays against Jumpline, if that is the game."""
    people = sides_of_people(content)
    return people[0].id if len(people) == 1 < len(content.sides) else None


def deploys_openly(content: Content, unit: Unit) -> bool:
    side = content.find(Side, unit.side)
    return side is not None and side.deployment == "open"


def is_every_enemy_unfound(now: Content, side: str | None) -> bool:
    """Whether Jumpline plays all of a side's enemies, and none of their soldiers on foot is on the viewer's map."""
    enemies = [unit for unit in now.units if unit.side != side and not unit.jumps]
    return side is not None and side == lone_player(now) and not any(unit.positions for unit in enemies)
