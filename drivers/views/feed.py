"""The match's side of a view: turns every tick's snapshot into a few updates a second."""

from collections import deque

from coach.snapshot import Snapshot
from drivers.views import wording
from drivers.views.change_log import ChangeLog
from drivers.views.messages import StatusPanel, TeamPanel, Update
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
        self._due = 0.0

    def add(self, snapshot: Snapshot) -> None:
        self._newest = snapshot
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
        return Update(picture, lines, sum(snapshot.game.score), stances)

    def put_back(self, update: Update) -> None:
        self._lines.extendleft(reversed(update.lines))

    @property
    def behind(self) -> bool:
        return bool(self._lines)


def status_panel(snapshot: Snapshot) -> StatusPanel:
    game = snapshot.game
    teams = tuple(
        TeamPanel(
            report.team,
            f"{snapshot.names.of(report.team)}: {report.strategy}, {wording.stance(report)}",
            tuple((robot.id, robot.role, robot.state) for robot in report.robots),
        )
        for report in snapshot.teams
    )
    return StatusPanel(
        snapshot.names,
        game.score,
        f"{wording.clock(game)}  {wording.period(game)}",
        game.halted,
        wording.referee(snapshot),
        teams,
        snapshot.notices,
        snapshot.frame_rate,
    )
