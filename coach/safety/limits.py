"""Speed, acceleration and wall limits, applied to every command after the strategy."""

from math import cos, hypot, isfinite, sin

from coach.commands import STOP, Command
from coach.model.geometry import ZERO, Vec, clamp
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import arrival_speed
from coach.safety.kicker_guard import KickerGuard, RecentBall

_WALL_ROOM = 0.03
_SLIP = 0.7  # m/s by which a command may run ahead of a robot that is held up
_SKID = 0.5  # m/s by which a robot that has lost its grip is faster than it is told


class Limiter:
    """Holds one robot to its speed and acceleration, within the walls, with a safe kicker."""

    def __init__(self, ball: RecentBall) -> None:
        self.moving = ZERO  # the velocity last commanded, in the team's axes
        self.turning = 0.0
        self._kicker = KickerGuard(ball)

    def stop(self) -> Command:
        self.moving, self.turning = ZERO, 0.0
        self._kicker.disarm()
        return STOP

    def command(
        self, world: World, robot: Robot, intent: Intent, velocity: Vec, turn: float, dt: float
    ) -> Command:
        if not isfinite(velocity.x + velocity.y + turn + intent.kick + intent.chip):
            return self.stop()
        limits = world.limits
        velocity = velocity.capped(limits.max_speed)
        vx, vy = wanted = _before_walls(world, robot.position, velocity)

        mx, my = self.moving
        if (lead := hypot(mx - robot.velocity.x, my - robot.velocity.y)) > _SLIP:
            excess = robot.velocity.length - hypot(mx, my)
            if excess < 0:
                mx, my = robot.velocity.between(self.moving, _SLIP / lead).capped(limits.max_speed)
            elif min(excess, robot.velocity.distance(velocity)) > _SKID:
                # Steering would keep it sliding, round and round its target.
                world.draw.overruled(robot.id, "Skid: braking comes first")
                vx = vy = turn = 0.0
        change, most = hypot(vx - mx, vy - my), limits.max_acceleration * dt
        if change > most:
            vx, vy = mx + (vx - mx) * most / change, my + (vy - my) * most / change
        self.moving = Vec(vx, vy)
        if world.draw.watched:
            world.draw.restrained(robot.id, "Wall", velocity, Vec(*wanted))
            world.draw.restrained(robot.id, "Acceleration limit", Vec(*wanted), self.moving)

        most = limits.max_turn_acceleration * dt
        turn = clamp(turn, -limits.max_turn_rate, limits.max_turn_rate)
        turn = self.turning = clamp(turn, self.turning - most, self.turning + most)

        heading = robot.heading + turn * dt / 2  # the robot turns while it obeys
        c, s = cos(heading), sin(heading)
        kick, chip = self._kicker.allow(world, robot, intent.kick, intent.chip)
        dribble = bool(intent.dribble) and limits.dribbler
        command = Command(vx * c + vy * s, vy * c - vx * s, turn, kick, chip, dribble)
        if (share := limits.wheels.share(command)) < 1:  # driving and turning share the wheels
            world.draw.overruled(robot.id, "Wheels' top speed: the command is scaled down")
            self.moving, self.turning = self.moving * share, turn * share
            return command.scaled(share)
        return command


def _before_walls(world: World, position: Vec, velocity: Vec) -> tuple[float, float]:
    """Brake for the walls. A robot that is past the limit may still drive back."""
    field, limits = world.field, world.limits
    room = limits.radius + (0.0 if field.walled else _WALL_ROOM)
    return (
        _before_wall(position.x, velocity.x, field.wall_x - room, limits.max_acceleration),
        _before_wall(position.y, velocity.y, field.wall_y - room, limits.max_acceleration),
    )


def _before_wall(at: float, speed: float, wall: float, acceleration: float) -> float:
    gap = wall - at if speed > 0 else wall + at
    if gap * acceleration > speed * speed + 0.3:
        return speed
    top = arrival_speed(max(gap, 0.0), acceleration)
    return clamp(speed, -top, top)
