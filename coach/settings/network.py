"""Where vision, grSim and the game controller are."""

from coach.settings.section import Section


class NetworkSettings(Section):
    vision: str = "224.5.23.2:10006"
