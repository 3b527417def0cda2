"""Choosing a play for each occasion: by its rating, and by what has worked in this match."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.world import World
from coach.plays.performance import Performance, cast
from coach.plays.play import Play
from coach.referee.state import LIVE_PHASES, Phase
from coach.teams import PerTeam

_MOVED = 0.5  # metres by which a restart's spot may change before another play is chosen
_REST = 1.0  # seconds between two plays in open play
_JUDGED_FOR = 6.0  # seconds of open play after a play begins
_SHOT_SPEED = 2.5
_VARIETY = 0.15  # ratings are shaken by this share, so that opponents cannot count on one play


class _Trial(NamedTuple):
    play: Play
    score: PerTeam[int]
    until: float = inf
    threatened: bool = False  # a shot has gone at the goal


class Caller:
    def __init__(self, plays: Iterable[type[Play]]) -> None:
        self.tries: Counter[type[Play]] = Counter()
        self.successes: defaultdict[type[Play], float] = defaultdict(float)
        self._plays: defaultdict[tuple[Phase, bool], list[type[Play]]] = defaultdict(list)
        for play in plays:
            self._plays[play.restart, play.ours].append(play)
        self._current: Performance | None = None
        self._restart: tuple[Phase, bool] | None = None  # the one that a play was chosen for
        self._spot, self._was_live, self._rest_until = Vec(0.0, 0.0), False, -inf
        self._trial: _Trial | None = None

    def call(self, world: World, attacking: bool) -> Performance | None:
        """The play that is on. Once a tick."""
        restart, live = world.restart, world.game.phase in LIVE_PHASES
        if self._trial:
            self._judge(world, self._trial)
        if self._was_live and not live:
            self._current = self._restart = None
        self._was_live = live
        if restart:
            occasion, spot = (
                (restart, world.restart_is_ours),
                world.game.spot or world.ball.position,
            )
            if occasion != self._restart or (not live and spot.distance(self._spot) > _MOVED):
                self._restart, self._spot = occasion, spot
                self._current = self._choose(world, self._plays[occasion])
        elif live:
            self._restart = None
            if self._current is None and world.time > self._rest_until:
                self._current = self._choose(world, self._plays[Phase.PLAY, attacking])
        else:
            self._current = self._restart = None
        if self._current and not self._current.complete(world):
            self.end(world)
        counted = self._trial and self._current and self._trial.play is self._current.play
        if self._current and live and self._current.started is None and not counted:
            self._trial = _Trial(self._current.play, world.game.score)
            self.tries[type(self._current.play)] += 1
        return self._current

    def end(self, world: World) -> None:
        self._current, self._rest_until = None, world.time + _REST

    def _choose(self, world: World, kinds: Iterable[type[Play]]) -> Performance | None:
        best, most = None, 0.0
        for kind in kinds:
            play = kind(world)
            if not play.applies(world) or (parts := cast(play, world)) is None:
                continue
            record = (2 + 2 * self.successes[kind]) / (2 + self.tries[kind])  # 1 while untried
            worth = play.rating(world) * record * (1 + _VARIETY * world.random.uniform(-1, 1))
            if worth > most:
                best, most = Performance(play, parts), worth
        return best

    def _judge(self, world: World, trial: _Trial) -> None:
        """A goal is a success for the attackers, and a shot on target half of one."""
        play, game = trial.play, world.game
        attackers = world.team if play.ours else world.team.other
        if _heads_for_goal(world, 1.0 if play.ours else -1.0):
            trial = trial._replace(threatened=True)
        if game.phase is Phase.PLAY and trial.until == inf:
            trial = trial._replace(until=world.time + _JUDGED_FOR)
        self._trial = trial
        if world.time > trial.until or game.phase not in LIVE_PHASES:
            scored = game.score.of(attackers) > trial.score.of(attackers)
            outcome = 1.0 if scored else 0.5 * trial.threatened
            self.successes[type(play)] += outcome if play.ours else 0.5 - outcome / 2
            self._trial = None


def _heads_for_goal(world: World, end: float) -> bool:
    (x, y), (vx, vy), field = world.ball.position, world.ball.velocity, world.field
    if vx * end < _SHOT_SPEED or x * end < field.half_length - 2 * field.area_depth:
        return False
    return abs(y + vy * (end * field.half_length - x) / vx) < field.goal_width / 2
