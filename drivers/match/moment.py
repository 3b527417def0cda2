"""One tick, as scripts, notebooks and scenario tests see it."""

from io import BytesIO

from coach.snapshot import Snapshot
from coach.teams import Team

_PICTURE_WIDTH = 800


class Moment:
    """In vision's axes. "Ours" is the first team that we drive; its robots are keyed by id."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.game, self.score = snapshot, snapshot.game, snapshot.game.score
        scene, report = snapshot.scene, snapshot.teams[0]
        self.time, self.ball, self.robots = scene.time, scene.ball, scene.robots
        self.blue = {robot.id: robot for robot in self.robots if robot.team is Team.BLUE}
        self.yellow = {robot.id: robot for robot in self.robots if robot.team is Team.YELLOW}
        self.ours, self.theirs = (
            (self.blue, self.yellow) if report.team is Team.BLUE else (self.yellow, self.blue)
        )
        self.scored = self.score.of(report.team) > 0
        self.conceded = self.score.of(report.team.other) > 0
        self.roles = {robot.id: robot.role for robot in report.robots}
        self.states = {robot.id: robot.state for robot in report.robots}
        self.targets = {robot.id: robot.target for robot in report.robots}
        self.commands = {robot.id: robot.command for robot in report.robots}

    def __repr__(self) -> str:
        at = "({:.2f}, {:.2f})".format
        lines = [f"at {self.time:.2f} s:", f"ball {at(*self.ball.position)}"]
        for number, robot in self.ours.items():
            doing = f"{self.roles.get(number, '')} {self.states.get(number, '')}"
            lines.append(f"ours[{number}] {at(*robot.position)} {doing}")
        lines += [f"theirs[{n}] {at(*robot.position)}" for n, robot in self.theirs.items()]
        return "\n  ".join(lines)

    def png(self, width: int = _PICTURE_WIDTH) -> bytes:
        """The field view's picture of this moment. It needs no display."""
        from drivers.sdl import pygame
        from drivers.views.field.renderer import still_picture

        pygame.image.save(still_picture(self.snapshot, width), file := BytesIO(), "moment.png")
        return file.getvalue()

    _repr_png_ = png  # what a notebook calls
