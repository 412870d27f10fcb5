import numpy as np
import pytest

import skittish
from skittish import Simulation

SMALL = {"herd.count": 3}


def test_a_world_on_land_tells_where_and_when_each_animal_is():
    sim = Simulation("valley", overrides=SMALL)
    assert (sim["longitude"][3], sim["latitude"][3]) == pytest.approx((-11.2064, 57.00453), abs=1e-7)
    sim.step(45)
    assert set(sim.table()["timestamp"]) == {np.datetime64("2024-06-01T18:30:01.500")}
    assert "longitude" not in Simulation("meadow")


def test_a_field_that_is_moved_reads_its_maps_again():
    moved = Simulation("valley", overrides=SMALL | {"field.latitude": 57.0041})
    assert moved["z"][3] == pytest.approx(Simulation("valley", overrides=SMALL)["z"][3], abs=0.01)


def test_the_engine_and_the_program_read_the_same_columns():
    tracks = skittish.run("valley", overrides=SMALL, duration=1)
    others = skittish.run("valley", overrides=SMALL, duration=1, program=skittish.program.find_program(None))
    assert list(tracks)[-3:] == ["longitude", "latitude", "timestamp"]
    assert all(np.array_equal(tracks[name], others[name]) for name in tracks)
