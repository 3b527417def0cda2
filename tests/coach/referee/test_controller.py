import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Scene
from coach.referee.controller import ControllerCommand as Order
from coach.referee.controller import (
    ControllerMessage,
    Follower,
    GameEvent,
    Publisher,
    Stage,
    TeamInfo,
)
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import Side, Team
from drivers.settings_file import load_settings
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team
LEAGUE = load_settings("division-b")
PERIOD = 0.025
OURS, THEIRS = ("10.0.0.1", 5000), ("10.0.0.2", 5000)
named_or_not = pytest.mark.parametrize("identifier", ["a", ""])


class Controller:
    """Repeats its state to a follower, as the league's does."""

    def __init__(self, first=Order.HALT, settings=LEAGUE, also=None, duration=None, **fields):
        self.follower = Follower(settings, duration=duration)
        fields = {"source_identifier": "a", "sender": OURS, **fields}
        self.message = ControllerMessage(Stage.NORMAL_FIRST_HALF, first, 40)._replace(**fields)
        self.now, self.epoch, self.ball, self.unseen, self.sent = 0.0, 1e9, ZERO, 0.0, []
        self.run(0.1, also=also)

    def give(self, command, **fields):
        counter = self.message.command_counter + 1
        return self.change(command=command, command_counter=counter, **fields)

    def change(self, **fields):
        self.message = self.message._replace(**fields)
        return self.run(2 * PERIOD)

    def run(self, seconds, silent=False, also=None):
        for _ in range(round(seconds / PERIOD)):
            self.now += PERIOD
            self.message = self.message._replace(packet_timestamp=self.epoch + self.now)
            others = also(self.now) if also else []
            for message in ([] if silent else [self.message] * 2) + others:
                self.follower.receive(message, self.now)
                self.sent.append(message)
            ball = Ball(self.ball, unseen=self.unseen)
            self.follower.update(Scene(self.now, ball, ()), self.now)
        return self.follower.state


@pytest.fixture
def controller():
    return Controller()


EXPECTED = {
    "HALT": Phase.HALT,
    "STOP": Phase.STOP,
    "NORMAL": Phase.PLAY,
    "FORCE": Phase.PLAY,
    "PREPARE_KICKOFF": Phase.PREPARE_KICKOFF,
    "PREPARE_PENALTY": Phase.PREPARE_PENALTY,
    "DIRECT_FREE": Phase.FREE_KICK,
    "INDIRECT_FREE": Phase.FREE_KICK,
    "TIMEOUT": Phase.TIMEOUT,
    "GOAL": Phase.STOP,
    "BALL_PLACEMENT": Phase.PLACEMENT,
}


@pytest.mark.parametrize("command", Order)
def test_every_command(controller, command):
    kind, _, colour = command.name.rpartition("_")
    controller.give(Order.FORCE_START)
    state = controller.give(command)
    assert state.phase is EXPECTED[kind or colour]
    assert state.taker is (None if kind == "GOAL" else Team.__members__.get(colour))
    assert state.score == (0, 0)


@pytest.mark.parametrize("stage", Stage)
def test_every_stage(controller, stage):
    state = controller.give(Order.STOP, stage=stage, stage_time_left=-3.0)
    assert state.half == [1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 2, 2, 2][stage]
    assert state.over == state.halted == (stage is Stage.POST_GAME)
    assert state.shootout == (stage is Stage.PENALTY_SHOOTOUT)
    assert state.time_left == (300 if stage <= Stage.NORMAL_HALF_TIME else 0)


def test_normal_start_starts_what_was_prepared_and_the_ball_puts_it_in_play(controller):
    controller.give(Order.PREPARE_KICKOFF_YELLOW)
    assert controller.give(Order.NORMAL_START)[:2] == (Phase.KICKOFF, YELLOW)
    controller.ball = Vec(0.04, 0)
    assert controller.run(1).phase is Phase.KICKOFF
    controller.ball = Vec(0.06, 0)
    assert controller.run(1)[:2] == (Phase.PLAY, None)


