"""Which of a team's real robots may move."""

from collections.abc import Iterator

from coach.commands import STOP, Commands
from coach.model.scene import Scene
from coach.safety.jam import JamWatch
from coach.settings import Settings
from coach.teams import Team


class Lineup:
    """A robot is armed only by a referee's call, and only if it is seen at that moment.

    So one that is picked up, or is being put down during play, never starts in a hand.
    """

    def __init__(self, settings: Settings, team: Team) -> None:
        own = settings.team(team)
        self.benched = {*own.ids, *own.spares}
        self._team, self._regulars = team, own.ids
        self._watches = {number: JamWatch(settings, own) for number in sorted(self.benched)}
        self._timeout = settings.safety.robot_timeout
        self._jammed: set[int] = set()
        self._seen: set[int] = set()

    def look(self, scene: Scene, cameras_up: float) -> None:
        """`cameras_up` is how long vision has run without a gap, which is no robot's fault."""
        seen = {r.id for r in scene.robots if r.team is self._team and r.unseen <= self._timeout}
        self._seen = seen & self._watches.keys()
        if cameras_up > self._timeout:
            self.benched |= self._watches.keys() - seen

    def arm(self, retry: bool) -> None:
        """Let the robots in sight move. With `retry`, jammed ones get another chance."""
        if retry:
            self._jammed.clear()
        self.benched = (self._watches.keys() - self._seen) | self._jammed
        for watch in self._watches.values():
            watch.reset()

    def check_obedience(self, scene: Scene, commands: Commands, dt: float) -> None:
        for robot in scene.robots:
            if robot.team is self._team and robot.id in self._seen - self.benched:
                command = commands.get(robot.id, STOP)
                if self._watches[robot.id].jammed(robot, command, scene, dt):
                    self._jammed.add(robot.id)
                    self.benched.add(robot.id)

    def notices(self) -> Iterator[str]:
        for number in sorted(self.benched):
            name = f"{self._team}{number}"
            if number in self._jammed:
                yield f"{name} does not move when told to, and is cut off; Play tries it again"
            elif number in self._seen:
                yield f"{name} was out of sight; it stands still until the referee calls Play"
            elif number in self._regulars:
                yield f"{name} is not seen"
