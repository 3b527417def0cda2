from contextlib import closing

from coach.commands import STOP, Command
from coach.safety.relay import TICK
from coach.teams import Team
from drivers.doctor.connection import DropoutTransmitter
from drivers.doctor.mover import SILENT_AFTER
from drivers.radio.roster import roster
from tests.drivers.link.stations import UdpStation


def test_the_doctors_own_silence_is_no_fault_and_holds_no_zeros_back(settings):
    with closing(UdpStation()) as station:
        transmitter = DropoutTransmitter(station.path, roster(settings, [Team.BLUE]), settings)
        transmitter.open(0.0)
        sent = []
        for tick, command in enumerate([STOP] + [Command(turn=1)] * 180 + [STOP] * 60):
            transmitter.send({Team.BLUE: {0: command, 1: STOP}}, tick * TICK)
            assert not transmitter.report(tick * TICK).faults
            sent.append(bool(station.read()))
            if sent[-1]:
                station.write(b"")
            transmitter.poll(tick * TICK)
        transmitter.close()
    frames = round(SILENT_AFTER / TICK)
    assert sent == [True] * frames + [False] * (181 - frames) + [True] * 60