def test_a_lost_preparation_is_known_from_the_next_command(controller):
    state = controller.give(Order.STOP, next_command=Order.PREPARE_PENALTY_BLUE)
    assert (state.next_phase, state.next_taker) == (Phase.PENALTY, BLUE)
    assert controller.give(Order.NORMAL_START)[:2] == (Phase.PENALTY, BLUE)


def test_an_untaken_free_kick_runs_out(controller):
    controller.give(Order.DIRECT_FREE_BLUE)
    assert controller.run(9.8).phase is Phase.FREE_KICK
    assert controller.run(0.3).phase is Phase.PLAY


def test_a_free_kick_lasts_as_long_as_the_controller_says(controller):
    controller.give(Order.DIRECT_FREE_BLUE, current_action_time_remaining=4.0)
    assert controller.run(12).phase is Phase.FREE_KICK
    assert controller.change(current_action_time_remaining=-0.01).phase is Phase.PLAY


def test_a_ball_is_in_play_only_once_it_is_seen_to_have_moved(controller):
    controller.give(Order.DIRECT_FREE_BLUE)
    controller.ball, controller.unseen = Vec(0.2, 0), 0.5
    assert controller.run(1).phase is Phase.FREE_KICK
    controller.unseen = 0.0
    assert controller.run(0.1).phase is Phase.PLAY


@pytest.mark.parametrize("standing", [Order.HALT, Order.STOP])
def test_a_goal_accepted_during_a_halt_lifts_nothing(controller, standing):
    controller.give(standing)
    if standing is Order.STOP:
        controller.follower.call(Event(Call.HALT))
    assert controller.give(Order.GOAL_BLUE, blue=TeamInfo(score=1)).halted
    state = controller.change(command=standing)
    assert state.halted
    assert state.score == (1, 0)
    assert not controller.give(Order.PREPARE_KICKOFF_YELLOW).halted


def test_a_controller_that_still_shows_the_last_match_does_not_end_ours():
    controller = Controller(stage=Stage.POST_GAME)
    assert controller.give(Order.STOP)[:1] == (Phase.HALT,)
    assert not controller.follower.state.over
    assert not controller.give(Order.STOP, stage=Stage.NORMAL_FIRST_HALF_PRE).halted
    assert controller.give(Order.HALT, stage=Stage.POST_GAME).over


def test_names_cards_time_outs_and_the_latest_event_are_kept(controller):
    blue = TeamInfo("Owls", red_cards=1, yellow_card_times=(12.5,), timeouts=3, timeout_time=80)
    events = GameEvent("GOAL", BLUE), GameEvent("BOT_CRASH_UNIQUE", YELLOW, 4)
    controller.change(blue=blue, game_events=events)
    state = controller.change(game_events=())
    assert (state.names.blue, state.card_times.blue, state.red_cards.blue) == ("Owls", (12.5,), 1)
    assert (state.timeouts.blue, state.timeout_time.blue) == (3, 80)
    assert state.event == "yellow4: bot crash unique"


def test_a_shoot_out_attempt_lasts_until_the_next_command(controller):
    for prepare in (Order.PREPARE_PENALTY_BLUE, Order.PREPARE_PENALTY_YELLOW):
        controller.give(prepare, stage=Stage.PENALTY_SHOOTOUT)
        controller.give(Order.NORMAL_START)
        controller.ball += Vec(1, 0)
        assert controller.run(3)[:2] == (Phase.PENALTY, prepare.team)
        assert controller.give(Order.HALT).halted


def test_the_position_counts_only_outside_play(controller):
    spot = Vec(-3.2, 1.74859)
    assert controller.give(Order.BALL_PLACEMENT_BLUE, designated_position=spot).spot == spot
    assert controller.give(Order.FORCE_START).spot is None


