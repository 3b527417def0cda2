"""Learning during play how hard our kicks really are."""

from coach.model.geometry import clamp
from coach.model.scene import Robot
from coach.model.world import World
from coach.skills.kicking import launch_speed

_READ_AFTER = 0.25  # seconds: the ball has stopped sliding, and the tracker has settled
_WEIGHT = 0.2  # of each kick
_PLAUSIBLE = (0.6, 1.5)


class PassCorrection:
    """Compares flat kicks with the kick curve, which drifts with batteries and carpets."""

    def __init__(self) -> None:
        self.strength = 1.0  # the ball's real speed over what the settings promise
        self._pending: tuple[float, float] | None = None  # when, and at what promised speed

    def aiming(self, world: World, carrier: Robot, power: float) -> None:
        """Called while a robot has the ball, with the power of the flat pass it plans, or 0."""
        speed = launch_speed(world, world.kicker.curve(carrier.id), power)
        self._pending = (world.time, speed) if speed and carrier.has_ball else None

    def watch(self, world: World) -> None:
        if self._pending is None or world.time - self._pending[0] < _READ_AFTER:
            return
        (kicked, speed), self._pending = self._pending, None
        ball, model = world.ball, world.settings.ball
        age = world.time - kicked
        free = all(
            robot.position.distance(ball.position) > 2 * world.contact for robot in world.robots
        )
        seen = (ball.velocity.length + model.roll_deceleration * age / 2) / (
            speed * model.roll_ratio
        )
        if free and age < 2 * _READ_AFTER and clamp(seen, *_PLAUSIBLE) == seen:
            self.strength += _WEIGHT * (seen - self.strength)
