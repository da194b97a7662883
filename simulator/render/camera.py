"""A pinhole camera over a table. On the table x runs right and y towards the camera's foot; z is up."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scorekeeper.views import Point
from simulator.render.paint import Array


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int]
    target: Point  # the point of the table in the middle of the picture
    distance: float
    zoom: float = 1.0  # pixels to a table unit, at the target
    tilt: float = 0.0  # degrees from straight down
    roll: float = 0.0

    @cached_property
    def position(self) -> Array:
        tilt = math.radians(self.tilt)
        return np.array(
            [self.target[0], self.target[1] + self.distance * math.sin(tilt), self.distance * math.cos(tilt)]
        )

    @cached_property
    def matrix(self) -> Array:
        """Takes an offset from the camera to homogeneous pixels."""
        tilt, roll, focus = math.radians(self.tilt), math.radians(self.roll), self.zoom * self.distance
        axes = [[1, 0, 0], [0, math.cos(tilt), -math.sin(tilt)], [0, -math.sin(tilt), -math.cos(tilt)]]
        cos, sin = focus * math.cos(roll), focus * math.sin(roll)
        return np.array([[cos, -sin, self.size[0] / 2], [sin, cos, self.size[1] / 2], [0, 0, 1]]) @ np.array(axes)

    def project(self, points: Array) -> Array:
        pixels = (points - self.position) @ self.matrix.T
        return pixels[..., :2] / pixels[..., 2:]

    def pixel(self, at: Point) -> Point:
        x, y = self.project(np.array([*at, 0.0])).tolist()
        return x, y

    def zoom_at(self, point: Array) -> float:
        return self.zoom * self.distance / float((point - self.position) @ self.matrix[2])

    def look_at(self, surface: Array, corner: Point = (0, 0)) -> Array:
        """The picture of a flat surface whose top left lies at `corner`. It repeats beyond its edges."""
        x, y, z = self.position
        lay = np.array([[1, 0, corner[0] - x], [0, 1, corner[1] - y], [0, 0, -z]])
        return cv2.warpPerspective(surface, self.matrix @ lay, self.size, borderMode=cv2.BORDER_REFLECT)
