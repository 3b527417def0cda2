"""Where vision, grSim and the game controller are."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, StringConstraints

from coach.settings.section import ANY_CASE, Port, Section

Senders = Annotated[
    tuple[Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)], ...],
    BeforeValidator(lambda given: given.split(",") if isinstance(given, str) else given),
]


class NetworkSettings(Section):
    """Addresses are ADDR:PORT, multicast or unicast."""

    vision: str = "224.5.23.2:10006"  # SSL-Vision
    grsim_vision: str = "224.5.23.2:10020"
    tracked_vision: str = "224.5.23.2:10010"
    game_controller: str = "224.5.23.1:10003"
    # Whose packets to use: each is IP, IP:PORT, or the name or identifier in the packets.
    vision_from: Senders = ()
    game_controller_from: Senders = ()
    # "simulation" uses the next three ports; "grsim", for grSim 2.5 and older, uses the last.
    grsim_protocol: Annotated[Literal["simulation", "grsim"], ANY_CASE] = "simulation"
    control_port: Port = 10300
    blue_port: Port = 10301
    yellow_port: Port = 10302
    grsim_port: Port = 20011
