"""A radio base station on a pseudo-terminal."""

import os
import sys
from contextlib import suppress

from coach.errors import InputError
from coach.settings import Settings
from coach.teams import Team
from drivers.radio.roster import listeners
from drivers.radio.scheduler import BITS_PER_BYTE
from drivers.simulator.simulator import Simulator


class RadioTerminal:
    """Open `path` as a team's serial port. Call `serve` before each step of the simulator.

    If the teams' settings let them share a radio, the other team's robots listen too.
    """

    def __init__(self, simulator: Simulator, settings: Settings, team: Team) -> None:
        if sys.platform == "win32":
            raise InputError("--serial needs pseudo-terminals, which Windows lacks. Try WSL.")
        import tty

        roster, radio = listeners(settings, team), settings.team(team).radio
        self._robots, self._codec = roster.robots, roster.codec(settings)
        self._codec.decode_commands(b"")  # a user's codec that cannot decode says so now
        self._simulator = simulator
        self._bytes_per_step = radio.baud / BITS_PER_BYTE * simulator.period
        self._allowance = 0.0
        # The far end stays open here too, so that clients can come and go.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)

    def serve(self) -> None:
        """Take one step's worth of bytes at the baud rate, obey them and reply."""
        self._allowance = self._allowance % 1 + self._bytes_per_step
        try:
            data = os.read(self._near, int(self._allowance))
        except BlockingIOError:
            return
        replies, answers = b"", self._simulator.replies()
        for radio_id, command in self._codec.decode_commands(data):
            if radio_id in self._robots:
                team, number = self._robots[radio_id]
                self._simulator.send(team, {number: command})
                if reply := answers.get(f"{team}{number}"):
                    replies += self._codec.encode_reply(reply._replace(radio_id=radio_id))
        with suppress(BlockingIOError):  # nobody reads them
            os.write(self._near, replies)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)
