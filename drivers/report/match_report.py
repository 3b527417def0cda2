"""All that the page says about one match, gathered snapshot by snapshot in bounded memory."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Self

from coach.analysis import Analysis, Kick, Statistics
from coach.referee.state import LIVE_PHASES, GameState
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.report.cameras import Cameras
from drivers.report.goal_clips import GoalClips
from drivers.report.incidents import Incidents
from drivers.report.movement import Movement
from drivers.report.timeline import Timeline

SAMPLE_PERIOD = 0.09  # for all but kicks and clips
MOST_KICKS = 1000  # of shots, and of passes, that the maps draw


class MatchReport:
    """Positions are turned so that blue attacks +x throughout."""

    def __init__(self, settings: Settings, first: Snapshot, cameras: Cameras, stamp: int) -> None:
        self.began = stamp / 1e9  # Unix seconds
        self.number = self.matches_in_log = 1
        self.refereed, self.cut_short = True, False
        self.first = self.last = first
        self.cameras, self.incidents = cameras, Incidents()
        self.timeline, self.clips = Timeline(), GoalClips(settings)
        self.movement = Movement(first.field)
        self.shots: deque[Kick] = deque(maxlen=MOST_KICKS)
        self.passes: deque[Kick] = deque(maxlen=MOST_KICKS)
        settings = settings.model_copy(update={"field": first.field})
        self._analysis = Analysis(settings, first.statistics)
        self._sampled = first.scene.time
        self._sign = 1.0  # of blue's attack when the ball was last in play

    @property
    def statistics(self) -> Statistics:
        """As the match counted them, if it recorded them."""
        recorded = self.last.statistics
        return recorded if any(recorded.territory) else self._analysis.statistics

    @property
    def seconds_in_play(self) -> float:
        return sum(self.statistics.territory)

    def is_over_at(self, game: GameState) -> bool:
        """Whether a state belongs to the next match."""
        last = self.last.game
        return game.clock < last.clock or game.half < last.half or (last.over and not game.over)

    def add(self, position: float, snapshot: Snapshot) -> None:
        """`position` is in seconds into the recording."""
        before, self.last = self.last.game, snapshot
        scene, game, analysis = snapshot.scene, snapshot.game, self._analysis
        self._note_kick(analysis.observe(scene, game))
        if live := game.phase in LIVE_PHASES:
            self._sign = game.attack_sign(Team.BLUE)
        self.clips.add(scene, self._sign, live)
        self.timeline.note_calls(before, game)
        if game.score != before.score:
            self.clips.follow(analysis.statistics.goals, analysis.kick, position)
        if (elapsed := position - self._sampled) >= SAMPLE_PERIOD:
            self._sampled = position
            self.incidents.add(position, snapshot, elapsed, live)
            self.movement.add(snapshot, elapsed, live)
            if live:
                ball_x = scene.ball.position.x * self._sign / snapshot.field.half_length
                self.timeline.note_play(game.clock, ball_x, analysis.touches.last)

    def finish(self) -> Self:
        self._note_kick(self._analysis.kick)
        return self

    def remarks(self) -> Iterator[str]:
        """What a reader must know to trust the figures."""
        if not self.refereed:
            yield "This log has no referee: the score counts the balls that were seen to go in."
        if (matches := self.matches_in_log) > 1:
            yield f"This is match {self.number} of {matches} in the log; --match N chooses another."
        if self.cut_short:
            yield "The recording is cut short or damaged. This covers what came before."

    def as_json(self) -> dict[str, Any]:
        game = self.last.game
        figures = self.statistics.as_json(self.last.names, game)
        return {"score": game.score._asdict(), **figures, "remarks": list(self.remarks())}

    def _note_kick(self, kick: Kick | None) -> None:
        if kick is None:
            return
        self.movement.count(kick)
        turned = kick._replace(origin=kick.origin * self._sign, end=kick.end * self._sign)
        if kick.is_shot:
            self.shots.append(turned)
        elif kick.is_pass:
            self.passes.append(turned)
