"""Firing a kicker only when that is safe for people and for the kicker, and never too hard."""

from collections import deque
from math import hypot, inf

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.skills.aiming import Strike

_REACH = 0.04  # beyond the kicker's face, for a ball that is not closing in
_ARMING_TIME = 0.08  # a closing ball arms the kicker this early, since vision is not exact
_LONGEST_PULSE = 0.25  # a kick is repeated this long at most while the ball stays
_LONGEST_WAIT = 0.4  # armed for this long, the kicker may have fired with no touch seen
_LEAVING_SPEED = 0.5
_STALE_BALL = 0.5
_MEMORY = 0.1  # seconds by which the forecast of a ball's arrival may be early


class RecentBall:
    """A forecast ball has stopped at the kicker when the real one may still be on its way."""

    def __init__(self) -> None:
        self._seen: deque[tuple[float, Vec]] = deque()

    def watch(self, world: World) -> None:
        self._seen.append((world.time, world.ball.velocity))
        while abs(world.time - self._seen[0][0]) > _MEMORY:
            self._seen.popleft()

    def fastest_towards(self, robot: Robot) -> Vec:
        """The velocity with which the ball has lately come fastest at a robot's front."""
        return min((velocity for _, velocity in self._seen), key=Vec.polar(robot.heading).dot)


class KickerGuard:
    """A kick may be sent over several ticks, as radios lose frames; the cool-down follows them."""

    def __init__(self, ball: RecentBall) -> None:
        self._ball = ball
        self._armed = False
        self._touched_at: float | None = None
        self._first_armed = self._last_armed = -inf
        self._fired_at = -inf

    def disarm(self) -> None:
        if self._touched_at is not None:
            self._fired_at = self._last_armed
        self._armed, self._touched_at = False, None

    def allow(self, world: World, robot: Robot, kick: float, chip: float) -> tuple[float, float]:
        if kick <= 0 and not self._armed:
            return 0.0, 0.0
        now, kicker, ball = world.time, world.kicker, world.ball
        ahead, aside = (ball.position - robot.position).rotated(-robot.heading)
        closing, sliding = (robot.velocity - ball.velocity).rotated(-robot.heading)
        if not self._armed and now - self._last_armed >= kicker.cooldown:
            self._first_armed = now
        overdue = now - self._first_armed > _LONGEST_WAIT
        touched = robot.has_ball or closing < -_LEAVING_SPEED or overdue
        if touched and self._armed and self._touched_at is None:
            self._touched_at = now
        # A ball that is forecast to have bounced off may really be arriving just now.
        lead = max(closing, -closing / 2 if self._armed else 0.0) * _ARMING_TIME
        in_front = robot.has_ball or (
            ball.unseen < _STALE_BALL
            and (self._armed or closing > -_LEAVING_SPEED)
            and 0 < ahead < world.contact + _REACH + lead
            and abs(aside) < world.limits.kicker_width / 2 + 0.01 + abs(sliding) * _ARMING_TIME
        )
        spent = self._touched_at is not None and now - self._touched_at > _LONGEST_PULSE
        if kick <= 0 or not in_front or spent or now - self._fired_at < kicker.cooldown:
            self.disarm()
            return 0.0, 0.0
        if (robot.has_ball or overdue) and not self._armed:
            self._touched_at = now
        self._armed, self._last_armed = True, now
        chip = max(chip, 0.0) if kicker.chip else 0.0
        strike = Strike.of(world, robot, self._ball.fastest_towards(robot))
        most = min(strike.hardest(robot.heading, chip > 0), kicker.max_power)
        if kicker.step:
            kick = kicker.step * max(min(round(kick / kicker.step), most // kicker.step), 1)
        if hypot(kick, chip) > most:
            kick, chip = Vec(kick, chip).capped(most)
        return kick, chip
