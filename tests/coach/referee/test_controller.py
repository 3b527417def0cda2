import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Scene
from coach.referee.controller import ControllerCommand as Order
from coach.referee.controller import ControllerMessage, Follower, Publisher, Stage, TeamInfo
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import Side, Team
from drivers.settings_file import load_settings
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team
LEAGUE = load_settings("division-b")
PERIOD = 0.025


class Controller:
    """Repeats its state to a follower, as the league's does."""

    def __init__(self, first=Order.HALT, **options):
        self.follower = Follower(LEAGUE, **options)
        self.message = ControllerMessage(Stage.NORMAL_FIRST_HALF, first, 40, source_identifier="a")
        self.now, self.ball = 0.0, ZERO
        self.run(0.1)

    def give(self, command, **fields):
        counter = self.message.command_counter + 1
        return self.change(command=command, command_counter=counter, **fields)

    def change(self, **fields):
        self.message = self.message._replace(**fields)
        return self.run(2 * PERIOD)

    def run(self, seconds, silent=False, also=None):
        for _ in range(round(seconds / PERIOD)):
            self.now += PERIOD
            self.message = self.message._replace(packet_timestamp=1e9 + self.now)
            for message in ([] if silent else [self.message] * 2) + ([also] if also else []):
                self.follower.receive(message, self.now)
            self.follower.update(Scene(self.now, Ball(self.ball), ()), self.now)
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


def test_an_overtaken_packet_does_not_undo_a_halt(controller):
    controller.give(Order.FORCE_START)
    late = controller.message
    controller.give(Order.HALT)
    assert controller.run(0.1, also=late).halted


def test_a_second_controller_is_ignored_and_never_takes_over_running(controller):
    other = controller.message._replace(source_identifier="b", command=Order.FORCE_START)
    controller.give(Order.STOP)
    assert controller.run(2, also=other).phase is Phase.STOP
    assert controller.run(0.9, silent=True, also=other).phase is Phase.STOP
    assert controller.run(2, silent=True, also=other).halted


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
