"""The strategy that plays to win: trajectories, interception, rated options, defence by threat."""

from collections.abc import Mapping
from typing import Any

from coach.model.intent import Intents
from coach.model.world import World
from coach.playbook.parts import Attack, Defence
from coach.playbook.playbook import Playbook
from coach.referee.state import Phase
from coach.settings import Settings, TeamSettings
from coach.settings.modern import ModernParameters
from coach.strategies.modern.attack import ModernAttack
from coach.strategies.modern.defence import ModernDefence
from coach.strategies.modern.predictions import Predictions


class Modern(Playbook):
    name = "modern"
    parameters: ModernParameters = ModernParameters()

    def values_in(self, settings: TeamSettings) -> Mapping[str, float]:
        """A strategy that derives from this one follows `[modern]` too."""
        return {**settings.modern.stated, **super().values_in(settings)}

    def settings_for(self, values: Mapping[str, float]) -> dict[str, Any]:
        return {"modern": values} if type(self) is Modern else super().settings_for(values)

    def parts(self, settings: Settings) -> tuple[Attack, Defence]:
        predictions = Predictions()
        return ModernAttack(predictions), ModernDefence(predictions)

    def set_piece(self, world: World) -> Intents:
        game = world.game
        if game.phase is Phase.STOP and game.next_phase is Phase.FREE_KICK and len(world.ours) > 2:
            # Keep marking and supporting: only the robot at the ball needs other orders.
            lined_up = super().set_piece(world)
            at_ball = {n: i for n, i in lined_up.items() if i.role in ("Taker", "Blocker")}
            others = tuple(robot for robot in world.ours if robot.id not in at_ball)
            return {**self.play(world._replace(ours=others)), **at_ball}
        return super().set_piece(world)
