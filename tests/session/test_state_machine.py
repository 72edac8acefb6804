"""Random games of three sides: whatever anyone does or mails, in whatever order, the session's promises hold."""

import os
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import shapely
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games import mailed, reopened, session_of
from jumpline.checks.game_checks import game_problems
from jumpline.checks.scenario_checks import broken_references
from jumpline.editing.taking.copying import copy_things
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.dice_sums import DiceSum
from jumpline.model.entities import Layer, Named, Side
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE
from jumpline.problems import InputError
from jumpline.rules.play.steps import sides_to_act
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import Activate, AnswerCapture, CorrectRoll, Roll
from jumpline.session.edit_commands import ChangeId, Move, Paste, Remove, Restack, SetProperty, SetSetting
from jumpline.session.game_commands import (
    BeginGame,
    BeginWithTheResult,
    ClearGame,
    EndStep,
    FinishGame,
    KeepTrack,
    Reveal,
)
from jumpline.session.mail import TakeReply, read_reply
from jumpline.session.results import results_of
from jumpline.session.session import NeedsConfirmation, Session
from jumpline.session.solo_commands import HaveMenHere, LetJumplineChoose
from jumpline.session.terrain_commands import Erase, Paint
from jumpline.session.views import as_file, view_as
from other_secrets import all_that_is_shown, with_other_secrets
from samples import grown
from three_sides import SIDES, THREE_SIDES, among, attempt, every_command, played_on, whole_game, with_enemy_knowing

ANY = st.integers(0, 59)  # picks among things
POINTS = st.tuples(st.integers(0, 120).map(float), st.integers(0, 80).map(float))
SHIFTS = st.sampled_from([(3.0, 0.0), (0.0, -7.0), (9_999_999.0, 0.0)])
HEADINGS = st.sampled_from([0.0, 90.0, 180.0])
DICE = st.tuples(*[st.sampled_from([1, 2, 6, 8])] * 3)
SETTINGS = [("wind.force", 2), ("wind.towards", 30.0), ("rules.capture_radius", 9.0), ("rules.wounds_to_kill", 1)]
SETTINGS += [("board.ground", "marsh"), ("board.cell", 0.001), ("name", "Other"), ("notes", " padded"), ("turns", 0)]
PROPERTIES = [("name", "New"), ("size", 1), ("size", 99), ("arrives", 2), ("secret", True), ("side", "blue")]
PROPERTIES += [("zone", "nowhere"), ("objective", "cache"), ("deployment", "open"), ("kind", "paratroops")]
PROPERTIES += [("enemy_knows", ()), ("enemy_knows", ("forces", "arrivals", "plans")), ("arrives", DiceSum.parse("d2"))]
KNOWS = st.sampled_from([None, "[]", "[forces, arrivals]", "[arrivals, zones, plans]"])
VIEWERS = st.sampled_from([None, TABLE, *SIDES])
# These go on to a step, and which step that is may tell that a side has something to do in it.
TELLS_SOMETHING_NEW = (BeginGame, BeginWithTheResult, EndStep, FinishGame, KeepTrack, Activate, Roll, CorrectRoll)
TELLS_SOMETHING_NEW += (LetJumplineChoose,)
JUMPLINE_PLAYS = st.sampled_from([(), (), (), ("red",), ("red", "green")])
MOST_ACTS = 120  # in a whole game


class Letter(NamedTuple):
    """A side's file, in the post."""

    side: str
    sent_at: Scenario  # the umpire's game when it was sent
    file: Scenario
    is_untouched: bool


@cache
def starts(by_mail, tracked, openly, knows, jumpline_plays):
    text = THREE_SIDES.replace("briefing:", "deployment: open, briefing:") if openly else THREE_SIDES
    text = with_enemy_knowing(text, knows) if knows else text
    text += "" if openly else "rules: {order_delay: 1}\n"
    states = whole_game(by_mail=by_mail, tracked=tracked, text=text, jumpline_plays=jumpline_plays)
    return [session_of(text).scenario, *states]


def rolled(content):
    return {key: (man.dice, man.at, man.wounds, man.outcome) for key, man in results_of(content).items()}


def captors(content):
    return {key: man.captor and (man.captor.soldier.at, man.captor.returns) for key, man in results_of(content).items()}


def figures(scenario, wanted):
    """Where each figure of the sides that are `wanted` stands, with his wounds."""
    standing = on_the_table(played(view_as(scenario, None)))
    return {(each.unit.id, each.man): (each.at, each.wounds) for each in standing if wanted(each.unit.side)}


