"""Each robot's distance, speed, kicks and battery, and where it and the ball spent their time."""

from collections import deque
from dataclasses import dataclass, field

from coach.analysis import Kick, Outcome
from coach.referee.state import Phase
from coach.settings.field import Field
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.report.heat_map import HeatMap

STANDING = 0.03  # m/s; a slower estimate is noise
UNSEEN = 0.2  # seconds
LONGEST_STEP = 0.5  # between samples; the rest of a longer one is a gap in the recording
SUSTAINED = 3  # samples for which a top speed must last
PHANTOM = 1.0  # a robot that is seen for fewer seconds is a camera's mistake


@dataclass
class RobotRecord:
    team: Team
    id: int
    heat: HeatMap
    seconds: float = 0.0  # seen outside halts
    distance: float = 0.0
    top_speed: float = 0.0
    kicks: int = 0
    passes: int = 0
    shots: int = 0
    goals: int = 0
    first_battery: float | None = None
    last_battery: float | None = None
    speeds: deque[float] = field(default_factory=lambda: deque([0.0], SUSTAINED))

    @property
    def mean_speed(self) -> float:
        return self.distance / self.seconds


class Movement:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._robots: dict[tuple[Team, int], RobotRecord] = {}
        self.ball = HeatMap(field)

    def robots(self, team: Team) -> list[RobotRecord]:
        records = (record for _, record in sorted(self._robots.items()))
        return [record for record in records if record.team is team and record.seconds > PHANTOM]

    def add(self, snapshot: Snapshot, elapsed: float, live: bool) -> None:
        """Distance counts outside halts, and the heat maps only live play."""
        scene, game = snapshot.scene, snapshot.game
        for status in snapshot.fleet:
            if status.reply and (volts := status.reply.battery):
                record = self._record(status.team, status.id)
                record.first_battery, record.last_battery = record.first_battery or volts, volts
        if game.halted:
            return
        sign, elapsed = game.attack_sign(Team.BLUE), min(elapsed, LONGEST_STEP)
        for robot in scene.robots:
            if robot.unseen > UNSEEN:
                continue
            record, speed = self._record(robot.team, robot.id), robot.velocity.length
            record.seconds += elapsed
            record.distance += speed * elapsed if speed > STANDING else 0.0
            record.speeds.append(speed)
            record.top_speed = max(record.top_speed, min(record.speeds))
            if live:
                record.heat.add(robot.position * sign)
        if game.phase is Phase.PLAY and scene.ball.unseen < UNSEEN:
            self.ball.add(scene.ball.position * sign)

    def count(self, kick: Kick) -> None:
        record = self._record(kick.robot.team, kick.robot.id)
        record.kicks += 1
        record.passes += kick.outcome is Outcome.RECEIVED
        record.shots += kick.is_shot
        record.goals += kick.outcome is Outcome.GOAL

    def _record(self, team: Team, number: int) -> RobotRecord:
        if (team, number) not in self._robots:
            self._robots[team, number] = RobotRecord(team, number, HeatMap(self._field))
        return self._robots[team, number]
