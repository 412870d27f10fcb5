"""What a brain answers, and the checks that an answer must pass."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import unknown
from .wire import Briefing, Intents

TOP_SPEED = 1000


class Intent(NamedTuple):
    """A brain's answer, made by `act` or `move`."""

    action: ArrayLike
    heading: ArrayLike | None
    speed: ArrayLike | None
    emotions: Mapping[str, ArrayLike]


def act(
    action: ArrayLike, *, heading: ArrayLike | None = None, speed: ArrayLike | None = None,
    **emotions: ArrayLike,
) -> Intent:
    """An action such as "graze", with emotions from 0 to 1. Those left out are 0.

    In a batch each is one value for all, or an array. Heading and speed count where the action is "move".
    """
    return Intent(action, heading, speed, emotions)


def move(heading: ArrayLike, speed: ArrayLike, **emotions: ArrayLike) -> Intent:
    """Go this way, in degrees anticlockwise from east, at this many metres a second."""
    return Intent("move", heading, speed, emotions)


def python_name(name: str) -> str:
    return name.replace("-", "_")


class WrongAnswer(Exception):
    """`place` is the animal's among those asked, if the fault is with one."""

    def __init__(self, reason: str, place: int | None = None) -> None:
        super().__init__(reason)
        self.place = place


class Encoder:
    """Turns answers into one world's numbers."""

    def __init__(self, briefing: Briefing) -> None:
        self._actions = {name: code for code, name in enumerate(briefing.actions) if code}  # 0 is death
        self._rows = ["heading", "speed", *map(python_name, briefing.emotions)]
        self._emotions = {name: row for row, name in enumerate(self._rows) if row >= 2}

    def blank(self, count: int) -> Intents:
        return Intents(np.zeros(count, np.uint8), np.zeros((len(self._rows), count)))

    def write(self, answer: object, out: Intents, place: int | None) -> None:
        """Writes one animal's answer at its place or, with no place, a batch's for them all."""
        if isinstance(answer, Intent):
            intent = answer
        elif isinstance(answer, (str, np.ndarray, list)):
            intent = act(answer)
        else:
            raise WrongAnswer(
                f"expected an action's name, act(...) or move(...), not {reprlib.repr(answer)}", place)

        where = slice(None) if place is None else place
        count = len(out.actions)
        actions = _checked("action", intent.action, count, place)
        out.actions[where] = self._codes(actions, place)
        if (intent.heading is None or intent.speed is None) and "move" in actions.ravel().tolist():
            raise WrongAnswer("the action 'move' needs a heading and a speed", place)

        numbers = [(row, value) for row, value in enumerate([intent.heading, intent.speed])
                   if value is not None]
        for name, value in intent.emotions.items():
            if python_name(name) not in self._emotions:
                raise WrongAnswer(unknown("emotion", name, list(self._emotions)), place)
            numbers.append((self._emotions[python_name(name)], value))
        for row, value in numbers:
            array = _checked(self._rows[row], value, count, place)
            if array.dtype.kind not in "biuf":
                raise WrongAnswer(f"{self._rows[row]} is {reprlib.repr(value)}; expected a number", place)
            out.numbers[row, where] = array

    def finish(self, out: Intents) -> None:
        """Checks every range. The world would drop the intents, and wait for better ones."""
        numbers = out.numbers
        good = (numbers >= 0) & (numbers <= 1)
        good[0] = np.isfinite(numbers[0])
        good[1] = (numbers[1] >= 0) & (numbers[1] <= TOP_SPEED)
        if not good.all():
            place, row = map(int, np.argwhere(~good.T)[0])
            expected = ["a finite number of degrees", f"0 to {TOP_SPEED} m/s", "0 to 1"][min(row, 2)]
            raise WrongAnswer(f"{self._rows[row]} is {numbers[row, place]}; expected {expected}", place)
        numbers[0] %= 360

    def _codes(self, actions: NDArray[Any], place: int | None) -> NDArray[np.uint8]:
        names = actions.ravel().tolist()
        codes = [self._actions.get(name, 0) if isinstance(name, str) else 0 for name in names]
        if 0 in codes:
            first = codes.index(0)
            reason = unknown("action", names[first], list(self._actions))
            raise WrongAnswer(reason, first if actions.ndim else place)
        return np.array(codes, np.uint8).reshape(actions.shape)


def _checked(name: str, value: ArrayLike, count: int, place: int | None) -> NDArray[Any]:
    """NumPy would stretch an array of one over the whole batch, and so hide a mistake."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise WrongAnswer(f"{name} is not an array: {error}", place) from None
    if array.shape == () or (place is None and array.shape == (count,)):
        return array
    each = f", or one for each of the {count} animals" if place is None else ""
    raise WrongAnswer(f"{name} has the shape {array.shape}; expected one value{each}", place)
