"""Decisions: the world model, tracking, the referee's state, motion, skills and strategies.

The names below are all that a user's strategy needs. They load on first use, so that the window's
and the radio's processes, which import only a few plain types from here, start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coach import skills as skills
    from coach.model.geometry import Vec as Vec
    from coach.model.geometry import wrap as wrap
    from coach.model.intent import Intent as Intent
    from coach.model.intent import Intents as Intents
    from coach.model.scene import Ball as Ball
    from coach.model.scene import Robot as Robot
    from coach.model.world import World as World
    from coach.model.world import nearest as nearest
    from coach.playbook.diagram import RoleDiagram as RoleDiagram
    from coach.referee.state import GameState as GameState
    from coach.referee.state import Phase as Phase
    from coach.settings import Settings as Settings
    from coach.strategy import Strategy as Strategy
    from coach.teams import Stance as Stance
    from coach.teams import Team as Team

_HOMES = {
    "Ball": "model.scene",
    "GameState": "referee.state",
    "Intent": "model.intent",
    "Intents": "model.intent",
    "Phase": "referee.state",
    "Robot": "model.scene",
    "RoleDiagram": "playbook.diagram",
    "Settings": "settings",
    "Stance": "teams",
    "Strategy": "strategy",
    "Team": "teams",
    "Vec": "model.geometry",
    "World": "model.world",
    "nearest": "model.world",
    "wrap": "model.geometry",
}

if not TYPE_CHECKING:
    __all__ = [*_HOMES, "skills"]

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'coach' has no attribute {name!r}")
        return getattr(import_module(f"coach.{_HOMES[name]}"), name)
