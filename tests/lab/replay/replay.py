"""A replay page, in headless Chromium with its network off."""

import base64
import io
import os
import pathlib
import subprocess

import numpy as np
from matplotlib.image import imread
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

ROOT = pathlib.Path(__file__).resolve().parents[3]
SKITTISH = pathlib.Path(os.environ.get("SKITTISH", ROOT / "build/bin/skittish"))
SCREENS = {"phone": (390, 780), "desktop": (1280, 800)}
AXE = ROOT / "build/node/node_modules/axe-core/axe.min.js"

# Gives the player to an expression, once two more pictures have been drawn.
ASK = """const done = arguments[0];
    const picture = () => new Promise(requestAnimationFrame);
    import("#main").then((main) => main.playing).then(async (player) => {
        await picture(); await picture();
        const {herd, stage} = player, {camera} = stage;
        done([await (%s)]);
    }).catch((error) => done(String(error.stack)));"""


def skittish(*arguments, status=0):
    outcome = subprocess.run([SKITTISH, *map(str, arguments)], capture_output=True, text=True, timeout=300)
    assert outcome.returncode == status, outcome.stderr
    return outcome


def page_of(folder, scenario, *options, export=()):
    """Runs a shipped scenario, or one that is given as text. The recording lies beside the page."""
    if scenario.startswith("<"):
        (folder / "field.xml").write_text(scenario)
        scenario = folder / "field.xml"
    skittish("run", scenario, "--brains", "inline", "--out", folder / "run.herd", *options)
    skittish("export", folder / "run.herd", folder / "run.html", *export)
    return folder / "run.html"


class Replay:
    def __init__(self, driver, path, link="", screen=(640, 560)):
        self.driver = driver
        width, height = SCREENS.get(screen, screen)
        self.by_touch = screen == "phone"
        driver.get("about:blank")
        driver.get_log("browser")
        driver.set_script_timeout(120)
        cdp = driver.execute_cdp_cmd
        cdp("Network.enable", {})
        cdp("Network.emulateNetworkConditions",
            {"offline": True, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0})
        # Drawing in software costs by the pixel. A coarse screen has the same layout.
        cdp("Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 0.5, "mobile": self.by_touch})
        cdp("Emulation.setTouchEmulationEnabled", {"enabled": self.by_touch})
        # The camera then cuts to a new subject, which spares the drawing of a glide.
        cdp("Emulation.setEmulatedMedia",
            {"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]})
        driver.get(path.as_uri() + link)

    def ask(self, expression):
        answer = self.driver.execute_async_script(ASK % expression)
        assert isinstance(answer, list), answer
        return answer[0]

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        self.ask("0")
        return self.find(selector).text

    def press(self, *keys, holding=None):
        chain = ActionChains(self.driver)
        if holding:
            chain.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            chain.send_keys(*keys).perform()

    def point_on(self, selector, across=0.5, down=0.5):
        self.ask("0")
        box = self.find(selector).rect
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def point_on_animal(self, animal):
        x, y = self.ask(f"stage.pixelOf(herd.find({animal}), 0.5).toArray()")
        left, top = self.point_on("#picture", 0, 0)
        return left + x, top + y

    def stroke(self, *paths, button="left"):
        """Each path is the points of one finger. A mouse has one path."""
        send = self.driver.execute_cdp_cmd
        if self.by_touch:
            for step, points in enumerate(zip(*paths)):
                fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
                send("Input.dispatchTouchEvent",
                     {"type": "touchMove" if step else "touchStart", "touchPoints": fingers})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return
        (path,) = paths
        kinds = ["mousePressed"] + ["mouseMoved"] * (len(path) - 1) + ["mouseReleased"]
        for kind, (x, y) in zip(kinds, [*path, path[-1]]):
            send("Input.dispatchMouseEvent",
                 {"type": kind, "x": x, "y": y, "button": button, "clickCount": 1})

    def tap(self, selector):
        self.stroke([self.point_on(selector)])

    def pixels(self):
        """The picture alone, as rows of red, green and blue from 0 to 255."""
        address = self.ask("(stage.drawn = '', stage.draw(player.time, 0), stage.canvas.toDataURL())")
        return 255 * imread(io.BytesIO(base64.b64decode(address.split(",")[1])))[..., :3]

    def share_where(self, test):
        """`test` is given the red, green and blue of every pixel."""
        return float(np.mean(test(*np.moveaxis(self.pixels(), 2, 0))))

    def faults(self):
        """What axe finds, however slight."""
        self.ask("0")
        self.driver.execute_script(AXE.read_text())
        return self.driver.execute_async_script(
            "axe.run().then(({violations}) => arguments[0](violations.map("
            "({id, impact, nodes}) => [id, impact, nodes.map(({html}) => html)])))")

    def assert_sound(self):
        """It loaded nothing, logged no error, and fits its screen."""
        assert self.ask("performance.getEntriesByType('resource').length") == 0
        assert [line for line in self.driver.get_log("browser") if line["level"] == "SEVERE"] == []
        assert self.ask("document.documentElement.scrollWidth <= innerWidth")
        assert self.ask("document.documentElement.scrollHeight <= innerHeight")