def test_side_keeper_and_cards_change_without_a_command(controller):
    blue = TeamInfo(score=2, goalkeeper=7, foul_counter=3, max_allowed_bots=5)
    state = controller.change(blue=blue, blue_team_on_positive_half=True)
    assert (state.score, state.keepers, state.allowed) == ((2, 0), (7, 0), (5, None))
    assert controller.change(blue_team_on_positive_half=None).blue_side is Side.RIGHT


def test_a_command_standing_at_start_up_does_not_lift_the_halt():
    controller = Controller(Order.PREPARE_KICKOFF_BLUE)
    assert controller.run(5).halted
    assert controller.give(Order.NORMAL_START)[:2] == (Phase.KICKOFF, BLUE)


def test_silence_halts_until_a_new_command(controller):
    controller.give(Order.FORCE_START)
    assert not controller.run(0.9, silent=True).halted
    assert controller.run(0.2, silent=True).halted
    controller.follower.call(Event(Call.PLAY))
    assert controller.follower.state.halted
    assert controller.give(Order.STOP).halted  # given while we could not hear
    assert controller.give(Order.FORCE_START).phase is Phase.PLAY


def test_a_local_halt_holds_until_a_new_command_or_a_persons_play(controller):
    controller.give(Order.FORCE_START)
    controller.follower.call(Event(Call.HALT, reason="vision lost"))
    assert controller.follower.state.halted
    assert controller.run(2).reason == "vision lost"
    assert controller.give(Order.STOP).phase is Phase.STOP
    controller.follower.call(Event(Call.HALT))
    controller.follower.call(Event(Call.PLAY))
    assert controller.follower.state.phase is Phase.STOP


@pytest.mark.parametrize("call", Call)
def test_no_local_call_overrules_the_controllers_halt(controller, call):
    controller.give(Order.HALT)
    controller.follower.call(Event(call, BLUE))
    assert controller.follower.state.halted


def stranger(counter=7, ahead=0.0, **fields):
    """Another controller, which says FORCE_START and gives a new command every second."""
    fields = {"source_identifier": "b", "sender": THEIRS, **fields}
    start = Stage.NORMAL_FIRST_HALF, Order.FORCE_START
    return lambda now: [ControllerMessage(*start, counter + int(now), 1e9 + now + ahead, **fields)]


@named_or_not
@given(st.randoms())
def test_copies_change_nothing_however_late_and_by_whatever_network(identifier, random):
    controller = Controller(source_identifier=identifier)
    for command in (Order.FORCE_START, Order.STOP, Order.FORCE_START, Order.HALT):
        controller.give(command)
    old = [message._replace(sender=random.choice((OURS, THEIRS))) for message in controller.sent]

    def copies(_):
        return [random.choice(old)]

    for silent in [False] * 10 + [True] * 60:
        assert controller.run(PERIOD, silent, copies).halted
    assert controller.follower.state.reason == "the game controller is silent"
    assert controller.follower.notices == ()


@named_or_not
def test_an_overtaken_packet_does_not_undo_a_halt(identifier):
    controller = Controller(source_identifier=identifier)
    controller.give(Order.FORCE_START)
    late = controller.message._replace(packet_timestamp=controller.message.packet_timestamp + 1e-3)
    controller.give(Order.HALT)
    assert controller.run(2, silent=True, also=lambda _: [late]).halted


@named_or_not
@pytest.mark.parametrize("jump", [-5, 3600])
def test_a_controller_is_followed_whatever_its_clock_says(identifier, jump):
    controller = Controller(source_identifier=identifier)
    controller.give(Order.FORCE_START)
    controller.epoch += jump
    assert controller.run(3).phase is Phase.PLAY
    controller.epoch += jump
    assert controller.give(Order.HALT).halted
    assert controller.give(Order.STOP).phase is Phase.STOP


