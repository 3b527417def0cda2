"""Keeping our share of any collision with an opponent under the crash rule's speed."""

from math import hypot

from coach.compliance.braking import brake_to_touch
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World

_CONTACT_SPEED = 0.5  # ours towards an opponent on meeting it; 1.5 between both is a crash
_CAUTION = 0.75  # of our brakes; the rest is for an opponent that turns towards us
_HARMLESS = 1.0  # between both
_BLAMELESS = 0.5  # slower than the opponent by this, a crash is its foul


def without_crash(world: World, robot: Robot, velocity: Vec) -> Vec:
    (x, y), (vx, vy) = robot.position, robot.velocity
    speed = max(velocity.length, hypot(vx, vy))
    if speed < _CONTACT_SPEED:
        return velocity
    width, acceleration = 2 * world.limits.radius, _CAUTION * world.limits.max_acceleration
    braking_time = speed / acceleration
    reach = width + braking_time * (0.7 * speed + 1.0)
    for other in world.theirs:
        ox, oy = other.position
        dx, dy = ox - x, oy - y
        if not (-reach < dx < reach and -reach < dy < reach):
            continue
        ux, uy = other.velocity
        cx, cy = vx - ux, vy - uy
        approach = dx * cx + dy * cy
        if approach <= 0:
            continue
        distance, rate = hypot(dx, dy), hypot(cx, cy)
        if abs(dx * cy - dy * cx) > (1.4 * width + 0.1 * distance) * rate:
            continue  # we will pass each other
        away = Vec(-dx / distance, -dy / distance)
        oncoming = max(ux * away.x + uy * away.y, 0.0)
        gap = max(distance - width - 0.45 * oncoming * braking_time, 0.0)
        velocity = brake_to_touch(velocity, robot.velocity, away, gap, acceleration, _CONTACT_SPEED)
        if oncoming > _HARMLESS:
            # The faster robot is blamed, even if it is only crossing the other's way.
            seconds = max(distance - width, 0.0) * distance / approach
            top = hypot(ux, uy) - _BLAMELESS + 0.8 * acceleration * seconds
            velocity = velocity.capped(top)
    return velocity
