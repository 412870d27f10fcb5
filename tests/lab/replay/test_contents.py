"""What a replay page shows of a recording."""

import io
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver.common.by import By

from replay import ROOT, Replay, page_of, skittish

# The places that the graphics card is given for a moment, in no order.
DRAWN = """(() => {
    const drawn = [];
    for (const {details} of stage.figures.kinds) {
        for (const {instances: {values, stride, geometry}} of details) {
            for (let i = 0; i < geometry.maxInstancedCount; i++)
                drawn.push([...values.subarray(i * stride, i * stride + 3)]);
        }
    }
    return drawn;
})()"""
MARKUP = "</script><img src=x onerror=alert(1)><!--"


def table_of(page):
    return pd.read_csv(io.StringIO(skittish("export", page.with_suffix(".herd"), "-").stdout))


def largest_miss(replay, table):
    """In metres, over every animal that the page has in every frame that it has."""
    shown = replay.ask("""[...herd.reel.times.units].flatMap((_, still) => {
        const time = herd.reel.times.at(still);
        herd.moveTo(time);
        return herd.animals.map(({id, position}) => [Math.round(1000 * time), id, ...position.toArray()]);
    })""")
    shown = pd.DataFrame(shown, columns=["ms", "id", "x", "y", "z"]).set_index(["ms", "id"])
    recorded = table.assign(ms=(1000 * table.time).round().astype(int)).set_index(["ms", "id"])
    return len(shown), np.linalg.norm(shown - recorded.loc[shown.index, ["x", "y", "z"]], axis=1).max()


def test_hunt_is_small_and_has_every_animal_where_it_was(chromium, hunt):
    assert hunt.stat().st_size < 3e6
    replay, table = Replay(chromium, hunt, "#t=25"), table_of(hunt)
    assert replay.text("#notes") == ""
    replay.ask("(player.follow('field'), player.hasJumped = true)")
    drawn = np.array(replay.ask(DRAWN))
    recorded = table[table.time == 25][["x", "y", "z"]].to_numpy()
    assert len(drawn) == len(recorded) == 38
    assert np.linalg.norm(drawn[:, None] - recorded, axis=2).min(axis=0).max() < 0.01

    count, miss_m = largest_miss(replay, table)
    assert count == len(table) and miss_m < 0.01


def test_the_picture_has_grass_water_wool_fear_and_scent(chromium, hunt):
    def frightened(r, g, b):
        return (r > g + 90) & (b > g + 60)

    def scented(r, g, b):
        return (r > g + 15) & (r < g + 60) & (b > 140)

    replay = Replay(chromium, hunt, "#t=0")
    assert replay.share_where(lambda r, g, b: (g > r + 15) & (g > b + 30)) > 0.8
    assert replay.share_where(lambda r, g, b: (r > 200) & (g > 200) & (b > 190)) > 0.001
    assert replay.share_where(frightened) == replay.share_where(scented) == 0
    replay.ask("player.seek(24)")
    assert replay.share_where(frightened) > 0.001 and replay.share_where(scented) > 0.05
    replay.ask("(player.follow('field'), player.seek(0))")
    assert replay.share_where(lambda r, g, b: (b > r + 60) & (b > g + 20)) > 0.0005


def test_a_running_sheep_moves_its_legs_with_the_ground(chromium, hunt):
    replay = Replay(chromium, hunt, "#t=24")
    stride_m, speed, travel_m, strides = replay.ask("""(() => {
        const sheep = herd.find(7), [from, phase] = [sheep.position.clone(), sheep.stride];
        herd.moveTo(24.05);
        return [sheep.cycle.stride * sheep.scale, sheep.speed, sheep.position.distanceTo(from),
                (sheep.stride - phase + 1) % 1];
    })()""")
    assert speed > 3 and 1 < stride_m < 3
    assert strides == pytest.approx(travel_m / stride_m, rel=0.02)
    swings = replay.ask("""(() => {
        const {figure, cycle} = herd.find(7);
        return figure.joints.map(({translations}) => {
            const ahead = Array.from({length: figure.steps}, (_, i) => translations.at(cycle.firstPose + i));
            return Math.max(...ahead) - Math.min(...ahead);
        });
    })()""")
    assert sum(swing > 0.3 for swing in swings) >= 4


