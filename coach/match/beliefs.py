"""The settings as a team's strategy sees them, with what it has learnt in their place."""

from typing import NamedTuple

from coach.model.estimates import Estimates
from coach.model.world import Fleet
from coach.settings import Settings
from coach.settings.robots import RobotSettings
from coach.settings.simulator import SimulatorSettings
from coach.teams import Team


class Beliefs(NamedTuple):
    settings: Settings
    limits: RobotSettings
    fleet: Fleet
    any_dribbler: bool

    @staticmethod
    def of(settings: Settings, team: Team, estimates: Estimates) -> "Beliefs":
        """No estimate raises a limit: they replace only the ball's and the dribblers' physics."""
        own = settings.team(team)
        grip = estimates.grip.value / own.robots.dribbler_grip
        catch = estimates.catch_speed.value / own.robots.catch_speed

        def learnt(limits: RobotSettings) -> RobotSettings:
            if grip == catch == 1:
                return limits
            return limits.replaced(
                dribbler_grip=limits.dribbler_grip * grip, catch_speed=limits.catch_speed * catch
            )

        numbers = own.squad
        mixed = numbers if own.robots.per_robot or own.kick.per_robot else ()
        return Beliefs(
            # A strategy must play the same on a field, so it never sees what a simulator was told.
            settings.replaced(ball=estimates.ball, simulator=_NO_SIMULATOR),
            learnt(own.robots.usual),
            {number: (learnt(own.robots.of(number)), own.kick.of(number)) for number in mixed},
            any(own.robots.of(number).dribbler for number in numbers),
        )


_NO_SIMULATOR = SimulatorSettings()
