"""Which method a squad comes down by."""

from collections.abc import Iterable, Sequence

from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Dice
from jumpline.model.ground import terrain_of
from jumpline.rules.jump.dice import jumping_men
from jumpline.rules.jump.enemy import soldiers
from jumpline.rules.jump.method import Method, Pattern, Setting
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import crowds_of


def method_named(scenario: Content, id: str | None, *, cargo: bool = False) -> Method:
    setting = (scenario.board, scenario.rules, scenario.wind.force, cargo)
    if id is None:
        return PublishedJump(*setting)
    from jumpline.rules.jump.scatter.method import Scatter  # not sooner, so that commands start quickly

    return Scatter(*setting, data=scenario.methods[id])


def method_of(scenario: Content, squad: Unit, number: int = 1) -> Method:
    """For the man or the load of that number, from 1."""
    return method_named(scenario, squad.drop, cargo=squad.cargo or number > squad.men)


def pattern_of(scenario: Content, squad: Unit) -> Pattern:
    return method_of(scenario, squad).pattern(jumping_men(squad))


def setting_of(
    scenario: Content, squad: Unit, turn: int, wind: float, targets: Iterable[Target | None] = ()
) -> Setting:
    crowds = crowds_of(scenario, squad.side, turn, method_of(scenario, squad).reach)
    posts = tuple(each.at for each in soldiers(scenario, squad.side, turn))
    return Setting(terrain_of(scenario), wind, crowds, posts, tuple(dict.fromkeys(filter(None, targets))))


def seeded_rolls(scenario: Content, seed: int, squad: Unit) -> tuple[Dice, ...]:
    method, places = method_of(scenario, squad), jumping_men(squad) + squad.containers
    return tuple(method.seeded(seed, squad.id, 0 if method.one_roll else man) for man in range(places))


def rolls_for(scenario: Content, squad: Unit, rolls: Sequence[Dice]) -> tuple[Dice, ...]:
    """Rolls as they are made, as one for each man."""
    return tuple(rolls) * squad.places if len(rolls) == 1 and method_of(scenario, squad).one_roll else tuple(rolls)
