"""What each topic carries."""

import json
from typing import Any

from coach.codec import Reply
from coach.referee.events import Event
from coach.snapshot import RobotStatus, Snapshot
from drivers.plain_data import plain
from drivers.views.referee_actions import ACTIONS

VERSION = 1
LONGEST_COMMAND = 200  # bytes
_REFEREE_KEYS = "phase taker spot next_phase next_taker reason fouls half blue_side over"
COMMANDS = {name: action for name, action in ACTIONS.items() if isinstance(action, Event)}


def payload(**content: Any) -> str:
    return json.dumps({"version": VERSION, **content}, separators=(",", ":"))


def state(snapshot: Snapshot) -> dict[str, str]:
    """The retained topics. Figures are coarse, so that they change seldom."""
    game = snapshot.game
    referee = {key: plain(getattr(game, key)) for key in _REFEREE_KEYS.split()}
    roles = {
        report.team.value: {
            "strategy": report.strategy,
            "stance": report.stance,
            "robots": [
                {"id": robot.id, "role": plain(robot.role), "state": plain(robot.state)}
                for robot in report.robots
            ],
        }
        for report in snapshot.teams
    }
    return {
        "score": payload(**plain(game.score), names=plain(snapshot.names)),
        "referee": payload(**referee, clock=int(game.clock), time_left=plain(game.time_left // 1)),
        "roles": payload(**roles),
        "fleet": payload(robots=[_robot(status) for status in snapshot.fleet]),
        "health": payload(frame_rate=round(snapshot.frame_rate), notices=snapshot.notices),
    }


def _robot(status: RobotStatus) -> dict[str, Any]:
    reply = status.reply or Reply(status.id)
    return {
        "team": status.team,
        "id": status.id,
        "stopped": status.stopped,
        "cut_off": status.cut_off,
        "answering": status.reply is not None,
        "battery": plain(reply.battery and round(reply.battery, 1)),
        "charge": plain(reply.charge and round(reply.charge, 2)),
        "has_ball": reply.has_ball,
    }


def world(snapshot: Snapshot, time: float) -> str:
    scene = snapshot.scene
    return payload(time=round(time, 3), ball=plain(scene.ball), robots=plain(scene.robots))


def read_command(message: bytes) -> Event | None:
    """The event for a payload such as {"command": "halt"}, or None if it is not valid."""
    if len(message) > LONGEST_COMMAND:
        return None
    try:
        return COMMANDS.get(json.loads(message)["command"].lower())
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
