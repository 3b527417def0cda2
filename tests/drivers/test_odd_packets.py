"""Well-formed packets with absurd values, followed past their decoders."""

from math import inf, isfinite, nan
from random import Random

import pytest

from coach.commands import Command
from coach.match.observation import Observation
from coach.model.scene import Placement
from coach.referee.controller import Follower
from coach.referee.events import Call, Event
from coach.referee.state import GameState, Phase
from coach.teams import Team
from drivers.game_controller import codec as referee_codec
from drivers.game_controller.announcer import Announcer
from drivers.generated import grsim_pb2, referee_pb2, simulation_pb2, vision_pb2
from drivers.grsim import packets
from drivers.match.match import Match
from drivers.simulator import Simulator
from drivers.simulator.serving.grsim_protocol import GrSimProtocol
from drivers.simulator.serving.league_protocol import control_robots, control_simulator
from drivers.simulator.serving.remote import Remote
from drivers.vision import codec

FLOATS = [0.0, 1e-40, -1.0, 99.0, 49_999.0, -9e10, 3e38, -3e38, inf, nan]
WHOLE_NUMBERS = [0, 1, 15, 16, 1000, 30_000, 2**31 - 1]


def spoilt(kind, datagram, random):
    message = kind.FromString(datagram)
    spoil(message, random)
    return message.SerializeToString()


def spoil(message, random):
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                spoil(part, random)
        elif random.random() < 0.1:
            if field.enum_type:
                setattr(message, field.name, random.choice(field.enum_type.values).number)
            elif choices := {float: FLOATS, int: WHOLE_NUMBERS}.get(type(value)):
                setattr(message, field.name, random.choice(choices))


@pytest.mark.parametrize("strategy", ["modern", "classic"])
def test_a_match_goes_on_whatever_vision_and_the_controller_say(settings, strategy):
    random, simulator, follower = Random(strategy), Simulator(settings, 0), Follower(settings)
    tick = Match(blue=strategy, team="blue", seed=0, referee=follower).tick
    announcer = Announcer(settings, interval=0.0)
    for _ in range(300):
        simulator.step()
        now = simulator.time
        sound = (codec.encode(seen, simulator.geometry()) for seen in simulator.frames())
        decoded = [codec.decode(spoilt(vision_pb2.Wrapper, one, random), now) for one in sound]
        frames = [frame for frame, _ in decoded if frame]
        geometry = next((geometry for _, geometry in decoded if geometry), None)
        call = spoilt(referee_pb2.Referee, announcer.packet(GameState(Phase.PLAY), now), random)
        inputs = referee_codec.decode(call)._replace(packet_timestamp=now), Event(Call.PLAY)
        commands = tick.run(Observation(now, frames, geometry=geometry), inputs)[0][Team.BLUE]
        assert all(isfinite(number) for command in commands.values() for number in command)


def test_the_simulator_keeps_everything_on_the_field(settings):
    random, simulator = Random(0), Simulator(settings, 0)
    remote = Remote(simulator, settings)
    grsim, commands = GrSimProtocol(remote), {0: Command(0.5, 0.1, 1, 2, 1, True)}
    start = Placement(*simulator.truth()[1:])
    for _ in range(150):
        drive = spoilt(simulation_pb2.RobotControl, packets.robot_control(commands), random)
        teleport = spoilt(simulation_pb2.SimulatorCommand, packets.teleport(start), random)
        control_simulator(remote, teleport)
        grsim.obey(spoilt(grsim_pb2.Packet, packets.grsim_replacement(start), random))
        control_robots(remote, Team.BLUE, drive)
        grsim.obey(spoilt(grsim_pb2.Packet, packets.grsim_commands(Team.YELLOW, commands), random))
        for _ in range(3):
            remote.flush()
            simulator.step()
        _, ball, robots = simulator.truth()
        assert all(settings.field.contains(thing.position, 0.5) for thing in (ball, *robots))
