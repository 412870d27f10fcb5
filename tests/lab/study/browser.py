"""A study's page, in headless Chromium."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from served import eventually


class Page:
    def __init__(self, driver, served, width, phone=False):
        self.driver = driver
        driver.get("about:blank")
        driver.get_log("browser")
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 700, "deviceScaleFactor": 1, "mobile": phone})
        driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        self.url = served.link
        driver.get(self.url)

    def js(self, expression):
        return self.driver.execute_script("return " + expression)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def reads(self, text):
        eventually(lambda: text in self.js("document.body.innerText"), 30)
        assert self.js("document.documentElement.scrollWidth <= innerWidth")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def begin_moods(self):
        self.reads("Begin")
        self.press(Keys.TAB, Keys.ENTER)
        self.awaits_swarm("angry")

    def awaits_swarm(self, mood):
        self.reads(f"looks {mood}")
        eventually(lambda: self.js("document.querySelector('canvas').toDataURL().length") > 9000)

    def double_click(self, selector):
        """Slowly enough for the next screen to come between the clicks."""
        x, y = self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'end'});"
            "const box = arguments[0].getBoundingClientRect(); return [box.x + 20, box.y + 20]",
            self.find(selector))
        before = self.js("document.querySelector('h1').innerText")
        for count in (1, 2):
            for event in ("mousePressed", "mouseReleased"):
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                    "type": event, "x": x, "y": y, "button": "left", "clickCount": count})
            eventually(lambda: self.js("document.querySelector('h1').innerText") != before)

    def kept_to_itself(self):
        """Nothing came from elsewhere, and there was no error or breach of policy."""
        loaded = self.js("performance.getEntriesByType('resource').map((entry) => entry.name)")
        assert loaded and all(name.startswith(self.url) for name in loaded)
        logged = self.driver.get_log("browser")
        assert [line for line in logged if line["source"] != "network"] == []

    def read_report(self, served):
        served.report()
        self.driver.get((served.out / "report.html").as_uri())
        assert self.js("[...document.images].every((image) => image.naturalWidth > 0)")
        assert self.js("document.images.length") == 1
        return self.js("document.body.textContent")
