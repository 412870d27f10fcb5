"""A finger on a phone: touch events go in where Chromium takes them from a screen."""

import time

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import Page
from served import MOODS, eventually


class Phone(Page):
    def __init__(self, driver, served):
        super().__init__(driver, served, 360, phone=True)
        self.begin_moods()

    def centre(self, selector, along=0.5):
        """Scrolls there first, as far as is needed."""
        return self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'nearest'});"
            "const box = arguments[0].getBoundingClientRect();"
            "return [box.x + arguments[1] * box.width, box.y + box.height / 2]",
            self.find(selector), along)

    def touch(self, path, when=None):
        """Each event carries its time, so that a busy machine makes no tap a long press."""
        when = when or time.time()
        events = [("touchStart", path[:1]), *(("touchMove", [point]) for point in path[1:]),
                  ("touchEnd", [])]
        touches = [{"type": kind, "timestamp": when + 0.03 * i,
                    "touchPoints": [{"x": x, "y": y} for x, y in points]}
                   for i, (kind, points) in enumerate(events)]
        for touch in touches:
            time.sleep(max(touch["timestamp"] - time.time(), 0))
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def swipe(self, start, across, down):
        self.touch([(start[0] + across * i / 8, start[1] + down * i / 8) for i in range(9)])

    def sliders(self):
        return self.js("Object.fromEntries([...document.querySelectorAll('[type=range]')]"
                       ".map((slider) => [slider.name, slider.valueAsNumber]))")

    def rate(self, value):
        self.touch([self.centre(f"input[value='{value}']")])
        eventually(lambda: self.find(f"input[value='{value}']").is_selected(), 10)


def stored(served, mood):
    return dict(served.sql(f"SELECT question, value FROM answers WHERE condition = '{mood}'"))


@pytest.mark.parametrize("under_the_finger", ["[name=velocity]", "input[value='4']"])
def test_a_double_tap_on_next_changes_nothing_of_the_next_mood(chromium, serve, under_the_finger):
    served = serve(MOODS)
    phone = Phone(chromium, served)
    phone.rate(2)
    # Which control comes under the finger depends on the screen's height, so choose one.
    spot = phone.centre(".onward button", 0.2)
    phone.driver.execute_script("""
        const [selector, [x, y]] = arguments;
        new MutationObserver(() => {
          const box = document.querySelector(selector).getBoundingClientRect();
          const [across, down] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
          document.querySelector("form").style.translate = `${across}px ${down}px`;
        }).observe(document.querySelector("main"), { childList: true });
        """, under_the_finger, spot)
    first = time.time()
    phone.touch([spot], first)
    eventually(lambda: "looks sad" in phone.js("document.body.innerText"))
    presets = phone.sliders()
    # Too late for Chromium to count it as the second, just as on a phone that counts no taps.
    phone.touch([spot], first + 0.55)
    assert phone.sliders() == presets
    assert phone.js("document.querySelector('input:checked')") is None

    # After a pause, a tap on the same spot is meant.
    if "value" in under_the_finger:
        time.sleep(0.8)
        phone.touch([spot])
        eventually(lambda: phone.find(under_the_finger).is_selected(), 10)


@pytest.mark.parametrize("across", [0, 40])
def test_a_swipe_from_a_slider_scrolls_and_changes_nothing(chromium, serve, across):
    served = serve(MOODS)
    phone = Phone(chromium, served)
    presets = phone.sliders()
    start = phone.centre("[name=velocity]", 0.6)
    before = phone.js("scrollY")
    phone.swipe(start, across, -150)
    eventually(lambda: phone.js("scrollY") > before + 50, 10)
    assert phone.sliders() == presets

    phone.find("[type=text]").send_keys("brisk", Keys.ENTER)
    phone.reads("looks sad")
    assert stored(served, "angry") == pytest.approx({**presets, "proposal": "brisk"})


def test_a_drag_moves_a_slider_and_a_tap_or_click_does_not(chromium, serve):
    served = serve(MOODS)
    phone = Phone(chromium, served)
    presets = phone.sliders()
    x, y = phone.centre("[name=velocity]", 0.8)
    phone.touch([(x, y)])
    phone.touch([(x, y), (x + 4, y + 1), (x + 7, y)])
    slider = phone.find("[name=velocity]")
    ActionChains(chromium, duration=0).move_to_element(slider).click().perform()
    assert phone.sliders() == presets

    # The thumb is 16 pixels wide, and goes as far as the finger does.
    travel, span = slider.size["width"] - 16, float(slider.get_property("max"))
    phone.swipe(phone.centre("[name=velocity]", 0.9), -travel / 2, 5)
    assert phone.sliders()["velocity"] == pytest.approx(presets["velocity"] - span / 2, abs=0.05)
    ActionChains(chromium, duration=0).drag_and_drop_by_offset(slider, travel // 4, 0).perform()
    tuned = phone.sliders()
    assert tuned["velocity"] == pytest.approx(presets["velocity"] - span / 4, abs=0.05)
    assert {**tuned, "velocity": 0} == {**presets, "velocity": 0}

    phone.rate(5)
    phone.touch([phone.centre(".onward button")])
    phone.reads("looks sad")
    assert stored(served, "angry") == pytest.approx({**tuned, "rating": 5})
