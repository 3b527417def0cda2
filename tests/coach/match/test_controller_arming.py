"""Which of a controller's messages let real robots start again."""

import pytest

from coach.match.supervisor import Supervisor
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.controller import ControllerCommand as Order
from coach.referee.controller import ControllerMessage, Follower, Publisher, Stage
from coach.referee.controller.publisher import SOURCE_PREFIX
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import Team
from tests.coach.referee.pitch import Pitch


class Network:
    """Before each packet a robot is put down elsewhere, so only a new call can arm it."""

    def __init__(self, settings, real=True):
        self.follower, self._now, self._armed = Follower(settings, real=real), 0.0, False
        self.supervisor = Supervisor(settings, [Team.BLUE], self.follower, real=True)
        self._robot = Robot(Team.BLUE, 0, Vec(0.5, 0))
        for _ in range(20):
            self.carry()

    def carry(self, *messages):
        now = self._now = self._now + 0.025
        self._robot = self._robot._replace(position=-self._robot.position)
        self.supervisor.check(Scene(now, Ball(ZERO), ()), now, now, ())
        for message in messages:
            self.supervisor.hear(message._replace(packet_timestamp=now), now)
        self.supervisor.check(Scene(now, Ball(ZERO), (self._robot,)), now, now, ())
        self._armed |= not self.supervisor.why_stopped(Team.BLUE, 0)

    def arms(self):
        """Whether the robot has been armed since this was last asked."""
        armed, self._armed = self._armed, False
        return armed


def order(command, counter, source="a", **fields):
    message = ControllerMessage(
        Stage.NORMAL_FIRST_HALF, command, counter, source_identifier=SOURCE_PREFIX + source
    )
    return message._replace(**fields)


@pytest.fixture
def free_kick(settings):
    network = Network(settings, real=False)
    network.carry(order(Order.HALT, 1), order(Order.DIRECT_FREE_BLUE, 2))
    assert network.arms()
    return network


def test_a_second_controller_arms_no_robot(free_kick):
    expired = order(Order.DIRECT_FREE_BLUE, 2, current_action_time_remaining=-1.0)
    free_kick.carry(order(Order.HALT, 70, "b"), expired)
    assert free_kick.follower.state.phase is Phase.PLAY
    assert not free_kick.arms()


def test_a_restarted_controllers_standing_command_arms_no_robot(free_kick):
    for _ in range(20):
        free_kick.carry(order(Order.STOP, 0, "b"))
        assert not free_kick.arms()
    assert free_kick.follower.state.phase is Phase.STOP


@pytest.mark.parametrize("real", [True, False])
@pytest.mark.parametrize("halted_here", [True, False])
def test_another_coachs_umpire_starts_no_real_robot(settings, real, halted_here):
    pitch, publisher = Pitch(settings, automatic=False), Publisher(settings, "other laptop")
    network = Network(settings, real)
    pitch.watchers.append(lambda _: network.carry(publisher.message(pitch.state, pitch.now)))
    pitch.run(0.1).call(Call.PLAY)
    pitch.run(0.1)
    assert network.follower.state.phase is Phase.PREPARE_KICKOFF
    assert network.arms()

    if halted_here:
        network.follower.call(Event(Call.HALT))
    pitch.run(settings.rules.prepare_time + 1)
    assert pitch.state.phase is Phase.KICKOFF
    assert network.follower.state.halted == (real and halted_here)
    assert network.arms() != real

    for call in (Call.HALT, Call.PLAY):
        pitch.call(call)
        pitch.run(0.1)
    assert network.arms()
