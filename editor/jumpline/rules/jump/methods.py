"""Which method a squad comes down by."""

from collections.abc import Iterable, Sequence

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Unit
from jumpline.model.game import Dice
from jumpline.model.ground import terrain_of
from jumpline.model.rules import Rules
from jumpline.rules.jump.capture import soldiers
from jumpline.rules.jump.criteria import Criterion, Unseen
from jumpline.rules.jump.dice import jumping_men
from jumpline.rules.jump.drop_words import DropWords, jump_words
from jumpline.rules.jump.method import Method, Pattern, Setting
from jumpline.rules.jump.onlookers import onlookers_of
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import crowds_of


def make_method(data: DropMethod | None, board: Board, rules: Rules, force: int, *, cargo: bool = False) -> Method:
    """Makes the method that a file states or, with none, the published jump."""
    if data is None:
        return PublishedJump(board, rules, force, cargo)
    from jumpline.rules.jump.scatter.method import Scatter  # not sooner, so that commands start quickly

    return Scatter(board, rules, force, cargo, data=data)


def method_named(scenario: Content, id: str | None, *, cargo: bool = False) -> Method:
    """The scenario's method of that id or, with none, the published jump."""
    data = None if id is None else scenario.methods[id]
    return make_method(data, scenario.board, scenario.rules, scenario.wind.force, cargo=cargo)


def methods_in_use(scenario: Content) -> list[Method]:
    """Each method that some unit comes down by, once."""
    ids = dict.fromkeys(unit.drop for unit in scenario.units if unit.jumps)
    return [method_named(scenario, id) for id in ids]


def game_words(scenario: Content) -> DropWords:
    """The words for a game as a whole: those that all its methods share, or else the published jump's."""
    words = {method.words for method in methods_in_use(scenario)}
    return words.pop() if len(words) == 1 else jump_words()


def method_of(scenario: Content, squad: Unit, number: int = 1) -> Method:
    """The method of a squad's man or load of that number, from 1."""
    return method_named(scenario, squad.drop, cargo=squad.cargo or number > squad.figure_count)


def pattern_of(scenario: Content, squad: Unit) -> Pattern:
    return method_of(scenario, squad).pattern(jumping_men(squad))


def setting_of(
    scenario: Content, squad: Unit, turn: int, wind: float, targets: Iterable[Criterion | None] = ()
) -> Setting:
    """What a squad comes down into on that turn."""
    crowds = crowds_of(scenario, squad.side, turn, method_of(scenario, squad).reach)
    posts = tuple(each.at for each in soldiers(scenario, squad.side, turn))
    return Setting(terrain_of(scenario), wind, crowds, posts, tuple(dict.fromkeys(filter(None, targets))))


def unseen_for(scenario: Content, squad: Unit, near: Target | None = None) -> Unseen:
    """The criterion that a man of the squad lands unseen, and near a target if one is given."""
    method = method_of(scenario, squad)
    # Where an enemy in reach takes most men, being fit means that none is there.
    return Unseen(onlookers_of(scenario, squad, method.reach if method.enemy_takes > 0.5 else 0), near)


def criterion_for(scenario: Content, squad: Unit, near: Target | None, *, unseen: bool) -> Criterion | None:
    """Which of a squad's fit men count. With None they all do."""
    return unseen_for(scenario, squad, near) if unseen else near


def seeded_rolls(scenario: Content, seed: int, squad: Unit) -> tuple[Dice, ...]:
    """The dice that a seed gives to each man and load of a squad."""
    method, places = method_of(scenario, squad), jumping_men(squad) + squad.containers
    return tuple(method.dice_from_seed(seed, squad.id, 0 if method.one_roll else man) for man in range(places))


def rolls_for(scenario: Content, squad: Unit, rolls: Sequence[Dice]) -> tuple[Dice, ...]:
    """Gives each man a roll, repeating the one that serves a whole unit."""
    return tuple(rolls) * squad.places if len(rolls) == 1 and method_of(scenario, squad).one_roll else tuple(rolls)
