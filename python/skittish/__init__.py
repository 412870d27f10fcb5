"""Step Skittish's worlds, write brains for their animals, and train them.

    sim = skittish.Simulation("hunt", outside="wolf")
    sim.act([37], "move", heading=90, speed=2)
    sim.step(30)
    sim["x"], sim["fear"]

    def wolf(prey_bearing, prey_distance):
        return "chase" if prey_distance < 20 else skittish.move(prey_bearing, 1.5)

    tracks = skittish.run("hunt", {"wolf": wolf}, duration=60)
"""

import importlib.util
from typing import TYPE_CHECKING

from .brains import Brain, Brains, batch
from .client import join
from .columns import Tracks
from .command import main
from .errors import BrainError, InputError, SkittishError, SkittishWarning, WorldError
from .intents import Intent, act, move
from .program import ENGINE as _ENGINE
from .replay_page import ReplayPage, show
from .tracks import read_tracks, run

__all__ = [
    "Brain", "BrainError", "Brains", "InputError", "Intent", "ReplayPage", "SkittishError", "SkittishWarning",
    "Tracks", "WorldError", "act", "batch", "join", "main", "move", "read_tracks", "run", "show",
]

if _ENGINE:
    from .analysis import analyze
    from .simulation import Simulation

    __all__ += ["Simulation", "analyze"]

    # gymnasium.make("skittish:...") imports this package, and then expects to find its environments.
    if importlib.util.find_spec("gymnasium"):
        from .environments import register as _register

        _register()

if TYPE_CHECKING:
    from .parallel import parallel_env as parallel_env  # noqa: F401
else:
    def __getattr__(name: str) -> object:
        """PettingZoo is imported only when it is wanted."""
        if name not in ("Simulation", "analyze", "parallel_env"):
            raise AttributeError(f"module 'skittish' has no attribute {name!r}")
        if not _ENGINE:
            raise AttributeError(f"skittish.{name} needs the engine, and this is the client alone; "
                                 "run `pip install .` at the root of Skittish's source")
        return importlib.import_module(".parallel", __name__).parallel_env
