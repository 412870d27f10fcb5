"""A world inside this process, to step, steer and read."""

import os
import tempfile
import weakref
from collections.abc import Mapping
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, arguments
from .arguments import LARGEST_SEED, Animals, id_array, number, path_bytes, spelt, text, whole
from .columns import CSV_COLUMNS, SITE_COLUMNS, Tracks
from .errors import InputError, unknown
from .intents import Intent, act
from .keys import StrPath
from .program import program_folder
from .replay_page import NOTEBOOK_MEGABYTES, ReplayPage, show

MOST_THREADS = 1024
_ACTION_CODES = {name: code for code, name in enumerate(_engine.ACTIONS) if code}  # 0 is death
_recorders: "weakref.WeakValueDictionary[bytes, Simulation]" = weakref.WeakValueDictionary()  # by file
_NAMES = {"action": np.array(_engine.ACTIONS), "posture": np.array(_engine.POSTURES),
          "sex": np.array(_engine.SEXES)}
_WHOLE_NUMBERS = ("id", "mother", "father", "family", "generation")


class Simulation:
    """A scenario, a shipped one or a file, running in this process.

    `overrides` are as for `--set`, such as {"herd.count": 50}. `outside` names the animals that you will
    steer with `act`. A large herd is stepped on `threads` threads, where 0 means one for each core. `out`,
    `record_rate` and `force` are as for `reset`.

    Bad input raises InputError, and leaves the world as it was. No array that is returned is ever changed
    or used again.
    """

    _recording = b""  # the file that this run is recorded in, if any

    def __init__(
        self, scenario: StrPath, *, seed: int | None = None, duration: float | None = None,
        overrides: Mapping[str, object] | None = None, outside: Animals | None = None, threads: int = 0,
        out: StrPath | None = None, record_rate: float = 10, force: bool = False,
    ) -> None:
        if not isinstance(overrides, Mapping | None):
            raise InputError('expected the overrides as a dict, such as {"herd.count": 50}')
        assignments = [*(overrides or {}).items()]
        if seed is not None:
            assignments.append(("scenario.seed", whole("seed", seed, 0, LARGEST_SEED)))
        if duration is not None:
            assignments.append(("scenario.duration", duration))
        self._threads = whole("threads", threads, 0, MOST_THREADS)
        self._world, self._warnings = _engine.open(
            path_bytes("scenario", scenario), [_assignment(*each) for each in assignments], self._threads,
            program_folder())
        arguments.warn_of(self._warnings)
        self.take_over(outside)
        if out is not None:
            self.reset(out=out, record_rate=record_rate, force=force)

    @classmethod
    def replay(cls, recording: StrPath, tick: int | None = None, *, threads: int = 0) -> Self:
        """Simulates a recorded run again from its start, and returns its world at `tick` or at its end."""
        until = None if tick is None else whole("tick", tick, 0, 2**32 - 1)
        world, warnings = _engine.replayed(path_bytes("recording", recording), until)
        arguments.warn_of(warnings)
        return cls.__new__(cls)._adopt(world, whole("threads", threads, 0, MOST_THREADS))

    def _adopt(self, world: _engine.World, threads: int) -> Self:
        world.use_threads(threads)
        self._world, self._threads, self._warnings = world, threads, []
        return self

    # Time.

    def step(self, ticks: int = 1) -> None:
        """Steps on, even past the scenario's duration. Other Python threads run meanwhile."""
        self._world.step(whole("ticks", ticks, 0, LARGEST_SEED), False)

    def run(self) -> None:
        """Steps until the scenario is `over`."""
        self._world.step(LARGEST_SEED, True)

    def reset(
        self, seed: int | None = None, *, out: StrPath | None = None, record_rate: float = 10,
        force: bool = False,
    ) -> None:
        """Starts again as a new world would, with this seed or else the same one.

        This ends any recording. `out` records the new run to a .herd file, at `record_rate` frames a second,
        until `stop_recording`, `reset` or `close`. `force` lets it replace a file.
        """
        chosen = self.seed if seed is None else whole("seed", seed, 0, LARGEST_SEED)
        if out is None:
            self._world.reset(chosen, None, 0, False)
            self._recording = b""
            return
        path = os.path.abspath(path_bytes("out", out))
        if not 0.001 <= number("record_rate", record_rate) <= 1e6:
            raise InputError(f"record_rate is {record_rate}; expected 0.001 or more frames a second")
        if os.path.lexists(path) and not force:
            raise InputError(f"{os.fspath(out)}: already exists; give force=True to overwrite it")
        if (earlier := _recorders.get(path)) and earlier._recording == path:  # as when a cell is run again
            earlier.stop_recording()
            earlier._recording = b""
        self._world.reset(chosen, path, record_rate, bool(force))
        _recorders[path], self._recording = self, path
        if not hasattr(self, "_closer"):  # a world that is dropped still leaves a whole recording
            self._closer = weakref.finalize(self, self._world.close)

    def stop_recording(self) -> None:
        """Finishes any recording, so that all of it can be read. The world can go on."""
        self._world.finish_recording()

    def close(self) -> None:
        """Ends any recording, and frees the world."""
        self._world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def tick(self) -> int:
        return self._world.tick()

    @property
    def tick_rate(self) -> float:
        """Ticks a second."""
        return self._world.tick_rate()

    @property
    def time(self) -> float:
        """Simulated seconds."""
        return self.tick / self.tick_rate

    @property
    def over(self) -> bool:
        """Whether `skittish run` would stop here."""
        return self._world.over()

    @property
    def folded(self) -> bool:
        """Whether a dog has her whole flock in the fold."""
        return self._world.folded()

    @property
    def seed(self) -> int:
        return self._world.seed()

    @property
    def hash(self) -> str:
        """The hash of the whole state, as `skittish run --json` prints it."""
        return self._world.hash()

    # Reading.

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A CSV column, a sense, an emotion or a gene, with a value for each living animal in order of id."""
        return self.get(name)

    def __iter__(self) -> NoReturn:
        raise TypeError("a Simulation is not iterable; its table() gives the columns")

    def __contains__(self, name: str) -> bool:
        return name in self.columns or str(name).replace("_", "-") in self.columns

    def get(self, name: str, ids: ArrayLike | None = None) -> NDArray[Any]:
        """The same as `self[name]`, but for these animals, in this order. They may be dead."""
        values = np.frombuffer(self._world.read(text("name", name), None if ids is None else id_array(ids)))
        if name == "alive" or name in _WHOLE_NUMBERS:
            return values.astype(np.bool_ if name == "alive" else np.int64)
        if name == "timestamp":
            return np.asarray(np.rint(1000 * values), np.int64).view("datetime64[ms]")
        names = np.array(self._world.species()) if name in ("kind", "species") else _NAMES.get(name)
        return values if names is None else names[values.astype(np.intp)]

    def table(self) -> Tracks:
        """The CSV columns of the living, as `pandas.DataFrame` takes them."""
        names = CSV_COLUMNS + (SITE_COLUMNS if "timestamp" in self else ())
        return Tracks({name: self[name] for name in names})

    @property
    def columns(self) -> list[str]:
        """Every name that can be read."""
        return self._world.readings()

    @property
    def outside(self) -> NDArray[np.int64]:
        """The ids of the living animals that `act` can steer."""
        ids = np.frombuffer(self._world.outside(), np.uint32)
        living: NDArray[np.int64] = ids[self.get("alive", ids)].astype(np.int64)
        return living

    def render(self, size: int = 640) -> NDArray[np.uint8]:
        """The field from above, as rows of RGB pixels. Its longer side has `size` of them."""
        pixels, width = self._world.draw(whole("size", size, 16, 8192))
        return np.frombuffer(pixels, np.uint8).reshape(-1, width, 3)

    def show(self, *, height: int = 560, max_size: float = NOTEBOOK_MEGABYTES) -> ReplayPage:
        """The run so far as a replay page, which a notebook plays. Before any step, it is the whole scenario.

        A run that is not recorded is made again, so one that you steer or change needs `out`.
        """
        if self._recording and self.tick > 0:
            self._world.publish_recording()
            return show(os.fsdecode(self._recording), height=height, max_size=max_size)
        with tempfile.TemporaryDirectory(prefix="skittish-") as folder:
            recording = os.path.join(folder, "run.herd")
            with self.copy() as twin:
                twin.reset(out=recording)
                twin.step(self.tick)
                if twin.hash != self.hash:
                    raise InputError("this run was steered or changed, so only a recording can show it; make "
                                     'the Simulation with out="run.herd", or call reset(out="run.herd")')
                if self.tick == 0:
                    twin.run()
            return show(recording, height=height, max_size=max_size)

    def _repr_png_(self) -> bytes:
        return self._world.png(640)

    def __repr__(self) -> str:
        try:
            state = f"seed {self.seed}, tick {self.tick}, {len(self['id'])} living"
            return f"<Simulation {self._world.name()}: {state}>"
        except InputError:
            return "<Simulation, closed>"

    # Changing.

    def act(
        self, ids: ArrayLike, action: ArrayLike | Intent, *, heading: ArrayLike | None = None,
        speed: ArrayLike | None = None, **emotions: ArrayLike,
    ) -> None:
        """Tells outside animals what to do from the next step on, until they are told otherwise.

        `ids` may also be a name such as "wolf", which stands for the living. The other arguments are those of
        `skittish.act`, or just what it or `move` returns. Each is one value for all, or an array.
        """
        if not isinstance(action, Intent):
            action = act(action, heading=heading, speed=speed, **emotions)
        elif heading is not None or speed is not None or emotions:
            raise InputError("expected nothing more after what act(...) or move(...) returns")
        if isinstance(ids, str):
            named = np.frombuffer(self._world.named(arguments.animal_names(ids)), np.uint32)
            ids = named[self.get("alive", named)]
        animals = id_array(ids)
        self._world.act(animals, *native_orders(action, len(animals)))

    def take_over(self, animals: Animals | None) -> None:
        """Makes more animals outside ones. They stand until they are told more."""
        self._world.take_over(np.frombuffer(self._world.named(arguments.animal_names(animals)), np.uint32))

    def set(self, path: str, value: object) -> None:
        """Changes a value as an <event> does, such as "weather.wind-speed"."""
        self._world.set(*_assignment(path, value))

    def place(self, species: str, x: float, y: float) -> int:
        """Adds an animal with no brain, such as a "person" or a "wolf", and returns its id."""
        return self._world.place(text("species", species), number("x", x), number("y", y))

    def drag(self, ids: ArrayLike, x: float, y: float) -> None:
        """Takes hold of animals, which run straight to this place and stay there."""
        self._world.drag(id_array(ids), number("x", x), number("y", y))

    def release(self, ids: ArrayLike) -> None:
        """Gives dragged animals back to their brains."""
        self._world.release(id_array(ids))

    def remove(self, ids: ArrayLike) -> None:
        """Takes placed animals out of the world."""
        self._world.remove(id_array(ids))

    # Copying.

    def copy(self) -> Self:
        """A world of its own that carries on from here. It is not recorded."""
        twin = type(self).__new__(type(self))
        twin._world, twin._threads, twin._warnings = self._world.copy(), self._threads, []
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {"version": _engine.PICKLE_VERSION, "threads": self._threads, "world": self._world.pickled()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.get("version")) != _engine.PICKLE_VERSION:
            raise InputError(f"this pickle is of another version, {version}, and this is "
                             f"{_engine.PICKLE_VERSION}; only a recording opens in every version")
        self._adopt(_engine.unpickled(state["world"]), state["threads"])


def native_orders(intent: Intent, count: int) -> tuple[
    NDArray[np.uint8], NDArray[np.float32], NDArray[np.float32], dict[str, NDArray[np.float32]]
]:
    """The actions, headings, speeds and emotions of `count` animals, as the engine takes them."""
    def floats(name: str, values: ArrayLike | None) -> NDArray[np.float32]:
        array = arguments.array_of(name, 0 if values is None else values, "biuf", "a number")
        with np.errstate(over="ignore", invalid="ignore"):  # the engine names what is out of range
            if name == "heading":
                array = np.where(np.isinf(array), array, array.astype(float) % 360)
            return arguments.for_each_animal(name, array.astype(np.float32), count)

    actions = arguments.array_of("action", intent.action, "UO", "an action's name")
    names = arguments.for_each_animal("action", actions, count).tolist()
    codes = [_ACTION_CODES.get(name, 0) if isinstance(name, str) else 0 for name in names]
    if 0 in codes:
        raise InputError(unknown("action", names[codes.index(0)], list(_ACTION_CODES)))
    if (intent.heading is None or intent.speed is None) and "move" in names:
        raise InputError("the action 'move' needs a heading and a speed")
    emotions = {name: floats(name, levels) for name, levels in intent.emotions.items()}
    headings, speeds = floats("heading", intent.heading), floats("speed", intent.speed)
    return np.array(codes, np.uint8), headings, speeds, emotions


def _assignment(path: str, value: object) -> tuple[bytes, bytes]:
    return os.fsencode(text("a path", path)), os.fsencode(spelt(value))
