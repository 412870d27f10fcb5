"""Calls the user's functions: each for its own animals, with the senses that its parameters name."""

import bdb
import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .errors import BrainError, InputError, unknown
from .intents import Encoder, WrongAnswer, python_name
from .wire import Briefing, Intents

Brain: TypeAlias = Callable[..., object]
# By the animals that each takes: a species, an id, a range such as "3-7", "all", or several with commas.
Brains: TypeAlias = Mapping[str, Brain] | Mapping[int, Brain] | Mapping[str | int, Brain]

NOT_SENSES = ("id", "tick", "time", "dt", "seed", "memory")


@dataclass(frozen=True)
class _Batch:
    __wrapped__: Brain

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self.__wrapped__(*args, **kwargs)


def batch(brain: Brain) -> Brain:
    """Marks a brain that is called once a tick for all its living animals, with arrays in order of id."""
    return _Batch(brain)


def animals_of(brains: Brains) -> list[tuple[str, Brain]]:
    """Each species, id or range, with its brain."""
    if not isinstance(brains, Mapping) or not all(map(callable, brains.values())):
        raise InputError('expected the brains as a dict of functions, such as {"wolf": my_wolf}')
    return [(name.strip(), brain) for key, brain in brains.items() for name in str(key).split(",")]


def _id_range(name: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", name)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def _breadth(name: str) -> tuple[int, int]:
    if ids := _id_range(name):
        return 0, ids[1] - ids[0]
    return (2 if name == "all" else 1), 0


class _Caller:
    """One brain, and what it remembers."""

    def __init__(self, brain: Brain, briefing: Briefing) -> None:
        self._batched = isinstance(brain, _Batch)
        self._function = brain.__wrapped__ if isinstance(brain, _Batch) else brain
        self._name: str = getattr(self._function, "__name__", type(self._function).__name__)
        self._encoder = Encoder(briefing)
        self._memories: defaultdict[int | None, dict[Any, Any]] = defaultdict(dict)
        self.parameters = self._wanted([*map(python_name, briefing.senses), *NOT_SENSES])

    def _wanted(self, known: list[str]) -> list[str]:
        wanted = []
        for parameter in inspect.signature(self._function).parameters.values():
            if parameter.kind is parameter.VAR_KEYWORD:
                return known
            if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
                raise InputError(f"brain {self._name}: senses are passed by name, so {parameter} gets none")
            if parameter.name in known:
                wanted.append(parameter.name)
            elif parameter.default is parameter.empty:
                raise InputError(f"brain {self._name}: {unknown('sense', parameter.name, known)}")
        return wanted

    def think(self, tick: int, shared: Mapping[str, float], columns: Mapping[str, NDArray[Any]]) -> Intents:
        ids = columns["id"].tolist()
        if len(self._memories) > 2 * len(ids):  # where animals breed, the dead would fill the computer
            for dead in self._memories.keys() - ids:
                del self._memories[dead]
        out = self._encoder.blank(len(ids))
        same = {name: shared[name] for name in self.parameters if name in shared}
        own = {name: columns[name] for name in self.parameters if name in columns}
        try:
            if self._batched:
                self._encoder.write(self._call(tick, None, same | own), out, None)
            else:
                lists = {name: column.tolist() for name, column in own.items()}
                for place, animal in enumerate(ids):
                    senses = {name: values[place] for name, values in lists.items()}
                    self._encoder.write(self._call(tick, animal, same | senses), out, place)
            self._encoder.finish(out)
        except WrongAnswer as wrong:
            culprit = None if wrong.place is None else ids[wrong.place]
            raise BrainError(f"brain {self._name} answered wrongly: {wrong}", tick, culprit) from None
        return out

    def _call(self, tick: int, animal: int | None, arguments: dict[str, Any]) -> object:
        if "memory" in self.parameters:
            arguments["memory"] = self._memories[animal]
        try:
            return self._function(**arguments)
        except bdb.BdbQuit:  # quitting the debugger is no fault of the brain's
            raise
        except Exception as error:
            who = f"{'batched ' if self._batched else ''}brain {self._name}"
            raise BrainError(f"{who} raised {type(error).__name__}: {error}", tick, animal) from error


class Minds:
    """All the user's brains, which one world sees as a single outside brain."""

    def __init__(self, brains: Brains, briefing: Briefing, tick_rate: float) -> None:
        self._briefing = briefing
        self._tick_rate = tick_rate
        named = animals_of(brains)
        callers = {id(brain): _Caller(brain, briefing) for _, brain in named}
        self._callers = list(callers.values())
        # The narrowest claim on an animal comes last, and wins.
        named.sort(key=lambda pair: _breadth(pair[0]), reverse=True)
        self._claims = [(name, list(callers).index(id(brain))) for name, brain in named]
        wanted = {"species"}.union(*(caller.parameters for caller in self._callers))
        if any(_id_range(name) for name, _ in named):
            wanted.add("family")
        self.senses = [sense for sense in briefing.senses if python_name(sense) in wanted]
        self.animals = [name for name, _ in named]

    def think(self, tick: int, ids: NDArray[np.uint32], senses: NDArray[np.float32]) -> Intents:
        columns: dict[str, NDArray[Any]] = dict(zip(map(python_name, self.senses), senses.astype(float)))
        columns["id"] = ids.astype(np.int64)
        columns["species"] = np.array(self._briefing.species)[columns["species"].astype(int)]
        shared = {"tick": tick, "time": tick / self._tick_rate, "dt": 1 / self._tick_rate,
                  "seed": self._briefing.seed}

        # A newborn has the brain of the founder that it descends from.
        owners = self._owners(columns.get("family", columns["id"]), columns["species"])
        if (owners < 0).any():
            raise BrainError("no brain was given for it", tick, int(ids[owners.argmin()]))
        out = Intents(np.zeros(len(ids), np.uint8), np.zeros((2 + len(self._briefing.emotions), len(ids))))
        by_id = np.argsort(ids)
        for index, caller in enumerate(self._callers):
            places = by_id[owners[by_id] == index]
            if len(places):
                own = {name: column[places] for name, column in columns.items()}
                out.actions[places], out.numbers[:, places] = caller.think(tick, shared, own)
        return out

    def _owners(self, founders: NDArray[Any], species: NDArray[np.str_]) -> NDArray[np.int64]:
        owners = np.full(len(founders), -1)
        for name, caller in self._claims:
            if span := _id_range(name):
                owners[(founders >= span[0]) & (founders <= span[1])] = caller
            else:
                owners[(species == name) | (name == "all")] = caller
        return owners
