"""Where vision, grSim and the game controller are."""

from typing import Annotated, Literal

from coach.settings.section import ANY_CASE, Port, Section


class NetworkSettings(Section):
    """Addresses are ADDR:PORT, multicast or unicast."""

    vision: str = "224.5.23.2:10006"  # SSL-Vision
    grsim_vision: str = "224.5.23.2:10020"
    tracked_vision: str = "224.5.23.2:10010"
    game_controller: str = "224.5.23.1:10003"
    # "simulation" uses the next three ports; "grsim", for grSim 2.5 and older, uses the last.
    grsim_protocol: Annotated[Literal["simulation", "grsim"], ANY_CASE] = "simulation"
    control_port: Port = 10300
    blue_port: Port = 10301
    yellow_port: Port = 10302
    grsim_port: Port = 20011
