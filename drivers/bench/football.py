"""Whether `modern` opens a closed goal, and what its free kicks and penalties bring."""

from collections import Counter
from collections.abc import Iterator
from math import pi
from random import Random

from coach import skills
from coach.model.geometry import Vec
from coach.model.intent import Intents
from coach.model.world import World
from coach.plays.penalties import RushLate, RushOut
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.settings import Settings
from coach.strategies.modern import Modern
from coach.strategy import Strategy
from coach.teams import Team
from drivers.bench.figure import Figure
from drivers.config.strategy_source import Player
from drivers.match.match import Match
from drivers.match.scenario import Scenario
from drivers.settings_file import load_settings

FIRST_SEED = 18_000
ALONE_FOR = 15.0  # seconds
ATTACK_LASTS = 5.0  # seconds from a free kick
_STOPPAGE = 4.0  # seconds, as it might take to place the ball
_WALL_CASES = {
    "2v2": ("2v2", {}),
    "2v2-cheap": ("2v2-cheap", {}),
    "2v2-ascii": ("2v2-ascii", {}),
    "2v2 without dribblers": ("2v2", {"robots": {"dribbler": False}}),
}


class Follower(Strategy):
    def play(self, world: World) -> Intents:
        return {robot.id: skills.keep_goal(world, robot) for robot in world.ours}


class _RushAtOnce(RushOut):
    reach = 2.0


class EarlyKeeper(Modern):
    plays = (_RushAtOnce,)


class LateKeeper(Modern):
    plays = (RushLate,)


KEEPERS: dict[str, Player] = {
    "stays on its line": Follower,
    "rushes at once": EarlyKeeper,
    "rushes late": LateKeeper,
}


def scores_alone(settings: Settings, seed: int) -> bool:
    """One attacker, from anywhere but the areas, against a keeper that follows the ball."""
    random = Random(f"alone {seed}")
    ball = Vec(random.uniform(-0.7, 0.6), random.uniform(-0.8, 0.8))
    ours = {0: (*(ball + Vec.polar(random.uniform(-pi, pi), 0.2)), random.uniform(-pi, pi))}
    keeper = {0: (0.87, 0.0, pi)}
    scenario = Scenario(
        Modern, ours=ours, theirs=keeper, ball=ball, opponent=Follower, config=settings, seed=seed
    )
    while (now := scenario.step()).time < ALONE_FOR and settings.field.contains(
        now.ball.position, 0.2
    ):
        if now.scored:
            return True
    return False


def _restart(match: Match, event: Event) -> None:
    """Play on to the moment at which the restart may be taken."""
    match.step()
    match.call(event)
    match.call(Call.STOP)
    match.run(_STOPPAGE)
    match.call(Call.PLAY)
    live = Phase(event.call.value)
    while match.game.phase is not live and not match.game.over:
        match.advance()


def free_kick(settings: Settings, attackers: Player, defenders: Player, seed: int) -> Counter[str]:
    """Every other one is a corner. Counts whether it led to a shot "on target", and to a "goal"."""
    random, field = Random(f"free kick {seed}"), settings.field
    spot = Vec(
        random.uniform(0.1, 0.6) * field.half_length, random.uniform(-0.9, 0.9) * field.half_width
    )
    if seed % 2:
        spot = Vec(field.half_length - 0.2, random.choice((-1, 1)) * (field.half_width - 0.2))
    match = Match(config=settings, blue=attackers, yellow=defenders, seed=seed)
    _restart(match, Event(Call.FREE_KICK, Team.BLUE, spot))
    match.run(settings.rules.free_kick_time, until=lambda now: now.game.phase is Phase.PLAY)
    match.run(ATTACK_LASTS, until=lambda now: now.game.phase is not Phase.PLAY)
    on_target = match.tick.analysis.statistics.teams.blue.on_target
    return Counter({"on target": min(on_target, 1), "goal": match.game.score.blue})


def scores_penalty(settings: Settings, taker: Player, keeper: Player, seed: int) -> bool:
    squad = {"ids": [0, 1]}
    overrides = {"blue": squad, "yellow": squad}
    match = Match(config=settings, overrides=overrides, blue=taker, yellow=keeper, seed=seed)
    _restart(match, Event(Call.PENALTY, Team.BLUE))
    while match.game.phase is Phase.PENALTY:
        match.advance()
    return match.game.score.blue > 0


def _goals_past_a_wall(settings: Settings, strategy: str, seconds: float) -> int:
    match = Match(config=settings, blue=strategy, yellow="wall", seed=FIRST_SEED, duration=seconds)
    return match.run().score.blue


def measure(quick: bool) -> Iterator[Figure]:
    count, seconds = (2, 10) if quick else (50, 600)
    small, league = load_settings("2v2"), load_settings("division-b")
    share = 100 * sum(scores_alone(small, FIRST_SEED + n) for n in range(count)) / count
    yield Figure("alone against a keeper: a goal within 15 s", share, "%", "at least 80")
    for name, (preset, changes) in _WALL_CASES.items():
        settings = load_settings(preset).overridden(changes)
        for strategy in ("classic", "modern"):
            goals = _goals_past_a_wall(settings, strategy, seconds)
            yield Figure(f"{strategy} v wall, {name}", goals, f"goals in {seconds} s")
    for name, keeper in KEEPERS.items():
        scored = [scores_penalty(league, Modern, keeper, FIRST_SEED + n) for n in range(count)]
        yield Figure(
            f"penalties past a keeper that {name}", 100 * sum(scored) / count, "%", "at least 70"
        )
    kicks = sum(
        (free_kick(league, Modern, Modern, FIRST_SEED + n) for n in range(count)), Counter()
    )
    for key in ("on target", "goal"):
        yield Figure(f"free kicks against itself: {key}", 100 * kicks[key] / count, "%")
