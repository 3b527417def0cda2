"""The pattern of most attacking set pieces: robots shake off their markers, and one is served."""

from collections.abc import Mapping, Sequence

from coach.model.geometry import Vec
from coach.model.world import World
from coach.plays.play import TAKER, Improvise, PassTo, Play, Run, Shoot, Step

STRIKER = "striker"
_AT_HOME = 3  # robots without a run: the keeper, a defender and the taker

Spot = tuple[float, float]  # see `Play.at`


class Routine(Play):
    runs: Mapping[str, tuple[Spot, Spot]]  # by part: from where, and to where
    shoots = True  # False: the striker is left to decide, as it is far from the goal
    worth = 0.4

    def applies(self, world: World) -> bool:
        return len(world.ours) >= _AT_HOME + 1 and self.suits(self.spot.x / self.field.half_length)

    def suits(self, x: float) -> bool:
        """Whether it is for a ball that lies `x` half lengths up the field."""
        return True

    def rating(self, world: World) -> float:
        """Less if an opponent stands where the striker is to meet the ball, or that is too near."""
        point = self.at(*self.runs[STRIKER][1])
        room = min((point.distance(robot.position) for robot in world.theirs), default=1.0)
        return self.worth * min(0.7 + room, 1.0) * min(point.distance(self.spot) / 1.5, 1.0) ** 2

    def line_up(self, world: World) -> Mapping[str, Vec]:
        parts = list(self.runs.items())[: max(len(self.robots) - 1, len(world.ours) - _AT_HOME)]
        return {part: self.at(*start) for part, (start, _) in parts}

    def steps(self, world: World) -> Sequence[Step]:
        runs = {part: Run(self.at(*self.runs[part][1])) for part in self.robots if part != TAKER}
        serve: Step = {**runs, TAKER: PassTo(STRIKER, runs[STRIKER].point, insist=False)}
        return [serve, {STRIKER: Shoot()}] if self.shoots else [serve]


class QuickKick(Play):
    """Whatever rates best, at once. It is all that a pair needs."""

    def rating(self, world: World) -> float:
        """High if the goal is open, and within reach."""
        goal = self.field.their_goal
        near = self.spot.distance(goal) < 0.8 * self.field.half_length and self.spot.x < goal.x - 1
        outfield = [
            r for r in world.blockers(self.spot, goal) if not self.field.in_area(r.position)
        ]
        return 0.45 if near and not outfield else 0.25

    def steps(self, world: World) -> Sequence[Step]:
        return [{TAKER: Improvise()}]