@named_or_not
@pytest.mark.parametrize(
    "other", [{}, {"source_identifier": ""}, {"source_identifier": "", "sender": OURS}]
)
def test_a_stranger_changes_nothing_and_is_named(identifier, other):
    controller, also = Controller(source_identifier=identifier), stranger(100, 2.0, **other)
    controller.give(Order.STOP)
    assert controller.run(2, also=also).phase is Phase.STOP
    assert other.get("sender", THEIRS)[0] in controller.follower.notices[0]
    assert controller.run(0.9, silent=True, also=also).phase is Phase.STOP
    controller.run(0.2, silent=True, also=also)
    assert all(controller.run(0.1, silent=True, also=also).halted for _ in range(30))


def test_with_two_controllers_from_the_start_we_stay_halted_and_say_how_to_choose():
    controller = Controller(also=stranger())
    controller.message = controller.message._replace(command=Order.STOP, command_counter=41)
    controller.follower.call(Event(Call.PLAY))
    assert all(controller.run(0.1, also=stranger()).halted for _ in range(30))
    assert re.search("10.0.0.1.*10.0.0.2.*--gc-from", controller.follower.state.reason)


@pytest.mark.parametrize("choice", ["10.0.0.1", "a"])
def test_the_chosen_controller_is_followed(choice):
    settings = LEAGUE.overridden({"network": {"game_controller_from": [choice]}})
    controller = Controller(settings=settings, also=stranger())
    controller.message = controller.message._replace(command=Order.STOP, command_counter=41)
    assert controller.run(2, also=stranger()).phase is Phase.STOP


@pytest.mark.parametrize("source", ["a", "b"])
def test_a_restarted_controller_is_followed(controller, source):
    controller.give(Order.FORCE_START)
    controller.change(source_identifier=source, command=Order.STOP, command_counter=0)
    assert controller.run(0.3).phase is Phase.STOP
    assert controller.give(Order.DIRECT_FREE_BLUE).phase is Phase.FREE_KICK


def test_a_restarted_controllers_standing_command_lifts_no_halt(controller):
    controller.change(source_identifier="b", command=Order.FORCE_START, command_counter=0)
    assert controller.run(2).halted


def test_a_duration_counts_play_and_ends_the_match():
    controller = Controller(duration=2)
    controller.run(5)
    controller.give(Order.FORCE_START)
    assert not controller.run(1.8).over
    assert controller.run(0.3).over


actions = st.one_of(
    st.tuples(st.sampled_from([*Call, *[Call.PLAY] * 8]), st.sampled_from(Team)),
    st.sampled_from([Vec(12, 0), Vec(0, 6), Vec(0.3, 0)]),
)


@given(st.booleans(), st.lists(actions, min_size=5, max_size=15))
def test_following_our_own_messages_reproduces_our_state(placement, script):
    settings = LEAGUE.overridden({"ids": [3, 5], "rules": {"placement": placement}})
    pitch = Pitch(settings, automatic=False, duration=12, period=0.1)
    publisher, follower, sent = Publisher(settings, "ours"), Follower(settings), []

    def relay(scene):
        ours, message = pitch.state, publisher.message(pitch.state, 1e9 + pitch.now)
        if sent:
            changed = message.command is not sent[-1].command
            assert message.command_counter == sent[-1].command_counter + changed
        sent.append(message)
        follower.receive(message, pitch.now)
        follower.update(scene, pitch.now)
        theirs = follower.state
        assert theirs.time_left == pytest.approx(ours.time_left, abs=0.11)
        unsent = {"clock": ours.clock, "time_left": ours.time_left, "stalls": ours.stalls}
        unsent |= {key: getattr(ours, key) for key in ("event", "names", "timeouts", "deadline")}
        assert theirs._replace(**unsent) == ours

    pitch.watchers.append(relay)
    pitch.run(0.2).referee.automatic = True
    pitch.call(Call.PLAY)
    for action in script:
        pitch.run(0.8)
        if isinstance(action, Vec):
            pitch.roll(pitch.ball.position, action)
        else:
            pitch.call(*action)
