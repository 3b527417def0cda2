"""In words, for the window: what the rules and guards have done to a robot's intent."""

from collections.abc import Iterator

from coach.compliance.zones import Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.world import World
from coach.referee.state import Phase

_NOTICEABLE = 0.01  # metres


def show(world: World, robot_id: int, zones: Zones, *intents: Intent) -> None:
    for rule in _on_intent(world, zones, *intents):
        world.draw.overruled(robot_id, rule)


def _on_intent(
    world: World, zones: Zones, wanted: Intent, relieved: Intent, legal: Intent
) -> Iterator[str]:
    """Takes the strategy's intent, the same after the stall guard, and that after the rules."""
    if relieved is not wanted:
        yield "Stall guard: it has pushed for too long"
    if (moved := relieved.target.distance(legal.target)) > _NOTICEABLE:
        yield f"{_rule_against(world, zones, relieved.target)}: target moved by {moved:.2f} m"
    rule = "Stoppage rules" if zones.ball else "Rules on handling the ball"
    for part in ("kick", "chip", "dribble"):
        before, after = getattr(relieved, part), getattr(legal, part)
        if after < before:
            yield f"{rule}: {'weaker' if after else 'no'} {part}"


def _rule_against(world: World, zones: Zones, target: Vec) -> str:
    if zones.refuge is not None or (zones.ball and zones.ball.clearance(target)[1] < 0):
        return "Distance from the ball"
    if any(area.clearance(target)[1] < 0 for area in zones.areas):
        return "Defence area"
    if world.game.phase is not Phase.PLAY and world.field.contains(target):
        return f"Positions at a {world.game.phase}"
    return "Edge of the field"
