"""A recording, ours or the league's, as a timeline."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from time import perf_counter

from coach.errors import InputError
from coach.settings import Settings
from coach.teams import Team
from drivers.config.user_code import source_of
from drivers.match.match import Match
from drivers.recording.setup import Setup, read_setup
from drivers.replay.index import Goal
from drivers.replay.player import Player
from drivers.views.graphs import SPAN, Graph, GraphHistory
from drivers.workbench.rerun import Rerun
from drivers.workbench.timeline import NotExactError, Progress, Timeline

INDEXING = 0.01  # seconds at a time, until the whole file has been read
LONGEST_STEP = 0.5  # seconds; after a longer one the graphs are read afresh
AT_REST = 0.15  # seconds without a jump, after which that is worth the time


class RecordedTimeline(Timeline):
    """`settings` serve a recording that does not hold its own."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._player = Player(path, settings)
        self.title, self._setup = path.name, Setup(settings)
        with suppress(InputError):  # the league's logs have none
            self._setup = read_setup(path)
        self.settings, self.seed = self._setup.settings, self._setup.seed or 0
        self._rerun = Rerun(path, self._setup) if self._setup.embedded else None
        self._graphs = GraphHistory()
        self._graphs_due: float | None = None  # when to read them afresh
        self._may_plot = any(map(source_of, self._setup.strategies.values()))
        self.position = -inf
        self._follow()

    @property
    def strategies(self) -> dict[Team, str]:
        """Of the teams that we drove. In our simulator the other one stood still."""
        others = dict.fromkeys(Team, "idle") if self._setup.embedded else {}
        return others | dict(self._setup.strategies)

    @property
    def span(self) -> tuple[float, float]:
        return self._player.start, max(self._player.index.duration, self._player.start)

    @property
    def goals(self) -> Sequence[Goal]:
        return self._player.index.goals

    def seek(self, position: float) -> None:
        self._player.seek(position)
        self._follow()

    def step(self, forwards: bool) -> None:
        self._player.step(forwards)
        self._follow()

    def graphs(self) -> tuple[Graph, ...]:
        return self._graphs.until(self.position)

    def work(self) -> None:
        self.reading = not self._player.index.complete
        if self.reading:
            self._player.index.extend(INDEXING)
        if self._graphs_due is not None and perf_counter() > self._graphs_due:
            self._graphs, self._graphs_due = GraphHistory(), None
            for snapshot in self._player.recent(SPAN):
                self._graphs.add(snapshot)

    def warnings(self) -> Sequence[str]:
        return ("the recording is cut short",) * (self._player.cut_short and self._player.ended)

    def exact_copy(self, progress: Progress) -> Match:
        tick = self._player.tick
        if self._rerun is None or tick is None:
            raise NotExactError("only our own simulated matches replay exactly")
        return self._rerun.through(tick, self.snapshot.scene, progress)

    def close(self) -> None:
        self._player.close()
        if self._rerun:
            self._rerun.close()

    def _follow(self) -> None:
        before, self.snapshot = self.position, self._player.snapshot
        self.position = self.snapshot.scene.time
        if self.position == before:
            return
        self._may_plot |= any(report.plots for report in self.snapshot.teams)
        if not 0 < self.position - before < LONGEST_STEP and self._may_plot:
            self._graphs_due = perf_counter() + AT_REST
        if self.position > self._graphs.newest:
            self._graphs.add(self.snapshot)
