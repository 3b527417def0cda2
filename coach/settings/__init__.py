"""Everything that a preset or a user's settings file holds."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Any

import pydantic

from coach.settings.ball import BallSettings
from coach.settings.classic import ClassicSettings
from coach.settings.field import Field
from coach.settings.game_controller import GameControllerSettings
from coach.settings.gamepad import GamepadSettings
from coach.settings.latency import LatencySettings
from coach.settings.modern import ModernParameters
from coach.settings.mqtt import MqttSettings
from coach.settings.network import NetworkSettings
from coach.settings.positioning import PositioningSettings
from coach.settings.radio import RadioSettings
from coach.settings.robots import KickSettings, RobotSettings
from coach.settings.rules import RuleSettings
from coach.settings.safety import SafetySettings
from coach.settings.section import RobotId, Section
from coach.settings.simulator import SimulatorSettings
from coach.teams import Team

# Top-level keys that apply to both teams unless [blue] or [yellow] says otherwise.
SHARED_BY_TEAMS = ("ids", "robots", "kick", "radio", "learn", "modern", "parameters")


class TeamSettings(Section):
    name: str = pydantic.Field(min_length=1, max_length=40)
    ids: tuple[RobotId, ...] = pydantic.Field(min_length=1, max_length=11)
    spares: tuple[RobotId, ...] = ()  # each plays only in place of a missing or dead robot
    robots: RobotSettings
    kick: KickSettings
    radio: RadioSettings = pydantic.Field(default_factory=RadioSettings)
    learn: bool = True  # whether estimates from play replace the settings
    modern: ModernParameters = pydantic.Field(default_factory=ModernParameters)
    # The parameters of users' strategies, by their names in lower case.
    parameters: dict[str, dict[str, float]] = pydantic.Field(default_factory=dict)
    # To play one belief against another: what this team takes [ball] and [latency] to be.
    ball: BallSettings | None = None
    latency: LatencySettings | None = None

    @property
    def squad(self) -> tuple[int, ...]:
        return self.ids + self.spares

    @pydantic.model_validator(mode="after")
    def _ids_differ(self) -> "TeamSettings":
        if len(set(self.squad)) < len(self.squad):
            raise ValueError("an id stands twice in ids and spares")
        return self


class Settings(Section):
    field: Field
    ball: BallSettings = pydantic.Field(default_factory=BallSettings)
    rules: RuleSettings
    blue: TeamSettings
    yellow: TeamSettings
    latency: LatencySettings = pydantic.Field(default_factory=LatencySettings)
    simulator: SimulatorSettings = pydantic.Field(default_factory=SimulatorSettings)
    network: NetworkSettings = pydantic.Field(default_factory=NetworkSettings)
    game_controller: GameControllerSettings = pydantic.Field(default_factory=GameControllerSettings)
    safety: SafetySettings = pydantic.Field(default_factory=SafetySettings)
    gamepad: GamepadSettings = pydantic.Field(default_factory=GamepadSettings)
    mqtt: MqttSettings = pydantic.Field(default_factory=MqttSettings)
    positioning: PositioningSettings = pydantic.Field(default_factory=PositioningSettings)
    classic: ClassicSettings

    @pydantic.model_validator(mode="before")
    @classmethod
    def _complete_own_beliefs(cls, keys: Any) -> Any:
        """A team's own `ball` or `latency` need only state what differs from the shared table."""
        for team, name in product(Team, ("ball", "latency")):
            with suppress(KeyError, TypeError):  # absent, or refused later
                own = {**keys[name], **keys[team.value][name]}
                keys = merge(keys, {team.value: {name: own}})
        return keys

    def team(self, team: Team) -> TeamSettings:
        return self.blue if team is Team.BLUE else self.yellow

    def overridden(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with some keys changed, nested as in a settings file."""
        return Settings.model_validate(merge(self.stated, share_out(changes)))


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    # A file names a robot by "3", and checked settings by 3.
    written = {str(key): key for key in base}
    for name, value in changes.items():
        key = written.get(str(name), name)
        old = merged.get(key)
        both_tables = isinstance(old, Mapping) and isinstance(value, Mapping)
        merged[key] = merge(merged[key], value) if both_tables else value
    return merged


def share_out(layer: Mapping[str, Any]) -> dict[str, Any]:
    """Move the keys that both teams share into each team's own table."""
    shared = {key: value for key, value in layer.items() if key in SHARED_BY_TEAMS}
    rest = {key: value for key, value in layer.items() if key not in SHARED_BY_TEAMS}
    return merge({team.value: shared for team in Team}, rest)
