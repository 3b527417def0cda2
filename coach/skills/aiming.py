"""The kick model turned round: the heading and the power that give the kick that is wanted."""

from math import atan2, hypot, sqrt, tan

from coach.model.ball_model import GRAVITY
from coach.model.estimates import KICK_SCATTER, KickerEstimates
from coach.model.geometry import ZERO, Vec, wrap
from coach.model.kick_model import leaving_velocity
from coach.model.scene import Robot
from coach.model.world import World
from coach.settings.ball import BallSettings

SPEED_LIMIT = 6.5  # m/s, by the league's rules
_HARDEST = 6.1  # m/s however well the kicker is known, since referees misread speeds too
_SIGMAS = 3.0  # by which a kick must be expected to stay under the limit
_BOUNDED_SIGMAS = 2.0  # the same for rebound and carry, which lie between 0 and 1
_WORST_ERROR = 0.28  # the share by which even an untried kicker is not taken to be stronger
_SOFTEST_CAP = 1.0  # m/s


class Strike:
    """A ball meeting a robot's kicker. Velocities and headings are in the field's axes."""

    __slots__ = ("ball", "kicker", "moving")

    def __init__(self, kicker: KickerEstimates, ball: Vec = ZERO, moving: Vec = ZERO) -> None:
        self.kicker, self.ball, self.moving = kicker, ball, moving

    @staticmethod
    def of(world: World, robot: Robot, ball: Vec, motion: float = 1.0) -> "Strike":
        """For a ball with some velocity, when the robot still has a share of its `motion`."""
        moving = robot.velocity + Vec.polar(robot.heading, world.contact * robot.spin).left()
        return Strike(world.estimates.kicker(robot.id), ball, moving * motion)

    def added(self, heading: float) -> Vec:
        """What the ball's and the robot's motion add to a kick, forward and left."""
        kicker, ball, moving = (
            self.kicker,
            self.ball.rotated(-heading),
            self.moving.rotated(-heading),
        )
        return leaving_velocity(
            0.0, ball, moving, kicker.rebound.value, kicker.slide.value, kicker.carry.value
        )

    def doubt(self, heading: float) -> Vec:
        """About one standard deviation of `added`. Forwards, errors are taken to add up."""
        kicker, moving = self.kicker, self.moving.rotated(-heading)
        meeting = self.ball.rotated(-heading) - moving * kicker.carry.value
        carried = moving * kicker.carry.spread
        return Vec(
            abs(kicker.rebound.spread * meeting.x) + abs((1 + kicker.rebound.value) * carried.x),
            hypot(kicker.slide.spread * meeting.y, (1 - kicker.slide.value) * carried.y),
        )

    def direction(self, heading: float, speed: float) -> float:
        """Which way the ball goes from a kick of `speed` m/s."""
        forward, left = self.added(heading)
        return heading + atan2(left, max(speed + forward, 0.1))

    def heading_for(self, direction: float, speed: float) -> float:
        """The heading with which a kick of `speed` m/s sends the ball in a direction."""
        heading = direction
        for _ in range(3):
            heading += wrap(direction - self.direction(heading, speed))
        return heading

    def aim_error(self, heading: float, speed: float) -> float:
        """One standard deviation of `direction`, from what is not known of the kicker."""
        (forward, left), doubt = self.added(heading), self.doubt(heading)
        forward += speed
        along = hypot(doubt.x, speed * speed_error(self.kicker))
        return hypot(doubt.y * forward, along * left) / max(forward**2 + left**2, 0.01)

    def hardest(self, heading: float, chipped: bool = False) -> float:
        """The most power with which the ball stays under the league's speed limit."""
        (forward, left), doubt = self.added(heading), self.doubt(heading)
        room = sqrt(max(SPEED_LIMIT**2 - (abs(left) + doubt.y) ** 2, 0.0)) - forward
        # A few blocked kicks make a kicker look weak, so in doubt it has its full strength.
        worst = max(_WORST_ERROR, 1 / strength(self.kicker, chipped) - 1)
        # A few even kicks do not prove an even kicker.
        error = min(_SIGMAS * speed_error(self.kicker, chipped, KICK_SCATTER), worst)
        if self._is_untried():  # weak teammates do not prove this one weak
            error = max(error, (1 + _WORST_ERROR) / strength(self.kicker, chipped) - 1)
        speed = (room - _BOUNDED_SIGMAS * doubt.x) / (1 + error)
        speed = min(speed, room - (SPEED_LIMIT - _HARDEST))
        return max(speed, _SOFTEST_CAP) / strength(self.kicker, chipped)

    def _is_untried(self) -> bool:
        flat, chips = self.kicker.strength, self.kicker.chip_strength
        return not (flat.samples or chips.samples) and flat.spread > KICK_SCATTER * flat.value


def strength(kicker: KickerEstimates, chipped: bool = False) -> float:
    """The ball's speed for each unit of power."""
    return kicker.chip_strength.value if chipped else kicker.strength.value


def powers(world: World, robot: Robot, forward: float, upwards: float) -> tuple[float, float]:
    """The kick and chip with which this robot gives the ball these speeds."""
    per_power = strength(world.estimates.kicker(robot.id), chipped=upwards > 0)
    return forward / per_power, upwards / per_power


def speed_error(
    kicker: KickerEstimates, chipped: bool = False, least_scatter: float = 0.0
) -> float:
    """One standard deviation of the next kick's speed, as a share of it."""
    estimate = kicker.chip_strength if chipped else kicker.strength
    return hypot(estimate.spread / estimate.value, max(kicker.scatter, least_scatter))


def chip_error(kicker: KickerEstimates) -> float:
    """One standard deviation of the next chip's length, as a share of it."""
    angle = kicker.chip_angle
    by_angle = 2 * angle.spread / tan(2 * angle.value) if angle.value else 0.0
    return hypot(2 * speed_error(kicker, chipped=True), by_angle)


def chip_reach(ball: BallSettings) -> float:
    """How many first hops away a chip has bounced low enough to be received: after three."""
    return 1 + ball.first_hop_ratio * ball.bounce * (1 + ball.bounce)


def chip_launch(length: float, angle: float, upwards: float) -> tuple[float, float]:
    """The forward and upward speeds of a chip that first lands `length` away.

    A chipper with a fixed `angle` leaves no choice. With an angle of 0, it leaves at `upwards`.
    """
    if angle > 0:
        upwards = sqrt(length * GRAVITY * tan(angle) / 2)
    return length * GRAVITY / (2 * max(upwards, 1e-6)), upwards
