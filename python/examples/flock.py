"""A whole flock at once: a selfish herd, whose frightened sheep run for its middle as well as away.

Try: python flock.py --view --set herd.count=300
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import skittish

Array = NDArray[np.float64]
CALMING_S = 6


@skittish.batch
def flock(
    id: NDArray[np.int64], x: Array, y: Array, predator_bearing: Array, flight_zone: Array,
    fear_scent: Array, dt: float, memory: dict[str, Any],
) -> skittish.Intent:
    # Fear is remembered by id, since the arrays shrink as sheep are caught.
    fears = memory.setdefault("fear", np.zeros(id[-1] + 1))
    alarm = np.maximum(np.minimum(1, 2 * flight_zone), 0.6 * fear_scent)
    fear = fears[id] = np.maximum(alarm, fears[id] * np.exp(-dt / CALMING_S))

    # Places and directions are complex numbers, x + iy.
    place = x + 1j * y
    inward = (place.mean() - place) / 10
    away = -4 * flight_zone * np.exp(1j * np.radians(predator_bearing))
    way = inward + away
    return skittish.act(np.where(fear > 0.3, "move", "graze"), heading=np.degrees(np.angle(way)),
                        speed=6 * fear * np.minimum(1, np.abs(way)), fear=fear)


if __name__ == "__main__":
    skittish.main("hunt", {"sheep": flock})
