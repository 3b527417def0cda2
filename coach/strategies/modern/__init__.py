"""The strategy that plays to win: trajectories, interception, rated options, defence by threat."""

from collections.abc import Mapping, Sequence
from typing import Any

from coach import set_pieces
from coach.model.intent import Intents
from coach.model.scene import Ball
from coach.model.world import World
from coach.playbook.parts import Attack, Defence
from coach.playbook.playbook import Playbook
from coach.playbook.situation import NO_SCRIPT, Situation
from coach.plays.attacking import ATTACKING
from coach.plays.caller import Caller
from coach.plays.defending import DEFENDING
from coach.plays.penalties import PENALTIES
from coach.plays.performance import Performance
from coach.plays.play import Play
from coach.referee.state import LIVE_PHASES, Phase
from coach.settings import Settings, TeamSettings
from coach.settings.modern import ModernParameters
from coach.strategies.modern.attack import ModernAttack
from coach.strategies.modern.defence import ModernDefence
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.siege import Siege


class Modern(Playbook):
    """To change it, replace `attack`, `defence`, `keeper`, `support`, `navigator` or `plays`."""

    name = "modern"
    parameters: ModernParameters = ModernParameters()
    plays: Sequence[type[Play]] = (*ATTACKING, *DEFENDING, *PENALTIES)

    def values_in(self, settings: TeamSettings) -> Mapping[str, float]:
        """A strategy that derives from this one follows `[modern]` too."""
        return {**settings.modern.stated, **super().values_in(settings)}

    def settings_for(self, values: Mapping[str, float]) -> dict[str, Any]:
        return {"modern": values} if type(self) is Modern else super().settings_for(values)

    def parts(self, settings: Settings) -> tuple[Attack, Defence]:
        self.caller, self._predictions = Caller(self.plays), Predictions()
        self._kicks, self._siege = ModernAttack(self._predictions), Siege()
        self._performance: Performance | None = None
        return self._kicks, ModernDefence(self._predictions)

    def play(self, world: World) -> Intents:
        self._call(world)
        return super().play(world)

    def set_piece(self, world: World) -> Intents:
        performance = self._call(world)
        if performance and world.game.phase is Phase.PENALTY:
            cast = tuple(performance.play.robots.values())
            return {**super().set_piece(world), **super().play(world._replace(ours=cast))}
        intents = performance.waiting(world) if performance else {}
        if world.restart is not Phase.FREE_KICK or len(world.ours) <= 2:
            rest = _without(world, intents)
            return {**super().set_piece(rest), **intents} if rest.ours else intents
        # The others take their places in attack and defence, for the ball where it will lie.
        intents |= set_pieces.take_ball(_without(world, intents))
        if others := _without(world, intents).ours:
            ball = Ball(world.game.spot or world.ball.position)
            roles = super().play(world._replace(ours=others, ball=ball))
            intents |= {n: set_pieces.make_way(world, intent) for n, intent in roles.items()}
        return intents

    def _call(self, world: World) -> Performance | None:
        attacking = self._situation is not None and self._situation.attacking
        called = self._performance = self.caller.call(world, attacking)
        if called and world.draw.watched:
            for part, number in called.parts.items():
                world.draw.explain(number, f"{part} in {type(called.play).__name__}")
        return called

    def _look_ahead(self, situation: Situation) -> None:
        world, situation.script = situation.world, NO_SCRIPT
        self._predictions.update(world, self._siege.parameters(situation, self.parameters))
        if self._performance and world.game.phase in LIVE_PHASES:
            if script := self._performance.script(situation, self._kicks):
                situation.script = script
            else:
                self.caller.end(world)


def _without(world: World, busy: Intents) -> World:
    return world._replace(ours=tuple(robot for robot in world.ours if robot.id not in busy))
