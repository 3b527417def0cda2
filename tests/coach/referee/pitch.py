"""A scripted field: things move at constant speed, and teleports show after a delay."""

import random

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Scene
from coach.referee.events import Event
from coach.referee.referee import Referee
from coach.referee.state import Phase
from coach.teams import Side


class Pitch:
    def __init__(self, settings, *, period=1 / 60, lag=0, noise=0.0, **options):
        options = {"automatic": True, "can_place": True, "blue_side": Side.LEFT, **options}
        self.settings, self.period, self.lag, self.noise = settings, period, lag, noise
        self.referee = Referee(settings, **options)
        self.ball, self.robots, self.now = Ball(ZERO), {}, 0.0
        self.placements, self.phases, self.watchers = [], [], []
        self._in_transit = []
        self._random = random.Random(1)

    @property
    def state(self):
        return self.referee.state

    def call(self, call, team=None, spot=None):
        self.referee.call(Event(call, team, spot))

    def roll(self, position, velocity=(0, 0), **more):
        self.ball = Ball(Vec(*position), Vec(*velocity), **more)

    def put(self, name, position, velocity=(0, 0)):
        robot = self.robots[name]
        self.robots[name] = robot._replace(position=Vec(*position), velocity=Vec(*velocity))

    def strike(self, name, position, velocity):
        """A robot touches the ball, which then leaves it."""
        self.put(name, Vec(*position) - Vec(*velocity).unit() * 0.105)
        self.roll(position)
        self.step()
        self.roll(position, velocity)

    def carry(self, name, position, velocity):
        self.put(name, Vec(*position) - Vec(*velocity).unit() * 0.102, velocity)
        self.roll(position, velocity)

    def step(self):
        self.now += self.period
        self.ball = self._moved(self.ball)
        self.robots = {name: self._moved(robot) for name, robot in self.robots.items()}
        while self._in_transit and self._in_transit[0][0] <= self.now:
            _, (ball, robots) = self._in_transit.pop(0)
            self.ball = ball or self.ball
            self.robots.update({robot.name: robot for robot in robots})
        scene = Scene(self.now, self._seen(self.ball), tuple(map(self._seen, self.robots.values())))
        if placement := self.referee.update(scene, self.now):
            self.placements.append(placement)
            self._in_transit.append((self.now + self.lag * self.period, placement))
        if self.phases[-1:] != [self.state.phase]:
            self.phases.append(self.state.phase)
        for watcher in self.watchers:
            watcher(scene)

    def run(self, seconds):
        for _ in range(round(seconds / self.period)):
            self.step()
        return self

    def until(self, *phases, within=15.0):
        """Run to one of the phases, and return how long that took."""
        started = self.now
        while self.state.phase not in phases:
            assert self.now - started < within, f"still in {self.state.phase}"
            self.step()
        return self.now - started

    def kicked_off(self):
        """Open play, with the ball at rest near the centre and touched by nobody."""
        self.until(Phase.KICKOFF)
        self.step()
        self.roll((0, 0.1))
        self.until(Phase.PLAY, within=0.1)
        return self

    def _moved(self, thing):
        return thing._replace(position=thing.position + thing.velocity * self.period)

    def _seen(self, thing):
        if not self.noise:
            return thing
        error = Vec(self._random.gauss(0, self.noise), self._random.gauss(0, self.noise))
        return thing._replace(position=thing.position + error, velocity=thing.velocity + error * 12)