def test_daylight_and_gates_change_when_they_did(chromium, tmp_path):
    page = page_of(tmp_path, """<scenario duration="4"><herd count="3" radius="2"/>
        <gate name="way" x1="-3" y1="5" x2="3" y2="5" open="off"/>
        <event at="1" set="way.open" value="on"/><event at="2" set="weather.hour" value="0"/></scenario>""")
    replay = Replay(chromium, page, "#t=0.5")
    gates = "stage.land.gates.map(({mesh}) => mesh.visible)"
    assert replay.ask(gates) == [True, False] and replay.pixels().mean() > 90
    replay.ask("player.seek(3)")
    assert replay.ask(gates) == [False, True] and replay.pixels().mean() < 50


def test_the_newborn_come_small_and_are_marked(chromium, tmp_path):
    page = page_of(tmp_path, """<scenario duration="400" tick-rate="5">
        <herd species="breeding-sheep" count="6" radius="3"/></scenario>""")
    replay = Replay(chromium, page, "#t=0&animal=6")
    birth = replay.ask("herd.run.marks.find(({kind}) => kind === 'birth')")
    assert birth["animal"] == 6 and "birth" in replay.text("#mark-key")
    assert replay.text("#doing").startswith("It appears at ")
    replay.ask(f"player.seek({birth['time']})")
    assert "born" in replay.text("#caption") and "of generation 1." in replay.text("#doing")
    assert replay.ask("herd.find(6).height / herd.find(0).height") < 0.7
    assert largest_miss(replay, table_of(page))[1] < 0.01


@pytest.mark.parametrize("scenario", ["formations", "valley"])
def test_fliers_and_real_land_keep_their_heights(chromium, tmp_path, scenario):
    page = page_of(tmp_path, scenario, "--duration", "3")
    replay = Replay(chromium, page, "#t=3")
    heights = replay.ask("""herd.animals.map(({flies, position: {x, y, z}}) =>
        [flies, z - stage.land.terrain.at(x, y).height])""")
    assert max(abs(above) for flies, above in heights if not flies) < 0.15
    assert (np.median([above for flies, above in heights if flies] or [0]) > 1) == (scenario == "formations")
    assert largest_miss(replay, table_of(page))[1] < 0.01
    replay.assert_sound()


def test_imported_tracks_play_and_say_what_is_unknown(chromium, tmp_path):
    rows = [f"{t},{name},goat,{t + 3 * i},{2 * i}" for t in range(60) for i, name in enumerate("abc")
            if not (name == "c" and 10 < t < 50)]
    (tmp_path / "tracks.csv").write_text("time,id,kind,x,y\n" + "\n".join(rows))
    skittish("import", tmp_path / "tracks.csv", tmp_path / "run.herd")
    skittish("export", tmp_path / "run.herd", tmp_path / "run.html")
    replay = Replay(chromium, tmp_path / "run.html", "#t=5&animal=2")
    assert replay.text("#card-title") == "Goat c"
    goat = ElementTree.parse(ROOT / "config/figures/goat.xml").getroot()
    assert replay.ask("herd.find(2).figure.height") == pytest.approx(float(goat.get("height")))
    assert replay.text("#doing") == "It is moving at 1.0 m/s. It is a real animal, so only its path is known."
    replay.ask("player.seek(30)")
    assert replay.text("#doing") == "Nothing is known of where it is now."
    replay.ask("player.seek(55)")
    assert replay.text("#doing").startswith("It is moving")
    assert largest_miss(replay, table_of(tmp_path / "run.html"))[1] < 0.01
    replay.assert_sound()


def test_a_large_run_is_thinned_to_its_size_and_says_so(chromium, tmp_path):
    page = page_of(tmp_path, """<scenario duration="15" tick-rate="10"><field width="600" depth="600"/>
        <herd count="5000" radius="150"/><animal species="wolf" x="-160"/>
        <animal species="wolf" x="160"/></scenario>""", export=["--max-size", "3"])
    assert page.stat().st_size <= 3e6
    replay = Replay(chromium, page, "#t=0")
    notes = replay.text("#notes")
    for words in ("under 3 MB", "one animal in 2", "It keeps one frame in", "feelings are sampled"):
        assert words in notes
    assert "sheep: 2,500 shown" in replay.text("#legend") and "wolf: 2 shown" in replay.text("#legend")
    assert replay.ask("herd.end") == 15
    assert largest_miss(replay, table_of(page))[1] < 0.01


