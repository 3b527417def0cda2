"""What the cameras make of one instant."""

from collections.abc import Sequence
from math import cos, sin

import numpy as np
from numpy.typing import NDArray

from drivers.simulator.physics.drive import wrapped
from drivers.simulator.physics.jit import subkernel
from drivers.simulator.physics.state import Body, Lens, Pose, Sighting

BALL = -1
DRAWS = 4  # standard normal draws for each subject of each camera: miss, x, y, heading


@subkernel
def photograph(
    lenses: Sequence[Lens],
    robots: Sequence[Body],
    picture: Sequence[Pose],
    noise: NDArray[np.float64],
    sightings: Sequence[Sighting],
) -> int:
    """Fill `sightings`, camera by camera, and return how many there are."""
    count = 0
    for camera, lens in enumerate(lenses):
        for subject in range(BALL, len(robots)):
            pose = picture[subject]
            x, y = pose.x, pose.y
            threshold = lens.ball_threshold if subject == BALL else lens.robot_threshold
            if not pose.present or noise[camera, subject, 0] < threshold:
                continue
            if subject == BALL and lens.projection:
                if pose.z > 0.9 * lens.height:
                    continue
                stretch = lens.height / (lens.height - pose.z)
                x, y = lens.x + (x - lens.x) * stretch, lens.y + (y - lens.y) * stretch
            if not (lens.min_x <= pose.x <= lens.max_x and lens.min_y <= pose.y <= lens.max_y):
                continue
            if subject == BALL and lens.occlusion and _hidden(lens, robots, picture):
                continue
            sighting = sightings[count]
            sighting.camera, sighting.subject = camera, subject
            sighting.x = x + lens.position_noise * noise[camera, subject, 1]
            sighting.y = y + lens.position_noise * noise[camera, subject, 2]
            error = lens.heading_noise * noise[camera, subject, 3]
            sighting.heading = wrapped(pose.heading + error)
            count += 1
    return count


@subkernel
def _hidden(lens: Lens, robots: Sequence[Body], picture: Sequence[Pose]) -> bool:
    """Whether the line of sight to the ball passes through a robot's top."""
    ball = picture[BALL]
    for index, robot in enumerate(robots):
        pose = picture[index]
        if pose.present and ball.z < robot.height:
            share = (robot.height - ball.z) / (lens.height - ball.z)
            dx = ball.x + (lens.x - ball.x) * share - pose.x
            dy = ball.y + (lens.y - ball.y) * share - pose.y
            within_rim = dx * dx + dy * dy < robot.radius**2
            if within_rim and dx * cos(pose.heading) + dy * sin(pose.heading) < robot.front:
                return True
    return False
