"""Penalties: one on one, from far out."""

from collections.abc import Mapping, Sequence

from coach.model.geometry import Vec
from coach.model.world import World
from coach.plays.play import KEEPER, TAKER, Improvise, Play, Step
from coach.referee.state import Phase
from coach.skills.keeping import rush_out


class _Penalty(Play):
    restart, patience = Phase.PENALTY, 20.0

    def rating(self, world: World) -> float:
        return 0.5

    def gives_up(self, world: World) -> bool:
        return False


class PenaltyKick(_Penalty):
    """The attack knows how: see `coach.strategies.modern.penalty`."""

    def steps(self, world: World) -> Sequence[Step]:
        return [{TAKER: Improvise()}]


class RushOut(_Penalty):
    """The keeper charges once the ball is within `reach` half lengths of the goal."""

    ours, reach = False, 0.85

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {KEEPER: self.field.our_goal}

    def steps(self, world: World) -> Sequence[Step]:
        return [{KEEPER: rush_out(world, self.robots[KEEPER], self.reach * self.field.half_length)}]


class RushLate(RushOut):
    """Against a taker that lobs an early keeper."""

    reach = 0.55

    def rating(self, world: World) -> float:
        return 0.4


PENALTIES = (PenaltyKick, RushOut, RushLate)
