"""Our kick-offs, corners and free kicks. Points are those of `Play.at`."""

from types import MappingProxyType as Runs

from coach.plays.routine import STRIKER, QuickKick, Routine
from coach.referee.state import Phase

_CORNER = 0.75  # half lengths up the field


class QuickKickOff(QuickKick):
    restart = Phase.KICKOFF


class KickOffToTheWing(Routine):
    """A winger starts on the halfway line, and is served outside their first line."""

    restart, shoots = Phase.KICKOFF, False
    runs = Runs({STRIKER: ((-0.05, 0.8), (0.0, 0.8)), "decoy": ((-0.05, -0.7), (0.55, -0.45))})


class KickOffBackwards(Routine):
    """A safe pass back, while both wingers run."""

    restart, shoots, worth = Phase.KICKOFF, False, 0.35
    runs = Runs(
        {
            STRIKER: ((-0.35, 0.4), (-0.3, 0.45)),
            "left": ((-0.05, 0.85), (0.55, 0.6)),
            "right": ((-0.05, -0.7), (0.55, -0.45)),
        }
    )


class _Corner(Routine):
    def suits(self, x: float) -> bool:
        return x > _CORNER


class CutBack(_Corner):
    """Two drag their markers to the far side, and the striker arrives from deep."""

    runs = Runs(
        {
            STRIKER: ((-0.05, 0.1), (0.5, 0.1)),
            "decoy": ((0.55, -0.2), (0.8, -0.6)),
            "screen": ((0.45, -0.6), (0.62, -0.4)),
        }
    )


class FarSide(_Corner):
    """Two crowd the near side, and the striker comes in behind them."""

    runs = Runs(
        {
            STRIKER: ((0.1, -0.75), (0.56, -0.35)),
            "decoy": ((0.5, 0.1), (0.6, 0.75)),
            "screen": ((0.35, 0.5), (0.8, 0.55)),
        }
    )


class NearSide(_Corner):
    """The striker leaves a group on the far side, and crosses the area's front."""

    runs = Runs(
        {
            STRIKER: ((0.35, -0.5), (0.55, 0.35)),
            "decoy": ((0.5, -0.5), (0.7, -0.5)),
            "screen": ((0.4, -0.7), (0.5, -0.3)),
        }
    )


class _Near(Routine):
    def suits(self, x: float) -> bool:
        return -0.05 < x <= _CORNER


class Square(_Near):
    """A ball across the field, for a striker that arrives from deep."""

    runs = Runs(
        {
            STRIKER: ((-0.1, -0.7), (0.45, -0.45)),
            "decoy": ((0.6, -0.1), (0.75, 0.55)),
            "screen": ((0.5, 0.3), (0.6, 0.7)),
        }
    )


class InBehind(_Near):
    """The striker comes short, then turns for the corner of their area."""

    runs = Runs(
        {
            STRIKER: ((0.2, -0.4), (0.68, -0.5)),
            "decoy": ((0.55, 0.0), (0.6, 0.4)),
            "screen": ((0.1, 0.1), (0.4, 0.05)),
        }
    )


class _Far(Routine):
    shoots = False

    def suits(self, x: float) -> bool:
        return x <= -0.05


class DownTheLine(_Far):
    runs = Runs({STRIKER: ((-0.1, 0.1), (0.3, 0.7)), "runner": ((0.1, -0.6), (0.6, -0.35))})


class SwitchWings(_Far):
    runs = Runs({STRIKER: ((-0.4, -0.6), (0.1, -0.65)), "runner": ((0.2, 0.5), (0.6, 0.35))})


ATTACKING = (
    QuickKickOff,
    KickOffToTheWing,
    KickOffBackwards,
    QuickKick,
    CutBack,
    FarSide,
    NearSide,
    Square,
    InBehind,
    DownTheLine,
    SwitchWings,
)
