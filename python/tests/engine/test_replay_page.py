"""A Simulation shows its run as a page. The page's own tests play it in a browser."""

import base64
import json
import re
import zlib

import numpy as np
import pytest

import skittish
from skittish import InputError, Simulation


def last_values(page, *names):
    """The page's last time, and the last value of some channels of its last track."""
    def last_of(numbers):
        planes = np.frombuffer(zlib.decompress(base64.b64decode(numbers["packed"])), np.uint8).reshape(4, -1)
        folded = 256 ** np.arange(4) @ planes
        return numbers["unit"] * np.sum((folded >> 1) ^ -(folded & 1))

    motion = json.loads(re.search('<script id="run"[^>]*>(.*?)</script>', page.html)[1])["motion"]
    channels = {channel["name"]: channel["values"] for channel in motion["channels"]}
    return [last_of(motion["times"]), *(last_of(channels[name]) for name in names)]


def test_a_new_world_shows_its_whole_scenario_and_a_stepped_one_its_run_so_far():
    sim = Simulation("hunt", seed=3, duration=4)
    assert last_values(sim.show()) == pytest.approx([4])
    assert sim.tick == 0
    sim.step(60)
    assert last_values(sim.show(), "x", "y") == pytest.approx([2, sim["x"][-1], sim["y"][-1]], abs=0.006)


def test_a_steered_world_shows_its_recording_and_goes_on_recording():
    sim = Simulation("hunt", outside="wolf", out="run.herd")
    sim.act("wolf", "move", heading=90, speed=3)
    for seconds in (2, 4):
        sim.step(60)
        assert last_values(sim.show(), "y") == pytest.approx([seconds, sim["y"][-1]], abs=0.006)

    sim.reset()
    sim.act("wolf", "move", heading=0, speed=3)
    sim.step(30)
    with pytest.raises(InputError, match='steered or changed.*out="run.herd"'):
        sim.show()


def test_a_page_is_saved_but_replaces_nothing_unasked(tmp_path):
    skittish.run("meadow", duration=1, out="run.herd")
    page = skittish.show("run.herd", height=300)
    assert 'height="300"' in page._repr_html_() and "<script" not in page._repr_html_()
    page.save("run.html")
    assert (tmp_path / "run.html").read_text() == page.html
    with pytest.raises(InputError, match="already exists"):
        page.save("run.html")
    with pytest.raises(InputError, match="absent.herd"):
        skittish.show("absent.herd")