def test_names_stay_text(chromium, tmp_path):
    name = MARKUP.replace("<", "&lt;")
    (tmp_path / "odd.xml").write_text(f'<species name="{name}" figure="goat"/>')
    page = page_of(tmp_path, f"""<scenario name="{name} /* three */" duration="1">
        <animal species="odd.xml"/></scenario>""")
    replay = Replay(chromium, page, "#t=0&animal=0", "phone")
    assert replay.text("#title") == MARKUP + " /* three */"
    assert replay.text("#card-title") == MARKUP + " 0"
    assert chromium.find_elements(By.TAG_NAME, "img") == []
    replay.assert_sound()


@pytest.mark.parametrize("scenario", ['<scenario duration="1"/>',
                                      '<scenario duration="0"><herd/></scenario>'])
def test_an_empty_field_or_an_instant_opens(chromium, tmp_path, scenario):
    replay = Replay(chromium, page_of(tmp_path, scenario))
    replay.press("n", "e", ".", " ")
    assert replay.share_where(lambda r, g, b: g > b + 30) > 0.5
    replay.assert_sound()


def test_a_recording_of_the_first_release_plays(chromium, tmp_path):
    skittish("export", ROOT / "tests/data/release-0.1.0-finished.herd", tmp_path / "run.html")
    replay = Replay(chromium, tmp_path / "run.html", "#t=1&animal=0")
    assert "another version of the model" in replay.text("#notes")
    assert replay.text("#doing").startswith("It is ")
    replay.assert_sound()


def test_recording_to_a_page_points_to_export(tmp_path):
    outcome = skittish("run", "meadow", "--duration", "0", "--brains", "inline", "--out", tmp_path / "a.html")
    assert "and then: skittish export RUN.herd" in outcome.stderr


def test_without_webgl_it_says_why(chromium_without_webgl, hunt):
    replay = Replay(chromium_without_webgl, hunt)
    assert replay.find("#problem").text.startswith("This replay cannot play: it needs WebGL 2")
    assert not replay.find("#controls").is_displayed()


def test_a_report_links_the_replay_of_a_row(chromium, tmp_path):
    (tmp_path / "field.xml").write_text('<scenario duration="2"><herd count="3"/></scenario>')
    (tmp_path / "e.xml").write_text("""<experiment scenario="field.xml" seeds="2">
        <vary path="herd.count" values="4 9"/></experiment>""")
    sweep = ["sweep", tmp_path / "e.xml", "--out", tmp_path / "out"]
    assert "expected a row from 1 to 4" in skittish(*sweep, "--replay", "3,5", status=2).stderr
    assert not (tmp_path / "out").exists()
    skittish(*sweep, "--replay", "3")
    skittish(*sweep, "--report")

    row = pd.read_csv(tmp_path / "out/results.csv").iloc[2]
    replay = Replay(chromium, tmp_path / "out/report.html")
    chromium.find_element(By.LINK_TEXT, "Play row 3").click()
    assert chromium.current_url.endswith(f"replays/{row['hash']}.html")
    assert replay.ask("[herd.animals.length, Number(herd.run.seed)]") == [row["herd.count"], row["seed"]]


def test_it_plays_in_the_frame_that_a_notebook_is_given(chromium, hunt, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT / "python"), *sys.path])
    from skittish import ReplayPage

    (tmp_path / "cell.html").write_text(ReplayPage(hunt.read_text(), height=400)._repr_html_())
    replay = Replay(chromium, tmp_path / "cell.html")
    chromium.switch_to.frame(0)
    assert replay.ask("(player.togglePlay(), player.time)") > 0
    replay.find("#next-animal").click()
    assert replay.text("#card-title") == "Sheep 0"
    assert not replay.find("#copy-link").is_displayed()
    replay.find("#open-help").click()
    replay.find("#close-help").click()
    assert not replay.ask("document.getElementById('help').open")
