"""A real field on simulated time, with a person who can lift robots and spoil the cameras."""

from coach import Ball, GameState, Intent, Match, Phase, Placement, Robot, Strategy, Team, Vec
from coach.commands import STOP
from coach.referee.fixed import FixedReferee
from drivers.backends.simulated_field import SimulatedField
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings
from drivers.simulator import Simulator

BLUE, YELLOW = Team.BLUE, Team.YELLOW


class Shuttle(Strategy):
    """Each robot drives up and down its own lane for ever."""

    broken = None  # or the kind of error to raise

    def play(self, world):
        if self.broken:
            raise self.broken("as ordered")
        end = 0.7 if world.time % 4 < 2 else -0.7
        return {r.id: Intent(Vec(end, 0.6 - 0.5 * r.id), 0) for r in world.ours}

    set_piece = play


class Hall(SimulatedField):
    """`spoil` gets each round of frames, and `miswire` each robot's command."""

    faults = ()

    def spoil(self, frames):
        return frames

    def observe(self):
        seen = super().observe()
        return seen._replace(frames=self.spoil(seen.frames), faults=seen.faults + self.faults)


class Field:
    def __init__(self, strategy=Shuttle, config="2v2", referee=None, seed=0, **overrides):
        settings = narrowed(load_settings(config).overridden(overrides))
        self.simulator = Simulator(settings, seed)
        for number in settings.yellow.ids:
            self.simulator.remove(YELLOW, number)
        self.hall = Hall(settings, self.simulator)
        referee = referee or FixedReferee(GameState(Phase.PLAY, time_left=300), halted=True)
        self.match = Match(backend=self.hall, blue=strategy, team="blue", referee=referee, seed=0)
        self.simulator.place(Placement(Ball(Vec(0, -0.9))))
        for number in settings.blue.ids + settings.blue.spares:
            self.put(number, 0, 0.6 - 0.5 * number)
        self.run(0.5)

    def put(self, number, x, y, heading=0.0, team=BLUE):
        self.simulator.place(Placement(robots=(Robot(team, number, Vec(x, y), heading),)))

    def robot(self, number):
        return next(r for r in self.simulator.truth().robots if (r.team, r.id) == (BLUE, number))

    def play(self, seconds=1.0):
        self.match.call("play")
        return self.run(seconds)

    def run(self, seconds, each_tick=lambda: None):
        """The ids that were told to move in that time."""
        moved = set()
        for _ in range(round(seconds / self.simulator.period)):
            each_tick()
            self.match.advance()
            moved |= {n for n, command in self.hall.sent[BLUE].items() if command != STOP}
        return moved

    def why(self, number):
        return self.match.tick.supervisor.why_stopped(BLUE, number)

    def hide(self, *numbers):
        def without(frame):
            return frame._replace(robots=[r for r in frame.robots if r[1] not in numbers])

        self.hall.spoil = lambda frames: [without(frame) for frame in frames]
