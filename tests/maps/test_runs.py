import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from land import result, skittish

SHORT = ["--duration=12", "--set", "herd.count=12"]


@pytest.fixture
def site():
    skittish("new", "valley")
    return "my-valley.xml"


def test_the_shipped_cut_is_what_its_maps_give(site):
    assert "cut=" not in Path(site).read_text()
    assert (
        skittish("check", site).stdout.split("\n")[1:] == skittish("check", "valley").stdout.split("\n")[1:]
    )
    assert result("run", "valley", "--set", "field.width=500", "--duration=0")["complete"]


def test_one_hash_in_every_placement(site):
    placements = ["--brains=inline", "--brains=process", "--brains=pool:2"]
    if Path(os.environ["SKITTISH"]).with_name("skittish-rank").exists():
        placements += ["--ranks=2", "--ranks=3"]
    assert len({result("run", site, *SHORT, placement)["hash"] for placement in placements}) == 1


def test_a_run_is_resumed_with_neither_the_maps_nor_their_program(site, monkeypatch):
    whole = result("run", site, *SHORT, "--brains=inline")
    doomed = subprocess.Popen(
        [os.environ["SKITTISH"], "run", site, *SHORT, "--brains=inline", "--realtime", "--out=run.herd"],
        stderr=subprocess.PIPE,
    )
    assert b"listening" in doomed.stderr.readline()
    time.sleep(2.5)
    doomed.kill()
    assert doomed.wait() == -9
    shutil.rmtree("valley")
    monkeypatch.setenv("SKITTISH", shutil.copy(os.environ["SKITTISH"], Path.cwd()))
    monkeypatch.setenv("PATH", "/nowhere")
    assert "skittish-map, which is not installed" in skittish("check", site, status=2).stderr
    assert result("resume", "run.herd", "--brains=inline")["hash"] == whole["hash"]

    skittish("export", "run.herd", "site.cut")
    assert (
        result("run", site, *SHORT, "--brains=inline", "--set", "field.cut=site.cut")["hash"] == whole["hash"]
    )


def test_a_sweep_may_move_the_field_and_will_not_go_on_with_a_changed_map(site):
    Path("widths.xml").write_text(
        f"""<experiment scenario="{site}" seeds="2"><set path="scenario.duration" value="2"/>
        <vary path="field.width" values="500 540"/><vary path="heath.worth" values="0.2 0.9"/></experiment>"""
    )
    assert "8 of 8 runs done (8 now), 0 failed" in skittish("sweep", "widths.xml", "--out=out").stdout
    land_use = Path("valley/land-use.geojson")
    land_use.write_text(land_use.read_text().replace('"wood"', '"heath"', 1))
    assert "land-use.geojson" in skittish("sweep", "widths.xml", "--out=out", status=2).stderr
