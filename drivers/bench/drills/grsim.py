"""The real grSim behind the embedded simulator's interface, so that drills run on either."""

from time import monotonic

from coach.commands import STOP, Commands
from coach.errors import CoachError
from coach.model.detections import CameraFrame
from coach.model.geometry import Vec
from coach.model.scene import Placement, Robot, Scene
from coach.settings import Settings
from coach.teams import Team
from coach.tracking import Tracker
from drivers.grsim.client import GrSimClient
from drivers.simulator import Simulator
from drivers.vision.receiver import VisionReceiver

_PATIENCE = 3.0


class GrSimStage(Simulator):
    """Runs in real time. Its truth is what a tracker of its own makes of grSim's cameras."""

    def __init__(self, settings: Settings, host: str) -> None:
        self._preset = settings
        self._vision = VisionReceiver(settings.network.grsim_vision)
        self._client = GrSimClient(host, settings.network)
        self._witness = Tracker(settings)
        self._round: list[CameraFrame] = []
        self._benched: set[tuple[Team, int]] = set()
        super().__init__(settings, seed=0)
        self.step()

    def step(self) -> None:
        frames, _, _ = self._vision.wait_round(_PATIENCE)
        if not frames:
            raise CoachError(f"no vision from grSim on {self._preset.network.grsim_vision}")
        self.time = monotonic()
        self._witness.observe(frames)
        self._round = [
            frame._replace(robots=[r for r in frame.robots if r[:2] not in self._benched])
            for frame in frames
        ]

    def frames(self) -> list[CameraFrame]:
        return self._round

    def truth(self) -> Scene:
        _, ball, robots = self._witness.estimate()
        present = tuple(robot for robot in robots if robot[:2] not in self._benched)
        return Scene(self.time - self._preset.latency.vision, ball, present)

    def send(self, team: Team, commands: Commands) -> None:
        self._client.send(team, {**dict.fromkeys(self._preset.team(team).ids, STOP), **commands})

    def place(self, placement: Placement, *, rolling: bool = True) -> None:
        if placement.robots:
            self._stop()  # or a dribbler would fling the ball that it still holds
        self._benched -= {robot[:2] for robot in placement.robots}
        if placement.ball and rolling:  # grSim's teleport leaves the ball to slide first
            velocity = placement.ball.velocity / self._preset.ball.roll_ratio
            placement = placement._replace(ball=placement.ball._replace(velocity=velocity))
        self._client.place(placement)

    def remove(self, team: Team, robot_id: int) -> None:
        self._benched.add((team, robot_id))
        beyond_the_wall = self._preset.field.half_width + 1 + (team is Team.BLUE) / 2
        self._client.place(
            Placement(robots=(Robot(team, robot_id, Vec(robot_id / 2, beyond_the_wall)),))
        )

    def _stop(self) -> None:
        """Bring the robots to rest: grSim needs a stop to be repeated."""
        for _ in range(20):
            for team in Team:
                self.send(team, {})
            self._witness.observe(self._vision.wait_round(2 * self.period).frames)

    def close(self) -> None:
        self._stop()
        self._vision.close()
        self._client.close()
