"""A view's camera over time: drags, flights, turning by itself, and coming to rest."""

import math
from dataclasses import replace

from dsh_memory.graph.camera import Camera

_FLIGHT_S = 0.55
_TURN_DEGREES_PER_S = 7.0
_REST_AFTER_S = 0.15
_DETAIL_OUT_S = 0.15
_DETAIL_IN_S = 0.3
_LONGEST_STEP_S = 0.05  # so that a change takes several frames however slow they are


class Motion:
    """Call `advance` before every frame, and keep drawing frames while it is `unsettled`."""

    def __init__(self) -> None:
        self.camera = Camera()
        self.turning = False
        self.held = False  # by the mouse, which stops the turning
        self.moving = False
        self.arriving = False  # from a flight or a resize until the camera rests or is taken over
        self.stillness = 1.0  # eases between 0, in motion, and 1
        self._flight: tuple[Camera, Camera, float] | None = None
        self._moved = False
        self._moved_at = self._advanced_at = -math.inf

    @property
    def unsettled(self) -> bool:
        return self.moving or self._moved or self._flight is not None or self.stillness < 1

    @property
    def destination(self) -> Camera:
        return self._flight[1] if self._flight else self.camera

    def move_to(self, camera: Camera, *, arriving: bool = False) -> None:
        self.camera, self._flight, self._moved, self.arriving = camera, None, True, arriving

    def begin_at(self, camera: Camera) -> None:
        """A first picture comes with the least detail, since its frame also builds the shaders."""
        self.move_to(camera, arriving=True)
        self.stillness = 0.0

    def fly_to(self, goal: Camera, now_s: float) -> None:
        if goal != self.destination:
            self._flight, self.arriving = (self.camera, goal, now_s), True

    def advance(self, now_s: float) -> None:
        step_s = min(now_s - self._advanced_at, _LONGEST_STEP_S)
        self._advanced_at = now_s
        if self._flight:
            start, goal, since = self._flight
            share = min((now_s - since) / _FLIGHT_S, 1.0)
            if share < 1:
                self.camera, self._moved = start.towards(goal, share * share * (3 - 2 * share)), True
            else:
                self.camera, self._flight, self._moved = goal, None, True
        elif self.turning and not self.held:
            self.move_to(
                replace(self.camera, azimuth=(self.camera.azimuth + _TURN_DEGREES_PER_S * step_s) % 360)
            )
        if self._moved:
            self._moved, self._moved_at = False, now_s
        self.moving = now_s - self._moved_at < _REST_AFTER_S
        self.arriving &= self.moving
        change = -step_s / _DETAIL_OUT_S if self.moving else step_s / _DETAIL_IN_S
        self.stillness = min(max(self.stillness + change, 0.0), 1.0)
