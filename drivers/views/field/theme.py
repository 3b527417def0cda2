"""The field view's colours."""

from coach.referee.state import Phase
from coach.teams import Team

BACKGROUND = (13, 17, 25)
CARD = (27, 34, 47)
RAISED = (45, 55, 73)
TEXT = (238, 242, 248)
MUTED = (139, 152, 173)
DIM = (98, 110, 131)
BLACK = (0, 0, 0)
WHITE = (255, 255, 255)

TURF = (38, 122, 72)
TURF_STRIPE = (44, 133, 79)
RUN_OFF = (30, 100, 61)
LINES = (232, 244, 235)
WALL = (58, 69, 88)
NET = (17, 40, 31)
BALL = (255, 126, 28)

GO = (72, 207, 133)
WARNING = (255, 181, 71)
ALARM = (255, 99, 99)
RESTART = (137, 196, 255)
WHAT_IF = (196, 160, 255)

TEAM = {Team.BLUE: (56, 139, 255), Team.YELLOW: (255, 211, 46)}
ON_TEAM = {Team.BLUE: WHITE, Team.YELLOW: (38, 30, 4)}
TEAM_ON_TURF = {Team.BLUE: (150, 201, 255), Team.YELLOW: (255, 229, 128)}
PHASE = {Phase.HALT: ALARM, Phase.TIMEOUT: ALARM, Phase.STOP: WARNING, Phase.PLAY: GO}
