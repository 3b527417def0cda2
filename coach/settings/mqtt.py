"""Telemetry."""

from pydantic import Field

from coach.settings.section import Section


class MqttSettings(Section):
    prefix: str = Field(default="coach", max_length=100, pattern=r"^[\w-]+(/[\w-]+)*$")  # of topics
    world_rate: float = Field(default=10, ge=1, le=60)  # messages a second
    commands: bool = False  # obey referee commands from anyone who may publish on the broker
    ca_file: str = ""  # certificates to trust for mqtts, in place of the system's
