"""PettingZoo's parallel environment, for any animals of any scenario. docs/learning.md describes it."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
import pettingzoo
from numpy.typing import ArrayLike, NDArray

from . import _engine, arguments
from .arguments import Animals, whole
from .episodes import (
    Floats, check_render_mode, episode_seed, landmarks, recording_options, ticks_of_an_action,
)
from .errors import InputError
from .intents import Intent, act
from .keys import StrPath
from .simulation import Simulation, native_orders

# Called after each step, with the ids of the agents that began it alive.
Reward: TypeAlias = Callable[[Simulation, NDArray[np.int64]], ArrayLike]

USUAL_SENSES = (*landmarks("predator", "prey", "flock", "water", "barrier"), "fear-scent", "food-scent",
                "crowding", "fullness", "strength")


def survival(simulation: Simulation, ids: NDArray[np.int64]) -> ArrayLike:
    """The reward unless you give your own: 1 for each step that an animal lives through."""
    return simulation.get("alive", ids)


class HerdEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]
    """Each agent is an animal, with a name such as "sheep_3". `simulation` is their world."""

    def __init__(
        self, scenario: StrPath, agents: Animals = "all", *, reward: Reward = survival,
        actions: Sequence[str | Intent] | None = None, emotions: Iterable[str] = (),
        senses: Iterable[str] = USUAL_SENSES, neighbours: int = 5, repeat: int | None = None,
        render_mode: str | None = None, **options: Any,
    ) -> None:
        if not callable(reward):
            raise InputError("expected the reward as a function of the simulation and the agents' ids")
        self.render_mode = check_render_mode(render_mode)
        self._reward = reward
        self._first_seed = options.get("seed")
        self._first_recording = recording_options(options)
        self._started = False
        self.simulation = Simulation(
            scenario, **{name: value for name, value in options.items() if name not in self._first_recording})
        self._repeat = ticks_of_an_action(repeat, self.simulation.tick_rate)
        self.metadata = {"name": "skittish_v0", "render_modes": ["rgb_array"], "is_parallelizable": True,
                         "render_fps": self.simulation.tick_rate / self._repeat}

        self._senses = (arguments.texts("senses", senses), whole("neighbours", neighbours, 0, 64))
        self._emotions = arguments.texts("emotions", emotions)
        self._connect()
        self.observation_names = self._observer.names()
        ids = np.frombuffer(self.simulation._world.named(arguments.animal_names(agents)), np.uint32)
        if not len(ids):
            raise InputError("expected at least one animal for agents")
        self.simulation._world.take_over(ids)
        self._choices = None if actions is None else self._table_of(actions, ids[:1])

        self._observations = gymnasium.spaces.Box(-1, 1, (len(self.observation_names),))
        self.ids: dict[str, int] = {}
        self.observation_spaces: dict[str, gymnasium.Space[Any]] = {}
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {}
        self.possible_agents: list[str] = []
        self.agents: list[str] = []
        self._founders = ids
        self._enrol(ids)

    def _enrol(self, ids: NDArray[np.uint32]) -> list[str]:
        """Makes agents of these animals, and returns their names."""
        names = [f"{kind}_{animal}" for kind, animal in zip(self.simulation.get("kind", ids), ids.tolist())]
        self.ids.update(zip(names, ids.tolist()))
        self.possible_agents += names
        self.observation_spaces.update(dict.fromkeys(names, self._observations))
        self.action_spaces.update({name: self._new_action_space() for name in names})  # each is seeded apart
        return names

    def _born_to_agents(self, outside: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """Those that are alive, and are not yet agents. Ids grow with each birth."""
        fresh = outside[outside > self.ids[self.possible_agents[-1]]]
        family = self.simulation.get("family", fresh)
        alive = self.simulation.get("alive", fresh)
        return np.compress(np.isin(family, self._founders) & (family != fresh) & alive, fresh)

    def _forget_the_born(self) -> None:
        for agent in self.possible_agents[len(self._founders):]:
            del self.ids[agent], self.observation_spaces[agent], self.action_spaces[agent]
        self.possible_agents = self.possible_agents[:len(self._founders)]

    def _connect(self) -> None:
        """Makes the native objects, which hold no state and are not pickled."""
        self._observer = _engine.Observer(*self._senses)
        self._controls = _engine.Controls(self.simulation._world, self._emotions)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | dict.fromkeys(["_observer", "_controls"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state
        self._connect()

    def _table_of(self, actions: Sequence[str | Intent], someone: NDArray[np.uint32]) -> list[Intent]:
        if isinstance(actions, (str, Intent)) or not actions or self._emotions:
            raise InputError('expected actions as a list, such as ["graze", skittish.act("flee", fear=1)], '
                             "and then no emotions")
        choices = [each if isinstance(each, Intent) else act(each) for each in actions]
        for choice in choices:  # a wrong one is refused now, and the first reset forgets them all
            self.simulation.act(someone, choice)
        return choices

    def _new_action_space(self) -> gymnasium.Space[Any]:
        if self._choices is not None:
            return gymnasium.spaces.Discrete(len(self._choices))
        low = np.array([-1, -1] + [0] * len(self._emotions), np.float32)
        return gymnasium.spaces.Box(low, np.ones_like(low))

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Floats], dict[str, dict[str, Any]]]:
        """`options={"out": "herd.herd"}` records this episode."""
        recording = recording_options(options)
        if not self._started and seed is None:
            seed = self._first_seed
        recording = recording or self._first_recording
        self.simulation.reset(episode_seed(self.simulation, seed, not self._started), **recording)
        if recording is self._first_recording and recording:
            recording["force"] = True  # the file is now ours, for any more resets before the first step
        self._started = True
        self._forget_the_born()
        self.agents = self.possible_agents.copy()
        return self._observe(self.agents), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[
        dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]
    ]:
        """An agent that is given no action keeps its last. The young of an agent become agents."""
        world, agents = self.simulation._world, self.agents
        world.tick()  # a closed world says so
        self._take(actions)
        if not agents:
            return {}, {}, {}, {}, {}
        world.step(self._repeat, True)
        self._first_recording = {}

        ids = self._ids_of(agents).astype(np.int64)
        has_body = np.ones(len(ids), bool)  # a carcass may decay within one step
        newborn: list[str] = []
        if world.has_births():
            outside = np.frombuffer(world.outside(), np.uint32)
            has_body = np.isin(ids, outside)
            newborn = [] if world.over() else self._enrol(self._born_to_agents(outside))

        rewards, terminated = np.zeros(len(ids)), ~has_body
        rewards[has_body] = self._rewards_of(ids[has_body])
        if np.isnan(rewards).any():
            raise InputError(f"the reward of {agents[np.isnan(rewards).argmax()]} is NaN")
        is_won = world.over() and world.folded()
        terminated[has_body] = ~self.simulation.get("alive", ids[has_body]) | is_won
        truncated = ~terminated & world.over()
        self.agents = [agent for agent, ended in zip(agents, terminated | truncated) if not ended] + newborn
        observations = self._observe([*itertools.compress(agents, has_body), *newborn])
        for agent in itertools.compress(agents, ~has_body):
            observations[agent] = np.zeros(len(self.observation_names), np.float32)
        if not self.agents:
            world.finish_recording()
        return (observations, dict(zip(agents, rewards.tolist())) | dict.fromkeys(newborn, 0.0),
                dict(zip(agents, terminated.tolist())) | dict.fromkeys(newborn, False),
                dict(zip(agents, truncated.tolist())) | dict.fromkeys(newborn, False),
                {agent: {} for agent in observations})

    def _rewards_of(self, ids: NDArray[np.int64]) -> NDArray[Any]:
        rewards = arguments.array_of("the reward", self._reward(self.simulation, ids), "biuf", "numbers")
        return np.broadcast_to(arguments.for_each_animal("the reward", rewards, len(ids)), len(ids))

    def _take(self, actions: Mapping[str, Any]) -> None:
        """Checks every action before it gives any."""
        if not isinstance(actions, Mapping):
            raise InputError("expected the actions as a dict, by agent")
        if not self._started:
            raise InputError("the episode has not begun; call reset")
        if strangers := sorted(actions.keys() - self.agents, key=str):
            if strangers[0] in self.ids:
                raise InputError(f"the agent {strangers[0]} is dead, or its episode has ended")
            raise InputError(f"there is no agent {strangers[0]!r}; the first is {self.possible_agents[0]!r}")
        world, ids = self.simulation._world, self._ids_of(actions)
        if self._choices is None:
            shape = (2 + len(self._emotions),)
            rows = [_checked(agent, action, shape, "biuf") for agent, action in actions.items()]
            self._controls.steer(world, ids, np.reshape(rows, (-1, *shape)).clip(-1, 1).astype(np.float32))
            return
        numbers = np.array([_checked(agent, action, (), "iu") for agent, action in actions.items()])
        if (wrong := (numbers < 0) | (numbers >= len(self._choices))).any():
            raise InputError(f"the action of {list(actions)[wrong.argmax()]} is {numbers[wrong.argmax()]}; "
                             f"expected 0 to {len(self._choices) - 1}")
        for number, choice in enumerate(self._choices):
            choosers = ids[numbers == number]
            world.act(choosers, *native_orders(choice, len(choosers)))

    def _ids_of(self, agents: Iterable[str]) -> NDArray[np.uint32]:
        return np.array([self.ids[agent] for agent in agents], np.uint32)

    def _observe(self, agents: list[str]) -> dict[str, Floats]:
        rows = np.frombuffer(self._observer.observe(self.simulation._world, self._ids_of(agents)), np.float32)
        return dict(zip(agents, rows.reshape(len(agents), len(self.observation_names))))

    def render(self) -> NDArray[np.uint8] | None:
        return self.simulation.render() if self.render_mode else None

    def close(self) -> None:
        self.simulation.close()


def _checked(agent: str, action: object, shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
    name = f"the action of {agent}"
    array = arguments.array_of(name, action, kinds, "numbers" if shape else "a whole number")
    if array.shape != shape:
        raise InputError(f"{name} has the shape {array.shape}; expected {shape}")
    if np.isnan(array).any():
        raise InputError(f"{name} has a NaN")
    return array


parallel_env = HerdEnv
