"""The last check before a command leaves, made outside the process that runs strategies."""

from math import isfinite

from coach.commands import STOP, Command
from coach.model.geometry import Vec, clamp
from coach.settings import TeamSettings

_WEAKEST_BRAKES = 3.0  # m/s² assumed at most, since grSim slows down only as zeros arrive
_SETTLING = 0.3  # seconds more, for delay and lost frames


def safe_command(command: Command, team: TeamSettings) -> Command:
    """Finite, and within the team's limits."""
    if not isfinite(sum(command)):
        return STOP
    robots, kicker = team.robots, team.kick
    forward, left = Vec(command.forward, command.left).capped(robots.max_speed)
    turn = clamp(command.turn, -robots.max_turn_rate, robots.max_turn_rate)
    kick = chip = 0.0
    if command.kick > 0:
        lift = max(command.chip, 0.0) if kicker.chip else 0.0
        kick, chip = Vec(command.kick, lift).capped(kicker.max_power)
    return Command(forward, left, turn, kick, chip, bool(command.dribble) and robots.dribbler)


def braking_time(team: TeamSettings) -> float:
    """How long zeros must be repeated to bring a robot to rest from full speed."""
    robots = team.robots
    driving = robots.max_speed / min(robots.max_acceleration, _WEAKEST_BRAKES)
    return max(driving, robots.max_turn_rate / robots.max_turn_acceleration) + _SETTLING
