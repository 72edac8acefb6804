"""Random games: whatever anyone does, in whatever order, the session's promises hold."""

import os
import tempfile
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import shapely
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from games import RAID, STAGES, raid, reopened
from jumpline.checks.game_checks import game_problems
from jumpline.checks.scenario_checks import broken_references, find_problems
from jumpline.editing import edits, forces, game_state
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Division, JumpLine, Label, Layer, Named, Objective, Shape, Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Polyline
from jumpline.model.played import played
from jumpline.problems import InputError
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.order_of_play import needs_answer, ready_to_jump
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.march.moves import can_march
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import AnswerCapture, CorrectRoll, Roll, TakeBackAnswer, TakeBackRoll
from jumpline.session.edit_commands import ChangeId, GrowBoard, Move, Paste, Remove, Restack, SetProperty, SetSetting
from jumpline.session.game_commands import Deploy, EndGame, NextTurn, StartGame
from jumpline.session.jump_commands import LockLines, Reveal, SetLine, SettleWind, SetWind, StartJump
from jumpline.session.mail import ImportOrders, RollWindToSend
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.play_commands import Activate, BeginPlay, EndStep, MoveFigure
from jumpline.session.results import results_of, with_results_kept
from jumpline.session.session import NeedsConfirmation, Session
from jumpline.session.terrain_commands import Erase, Paint
from jumpline.session.views import as_file, view_as

SIDES = ("blue", "red")
ANY = st.integers(0, 59)  # picks among things
POINTS = st.tuples(st.integers(0, 120).map(float), st.integers(0, 80).map(float))
SHIFTS = st.sampled_from([(3.0, 0.0), (0.0, -7.0), (9_999_999.0, 0.0)])
HEADINGS = st.sampled_from([0.0, 90.0, 180.0])
DICE = st.tuples(*[st.sampled_from([1, 2, 6, 8])] * 3)
SETTINGS = [("wind.force", 2), ("wind.towards", 30.0), ("rules.capture_radius", 9.0), ("rules.wounds_to_kill", 1)]
SETTINGS += [("board.ground", "marsh"), ("board.cell", 0.001), ("name", "Other"), ("notes", " padded"), ("turns", 0)]
PROPERTIES = [("name", "New"), ("size", 1), ("size", 99), ("arrives", 2), ("secret", True), ("side", "blue")]
PROPERTIES += [("zone", "nowhere"), ("objective", "cache"), ("deployment", "open"), ("kind", "paratroops")]
TELLS_SOMETHING_NEW = (Reveal, NextTurn, Roll, EndStep, CorrectRoll)


