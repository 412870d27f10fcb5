"""Gathers a tick's batches, so that the brains think once for it, however often it is sent."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from . import wire

Think = Callable[[int, NDArray[np.uint32], NDArray[np.float32]], wire.Intents]


class Ticks:
    def __init__(self) -> None:
        self.newest = -1
        self._total = 0
        self._held: dict[int, wire.Percepts] = {}
        self._owed: set[int] = set()
        self._answers: dict[bytes, bytes] = {}  # by a batch's ids, which outlast a connection

    def take(self, percepts: wire.Percepts) -> None:
        if percepts.tick < self.newest:
            return
        if percepts.tick > self.newest:
            self.newest = percepts.tick
            self._answers.clear()
            self.forget_batches()
        self._total = percepts.total
        self._held[percepts.batch] = percepts
        self._owed.add(percepts.batch)

    def forget_batches(self) -> None:
        self._held.clear()
        self._owed.clear()

    def replies(self, think: Think) -> list[bytes]:
        """Intents, or receipts while the tick is not whole, for all that came since the last call."""
        fresh = [each for each in self._held.values() if each.ids.tobytes() not in self._answers]
        if fresh and sum(len(each.ids) for each in self._held.values()) >= self._total:
            intents = think(self.newest, np.concatenate([each.ids for each in fresh]),
                            np.concatenate([each.senses for each in fresh], axis=1))
            start = 0
            for each in fresh:
                self._answers[each.ids.tobytes()] = wire.columns(intents, slice(start, start + len(each.ids)))
                self._owed.add(each.batch)
                start += len(each.ids)
        owed = [self._held[batch] for batch in sorted(self._owed)]
        self._owed.clear()
        return [wire.intents(each, self._answers.get(each.ids.tobytes())) for each in owed]
