"""An orbiting camera. Screen positions are logical pixels from the top left; angles are degrees."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dsh_memory.graph.arrays import Floats, Mask, lengths
from dsh_memory.graph.clusters import FLATTENING, Clusters

_HOME_ELEVATIONS = (42.0, 56.0)
_FOCAL = 1 / math.tan(math.radians(15))  # a long lens: near clusters do not dwarf far ones
_NEAREST, _FARTHEST = 0.12, 150.0
_NEAR_PLANE = 0.02
_DEGREES_PER_PX = 0.3
_MARGIN_PX = (72, 46)
_LEAST_FRAMED = 0.2


@dataclass(frozen=True)
class Camera:
    width: int = 1280
    height: int = 800
    target: tuple[float, float, float] = (0.0, 0.0, 0.0)
    distance: float = 12.0
    azimuth: float = 0.0
    elevation: float = _HOME_ELEVATIONS[0]

    @property
    def focal_px(self) -> float:
        """Pixels that one unit of length spans at depth 1."""
        return _FOCAL * self.height / 2

    @property
    def lens_height(self) -> float:
        """How high a cluster looks from here, for a width of 1."""
        return float(lengths(self.axes[1] * FLATTENING))

    @cached_property
    def axes(self) -> Floats:
        """Rows: the screen's right, the screen's up, and the direction towards the eye."""
        turn, tilt = math.radians(self.azimuth), math.radians(self.elevation)
        sin, cos = math.sin(turn), math.cos(turn)
        return np.array(
            [
                [cos, sin, 0],
                [-sin * math.sin(tilt), cos * math.sin(tilt), math.cos(tilt)],
                [sin * math.cos(tilt), -cos * math.cos(tilt), math.sin(tilt)],
            ],
            np.float32,
        )

    def view_matrix(self) -> Floats:
        matrix = np.eye(4)
        matrix[:3, :3] = self.axes
        matrix[:3, 3] = -self.axes @ self.target - (0, 0, self.distance)
        return matrix

    def projection_matrix(self) -> Floats:
        """With no far plane, as nothing is drawn with a depth test."""
        across = _FOCAL * self.height / self.width
        return np.array([[across, 0, 0, 0], [0, _FOCAL, 0, 0], [0, 0, -1, -2 * _NEAR_PLANE], [0, 0, -1, 0]])

    def project(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Screen x, screen y and depth. What is behind the eye lands far off the screen."""
        # Not `@`: for a large pool that wakes BLAS threads, which fight the renderer for the cores.
        local = np.einsum("ij,jk->ik", self.axes, np.ascontiguousarray(points.T))
        local -= (self.axes @ np.array(self.target, np.float32))[:, None]
        depth = self.distance - local[2]
        behind = depth < _NEAR_PLANE
        depth[behind] = _NEAR_PLANE
        scale = self.focal_px / depth
        x, y = self.width / 2 + local[0] * scale, self.height / 2 - local[1] * scale
        x[behind] = -1e6
        return x, y, depth

    def on_screen(self, x: Floats, y: Floats) -> Mask:
        return (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)

    def resized(self, width: int, height: int) -> Camera:
        return replace(self, width=max(width, 1), height=max(height, 1))

    def facing_home(self) -> Camera:
        """The first direction. It is steeper for a taller view, which the ring of clusters then fills."""
        steepness = math.degrees(math.asin(min(1.05 * self.height / self.width, 1)))
        return replace(
            self, azimuth=0.0, elevation=min(max(steepness, _HOME_ELEVATIONS[0]), _HOME_ELEVATIONS[1])
        )

    def rotated(self, dx: float, dy: float) -> Camera:
        """The near side of the picture follows a drag of this many pixels."""
        return replace(
            self,
            azimuth=(self.azimuth - dx * _DEGREES_PER_PX) % 360,
            elevation=min(max(self.elevation + dy * _DEGREES_PER_PX, -89.0), 89.0),
        )

    def panned(self, dx: float, dy: float) -> Camera:
        shift = (self.axes[1] * dy - self.axes[0] * dx) * self.distance / self.focal_px
        return self.aimed_at(self.target + shift)

    def zoomed(self, factor: float, x: float, y: float) -> Camera:
        """Magnify around a screen position, which keeps its place."""
        dx, dy = self.width / 2 - x, self.height / 2 - y
        distance = min(max(self.distance / factor, _NEAREST), _FARTHEST)
        return replace(self.panned(dx, dy), distance=distance).panned(-dx, -dy)

    def framing(self, points: Floats) -> Camera:
        """From the same direction, as close as shows all of the points."""
        if not len(points):
            return self
        local = self.axes @ (points - np.array(self.target)).T
        room_x = max(self.width / 2 - _MARGIN_PX[0], self.width * 0.4)
        room_y = max(self.height / 2 - _MARGIN_PX[1], self.height * 0.4)
        middle = (local.min(axis=1) + local.max(axis=1)) / 2
        distance = _LEAST_FRAMED * self.focal_px / room_y
        # Along each screen axis, the eye goes where the two planes that graze the points meet.
        for axis, slope in enumerate((room_x / self.focal_px, room_y / self.focal_px)):
            spread = slope * (local[2] - middle[2])
            low, high = (local[axis] - spread).min(), (local[axis] + spread).max()
            middle[axis], distance = (low + high) / 2, max(distance, float(high - low) / (2 * slope))
        return replace(self.aimed_at(self.target + middle @ self.axes), distance=distance)

    def overview(self, clusters: Clusters) -> Camera:
        """From the same direction, showing these clusters whole at every turn around their middle."""
        centres, radii = (column[clusters.radii > 0] for column in clusters)
        if not len(centres):
            return self
        middle = ((centres - radii[:, None]).min(axis=0) + (centres + radii[:, None]).max(axis=0)) / 2
        angles = np.linspace(0, 2 * math.pi, 48, endpoint=False)[:, None]
        circle = np.cos(angles) * (1, 0, 0) + np.sin(angles) * (0, 1, 0)
        orbits = middle + circle * lengths(centres - middle)[:, None, None]
        outline = np.array([self.axes[0], -self.axes[0], self.axes[1], -self.axes[1]])
        outline[2:] *= self.lens_height
        rims = orbits[:, :, None] + outline * radii[:, None, None, None]
        camera = self.framing(rims.reshape(-1, 3))
        # Slide the target along the line of sight to above the middle, so that turning keeps the frame.
        flat = self.axes[2] * (1, 1, 0)
        slide = float((middle - camera.target) @ flat / (flat @ flat))
        return replace(
            camera.aimed_at(camera.target + self.axes[2] * slide), distance=camera.distance - slide
        )

    def towards(self, goal: Camera, share: float) -> Camera:
        turn = (goal.azimuth - self.azimuth + 180) % 360 - 180
        target = np.array(self.target) * (1 - share) + np.array(goal.target) * share
        return replace(
            self.aimed_at(target),
            distance=self.distance * (goal.distance / self.distance) ** share,
            azimuth=(self.azimuth + turn * share) % 360,
            elevation=self.elevation + (goal.elevation - self.elevation) * share,
        )

    def aimed_at(self, target: Floats) -> Camera:
        x, y, z = map(float, target)
        return replace(self, target=(x, y, z))
