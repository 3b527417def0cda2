"""The last half minute of a match on the embedded simulator."""

import pickle
from collections import deque
from collections.abc import Iterable, Sequence
from math import floor

from coach.match.observation import Observation
from coach.model.geometry import clamp
from coach.model.inputs import Input, SetParameter
from coach.model.scene import Placement
from coach.referee.events import Event
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.match.match import Match
from drivers.match.peripherals import Peripheral
from drivers.match.reloading import Reloader
from drivers.recording.setup import TickInput
from drivers.replay.index import Goal
from drivers.views.graphs import Graph, GraphHistory
from drivers.views.pickling import picklable
from drivers.workbench.checkpoints import Checkpoints, copy_of, same_scene
from drivers.workbench.timeline import NotExactError, Progress, Timeline

REWIND = 30.0  # seconds
MOST_BYTES = 200_000_000  # of snapshots; a strategy that draws very much gets a shorter rewind
CHECKPOINT_EVERY = 5.0  # seconds
_ROUNDING = 1e-6  # of a tick


class SimulatedTimeline(Timeline, Peripheral):
    """Joins a match as a peripheral, and grows with each of its ticks."""

    def __init__(self, match: Match, title: str) -> None:
        self.match, self.title, self.settings, self.seed = match, title, match.settings, match.seed
        self.period = match.simulator.period
        self._reloader = Reloader(match)
        self._checkpoints = Checkpoints()
        self._graphs = GraphHistory(REWIND)
        self._goals: list[Goal] = []
        self._asked: list[Input] = []
        self._past: deque[bytes] = deque()  # pickled, as the garbage collector skips bytes
        self._bytes = 0
        self._shown = match.ticks
        self.changed()
        match.peripherals.append(self)

    @property
    def at_present(self) -> bool:
        return self._shown == self.match.ticks

    @property
    def span(self) -> tuple[float, float]:
        end = self.match.simulator.time
        return end - len(self._past) * self.period, end

    @property
    def goals(self) -> Sequence[Goal]:
        return [goal for goal in self._goals if goal.position >= self.span[0]]

    def seek(self, position: float) -> None:
        start, end = self.span
        self._show(
            self.match.ticks + floor((clamp(position, start, end) - end) / self.period + _ROUNDING)
        )

    def step(self, forwards: bool) -> None:
        self._show(self._shown + (1 if forwards else -1))

    def graphs(self) -> tuple[Graph, ...]:
        return self._graphs.until(self.snapshot.scene.time)

    def work(self) -> None:
        self._unkept |= self._reloader.check()

    def warnings(self) -> Sequence[str]:
        return tuple(self._reloader.notices())

    def ask(self, asked: Input, at_once: bool) -> None:
        """Give the present an input. Calls, placements and parameters can act without a tick."""
        if at_once and isinstance(asked, Event):
            self.match.call(asked)
        elif at_once and isinstance(asked, Placement):
            self.match.place(asked)
        else:
            self._asked.append(asked)
        if at_once and isinstance(asked, SetParameter) and asked.team in self.match.tick.coaches:
            self.match.tick.coaches[asked.team].set_parameter(asked.name, asked.value)

    def changed(self) -> None:
        """Show the present, after something other than a tick has changed it."""
        self._present = self.match.snapshot()._replace(scene=self.match.simulator.truth())
        self._unkept = True
        self._shown = -1
        self._show(self.match.ticks)

    def exact_copy(self, progress: Progress) -> Match:
        if self.at_present:
            return copy_of(self.match)
        match = self._checkpoints.latest(self._shown)
        if match is None:
            raise NotExactError("no copy of the match reaches back so far")
        first = match.ticks
        while match.ticks < self._shown:
            self._checkpoints.advance(match)
            progress((match.ticks - first) / (self._shown - first))
        if match.ticks > first and not same_scene(match.tick.scene, self.snapshot.scene):
            raise NotExactError("a strategy does not play the same way twice")
        return match

    def before_tick(self) -> None:
        ticks = self.match.ticks
        if self._unkept or ticks % round(CHECKPOINT_EVERY / self.period) == 0:
            self._unkept = False
            self._checkpoints.forget_before(ticks - len(self._past))
            self._checkpoints.keep(self.match)

    def inputs(self) -> Iterable[Input]:
        asked, self._asked = self._asked, []
        return asked

    def heard(self, inputs: Iterable[Input], between: bool = False) -> None:
        if between:
            self.changed()
        else:
            self._checkpoints.add_inputs([TickInput(self.match.ticks - 1, one) for one in inputs])

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        before, self._present = self._present, snapshot
        self._past.append(pickle.dumps(picklable(before)))
        self._bytes += len(self._past[-1])
        while len(self._past) > REWIND / self.period or self._bytes > MOST_BYTES:
            self._bytes -= len(self._past.popleft())
        self._graphs.add(snapshot)
        for team in Team:
            if snapshot.game.score.of(team) > before.game.score.of(team):
                self._goals = [*self.goals, Goal(snapshot.scene.time, team)]
        self._show(self.match.ticks)

    def _show(self, tick: int) -> None:
        ago = int(clamp(self.match.ticks - tick, 0, len(self._past)))
        if self._shown != self.match.ticks - ago:
            self._shown = self.match.ticks - ago
            self.snapshot = pickle.loads(self._past[-ago]) if ago else self._present
            self.position = self.snapshot.scene.time
