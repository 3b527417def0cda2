"""Where each defence stands."""

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.plans import Post, Role
from coach.skills.keeping import in_front_of_area

_LANE_OFFSET = 0.25  # DEF4 hides this far from the passing lane


def waiting_post(world: World, rank: int = 0) -> Post:
    """DEF: in our half, following the ball sideways. Further ranks spread out."""
    field = world.field
    spread = (rank + 1) // 2 * (1 if rank % 2 else -1) * 0.2 * field.half_width
    front = field.area_depth + 4 * world.limits.radius - field.half_length
    x = max(-0.35 * field.half_length, front)
    return Post(Role.DEF, Vec(x, world.ball.position.y * (0.8 if rank == 0 else 0.5) + spread))


def marking_post(world: World, role: Role, passer: Vec, mark: Robot) -> Post:
    """DEF1 to DEF4, against a pass from a point to an opponent."""
    goal, receiver = world.field.our_goal, mark.position
    if role is Role.DEF1:
        spot = passer.between(receiver)
    elif role is Role.DEF2:
        spot = receiver.between(goal)
        rearmost = in_front_of_area(world, goal, receiver)
        spot = rearmost if goal.distance(spot) < goal.distance(rearmost) else spot
    elif role is Role.DEF3:
        spot = in_front_of_area(world, goal, receiver)
    else:
        on_lane, across = passer.between(receiver, 0.75), (receiver - passer).unit().left()
        goal_side = 1 if across.dot(goal - on_lane) > 0 else -1
        spot = on_lane + across * (goal_side * _LANE_OFFSET)
    return Post(role, spot, mark)
