"""Taking more risks against a pair that does nothing but defend."""

from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.settings.modern import ModernParameters
from coach.skills.keeping import shot_on_goal
from coach.strategies.modern.predictions import SHOT_SPEED
from coach.strategies.modern.specs import is_a_pair

_CARRIED = 0.5  # seconds with the ball in our half
_CAUTIOUS = ("pair_possession", "pair_exposure", "pair_first_touch")


class Siege:
    def __init__(self) -> None:
        self._threatened_at = 0.0  # on the game's clock
        self._usual = self._bold = ModernParameters()

    def parameters(self, situation: Situation, usual: ModernParameters) -> ModernParameters:
        """The `usual` ones, or bolder ones once our goal has long been left in peace."""
        world, carrier = situation.world, situation.their_carrier
        if not is_a_pair(world):
            return usual
        attack = carrier and carrier.position.x < 0 and situation.age > _CARRIED
        shot = not situation.attacking and world.ball.velocity.x < -SHOT_SPEED
        if (attack and world.game.phase is Phase.PLAY) or (shot and shot_on_goal(world)):
            self._threatened_at = world.game.clock
        if world.game.clock - self._threatened_at < usual.pair_siege:
            return usual
        if usual is not self._usual:
            kept = 1 - usual.pair_boldness
            self._usual = usual
            self._bold = usual.replaced(**{key: kept * getattr(usual, key) for key in _CAUTIOUS})
        return self._bold
