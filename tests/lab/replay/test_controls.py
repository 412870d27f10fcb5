"""Each control of the replay page, by mouse, by touch and by keyboard."""

import math

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from replay import AXE, SCREENS, Replay

WOLF = 37
AZIMUTH = "camera.orbit.getAzimuthalAngle()"
TARGET = "camera.target.toArray()"


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def page(chromium, hunt, screen):
    """Paused at 10 s."""
    page = Replay(chromium, hunt, "#t=10", screen)
    page.ask("0")
    yield page
    page.assert_sound()


def line(start, east, south):
    return [(start[0] + east * step / 4, start[1] + south * step / 4) for step in range(5)]


def test_it_plays_at_once_with_the_herd_in_the_picture(chromium, hunt, screen):
    page = Replay(chromium, hunt, screen=screen)
    assert page.ask("player.isPlaying")
    page.tap("#play")
    assert 0 < page.ask("player.time") == page.ask("player.time")
    assert page.find("#play").accessible_name == "Play"
    page.ask("player.seek(0)")
    places = page.ask("herd.animals.map((one) => stage.pixelOf(one, 0).divide(stage.size).toArray())")
    assert sum(0 < x < 1 and 0 < y < 1 for x, y in places) >= 35
    assert max(x for x, _ in places[:WOLF]) - min(x for x, _ in places[:WOLF]) > 0.4
    legend = page.text("#legend")
    for words in ("sheep: 37 alive", "wolf: 1 alive", "a pink animal is afraid", "the smell of fear"):
        assert words in legend
    assert "wolf 37" in page.text("#labels")
    page.tap("#legend summary")
    assert "sheep" not in page.text("#legend")
    page.assert_sound()


def test_the_view_turns_zooms_and_moves(page):
    middle = page.point_on("#picture", 0.5, 0.7)
    azimuth, distance, target = page.ask(f"[{AZIMUTH}, camera.distance, {TARGET}]")
    page.tap("#turn")
    assert page.ask(AZIMUTH) == pytest.approx(azimuth + math.pi / 4)
    page.stroke(line(middle, 80, 0))
    assert page.ask(AZIMUTH) < azimuth + math.pi / 4 - 0.2
    assert page.ask("player.chosen") is None

    page.tap("#zoom-in")
    assert page.ask("camera.distance") == pytest.approx(distance / 1.4, abs=0.01)
    page.tap("#zoom-out")
    assert page.ask("camera.distance") == pytest.approx(distance, abs=0.01)
    if page.by_touch:
        x, y = middle
        page.stroke(line((x - 20, y), -60, 0), line((x + 20, y), 60, 0))
        assert page.ask("camera.distance") < distance / 2
        page.stroke(line((x - 30, y), 0, -120), line((x + 30, y), 0, -120))
    else:
        page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": "mouseWheel", "x": middle[0], "y": middle[1], "deltaX": 0, "deltaY": -100})
        assert page.ask("camera.distance") < 0.99 * distance
        page.stroke(line(middle, 120, 0), button="right")
    assert math.dist(page.ask(TARGET), target) > 2


def test_the_timeline_scrubs_and_finds_events(page):
    page.stroke([page.point_on("#time", across) for across in (0.2, 0.3, 0.5)])
    assert page.ask("player.time") == pytest.approx(90, abs=1)
    page.tap("#previous-mark")
    assert page.text("#caption") == "Sheep 23 is caught"
    assert "sheep: 36 alive" in page.text("#legend")
    page.tap("#previous-mark")
    assert page.text("#caption") == "Sheep 23 takes fright"
    page.tap("#next-mark")
    assert page.text("#clock") == "0:23 / 3:00"
    assert page.text("#mark-key").split() == ["alarm", "catch"]

    Select(page.find("#speed")).select_by_visible_text("30×")
    assert page.ask("(player.togglePlay(), player.advance(1), player.togglePlay(), player.time)") == \
        pytest.approx(53.3)
    page.ask("(player.togglePlay(), player.advance(10))")
    assert page.ask("[player.time, player.isPlaying]") == [180, False]
    page.tap("#play")
    assert page.ask("player.time") < 170


