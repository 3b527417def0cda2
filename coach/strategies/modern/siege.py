"""Taking more risks against a pair that does nothing but defend."""

from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.settings.modern import ModernParameters
from coach.skills.keeping import shot_on_goal
from coach.strategies.modern.predictions import SHOT_SPEED
from coach.strategies.modern.specs import is_a_pair

_CARRIED = 0.5  # seconds with the ball in our half
_STAGES = 4
_CAUTIOUS = ("pair_possession", "pair_exposure", "pair_first_touch")
# Defenders that wait cut no passes and are ready for shots. A firm pass back outruns them.
_AT_LEAST = {"pair_crossing": 6.0, "alertness": 0.09}


class Siege:
    def __init__(self) -> None:
        self._threatened_at = 0.0  # on the game's clock
        self._bold = ModernParameters()
        self._made_for = self._bold, 0

    def parameters(self, situation: Situation, usual: ModernParameters) -> ModernParameters:
        """The `usual` ones, or ever bolder ones while our goal is left in peace."""
        world, carrier = situation.world, situation.their_carrier
        if not is_a_pair(world):
            return usual
        attack = carrier and carrier.position.x < 0 and situation.age > _CARRIED
        shot = not situation.attacking and world.ball.velocity.x < -SHOT_SPEED
        if (attack and world.game.phase is Phase.PLAY) or (shot and shot_on_goal(world)):
            self._threatened_at = world.game.clock
        peace = world.game.clock - self._threatened_at
        stage = min(int(peace / max(usual.pair_siege, 1e-3)), _STAGES)
        if stage <= 0:
            return usual
        if (usual, stage) != self._made_for:
            self._made_for, self._bold = (usual, stage), _bolder(usual, stage)
        return self._bold


def _bolder(usual: ModernParameters, stage: int) -> ModernParameters:
    kept = (1 - usual.pair_boldness) ** stage
    changes = {key: kept * getattr(usual, key) for key in _CAUTIOUS}
    if stage > 1:
        changes["pair_anticipation"] = kept * usual.pair_anticipation
        changes["pair_pass_speed"] = max(usual.pair_pass_speed, usual.pass_speed)
        changes |= {key: max(getattr(usual, key), least) for key, least in _AT_LEAST.items()}
    return usual.replaced(**changes)
