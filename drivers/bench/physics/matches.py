"""Matches on physics drawn by lot, between teams that know more or less about them."""

from collections import Counter
from math import hypot, sqrt

from coach.model.ball_model import GRAVITY
from coach.model.scene import Ball
from coach.settings import Settings
from coach.skills.aiming import SPEED_LIMIT
from coach.teams import Team
from drivers.match.match import Match
from drivers.settings_file import load_settings


def random_physics(preset: str) -> Settings:
    return load_settings(preset).overridden({"simulator": {"physics": "random"}})


def play(match: Match, seconds: float) -> Counter[str]:
    """Play on. Counts goals "for" and "against" blue, its "kicks", and those "too fast"."""
    counts, before, simulator = Counter[str](), match.game.score, match.simulator
    end = simulator.time + seconds
    while simulator.time < end and not match.game.over:
        speed = simulator.truth().ball.velocity.length
        match.advance()
        ball = simulator.truth().ball
        if abs(ball.velocity.length - speed) > 0.2 and _blue_has_kicked(match):
            counts["kicks"] += 1
            counts["too fast"] += _launch_speed(ball, simulator.physics.roll_ratio) > SPEED_LIMIT
    counts["for"] = match.game.score.blue - before.blue
    counts["against"] = match.game.score.yellow - before.yellow
    return counts


def _blue_has_kicked(match: Match) -> bool:
    simulator, numbers = match.simulator, match.settings.blue.ids
    return any(simulator.since_kick(Team.BLUE, n) <= simulator.period + 1e-9 for n in numbers)


def _launch_speed(ball: Ball, roll_ratio: float) -> float:
    """The ball is seen up to a step after the kick, and has slowed down since."""
    speed = ball.velocity.length
    if ball.height > 0:
        return hypot(speed, sqrt(ball.climb**2 + 2 * GRAVITY * ball.height))
    return max(speed, (speed - ball.sliding) / roll_ratio) if ball.sliding > 0 else speed
