"""What our team says to the league's game controller."""

from typing import Annotated, Literal

from coach.settings.section import ANY_CASE, Port, Section


class GameControllerSettings(Section):
    team_port: Port = 10008  # TCP, on the computer that sends the Referee packets; 0 only listens
    key_file: str = ""  # the team's private RSA key, as PEM, if the controller has its public key
    # Whether play goes on while the opponents have a robot too many. "auto": while we attack.
    advantage: Annotated[Literal["auto", "stop", "continue"], ANY_CASE] = "auto"
