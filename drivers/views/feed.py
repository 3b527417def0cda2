"""The match's side of a view: turns every tick's snapshot into a few updates a second."""

from collections import deque
from collections.abc import Callable

from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.keyboard.squad import Chosen
from drivers.views import wording
from drivers.views.change_log import ChangeLog
from drivers.views.messages import Bench, StatusPanel, TeamPanel, Update
from drivers.views.options import SCREEN_RATE, View

# A little over the screen's rate, or cameras at that very rate would lose every other frame.
PERIOD = {View.NONE: 0.1, View.LOG: 0.02, View.STATUS: 0.1, View.FIELD: 0.7 / SCREEN_RATE}
MOST_WAITING_LINES = 100_000
MOST_LINES_AT_ONCE = 200


class Feed:
    def __init__(self, view: View) -> None:
        self.view = view
        self._change_log = ChangeLog()
        self._lines: deque[str] = deque(maxlen=MOST_WAITING_LINES)
        self._newest: Snapshot | None = None
        self._bench: Callable[[], Bench] = Bench
        self._due = 0.0

    def add(self, snapshot: Snapshot, bench: Callable[[], Bench] = Bench) -> None:
        """`bench` is called only for the pictures that reach a window."""
        self._newest, self._bench = snapshot, bench
        if self.view is View.LOG:
            self._lines.extend(self._change_log.lines(snapshot))

    def due(self, now: float) -> bool:
        if now < self._due:
            return False
        self._due = now + PERIOD[self.view]
        return True

    def take(self) -> Update | None:
        """The newest picture and the waiting log lines. Give an unsent update to `put_back`."""
        snapshot = self._newest
        if snapshot is None:
            return None
        count = min(len(self._lines), MOST_LINES_AT_ONCE)
        lines = tuple(self._lines.popleft() for _ in range(count))
        picture: Snapshot | StatusPanel | None = None
        if self.view is View.FIELD:
            picture = snapshot
        elif self.view is View.STATUS:
            picture = status_panel(snapshot)
        stances = {report.team: report.stance for report in snapshot.teams}
        ours = tuple(Chosen(robot.team, robot.id) for robot in snapshot.fleet)
        bench = self._bench() if self.view is View.FIELD else Bench()
        return Update(picture, lines, sum(snapshot.game.score), stances, ours, bench)

    def put_back(self, update: Update) -> None:
        self._lines.extendleft(reversed(update.lines))

    @property
    def behind(self) -> bool:
        return bool(self._lines)


def _team_panel(snapshot: Snapshot, team: Team) -> TeamPanel:
    name, squad = snapshot.names.of(team), wording.squad(snapshot.game, team)
    for report in snapshot.teams:
        if report.team is team:
            rows = tuple((robot.id, robot.role, robot.state) for robot in report.robots)
            return TeamPanel(
                team, f"{name}: {report.strategy}, {wording.stance(report)}", squad, rows
            )
    return TeamPanel(team, name, squad, ())


def status_panel(snapshot: Snapshot) -> StatusPanel:
    game = snapshot.game
    driven = {report.team for report in snapshot.teams}
    panels = (_team_panel(snapshot, team) for team in Team)
    teams = tuple(panel for panel in panels if panel.team in driven or panel.squad)
    return StatusPanel(
        snapshot.names,
        game.score,
        f"{wording.clock(game)}  {wording.period(game)}",
        game.halted,
        wording.referee(snapshot),
        wording.event(snapshot),
        teams,
        snapshot.notices,
        snapshot.frame_rate,
    )