def among(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


def with_other_secrets(full, side):
    """The same game, but for all that `side` may not know. Who may know what is worked out afresh here."""
    game, twin = full.game or Game(), replace(full, notes="other")
    for thing in full.entities():
        if isinstance(thing, Side) and thing.id != side:
            twin = edits.update(twin, thing.uid, briefing="other")
        elif isinstance(thing, Division) and thing.side != side:
            twin = edits.update(twin, thing.uid, name="other", objective=None)
        elif isinstance(thing, Unit) and thing.side != side and not game.unit(thing.id).dice:
            owner, state = full.find(Side, thing.side), game.unit(thing.id)
            in_sight = not thing.secret and (game.revealed or (owner and owner.deployment == "open"))
            other, state = replace(thing, mp=3, objective=None, division=None), replace(state, objective=None)
            if not in_sight or thing.jumps or thing.arrives > game.turn:
                other, state = replace(other.moved((2, 1)), arrives=thing.arrives + 1), state.moved_by((1, 2))
            twin = edits.substitute(twin, {thing.uid}, lambda _old, other=other: [other])
            twin = game_state.with_state(twin, state) if full.game else twin
        elif not isinstance(thing, Unit) and getattr(thing, "secret", False) and thing.side != side:
            twin = edits.substitute(twin, {thing.uid}, lambda old: [replace(old.moved((9, 4)), name="other")])
    twin = edits.add(
        twin,
        Shape(type="sea", outline=Polyline([(25, 30), (40, 30), (40, 50)]), secret=True),
        Objective(id="objective-1", name="Objective 1", at=(1, 1), secret=True)
        if not full.find(Objective, "objective-1")
        else Label(text="other", at=(1, 1), secret=True),
        Unit(id="extra", at=(32, 40), secret=True),
    )
    twin = game_state.with_game(twin, seed=game.seed + 1) if full.game else twin
    return with_results_kept(twin, full)  # what has been rolled is no secret


def all_that_is_shown(view):
    now = played(view)
    men = resolve_game(now)
    squads = [each for each in now.units if each.jump and now.wind.heading is not None]
    return (
        view,
        [each.message for each in find_problems(view)],
        [(messages.landing_story(now, man), messages.placing_text(now, man), needs_answer(now, man)) for man in men],
        aftermath(now, men),
        [jump_odds(now, each, each.jump, jumps=0, count=False).expected.tolist() for each in squads[:1]],
    )


def rolled(content):
    return {key: (man.dice, man.at, man.wounds, man.outcome) for key, man in results_of(content).items()}


def captors(content):
    return {key: man.captor and (man.captor.soldier.at, man.captor.returns) for key, man in results_of(content).items()}


def attempt(session, command):
    try:
        return session.apply(command)
    except InputError as error:
        return str(error)


class Games(RuleBasedStateMachine):
    @initialize(stage=st.sampled_from(STAGES), viewer=st.sampled_from([None, *SIDES]), openly=st.booleans())
    def begin(self, stage, viewer, openly):
        self.session = raid(stage, viewer, RAID.replace("briefing:", "deployment: open, briefing:") if openly else RAID)
        self.checked = None

    @property
    def now(self):
        return played(self.session.view)

    def do(self, command, *, agree=False):
        session, before = self.session, self.session.scenario
        viewer = session.view.view_of
        if viewer:
            twin = Session(with_other_secrets(before, viewer), viewer)
            assert attempt(twin, command) == attempt(session, command)
            assert isinstance(command, TELLS_SOMETHING_NEW) or twin.view == session.view
            if before.game and session.scenario.game:
                assert (before.wind, before.rules, before.board) == attrgetter("wind", "rules", "board")(
                    session.scenario
                )
        else:
            try:
                attempt(session, command)
            except NeedsConfirmation:
                assert session.scenario is before
                if agree:
                    session.apply(command, confirmed=True)
                return
        if not isinstance(command, EndGame | CorrectRoll | TakeBackRoll | AnswerCapture | TakeBackAnswer):
            for results in (rolled, captors):
                assert results(before).items() <= results(session.scenario).items()

    @rule(
        pick=ANY,
        how=st.sampled_from(["move", "remove", "rename", "set", "copy", "lower"]),
        by=SHIFTS,
        which=ANY,
        agree=st.booleans(),
    )
    def edit(self, pick, how, by, which, agree):
        view = self.session.view
        thing, (key, value) = among(view.entities(), pick), among(PROPERTIES, which)
        if thing is None or (isinstance(thing, Side) and how in ("remove", "rename", "copy")):
            return
        commands = {
            "move": Move({thing.uid}, by),
            "remove": Remove({thing.uid}),
            "rename": isinstance(thing, Named) and ChangeId(thing, among(["renamed", "gate", "able"], which)),
            "set": hasattr(thing, key) and SetProperty({thing.uid}, key, value),
            "copy": thing.layer is Layer.GROUND and Paste(edits.copy_things(view, {thing.uid}), by),
            "lower": Restack({thing.uid}, up=False),
        }
        if commands[how]:
            self.do(commands[how], agree=agree)

    @rule(setting=st.sampled_from(SETTINGS), at=POINTS, how=st.integers(0, 3), agree=st.booleans())
    def change_the_ground(self, setting, at, how, agree):
        stroke = shapely.box(at[0] - 9, at[1] - 9, at[0] + 9, at[1] + 9)
        self.do(
            [SetSetting(*setting), Paint("river", stroke), Erase(stroke), GrowBoard(10, 0, 0, 10)][how], agree=agree
        )

    @rule(viewer=st.sampled_from([None, *SIDES]))
    def look(self, viewer):
        self.session.look_as(viewer)

    @rule(on_table=st.booleans(), heading=HEADINGS)
    def go_on(self, on_table, heading):
        for command in (Reveal(), LockLines(on_table), SettleWind(), SetWind(heading), StartJump("blue", 3)):
            self.do(command)

    @rule(pick=ANY, at=POINTS, heading=HEADINGS)
    def draw_or_deploy(self, pick, at, heading):
        if unit := among(self.now.units, pick):
            self.do(SetLine(unit, JumpLine(start=at, heading=heading)))
            self.do(
                Deploy(
                    forces.with_position(unit, at) if unit.positions else forces.place_unit(self.now.board, unit, at)
                )
            )

    @rule(dice=st.none() | DICE, whole=st.booleans())
    def roll(self, dice, whole):
        self.do(Roll(dice, whole))

    @rule(pick=ANY, how=st.integers(0, 3))
    def answer_or_take_back(self, pick, how):
        men = resolve_game(self.now)
        if man := among(men, pick):
            about = (man.squad, man.number)
            last = TakeBackRoll(men[-1].squad, men[-1].number)
            self.do([AnswerCapture(*about, True), AnswerCapture(*about, False), TakeBackAnswer(*about), last][how])

    @rule(pick=ANY, way=st.integers(0, 7))
    def march(self, pick, way):
        if unit := among(filter(can_march, self.now.units), pick):
            cell = self.now.board.cell_at(unit.centre)
            self.do(MarchAlong(unit, [cell, among(self.now.board.cells.neighbours(cell), way)]))

    @rule(pick=ANY, objective=st.sampled_from([None, "gate", "cache"]) | POINTS, whole=st.booleans())
    def give_an_order(self, pick, objective, whole):
        if unit := among(self.now.units, pick):
            self.do(GiveOrder(unit, objective, whole))

    @rule(command=st.sampled_from([NextTurn(), NextTurn(), StartGame(), EndGame()]))
    def pass_the_time(self, command):
        self.do(command)

    @rule(pick=ANY, how=st.integers(0, 5), at=st.none() | POINTS, dice=DICE)
    def play_in_turns(self, pick, how, at, dice):
        self.do(BeginPlay(7, "game"))
        if how < 2:
            self.do(EndStep())
        elif how < 4 and (squad := among(ready_to_jump(self.now), pick)):
            self.do(Activate(squad))
        elif how == 4 and (figure := among(on_the_table(self.now), pick)):
            self.do(MoveFigure(figure.unit, figure.man, at))
        elif man := among(resolve_game(self.now), pick):
            self.do(CorrectRoll(man.squad, man.number, dice))

    @rule(at=POINTS, lock=st.booleans())
    def play_by_mail(self, at, lock):
        self.session.look_as(None)
        self.do(RollWindToSend("blue", 60.0, 5))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "blue.yaml")
            self.session.exported("blue").write(path)
            player = Session.open(path, "blue")
            for squad in player.view.units:
                attempt(player, SetLine(squad, JumpLine(start=at, heading=45.0)))
            player.snapshot().write(path)
            game = self.session.scenario.game
            if not (game and (game.locked or game.phase)):
                self.do(ImportOrders(self.session.read_orders(path), 11 if lock else None))

    @rule(by=st.sampled_from([-1, -1, -2, 1]))
    def undo(self, by):
        before = self.session.scenario
        self.session.step(by)
        if by < 0 and before.game and before.game.stage in ("deploy", "jump"):
            assert self.session.scenario.game.stage == before.game.stage, "a lock stays"

    @invariant()
    def every_promise_holds(self):
        full = self.session.scenario
        assert self.session.view == view_as(full, self.session.view.view_of)
        if full is self.checked:
            return
        self.checked = full
        text, kept = scenario_text(full, self.session._source)
        assert kept
        saved = read_scenario(text).scenario
        assert saved.types == full.types
        assert replace(saved, terrain_types=full.terrain_types) == full
        assert not list(broken_references(full))
        assert not [each for each in game_problems(played(view_as(full, None))) if each.severity == "error"]
        for side in SIDES:
            view = view_as(full, side)
            assert all_that_is_shown(view) == all_that_is_shown(view_as(with_other_secrets(full, side), side))
            mailed = view_as(reopened(as_file(view)), side)
            assert not list(broken_references(mailed))
            assert list(rolled(mailed).values()) == list(rolled(view).values()) == list(rolled(full).values())


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=int(os.environ.get("JUMPLINE_GAMES", "60")), stateful_step_count=25)
