"""Telemetry."""

from coach.settings.section import Section


class MqttSettings(Section):
    prefix: str = "coach"
