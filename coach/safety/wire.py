"""The last check before a command leaves, made outside the process that runs strategies."""

from math import isfinite

from coach.commands import STOP, Command
from coach.model.geometry import Vec, clamp
from coach.settings import TeamSettings

_WEAKEST_BRAKES = 3.0  # m/s² assumed at most, since grSim slows down only as zeros arrive
_SETTLING = 0.3  # seconds more, for delay and lost frames


def safe_command(command: Command, team: TeamSettings, robot_id: int) -> Command:
    """Finite, and within that robot's limits."""
    if not isfinite(sum(command)):
        return STOP
    robots, kicker = team.robots.of(robot_id), team.kick.of(robot_id)
    forward, left = Vec(command.forward, command.left).capped(robots.max_speed)
    turn = clamp(command.turn, -robots.max_turn_rate, robots.max_turn_rate)
    kick = chip = 0.0
    if command.kick > 0:
        lift = max(command.chip, 0.0) if kicker.chip else 0.0
        kick, chip = Vec(command.kick, lift).capped(kicker.max_power)
    command = Command(forward, left, turn, kick, chip, bool(command.dribble) and robots.dribbler)
    return command.scaled(robots.wheels.share(command)) if robots.wheels.top_speed else command


def braking_time(team: TeamSettings) -> float:
    """How long zeros must be repeated to bring any robot to rest from full speed."""
    fleet = [team.robots.of(number) for number in team.squad]
    driving = (each.max_speed / min(each.max_acceleration, _WEAKEST_BRAKES) for each in fleet)
    turning = (each.max_turn_rate / each.max_turn_acceleration for each in fleet)
    return max(*driving, *turning) + _SETTLING