def test_a_tapped_animal_is_described_and_followed(page):
    page.stroke([page.point_on_animal(7)])
    assert page.text("#card-title") == "Sheep 7"
    assert page.text("#doing").startswith("It is grazing")
    assert Select(page.find("#follow")).first_selected_option.text == "Follow animal"

    page.ask("player.seek(24)")
    assert page.text("#doing").startswith("It is running away, at ")
    assert page.text("#doing").endswith("Main reason: fear.")
    card = page.ask("document.getElementById('card').innerText")
    for words in ("Senses: danger near", "Feels: fear", "Does: speed", "smells fear", "urge to mate"):
        assert words in card
    # However fast it runs, the animal stays in the middle.
    off_middle = page.ask("""(player.togglePlay(), player.advance(1.5), player.togglePlay(),
        stage.pixelOf(herd.find(7), 0.5).divide(stage.size).subScalar(0.5).length())""")
    assert off_middle < 0.01

    page.tap("#next-animal")
    assert page.text("#card-title") == "Sheep 8"
    page.tap("#close-card")
    assert page.ask("[player.chosen, player.following]") == [None, "herd"]
    assert not page.find("#card").is_displayed()

    near = page.ask("camera.distance")
    Select(page.find("#follow")).select_by_visible_text("Whole field")
    assert page.ask("camera.distance") > 2 * near
    Select(page.find("#follow")).select_by_visible_text("Stay here")
    target = page.ask(TARGET)
    page.ask("player.seek(100)")
    assert page.ask(TARGET) == target


def test_a_link_names_a_moment_and_an_animal(chromium, hunt, page):
    page.ask(f"(player.seek(19.25), player.choose({WOLF}))")
    page.tap("#copy-link")
    page.ask("0")
    link = page.find("#link").get_property("value")
    assert link == hunt.as_uri() + "#t=19.25&animal=37"
    page.tap("#close-share")
    assert not page.ask("document.getElementById('share').open")

    other = Replay(chromium, hunt, link[link.index("#"):])
    assert other.ask("[player.time, player.isPlaying]") == [19.25, False]
    assert other.text("#doing").startswith("It is chasing its prey")
    other.ask("location.hash = 't=1e9&animal=nobody'")
    assert other.ask("[player.time, player.chosen]") == [180, WOLF]


def test_every_key_works(chromium, hunt):
    page = Replay(chromium, hunt, "#t=10")
    azimuth, polar, distance, target = page.ask(
        f"[{AZIMUTH}, camera.orbit.getPolarAngle(), camera.distance, {TARGET}]")
    for keys, question, answer in [
        ([Keys.RIGHT, Keys.RIGHT, Keys.LEFT], AZIMUTH, azimuth + math.pi / 12),
        ([Keys.UP, Keys.UP, Keys.DOWN], "camera.orbit.getPolarAngle()", polar - math.pi / 24),
        ("+=-", "camera.distance", distance / 1.4),
        ("]][", "player.speed", 2),
        ("..,", "player.time", 13.6),
        ("eeb", "player.time", page.ask("herd.run.marks[0].time")),
        ([Keys.HOME], "player.time", 0),
        ("nnnp", "player.chosen", 1),
        ([Keys.ESCAPE], "player.chosen === null ? 1 : 0", 1),
        (" ", "Number(player.isPlaying)", 1),
        (" ", "Number(player.isPlaying)", 0),
    ]:
        page.press(*keys)
        assert page.ask(question) == pytest.approx(answer), keys
    page.press("fff")
    assert page.ask("player.following") == "still"
    target = page.ask(TARGET)
    page.press(Keys.UP, holding=Keys.SHIFT)
    assert math.dist(page.ask(TARGET), target) == pytest.approx(page.ask("camera.distance") / 10)

    reached = set()
    for _ in range(20):
        page.press(Keys.TAB)
        reached.add(page.driver.switch_to.active_element.get_attribute("id"))
    assert reached >= {"picture", "zoom-in", "zoom-out", "turn", "open-help", "time", "play", "previous-mark",
                       "next-mark", "speed", "follow", "next-animal", "copy-link", "close-card"}
    time = page.ask("player.time")
    page.find("#time").send_keys(Keys.RIGHT)
    assert time < page.ask("player.time") < time + 5


@pytest.mark.skipif(not AXE.exists(), reason="needs the npm package axe-core, which scripts/test installs")
def test_axe_finds_no_fault(page):
    assert page.faults() == []
    page.tap("#next-animal")
    assert page.faults() == []
    page.tap("#open-help")
    assert "wheel, or pinch" in page.text("#help")
    assert page.faults() == []
    page.tap("#close-help")
    assert not page.ask("document.getElementById('help').open")
