"""Runs the calibration routine as a match's strategy, so that all safety rules apply."""

from collections.abc import Callable
from math import inf
from typing import Any

from coach.calibration.curve import FEWEST_POWERS
from coach.calibration.rolls import Roll
from coach.commands import STOP
from coach.errors import CoachError, InputError
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Placement, Robot
from coach.referee.fixed import FixedReferee
from coach.referee.lines import Lines
from coach.referee.state import GameState, Phase
from coach.settings import TeamSettings
from drivers.backends.backend import Backend
from drivers.calibration.plan import Measurements, Plan
from drivers.calibration.routine import Routine, Task
from drivers.match.interruption import Interruption
from drivers.match.match import Match
from drivers.match.options import MatchOptions
from drivers.settings_file import nearest_preset
from drivers.terminal_text import tell
from hw_configs import DEFAULT_PRESET

_WEAKEST = 0.16  # of the strongest power; weaker kicks hardly move the ball
_CHIP_ANGLES = (0.65, 0.9)  # asked for; a real chipper ignores them
_PASSES = (0.55, 0.75)  # of the strongest power
_MOST_RESETS = 5  # for one task, in a simulator
_BAR = 20
_BALL_OUT = "ball out: put it back, or leave it to the robot, and call Play"


def measure(
    options: MatchOptions, plan: Plan, keep: Callable[[Roll], None], backend: Backend | None = None
) -> Measurements:
    """Measure what `plan` asks for. `keep` gets each roll as soon as it has ended."""
    (team,) = options.teams
    # The work goes on as a ball placement, in which a robot may follow the ball anywhere.
    working = GameState(Phase.PLACEMENT, team, reason="calibrating")
    routine, referee = Routine(), FixedReferee(working, halted=options.on_field)
    parts: dict[str, Any] = {team.value: routine, "referee": referee, "backend": backend}
    parts["overrides"] = {**(options.overrides or {}), "learn": True}
    with Interruption() as interruption, Match(**vars(options) | parts) as match:
        settings, geometry = match.settings, match.backend.geometry
        routine.tasks.extend(_tasks(plan, settings.team(team)))
        failure = interruption.play(match, _Session(match, routine, keep).after_tick)
    config = options.config or (nearest_preset(geometry) if options.on_grsim else DEFAULT_PRESET)
    failure = failure or (CoachError("stopped on request") if routine.tasks else None)
    latency = routine.sway.result() if routine.sway else None
    if routine.sway and not latency:
        tell("the robot did not follow its commands well enough to show the latency")
    for reason in dict.fromkeys(routine.skipped):
        tell(reason)
    estimates = match.tick.tracker.estimates(team)
    if len(kickers := {roll.robot for roll in routine.rolls}) == 1:  # it stands for its team
        estimates = estimates._replace(fleet=estimates.kicker(kickers.pop() or 0))
    return Measurements(config, settings, routine.rolls, latency, failure, estimates)


def _tasks(plan: Plan, team: TeamSettings) -> list[Task]:
    """Each round goes through all powers, so that a run cut short still spans the curve."""
    robots = list(dict.fromkeys(plan.robots)) or list(team.ids if plan.per_robot else team.ids[:1])
    if strangers := [number for number in robots if number not in team.ids]:
        raise InputError(f"--robot {strangers[0]} is not among the team's ids, {list(team.ids)}")
    top = min(plan.max_power or inf, *(team.kick.of(number).max_power for number in robots))
    step = team.kick.step
    powers = [top * (_WEAKEST + (1 - _WEAKEST) * n / (plan.powers - 1)) for n in range(plan.powers)]
    if step:
        most = int(top / step + 1e-9)
        powers = sorted({step * min(max(round(power / step), 1), most) for power in powers})
        if len(powers) < plan.powers:
            tell(f"kicks come in steps of {step:g} m/s, which leaves {len(powers)} powers")
    if len(powers) < FEWEST_POWERS:
        raise InputError(f"a fit needs {FEWEST_POWERS} powers or more: allow stronger kicks")
    kicks = [Task(n, round(power, 2)) for n in robots for power in powers * plan.repeats]
    tasks = [Task(robots[0], None), *kicks]
    if plan.flat_only:
        return tasks
    chippers = [number for number in robots if team.kick.of(number).chip]
    tasks += [Task(n, top, angle) for n in chippers for angle in _CHIP_ANGLES * plan.repeats]
    # Only robots that were asked for may move.
    pair = (robots if plan.robots else list(team.ids))[:2]
    if len(pair) < 2:
        tell("first-touch kicks are left out: they need a second robot, to pass the ball")
        return tasks
    receiver, passer = pair
    return tasks + [Task(passer, top * share, 0.0, receiver) for share in _PASSES * plan.repeats]


