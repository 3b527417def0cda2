"""The one place that says whether a robot may move, and if not, why. See docs/safety.md."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from math import inf

from coach.codec import Reply
from coach.commands import Commands
from coach.model.inputs import GamepadPresence, Input
from coach.model.scene import Scene
from coach.referee.controller import ControllerMessage, Follower
from coach.referee.controller.publisher import SOURCE_PREFIX
from coach.referee.events import Call, Event
from coach.referee.official import Official
from coach.referee.referee import Referee
from coach.safety.robot_watch import MISSED, PUT_DOWN, SETTLING, UNSEEN, RobotWatch
from coach.safety.stray import WINDOW, who_obeyed
from coach.safety.vision import VISION_LOST
from coach.settings import Settings
from coach.snapshot import RobotStatus
from coach.strategy import StrategyError
from coach.teams import Team

LONGEST_VISION_GAP = 1.0  # seconds; after a longer one only a referee resumes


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
        self._watches = {
            team: {
                number: RobotWatch(settings, team, number)
                for number in sorted(settings.team(team).squad)
            }
            for team in teams
        }
        self._faults: Sequence[str] = ()
        self._strategy_fault = ""
        self._held = ""  # why only a person's Play may resume
        self._blind = VISION_LOST  # why, or nothing while vision is good
        self._paused = False
        self._called = self._called_here = False  # a referee, or a person here, has called for play
        self._league = False  # the league's controller referees
        self._last_frame = self._now = -inf
        self._dt = 0.0
        self._scenes: deque[tuple[float, Scene]] = deque()

    def why_stopped(self, team: Team, number: int) -> str:
        """Why a robot gets zeros. Empty if it may move."""
        game = self._referee.state
        if game.halted:
            return f"halted: {game.reason}" if game.reason else "halted"
        return self._blind or (self._watches[team][number].reason if self.real else "")

    def benched(self, team: Team) -> Set[int]:
        """The robots that are out of a running game. One that is only missed keeps its place."""
        watches = self._watches[team]
        if self._blind or not self.real:
            return watches.keys() if self._blind else frozenset()
        return {number for number, watch in watches.items() if watch.reason not in ("", MISSED)}

    def held(self) -> Iterator[tuple[Team, int, RobotWatch]]:
        """The real robots that are not armed."""
        for team, watches in self._watches.items() if self.real else ():
            yield from ((team, number, watch) for number, watch in watches.items() if watch.reason)

    def fleet(self, replies: Mapping[str, Reply]) -> Iterator[RobotStatus]:
        for team, watches in self._watches.items():
            for number, watch in watches.items():
                why, reply = self.why_stopped(team, number), replies.get(f"{team}{number}")
                yield RobotStatus(team, number, why, watch.cut_off, reply)

    def notices(self) -> Iterator[str]:
        yield from self._faults
        if self._blind not in ("", VISION_LOST):
            yield self._blind
        if self._strategy_fault:
            yield self._strategy_fault
        for team, number, watch in () if self._blind else self.held():
            news = f"{team}{number} {watch.reason}"
            if watch.cut_off:
                yield f"{news}. It is cut off; Play tries it again"
            elif watch.reason == UNSEEN and number in self._settings.team(team).ids:
                yield news
            elif watch.reason == PUT_DOWN and self._league:
                yield f"{news}; it joins once it has stood still for {SETTLING:g} s"
            elif watch.reason == PUT_DOWN and not self._referee.state.halted:
                yield f"{news}; it stands still until the referee calls Play"

    def hear(self, asked: Input, now: float) -> None:
        """Pass on what people and the game controller say, and note who calls for play."""
        referee, before = self._referee, self._referee.state
        match asked:
            case Event():
                referee.call(asked)
                self._held = "" if asked.call is Call.PLAY else self._held
                self._paused = False
                lifted = before.halted or asked.call is Call.PLAY
                self._called_here |= lifted and not referee.state.halted
            case ControllerMessage() if isinstance(referee, Follower):
                called, game = referee.receive(asked, now), referee.state
                self._called |= called and game.phase is not before.phase and not game.halted
                if called:
                    self._league = not asked.source_identifier.startswith(SOURCE_PREFIX)
            case GamepadPresence():
                self._note_gamepad(asked.connected)

    def check(
        self, scene: Scene, last_frame: float, now: float, faults: Sequence[str], blind: str = ""
    ) -> None:
        """Once a tick, after the referee. `scene` is as of `last_frame`.

        `blind` says why vision is lost, if it is.
        """
        self._faults, self._blind = faults, blind
        fault = self._check_vision(last_frame, now) or (faults[0] if faults and self.real else "")
        referee, fault = self._referee, fault or self._held
        if fault and not referee.state.halted:
            self.halt(fault)
            attended = self.has_gamepad or (isinstance(referee, Referee) and not self._umpire)
            self._paused = not (self.real or attended)  # an unattended simulation goes on by itself
        elif self._paused and not fault:
            self.hear(Event(Call.PLAY), now)
        resumed = (self._called or self._called_here) and not referee.state.halted
        if resumed:
            self._strategy_fault = ""
        if self.real:
            self._check_robots(scene, now, resumed)
        self._called = self._called_here = False

    def check_obedience(self, scene: Scene, commands: Mapping[Team, Commands]) -> None:
        """Once a tick, after its commands have left: cut off real robots that do not obey."""
        if not self.real:
            return
        now, scenes = self._now, self._scenes
        scenes.append((now, scene))
        while scenes[0][0] < now - WINDOW:
            scenes.popleft()
        for team, watches in self._watches.items():
            for number, watch in watches.items():
                fault = watch.disobedience(scene, commands[team][number], now, self._dt)
                if fault and self._referee.state.halted:  # which is when robots may be handled
                    watch.reason = PUT_DOWN
                elif fault:
                    watch.reason, watch.cut_off = self._swap(watch, scene) or fault, True

    def strategy_failed(self, error: StrategyError) -> None:
        """Ends a simulated match. A real one is only halted, so that the referee may try again."""
        if not self.real:
            raise error
        self.failure, self._strategy_fault = error, " ".join(str(error).replace("^", "").split())
        self.halt("the strategy failed")

    def hold(self, reason: str) -> None:
        """Halt until a person calls Play, whatever the game controller says meanwhile."""
        self._held = reason
        self.halt(reason)

    def halt(self, reason: str) -> None:
        self._referee.call(Event(Call.HALT, reason=reason))

    def _swap(self, watch: RobotWatch, scene: Scene) -> str:
        """Says so, if another robot seems to have taken this one's commands."""
        watches = self._watches.items()
        orders = {f"{team}{n}": own.told() for team, squad in watches for n, own in squad.items()}
        other = who_obeyed(watch.told(), self._scenes[0][1], scene, orders)
        return other and f"does not obey, but {other} moved as told: check --team and the radio ids"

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
        previous, self._last_frame = self._last_frame, last_frame
        gap = last_frame - previous if last_frame > previous else 0.0
        starting = previous == -inf and not self.real
        lost = max(gap, now - last_frame) >= LONGEST_VISION_GAP
        return (self._blind or VISION_LOST) if lost and not starting else ""

    def _check_robots(self, scene: Scene, now: float, resumed: bool) -> None:
        timeout, age = self._settings.safety.robot_timeout, now - self._last_frame
        self._dt, self._now = min(now - self._now, timeout), now
        seen = {
            (robot.team, robot.id): robot
            for robot in scene.robots
            if robot.unseen + age <= timeout and not self._blind
        }
        for team, watches in self._watches.items():
            for number, watch in watches.items():
                watch.look(seen.get((team, number)), age, now)
                if resumed:  # the league's operator may not know that a hand is on a robot
                    watch.release(at_once=self._called_here or not self._league)
                if self._league:
                    watch.arm_if_settled(now)
