"""The log view's lines: what changed from one snapshot to the next."""

from coach.snapshot import Snapshot
from drivers.views import wording


class ChangeLog:
    def __init__(self) -> None:
        self._last: Snapshot | None = None
        self._roles: dict[tuple[str, int], str] = {}
        self._stances: dict[str, tuple[str, str]] = {}

    def lines(self, snapshot: Snapshot) -> list[str]:
        last, self._last = self._last, snapshot
        game, news = snapshot.game, []
        if last is not None and last.game.score != game.score:
            names, score = snapshot.names, game.score
            news.append(("score", f"{names.blue} {score.blue} - {score.yellow} {names.yellow}"))
        if last is None or _referee_state(last) != _referee_state(snapshot):
            news.append(("referee", wording.referee(snapshot)))
        known = last.notices if last else ()
        news += [("notice", notice) for notice in snapshot.notices if notice not in known]
        for report in snapshot.teams:
            team = report.team
            if self._stances.get(team) != (report.stance, report.playing_stance):
                self._stances[team] = (report.stance, report.playing_stance)
                news.append((team, f"stance {wording.stance(report)}"))
            for robot in report.robots:
                before = self._roles.get((team, robot.id), "")
                if robot.role != before:
                    self._roles[team, robot.id] = robot.role
                    role = robot.role or "no role"
                    news.append((f"{team}{robot.id}", f"{before} -> {role}" if before else role))
        tenths = int(game.clock % 1 * 10)
        return [f"{wording.clock(game)}.{tenths} {who:8} {what}" for who, what in news]


def _referee_state(snapshot: Snapshot) -> tuple[object, ...]:
    game = snapshot.game
    return game.phase, game.taker, game.next_phase, game.next_taker, game.reason, game.over
