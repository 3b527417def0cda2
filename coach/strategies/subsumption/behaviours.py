"""The four behaviours, lowest layer first."""

from coach.strategies.subsumption import actions
from coach.strategies.subsumption.architecture import Behaviour, Watch
from coach.strategies.subsumption.attack import attack
from coach.strategies.subsumption.perceptions import Perception

BEHAVIOURS = (
    Behaviour(
        "Defend",
        actions.defend,
        needs=frozenset(),
        inhibits=(),
        watch=Watch(Perception.CLOSE_TO_BALL, "Attack"),
    ),
    Behaviour(
        "GetOpen",
        actions.get_open,
        needs=frozenset({Perception.CLOSER_TO_THEIR_GOAL}),
        inhibits=("Defend",),
        watch=Watch(Perception.BALL_GETS_PAST, "Attack"),
        latches=True,
    ),
    Behaviour(
        "Follow",
        actions.follow,
        needs=frozenset({Perception.WE_HAVE_BALL}),
        inhibits=("Defend", "GetOpen"),
        watch=Watch(Perception.UNMARKED, "GetOpen"),
    ),
    Behaviour(
        "Attack",
        attack,
        needs=frozenset({Perception.WE_HAVE_BALL, Perception.I_HAVE_BALL}),
        inhibits=("Defend", "GetOpen", "Follow"),
        watch=Watch(Perception.UNMARKED, "GetOpen"),
    ),
)
