"""What a brain is given, what its answers do, and how its mistakes are told."""

import math

import numpy as np
import pytest

import skittish
from skittish import act, batch, move


def briefly(brains, **how):
    return skittish.run("hunt", brains, duration=0.2, **how)


def last(tracks, column, animal):
    return tracks[column][tracks["id"] == animal][-1]


def test_senses_come_by_name():
    seen = []

    def wolf(y, x, prey_distance, predator_distance, id, species, tick, time, dt, seed, memory, gain=3):
        memory["calls"] = memory.get("calls", 0) + 1
        seen.append((x, y, predator_distance, id, species, tick, time, dt, seed, memory["calls"], gain))
        assert 40 < prey_distance < 62
        return "stand"

    briefly({"wolf": wolf}, seed=7)
    assert seen == [(-62, -10, math.inf, 37, "wolf", tick, tick / 30, 1 / 30, 7, tick + 1, 3)
                    for tick in range(6)]


def test_a_brain_can_take_every_sense():
    seen = {}
    briefly({"wolf": lambda **senses: seen.update(senses) or "stand"})
    assert {"flight_zone", "boldness", "water_bearing", "tick"} <= seen.keys()


def test_headings_speeds_actions_and_emotions_reach_the_body():
    brains = {"wolf": lambda: move(90 - 360e6, 2), 3: lambda: act("rest", fear=0.25)}
    tracks = skittish.run("hunt", brains, duration=3, overrides={"field.relief": 0})
    assert last(tracks, "heading", 37) == pytest.approx(90, abs=1)
    assert last(tracks, "vy", 37) == pytest.approx(2, abs=0.1)
    assert (last(tracks, "action", 3), last(tracks, "fear", 3)) == ("rest", 0.25)
    assert last(tracks, "action", 4) == "graze"  # by its built-in brain


def test_the_narrowest_claim_wins():
    tracks = briefly({4: lambda: "rest", "all": lambda: "stalk", "3-5, 9": lambda: "wander",
                      "sheep": lambda: "stand"})
    actions = [last(tracks, "action", animal) for animal in (2, 3, 4, 5, 9, 37)]
    assert actions == ["stand", "wander", "rest", "wander", "wander", "stalk"]


def test_a_batch_is_the_whole_tick_and_agrees_with_one_at_a_time():
    count, calls = 3000, []  # more batches than a world sends without receipts

    def steer(id, x, y):
        return move(id + x, abs(y) / 100, fear=id / count)

    @batch
    def together(id, x, y):
        calls.append(id.tolist())
        return steer(id, x, y)

    how = {"duration": 0.1, "overrides": {"herd.count": count, "herd.radius": 70}}
    one, other = (skittish.run("hunt", {"sheep": brain}, **how) for brain in (steer, together))
    assert one.summary["hash"] == other.summary["hash"]
    assert calls == [list(range(count))] * 3


def test_an_exception_comes_with_its_traceback_animal_and_tick():
    def fragile(id, tick):
        return act("stand", fear=0 / ((id, tick) != (5, 3)))

    with pytest.raises(skittish.BrainError, match="tick 3, animal 5: .*fragile raised ZeroDiv") as caught:
        briefly({"sheep": fragile})
    assert (caught.value.animal, caught.value.tick) == (5, 3)
    assert caught.value.__cause__.__traceback__.tb_next.tb_frame.f_code is fragile.__code__


@pytest.mark.parametrize("brain, message", [
    (lambda: None, "animal 2: .*expected an action's name.*not None"),
    (lambda: "grase", "animal 2: .*no action 'grase' .did you mean 'graze'"),
    (lambda: "dead", "no action 'dead'"),
    (lambda: "move", "needs a heading and a speed"),
    (lambda: move(math.nan, 1), "animal 2: .*heading is nan"),
    (lambda: move(0, math.inf), "speed is inf"),
    (lambda: move(0, -1), "speed is -1.0; expected 0 to 1000"),
    (lambda: move("north", 1), "heading is 'north'; expected a number"),
    (lambda: move([1, 2], 1), r"heading has the shape \(2,\)"),
    (lambda: act("flee", fear=1.5), "fear is 1.5; expected 0 to 1"),
    (lambda: act("flee", feer=1), "no emotion 'feer'"),
    (batch(lambda id: move(0, np.where(id == 4, np.nan, 1))), "animal 4: .*speed is nan"),
    (batch(lambda id: np.where(id == 3, "fly", "rest")), "animal 3: .*no action 'fly'"),
    (batch(lambda: move([0], 1)), r"tick 0: .*shape \(1,\); .* each of the 4 animals"),
    (batch(lambda: ["rest"] * 5), r"action has the shape \(5,\)"),
    (batch(lambda: move([[0], [1, 2]], 1)), "heading is not an array"),
])
def test_a_wrong_answer_is_explained(brain, message):
    with pytest.raises(skittish.BrainError, match=message):
        briefly({"2-5": brain})


@pytest.mark.parametrize("brains, message", [
    ({"wolf": lambda pray_distance: "rest"}, "no sense 'pray_distance' .did you mean 'prey_distance'"),
    ({"wolf": lambda *senses: "rest"}, "passed by name"),
    ({"cow": lambda: "rest"}, "no animal is called cow"),
    (lambda: "rest", "dict of functions"),
])
def test_a_wrong_brain_is_explained(brains, message):
    with pytest.raises(skittish.InputError, match=message):
        briefly(brains)


def test_a_declaration_may_outgrow_its_room_and_a_datagram(monkeypatch):
    monkeypatch.setattr("skittish.connection.SPARE_BYTES", 0)
    ids = ",".join(map(str, range(0, 600, 2)))
    tracks = briefly({ids: lambda x: "rest"}, overrides={"herd.count": 600})
    assert (last(tracks, "action", 598), last(tracks, "action", 599)) == ("rest", "graze")
