"""Which moment of a timeline is due: its pause, its speed and its jumps."""

from time import perf_counter

from coach.model.geometry import clamp
from drivers.views.messages import Playback
from drivers.views.requests import Jump, Press, Request, Seek
from drivers.workbench.simulated import SimulatedTimeline
from drivers.workbench.timeline import Timeline

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
FLAT_OUT = 1e4  # the speed of --fast
LONGEST_CATCH_UP = 0.1  # seconds; time lost beyond this is not made up for
LONGEST_REST = 1 / 120  # seconds
GOAL_LEAD = 5.0  # seconds of play shown before a goal
_ROUNDING = 1e-9


class Playhead:
    def __init__(self, timeline: Timeline, speed: float = 1.0, paused: bool = False) -> None:
        self.timeline, self.speed, self.paused = timeline, speed, paused
        self.live = timeline if isinstance(timeline, SimulatedTimeline) else None
        self._due = timeline.position  # ahead of a live timeline's end, if it owes ticks
        self._moved = perf_counter()

    def obey(self, request: Request) -> None:
        timeline = self.timeline
        match request:
            case Press.PAUSE:
                self.paused = not self.paused
                at_end = not self.live and self._due >= timeline.span[1]
                self._go_to(0.0 if at_end and not self.paused else timeline.position)
            case Press.STEP_BACK | Press.STEP_ON:
                self._step(request is Press.STEP_ON)
            case Press.SLOWER:
                self.speed = max((s for s in SPEEDS if s < self.speed), default=self.speed)
            case Press.FASTER:
                self.speed = min((s for s in SPEEDS if s > self.speed), default=self.speed)
            case Press.PREVIOUS_GOAL | Press.NEXT_GOAL:
                self._go_to(self._before_goal(request is Press.NEXT_GOAL))
            case Seek(position):
                self._go_to(position)
            case Jump(seconds):
                self._go_to(timeline.position + seconds)

    def pause(self) -> None:
        self.paused = True
        self._go_to(self.timeline.position)

    def move(self) -> bool:
        """Follow the wall clock. True if a live timeline's match is due its next tick."""
        timeline, now, speed = self.timeline, perf_counter(), self._speed()
        elapsed, self._moved = min(now - self._moved, LONGEST_CATCH_UP), now
        end = timeline.span[1]
        if not self.paused:
            lead = self.live.period + LONGEST_CATCH_UP * speed if self.live else 0.0
            self._due = min(self._due + elapsed * speed, end + lead)
            self.paused = not self.live and self._due >= end
        timeline.seek(self._due)
        return self.live is not None and self._due >= end + self.live.period - _ROUNDING

    def rest(self) -> float:
        """Seconds until there may be something to do."""
        if not self.live:
            return LONGEST_REST
        ahead = self.timeline.span[1] + self.live.period - self._due - _ROUNDING
        wait = ahead / self._speed() - (0.0 if self.paused else perf_counter() - self._moved)
        return LONGEST_REST if self.paused and ahead > 0 else clamp(wait, 0.0, LONGEST_REST)

    def playback(self) -> Playback:
        timeline, present = self.timeline, self.live is not None and self.live.at_present
        goals = tuple((goal.position, goal.team) for goal in timeline.goals)
        positions = *timeline.span, timeline.position
        return Playback(*positions, self.speed, self.paused, present, goals, timeline.reading)

    def _speed(self) -> float:
        """Even --fast keeps to the wall clock in a halt, where it waits for a person."""
        return 1.0 if self.speed == FLAT_OUT and self.timeline.snapshot.game.halted else self.speed

    def _go_to(self, position: float) -> None:
        self._due = clamp(position, *self.timeline.span)
        self.timeline.seek(self._due)

    def _step(self, forwards: bool) -> None:
        if forwards and self.live and self.live.at_present:
            self._due = (self._due if self.paused else self.timeline.position) + self.live.period
        else:
            self.timeline.step(forwards)
            self._due = self.timeline.position
        self.paused = True

    def _before_goal(self, forwards: bool) -> float:
        first, now = self.timeline.span[0], self._due
        starts = [max(goal.position - GOAL_LEAD, first) for goal in self.timeline.goals]
        if forwards:
            return min((at for at in starts if at > now), default=now)
        return max((at for at in starts if at < now - 1), default=first)
