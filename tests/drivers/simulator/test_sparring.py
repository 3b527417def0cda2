"""`coach sim --yellow NAME` as a client sees it, ticked by the test."""

from contextlib import ExitStack, closing

from coach.commands import Command
from coach.referee.controller import ControllerCommand, Stage
from drivers.game_controller.announcer import RefereePublisher
from drivers.game_controller.receiver import ControllerReceiver
from drivers.generated import simulation_pb2
from drivers.grsim import packets
from drivers.simulator.serving.sparring import BREAK, Sparring
from tests.drivers.simulator.pitch import YELLOW
from tests.drivers.simulator.test_server import Rig


def test_yellow_plays_a_refereed_match_that_starts_afresh_for_a_client_and_after_full_time():
    with ExitStack() as stack:
        rig = Rig(stack, {"rules": {"half_duration": 8, "kickoff_time": 0.2}}, taken=[YELLOW])
        receiver = stack.enter_context(closing(ControllerReceiver("127.0.0.1:0")))
        publisher = RefereePublisher(f"127.0.0.1:{receiver.port}", rig.settings)
        stack.callback(publisher.close)
        told, heard = [], []
        sparring = Sparring(rig.server, rig.settings, {YELLOW: "modern"}, publisher, 1, told.append)

        def run(seconds, until):
            for _ in range(round(seconds * 60)):
                rig.server.tick(sparring.step)
                rig.vision.receive()
                heard.extend(receiver.receive())
                if heard and until(heard[-1]):
                    return
            raise AssertionError(f"not within {seconds} s: {heard[-1]}")

        run(15, lambda message: message.yellow.score == 1)
        command = packets.robot_control({0: Command(0.5)})
        rig.tell(rig.ports.yellow, command)
        rig.server.tick(sparring.step)
        (error,) = simulation_pb2.RobotControlResponse.FromString(rig.client.recv(999)).errors
        assert "plays yellow itself" in error.message
        rig.tell(rig.ports.blue, command)
        run(
            1,
            lambda message: (
                message.command is ControllerCommand.PREPARE_KICKOFF_BLUE
                and not message.yellow.score
            ),
        )
        run(17, lambda message: message.stage is Stage.POST_GAME)
        run(BREAK + 1, lambda message: message.stage is Stage.NORMAL_FIRST_HALF_PRE)
        assert [line.split(":")[0] for line in told] == [
            "a client has joined",
            "full time",
            "next match",
        ]
