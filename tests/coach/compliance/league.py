"""A Division B field on which blue is coached, and the umpire or a game controller is in charge."""

from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.referee.controller.follower import Follower
from coach.referee.controller.message import ControllerCommand, ControllerMessage, Stage, TeamInfo
from coach.referee.events import Call, Event
from coach.referee.referee import Referee
from coach.referee.state import GameState, Phase
from coach.referee.umpire import Umpire
from coach.teams import Side, Team
from drivers.match.match import Match
from drivers.settings_file import load_settings

BLUE, YELLOW = Team.BLUE, Team.YELLOW
LIVE = (Phase.PLAY, Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY)


class League:
    """Places are as blue sees them, attacking +x, whichever side it really has."""

    def __init__(self, strategy, ours, theirs=None, ball=(0, 0), *, side=Side.LEFT, **options):
        places = {BLUE: ours, YELLOW: theirs or {}}
        ids = {team.value: {"ids": sorted(places[team]) or [0]} for team in Team}
        settings = load_settings(options.get("config", "division-b")).overridden(ids)
        self.settings = settings.overridden(options.get("overrides", {}))
        self.sign = 1 if side is Side.LEFT else -1
        self.referee = self.official(side)
        opponent = options.get("opponent")
        teams = {"blue": strategy, "yellow": opponent, "team": "both" if opponent else "blue"}
        self.match = Match(config=self.settings, seed=0, referee=self.referee, **teams)
        self.match.step()  # the umpire lines up first
        if not theirs:
            self.match.simulator.remove(YELLOW, 0)
        robots = [
            Robot(team, number, Vec(*at) * self.sign, (Vec(*ball) - Vec(*at)).angle + self.turn)
            for team in Team
            for number, at in places[team].items()
        ]
        self.match.place(Placement(Ball(Vec(*ball) * self.sign), tuple(robots)))
        self.run(0.3)

    @property
    def turn(self):
        return Vec(self.sign, 0).angle

    def official(self, side):
        referee = Referee(self.settings, blue_side=side, automatic=True, can_place=True)
        referee.call(Event(Call.HALT))
        return referee

    def start(self, call, team=None):
        """The umpire's restart where the ball lies, up to the moment at which it may be taken."""
        self.match.call(Event(call, team))
        self.match.call(Event(Call.PLAY))
        self.run(8, until=lambda: self.game.phase in LIVE)

    def play_on(self):
        self.referee.restore(GameState(blue_side=self.game.blue_side))
        self.match.call(Event(Call.PLAY))

    def step(self):
        self.match.step()

    def run(self, seconds, until=None, watch=None):
        """Returns what `watch` gave at each tick."""
        seen = []
        for _ in range(round(seconds / self.match.simulator.period)):
            self.step()
            seen.append(watch and watch())
            if until and until():
                return seen
        assert until is None, f"not by {seconds} s: {self.game.phase}, {self.ball}, {self.roles}"
        return seen

    @property
    def game(self):
        return self.referee.state

    @property
    def truth(self):
        return self.match.simulator.truth()

    @property
    def ball(self):
        return self.truth.ball.position * self.sign

    @property
    def ours(self):
        return {r.id: r.position * self.sign for r in self.truth.robots if r.team is BLUE}

    @property
    def top_speed(self):
        return max(robot.velocity.length for robot in self.truth.robots if robot.team is BLUE)

    @property
    def nearest(self):
        return min(position.distance(self.ball) for position in self.ours.values())

    @property
    def roles(self):
        return {r.id: r.role for r in self.match.tick.coaches[BLUE].report().robots}

    @property
    def fouls(self):
        return [foul.rule for foul in self.referee.recent_fouls if foul.team is BLUE]


class Controlled(League):
    """A game controller's messages go through the follower, and an umpire only looks on."""

    def official(self, side):
        self.umpire, self._fouls, self._live = Umpire(self.settings), [], False
        self.message = ControllerMessage(
            Stage.NORMAL_FIRST_HALF,
            ControllerCommand.HALT,
            0,
            blue=TeamInfo(goalkeeper=min(self.settings.blue.ids)),
            blue_team_on_positive_half=side is Side.RIGHT,
        )
        self.rulings = []
        return Follower(self.settings)

    def command(self, name, **fields):
        counter = self.message.command_counter + 1
        self.tell(command=ControllerCommand[name], command_counter=counter, **fields)

    def tell(self, **fields):
        self.message = self.message._replace(**fields)
        self.step()

    def step(self):
        now = self.match.simulator.time
        self.referee.receive(self.message._replace(packet_timestamp=now), now)
        self.match.step()
        live = self.game.phase in LIVE
        if live and not self._live:
            self.umpire.play_started(self.game._replace(spot=self.truth.ball.position))
        elif self._live and not live:
            self.umpire.play_stopped()
        self._live = live
        watch = self.umpire.watch_play if live else self.umpire.watch_stoppage
        if ruling := watch(self.truth, self.game):
            self._fouls += ruling.fouls
            self.rulings += [ruling.event] if ruling.event else []

    @property
    def fouls(self):
        return [foul.rule for foul in self._fouls if foul.team is BLUE]
