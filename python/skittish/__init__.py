"""Write brains for Skittish's animals, and run its scenarios.

    def wolf(prey_bearing, prey_distance):
        return "chase" if prey_distance < 20 else skittish.move(prey_bearing, 1.5)

    tracks = skittish.run("hunt", {"wolf": wolf}, duration=60)
"""

from .brains import Brain, Brains, batch
from .client import join
from .command import main
from .errors import BrainError, InputError, SkittishError, WorldError
from .intents import Intent, act, move
from .tracks import Tracks, read_tracks, run

__all__ = [
    "Brain", "BrainError", "Brains", "InputError", "Intent", "SkittishError", "Tracks", "WorldError",
    "act", "batch", "join", "main", "move", "read_tracks", "run",
]
