"""How often a team places the ball, as the umpire judges it, from the awkward places too."""

from collections.abc import Iterator
from random import Random

from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.referee.events import Call, Event
from coach.referee.placement import PlacementResult
from coach.referee.referee import Referee
from coach.referee.state import Phase
from coach.settings import Settings
from coach.teams import Side, Team
from drivers.bench.figure import Figure
from drivers.match.match import Match
from drivers.settings_file import load_settings

STARTS = ("the field", "a side wall", "an end wall", "a corner", "a goal", "beside a goal")


def measure(quick: bool) -> Iterator[Figure]:
    settings, tries = placing_settings(), 3 if quick else 20
    results = []
    for start in STARTS:
        tried = [attempt(settings, start, seed) for seed in range(tries)]
        results += tried
        yield Figure(f"placements from {start}", _share(tried), "%")
    yield Figure("placements within 0.15 m", _share(results), "%", "at least 95")
    seconds = [result.seconds for result in results]
    yield Figure("mean time for a placement", sum(seconds) / len(seconds), "s", "at most 30")


def placing_settings() -> Settings:
    """Division B with a keeper and two others a side, which is enough to get in the way."""
    squad = {"ids": [0, 1, 2]}
    changes = {"rules": {"placement": True}, "blue": squad, "yellow": squad}
    return load_settings("division-b").overridden(changes)


def attempt(settings: Settings, start: str, seed: int) -> PlacementResult:
    """Blue places for its free kick, or for a dropped ball in its half, among standing robots."""
    random, field = Random(f"{start} {seed}"), settings.field
    side = random.choice(list(Side))
    referee = Referee(settings, blue_side=side, automatic=True, can_place=True)
    match = Match(config=settings, team="blue", seed=seed, referee=referee)
    match.step()  # the umpire's own line-up comes first
    match.call(Event(Call.HALT))
    ball = _ball(settings, start, random)
    spot = ball
    while spot.distance(ball) < 1.0:
        depth = random.uniform(0.1, field.half_length) * -referee.state.attack_sign(Team.BLUE)
        spot = Vec(depth, random.uniform(-1.2, 1.2) * field.half_width)
    match.call(Event(random.choice((Call.FREE_KICK, Call.DROPPED_BALL)), Team.BLUE, spot))
    taken, robots = [ball, referee.state.spot or spot], []
    for team in Team:
        for number in settings.team(team).ids:
            while min((point := _on_field(settings, random)).distance(p) for p in taken) < 0.7:
                pass
            taken.append(point)
            robots.append(Robot(team, number, point, random.uniform(-3, 3)))
    match.place(Placement(Ball(ball), tuple(robots)))
    for _ in range(30):
        match.step()
    match.call(Event(Call.PLAY))
    match.step()
    while referee.state.phase is Phase.PLACEMENT:
        match.step()
    return referee.placements[-1]


def _on_field(settings: Settings, random: Random) -> Vec:
    x, y = settings.field.half_length - 0.2, settings.field.half_width - 0.2
    return Vec(random.uniform(-x, x), random.uniform(-y, y))


def _ball(settings: Settings, start: str, random: Random) -> Vec:
    field, radius = settings.field, settings.ball.radius + 0.001
    end, side = field.wall_x - radius, field.wall_y - radius
    post, uniform = field.goal_width / 2, random.uniform
    x, y = {
        "the field": _on_field(settings, random),
        "a side wall": (uniform(0, field.half_length), side),
        "an end wall": (end, uniform(post + 0.3, field.half_width)),
        "a corner": (end - uniform(0, 0.12), side - uniform(0, 0.12)),
        "a goal": (
            field.half_length + uniform(radius, field.goal_depth - radius),
            uniform(0, post - radius),
        ),
        "beside a goal": (uniform(field.half_length, end), post + radius + uniform(0.02, 0.15)),
    }[start]
    return Vec(x * random.choice((-1, 1)), y * random.choice((-1, 1)))


def _share(results: list[PlacementResult]) -> float:
    return 100 * sum(result.succeeded for result in results) / len(results)
