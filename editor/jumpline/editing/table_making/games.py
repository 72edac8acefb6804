"""The kinds of game that can be laid out on a table."""

from dataclasses import dataclass

from jumpline.i18n import N_, _


@dataclass(frozen=True)
class GameKind:
    id: str
    label: str

    @property
    def title(self) -> str:
        return _(self.label)


GAMES = {
    each.id: each
    for each in (
        GameKind("meeting", N_("A meeting")),
        GameKind("attack", N_("An attack")),
        GameKind("raid", N_("An airborne raid")),
    )
}
