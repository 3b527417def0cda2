"""The one place that says whether a robot may move, and if not, why. See docs/safety.md."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from math import inf

from coach.codec import Reply
from coach.commands import Commands
from coach.model.inputs import GamepadPresence, Input
from coach.model.scene import Scene
from coach.referee.controller import ControllerMessage, Follower
from coach.referee.events import Call, Event
from coach.referee.official import Official
from coach.referee.referee import Referee
from coach.safety.jam import JamWatch
from coach.settings import Settings
from coach.snapshot import RobotStatus
from coach.strategy import StrategyError
from coach.teams import Team

VISION_LOST = "vision was lost"
LONGEST_VISION_GAP = 1.0  # seconds; after a longer one only a referee resumes
_UNSEEN = "is not seen"
_PUT_DOWN = "was out of sight; it stands still until the referee calls Play"
_JAMMED = "does not move when told to, and is cut off; Play tries it again"


class Supervisor:
    """Halts the game on a fault, and arms `real` robots only when a referee calls for play.

    With simulated robots only lost vision matters: nobody's hands are near them.
    """

    def __init__(
        self, settings: Settings, teams: Collection[Team], referee: Official, real: bool
    ) -> None:
        self.real, self.has_gamepad = real, False
        self.failure: StrategyError | None = None  # the last one, though play may have gone on
        self._settings, self._referee = settings, referee
        self._umpire = referee if isinstance(referee, Referee) and referee.automatic else None
        self._squads = {
            team: (*settings.team(team).ids, *settings.team(team).spares) for team in teams
        }
        self._watches = {
            (team, number): JamWatch(settings, settings.team(team))
            for team, squad in self._squads.items()
            for number in squad
            if real
        }
        self._held = dict.fromkeys(self._watches, _UNSEEN)  # the robots that are not armed, and why
        self._faults: Sequence[str] = ()
        self._strategy_fault = ""
        self._blind = True
        self._resumed = self._paused = False
        self._last_frame = self._cameras_since = -inf
        self._dt = 0.0

    def why_stopped(self, team: Team, number: int) -> str:
        """Why a robot gets zeros. Empty if it may move."""
        game = self._referee.state
        if game.halted:
            return f"halted: {game.reason}" if game.reason else "halted"
        return VISION_LOST if self._blind else self._held.get((team, number), "")

    def benched(self, team: Team) -> Set[int]:
        """The robots that may not move even while the game runs."""
        if self._blind:
            return set(self._squads[team])
        return {number for own, number in self._held if own is team}

    def fleet(self, replies: Mapping[str, Reply]) -> Iterator[RobotStatus]:
        for team, squad in self._squads.items():
            for number in squad:
                why, reply = self.why_stopped(team, number), replies.get(f"{team}{number}")
                yield RobotStatus(
                    team, number, why, self._held.get((team, number)) == _JAMMED, reply
                )

    def notices(self) -> Iterator[str]:
        yield from self._faults
        if self._strategy_fault:
            yield self._strategy_fault
        for (team, number), reason in sorted(self._held.items()) if not self._blind else ():
            if reason != _UNSEEN or number in self._settings.team(team).ids:
                yield f"{team}{number} {reason}"

    def hear(self, asked: Input, now: float) -> None:
        """Pass on what people and the game controller say, and note who calls for play."""
        referee, before = self._referee, self._referee.state
        match asked:
            case Event():
                referee.call(asked)
                self._paused = False
                self._resumed |= not referee.state.halted and (
                    before.halted or asked.call is Call.PLAY
                )
            case ControllerMessage() if isinstance(referee, Follower):
                called, game = referee.receive(asked, now), referee.state
                self._resumed |= called and game.phase is not before.phase and not game.halted
            case GamepadPresence():
                self._note_gamepad(asked.connected)

    def check(self, scene: Scene, last_frame: float, now: float, faults: Sequence[str]) -> None:
        """Once a tick, after the referee. `scene` is as of `last_frame`."""
        self._faults = faults
        fault = self._check_vision(last_frame, now) or (faults[0] if faults and self.real else "")
        referee = self._referee
        if fault and not referee.state.halted:
            self.halt(fault)
            attended = self.has_gamepad or (isinstance(referee, Referee) and not self._umpire)
            self._paused = not (self.real or attended)  # an unattended simulation goes on by itself
        elif self._paused and not fault:
            self.hear(Event(Call.PLAY), now)
        resumed, self._resumed = self._resumed and not referee.state.halted, False
        if resumed:
            self._strategy_fault = ""
        if self.real:
            self._check_robots(scene, resumed)

    def check_obedience(self, scene: Scene, commands: Mapping[Team, Commands]) -> None:
        """Once a tick, with the commands that it gave."""
        for robot in scene.robots if self.real else ():
            who = robot.team, robot.id
            armed = who in self._watches and who not in self._held
            if armed and self._watches[who].jammed(
                robot, commands[robot.team][robot.id], scene, self._dt
            ):
                self._held[who] = _JAMMED

    def strategy_failed(self, error: StrategyError) -> None:
        """Ends a simulated match. A real one is only halted, so that the referee may try again."""
        if not self.real:
            raise error
        self.failure, self._strategy_fault = error, " ".join(str(error).replace("^", "").split())
        self.halt("the strategy failed")

    def halt(self, reason: str) -> None:
        self._referee.call(Event(Call.HALT, reason=reason))

    def _note_gamepad(self, connected: bool) -> None:
        """A gamepad starts play in place of the umpire."""
        self.has_gamepad = connected
        if self._umpire:
            self._umpire.automatic = not connected
            if connected and self._umpire.state.clock == 0:
                self.halt("the gamepad starts play")
        if not connected and self.real and not isinstance(self._referee, Follower):
            self.halt("the gamepad was unplugged")

    def _check_vision(self, last_frame: float, now: float) -> str:
        timeout = self._settings.safety.vision_timeout
        previous, self._last_frame = self._last_frame, last_frame
        gap = last_frame - previous if last_frame > previous else 0.0
        self._blind = now - last_frame >= timeout
        self._dt = gap if gap < timeout else 0.0
        if gap >= timeout:
            self._cameras_since = last_frame
        starting = previous == -inf and not self.real
        lost = max(gap, now - last_frame) >= LONGEST_VISION_GAP
        return VISION_LOST if lost and not starting else ""

    def _check_robots(self, scene: Scene, resumed: bool) -> None:
        """Only a robot in sight is armed, so one that is being put down never starts in a hand."""
        timeout = self._settings.safety.robot_timeout
        seen = {(robot.team, robot.id) for robot in scene.robots if robot.unseen <= timeout}
        arming = resumed or self._referee.state.halted
        steady = self._last_frame - self._cameras_since > timeout  # a gap is no robot's fault
        for who, watch in self._watches.items():
            if arming:
                watch.reset()
            if self._held.get(who) == _JAMMED and not resumed:
                continue
            if who not in seen:
                if steady or arming:
                    self._held[who] = _UNSEEN
            elif arming:
                self._held.pop(who, None)
            elif who in self._held:
                self._held[who] = _PUT_DOWN
