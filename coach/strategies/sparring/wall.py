"""Defenders who wait at their area and follow the ball, as many course teams do."""

from math import copysign

from coach import Intents, Strategy, Vec, World, nearest, skills
from coach.skills.keeping import hold_the_line, in_front_of_area

REACH = 0.3  # a loose ball this near is cleared


class Wall(Strategy):
    name = "wall"

    def play(self, world: World) -> Intents:
        ball, field = world.ball.position, world.field
        wall = [robot for robot in world.ours if robot.id != world.keeper_id]
        intents = {}
        if keeper := world.robot(world.keeper_id):
            intents[keeper.id] = skills.keep_goal(world, keeper).named("Keeper")
        first = nearest(wall or world.ours, ball)
        loose = first is nearest(world.robots, ball) and world.ball.velocity.length < 0.5
        if first and (world.our_restart or (loose and first.position.distance(ball) < REACH)):
            wing = Vec(field.half_length, copysign(0.8 * field.half_width, ball.y))
            intents[first.id] = skills.shoot(world, first, wing).named("Clear")
            wall = [robot for robot in wall if robot is not first]
        centre = in_front_of_area(world, field.our_goal, ball)
        across = (ball - field.our_goal).unit().left() * (2.1 * world.limits.radius)
        for rank, robot in enumerate(sorted(wall, key=lambda r: r.position.dot(across))):
            spot = centre + across * (rank - (len(wall) - 1) / 2)
            intents[robot.id] = hold_the_line(world, robot, spot, Vec(0.0, 0.0)).named("Wall")
        return intents
