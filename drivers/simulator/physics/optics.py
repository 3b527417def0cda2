"""Detections of one instant's poses: noise, dropouts, projection and occlusion."""

from collections.abc import Sequence
from math import cos, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel
from drivers.simulator.physics.drive import wrapped
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.state import Body, Camera, Detection, Pose

BALL = -1
DRAWS = 4  # standard normal draws for each subject of each camera: miss, x, y, heading


@kernel
def detect(cameras: Any, robots: Any, history: Any, step: int, noise: Any, detections: Any) -> int:
    return _detect(cameras, robots, history[step % len(history)], noise, detections)


@inlined
def _detect(
    cameras: Sequence[Camera],
    robots: Sequence[Body],
    poses: Sequence[Pose],
    noise: NDArray[np.float64],
    detections: Sequence[Detection],
) -> int:
    """Fill `detections`, camera by camera, and return how many there are."""
    count = 0
    for number, camera in enumerate(cameras):
        for subject in range(BALL, len(robots)):
            pose = poses[subject]
            x, y = pose.x, pose.y
            threshold = camera.ball_threshold if subject == BALL else camera.robot_threshold
            if not pose.present or noise[number, subject, 0] < threshold:
                continue
            if subject == BALL and camera.projection:
                if pose.z > 0.9 * camera.height:
                    continue
                stretch = camera.height / (camera.height - pose.z)
                x, y = camera.x + (x - camera.x) * stretch, camera.y + (y - camera.y) * stretch
            if not (
                camera.min_x <= pose.x <= camera.max_x and camera.min_y <= pose.y <= camera.max_y
            ):
                continue
            if subject == BALL and camera.occlusion and _hidden(camera, robots, poses):
                continue
            detection = detections[count]
            detection.camera, detection.subject = number, subject
            detection.x = x + camera.position_noise * noise[number, subject, 1]
            detection.y = y + camera.position_noise * noise[number, subject, 2]
            error = camera.heading_noise * noise[number, subject, 3]
            detection.heading = wrapped(pose.heading + error)
            count += 1
    return count


@inlined
def _hidden(camera: Camera, robots: Sequence[Body], poses: Sequence[Pose]) -> bool:
    """Whether the line of sight to the ball passes through a robot's top."""
    ball = poses[BALL]
    for index, robot in enumerate(robots):
        pose = poses[index]
        if pose.present and ball.z < robot.height:
            share = (robot.height - ball.z) / (camera.height - ball.z)
            dx = ball.x + (camera.x - ball.x) * share - pose.x
            dy = ball.y + (camera.y - ball.y) * share - pose.y
            within_rim = dx * dx + dy * dy < robot.radius**2
            if within_rim and dx * cos(pose.heading) + dy * sin(pose.heading) < robot.front:
                return True
    return False
