"""Finding the codec and the radio id that a robot answers to."""

from functools import partial
from typing import Any, NamedTuple

from coach.commands import Command
from coach.settings import Settings
from coach.teams import Team
from drivers.doctor.mover import SPEED, RobotKey, RobotMover
from drivers.radio.codecs import BUILT_IN, load_codec
from drivers.radio.roster import Roster
from drivers.terminal_text import tell

_IDS = range(16)
_TWITCH, _CONFIRM = 0.3, 0.6  # seconds
_MOVED, _TURNED = 0.012, 0.06


class Address(NamedTuple):
    codec: str  # empty for the one in the settings
    radio_id: int


def answers(mover: RobotMover, address: RobotKey, seconds: float = _CONFIRM) -> bool:
    """Whether the robot moves at all. If it does, it is then sent back."""

    def try_it(command: Command) -> bool:
        seen = mover.move(address, command, seconds).seen
        moved = not mover.moved_instead and (
            seen.travel.length > _MOVED or abs(seen.turn) > _TURNED
        )
        if moved:
            mover.move(address, command.scaled(-1), seconds)
        return moved

    commands = [Command(forward=SPEED), Command(left=SPEED)]
    for command in commands if seconds == _CONFIRM else commands[:1]:
        moved = mover.attempt(partial(try_it, command))
        if moved or mover.moved_instead:
            return moved
    return False


def search(
    mover: RobotMover, settings: Settings, robot: RobotKey, taken: set[int]
) -> Address | None:
    """One id at a time. `taken` ids are known to drive another robot under the settings' codec."""
    radio = settings.team(robot[0]).radio
    squad = {"ids": _IDS[:1], "spares": _IDS[1:]}
    everyone = settings.overridden({team.value: squad for team in Team})
    for codec in ["", *(name for name in BUILT_IN if radio.codec_file or name != radio.codec)]:
        keys: dict[str, Any] = {"codec": codec, "codec_file": ""} if codec else {}
        trial = radio.model_copy(update=keys)
        default_id = load_codec(trial).default_id
        # The robot's own number first, then the numbers next to it, and its own colour first.
        slots = [(team, n) for team in (robot[0], robot[0].other) for n in _IDS]
        slots.sort(key=lambda slot: abs(slot[1] - robot[1]))
        robots: dict[int, RobotKey] = {}
        for slot in slots:
            robots.setdefault(default_id(*slot), slot)
        tell(f"trying {len(robots)} radio ids with {codec or radio.codec_name}")
        with mover.connected(Roster(trial, robots), everyone):
            replying = mover.attempt(mover.replying)
            order = sorted(robots, key=lambda key: "{}{}".format(*robots[key]) not in replying)
            for key in (key for key in order if codec or key not in taken):
                if answers(mover, robots[key], _TWITCH) and answers(mover, robots[key]):
                    return Address(codec, key)
    return None