class Games(RuleBasedStateMachine):
    @initialize(
        pick=ANY,
        viewer=VIEWERS,
        by_mail=st.booleans(),
        tracked=st.booleans(),
        openly=st.booleans(),
        knows=KNOWS,
        jumpline_plays=JUMPLINE_PLAYS,
    )
    def begin(self, pick, viewer, by_mail, tracked, openly, knows, jumpline_plays):
        self.session = Session(among(starts(by_mail, tracked, openly, knows, jumpline_plays), pick), viewer)
        self.checked = None
        self.post = []

    @property
    def game(self):
        return self.session.scenario.game

    def do(self, command, *, agree=False):
        session, before = self.session, self.session.scenario
        viewer = session.view.view_of
        if viewer in SIDES and isinstance(command, HaveMenHere | Reveal):  # whose very purpose is to learn of secrets
            assert Session(with_other_secrets(before, viewer), viewer).refusal(command) == session.refusal(command)
            attempt(session, command)
        elif viewer in SIDES:
            twin = Session(with_other_secrets(before, viewer), viewer)
            assert attempt(twin, command) == attempt(session, command)
            is_a_roll = isinstance(command, SetProperty) and isinstance(command.value, DiceSum)
            assert isinstance(command, TELLS_SOMETHING_NEW) or is_a_roll or twin.view == session.view
        elif viewer == TABLE:
            attempt(session, command)
        else:
            try:
                attempt(session, command)
            except NeedsConfirmation:
                assert session.scenario is before
                if agree:
                    session.apply(command, confirmed=True)
                return
        if viewer and before.game and self.game:
            ground = attrgetter("wind", "rules", "board")
            assert ground(before) == ground(session.scenario)
        if not isinstance(command, ClearGame | CorrectRoll | AnswerCapture):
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
        if thing is None or view.view_of == TABLE or (isinstance(thing, Side) and how in ("remove", "rename", "copy")):
            return
        commands = {
            "move": Move({thing.uid}, by),
            "remove": Remove({thing.uid}),
            "rename": isinstance(thing, Named) and ChangeId(thing, among(["renamed", "gate", "able"], which)),
            "set": hasattr(thing, key) and SetProperty({thing.uid}, key, value),
            "copy": thing.layer is Layer.GROUND and Paste(copy_things(view, {thing.uid}), by),
            "lower": Restack({thing.uid}, up=False),
        }
        if commands[how]:
            self.do(commands[how], agree=agree)

    @rule(setting=st.sampled_from(SETTINGS), at=POINTS, how=st.integers(0, 3), agree=st.booleans())
    def change_the_ground(self, setting, at, how, agree):
        stroke = shapely.box(at[0] - 9, at[1] - 9, at[0] + 9, at[1] + 9)
        larger = grown(self.session.view.board, 10, 0, 0, 10)
        self.do([SetSetting(*setting), Paint("river", stroke), Erase(stroke), larger][how], agree=agree)

    @rule(viewer=VIEWERS)
    def look(self, viewer):
        self.session.look_as(viewer)

    @rule(pick=ANY, at=POINTS, dice=DICE, first=ANY, count=st.integers(1, 24))
    def try_commands(self, pick, at, dice, first, count):
        for n in range(first, first + count):
            command = among(every_command(played(self.session.view), pick, at, dice), n)
            if count == 1 or not isinstance(command, FinishGame):  # which would end nearly every game
                self.do(command)

    @rule(command=st.sampled_from([BeginGame("next"), BeginGame("next", True), BeginWithTheResult(), ClearGame()]))
    def begin_or_clear(self, command):
        self.do(command)

    @precondition(lambda self: self.game and self.game.step != "over")
    @rule()
    def play_on(self):
        self.session = Session(played_on(self.session.scenario), self.session.view.view_of)

    @precondition(lambda self: self.game)
    @rule(pick=ANY, at=POINTS, dice=DICE, touch=st.booleans(), at_once=st.booleans())
    def send_a_file(self, pick, at, dice, touch, at_once):
        side = among([*sides_to_act(self.session.view) * 3, *SIDES], pick)
        theirs = mailed(self.session, side)
        for n in range(3 * touch):
            for command in every_command(played(theirs.view), pick + n, at, dice):
                attempt(theirs, command)
        self.post.append(Letter(side, self.session.scenario, reopened(theirs.scenario), not touch))
        if at_once:
            self.take_back(self.post[-1])

    @precondition(lambda self: self.post and self.game)
    @rule(pick=ANY)
    def a_file_comes_back(self, pick):
        self.take_back(among(self.post, pick))  # it stays in the post, and so may come twice

    def take_back(self, letter):
        before = self.session.scenario
        try:
            reply = read_reply(before, letter.file)
        except InputError:
            assert letter.sent_at != before or letter.side not in sides_to_act(self.session.view)
            return
        assert not (letter.is_untouched and reply.acts)
        self.session = Session(before)
        assert isinstance(attempt(self.session, TakeReply(reply, 9)), str) == bool(reply.fault)
        after = self.session.scenario
        assert (rolled(after), captors(after)) == (rolled(before), captors(before))
        if after.game.turn == before.game.turn:
            assert figures(after, letter.side.__ne__) == figures(before, letter.side.__ne__)
            if not (reply.fault or any(act.fault for act in reply.acts)):
                assert figures(after, letter.side.__eq__) == figures(letter.file, letter.side.__eq__)

    @rule(by=st.sampled_from([-1, -1, -2, 1]))
    def undo(self, by):
        before = self.game
        self.session.step(by)
        if by < 0 and before and self.game and before.id == self.game.id and before.step != "over":
            assert (self.game.locked, self.game.revealed) == (before.locked, before.revealed), "a lock stays"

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
            sent = view_as(reopened(as_file(view)), side)
            assert not list(broken_references(sent))
            assert list(rolled(sent).values()) == list(rolled(view).values()) == list(rolled(full).values())
        if full.game and full.game.step != "over":
            played_on(full)  # somebody has something that he may do

    def teardown(self):
        """However it has gone, the players can bring the game to its end."""
        scenario = self.session.scenario if hasattr(self, "session") else None
        if scenario and scenario.game:
            scenario = replace(scenario, turns=min(scenario.turns or 3, 3))
            for _act in range(MOST_ACTS):
                if scenario.game.step == "over":
                    return
                scenario = played_on(scenario)
            raise AssertionError("The game does not end.")


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=int(os.environ.get("JUMPLINE_GAMES", "40")), stateful_step_count=20)
