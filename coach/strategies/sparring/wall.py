"""Defenders who wait at their area and follow the ball, as many course teams do."""

from coach import Intents, Strategy, World, nearest, skills
from coach.skills.keeping import in_front_of_area

REACH = 0.3  # a loose ball this near is cleared


class Wall(Strategy):
    name = "wall"

    def play(self, world: World) -> Intents:
        ball, field = world.ball.position, world.field
        outfield = [robot for robot in world.ours if robot.id != world.keeper_id]
        centre = in_front_of_area(world, field.our_goal, ball)
        across = (ball - field.our_goal).unit().left() * (2.2 * world.limits.radius)
        intents = {}
        for rank, robot in enumerate(sorted(outfield, key=lambda r: r.position.dot(across))):
            spot = centre + across * (rank - (len(outfield) - 1) / 2)
            intents[robot.id] = skills.go_to(world, robot, spot).named("Wall")
        if keeper := world.robot(world.keeper_id):
            intents[keeper.id] = skills.keep_goal(world, keeper).named("Keeper")
        first = nearest(outfield or world.ours, ball)
        loose = first is nearest(world.robots, ball) and world.ball.velocity.length < 0.5
        if first and (world.our_restart or (loose and first.position.distance(ball) < REACH)):
            intents[first.id] = skills.shoot(world, first).named("Clear")
        return intents