class _Session:
    """Between ticks: feeds the routine's watch, shows progress, and gets the help it needs."""

    def __init__(self, match: Match, routine: Routine, keep: Callable[[Roll], None]) -> None:
        self._match, self._routine, self._keep = match, routine, keep
        (self._team,) = match.tick.coaches
        self._started: float | None = None
        self._kicks, self._kept = len(routine.tasks) - 1, 0
        self._resets: list[int] = []  # how many tasks were left at each
        self._cleared_for: int | None = None
        self._lines, self._ball_was_in = Lines(match.settings), False

    def after_tick(self) -> bool:
        match, routine = self._match, self._routine
        for roll in routine.rolls[self._kept :]:
            self._keep(roll)
            self._kept += 1
        if not routine.tasks:
            return True
        task = routine.tasks[0]
        match.notices = [self._progress(task)]
        if routine.request:
            self._help(routine.request)
        if not match.backend.real:
            self._clear_simulator(task.robot)
        if match.tick.supervisor.why_stopped(self._team, task.robot) or routine.request:
            routine.start_over()
        elif routine.watch:
            command = match.commands[self._team].get(task.robot, STOP)
            routine.watch.note(match.seen, command, match.tick.tracker.estimate())
        if match.backend.real and self._ball_went_out():
            match.tick.supervisor.halt(_BALL_OUT)  # as in a match: someone will reach for it
            routine.cut_short()
        return False

    def _ball_went_out(self) -> bool:
        """Whether the ball has crossed a line. One that lay outside at Play has not."""
        match = self._match
        if match.game.halted:
            self._lines.reset()
            self._ball_was_in = False
            return False
        self._ball_was_in |= match.settings.field.contains(match.tick.scene.ball.position)
        return self._ball_was_in and self._lines.watch(match.tick.scene) is not None

    def _progress(self, task: Task) -> str:
        name = f"{self._team}{task.robot}"
        if task.power is None:
            return f"{name} drives to and fro to measure the latency; {self._kicks} kicks follow"
        number = self._kicks - len(self._routine.tasks) + 1
        bar = "#" * (_BAR * number // self._kicks)
        if task.receiver is not None:
            what = f"passes, and {self._team}{task.receiver} kicks with its first touch"
        else:
            what = "chips" if task.angle else f"at {task.power:.2f} m/s"
        return f"[{bar:.<{_BAR}}] kick {number} of {self._kicks}: {name} {what}"

    def _help(self, request: str) -> None:
        if self._match.backend.real:
            self._match.tick.supervisor.halt(request)
            return
        self._resets.append(len(self._routine.tasks))
        if self._resets.count(self._resets[-1]) > _MOST_RESETS:
            raise CoachError(f"gave up, though the simulator was set up anew: {request}")
        self._cleared_for = None

    def _clear_simulator(self, kicker: int) -> None:
        """Teleport the other robots to a touch line, and the ball to the centre."""
        match, field = self._match, self._match.settings.field
        self._started = self._started or match.seen.now
        robots = match.tick.scene.robots
        others = [robot for robot in robots if (robot.team, robot.id) != (self._team, kicker)]
        if self._cleared_for == kicker or not robots:
            return
        if len(others) == len(robots) and match.seen.now - self._started > 1:
            raise CoachError(f"{self._team}{kicker} is not on the simulator's field")
        if len(others) < len(robots):
            spacing = field.length / (len(others) + 1)
            parked = [
                Robot(robot.team, robot.id, Vec(n * spacing - field.half_length, -field.half_width))
                for n, robot in enumerate(others, 1)
            ]
            start = Robot(self._team, kicker, Vec(-field.length / 5, 0.0))
            match.place(Placement(Ball(ZERO), (start, *parked)))
            self._cleared_for = kicker
