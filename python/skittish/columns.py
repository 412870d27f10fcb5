"""Tracks as columns."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

CSV_COLUMNS = ("time", "id", "kind", "x", "y", "z", "vx", "vy", "vz", "heading", "action", "fear", "posture")
SITE_COLUMNS = ("longitude", "latitude", "timestamp")  # of a field that has a place on the Earth


class Tracks(dict[str, NDArray[Any]]):
    """The columns of `skittish export`, by name, as `pandas.DataFrame` takes them.

    After `run`, `summary` is the run's JSON and `log` is what it printed, warnings included.
    """

    def __init__(self, columns: Mapping[str, NDArray[Any]]) -> None:
        super().__init__(columns)
        self.summary: dict[str, Any] = {}
        self.log = ""
