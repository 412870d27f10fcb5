"""A sweep's report, in headless Chromium."""

import pytest
from selenium.webdriver.common.by import By

from sweeps import sweep

RADII = '<vary path="herd.radius" values="5 20"/>'
RANGES = """<vary path="herd.radius" low="5" high="20"/>
    <vary path="sheep.fear.fear-scent.weight" low="0" high="2"/><report><plot measure="cohesion"/></report>"""
LONG_NAME = "&lt;b>" + "W" * 55

EXPERIMENTS = {
    "two factors": ('seeds="8"', RADII + '<vary path="sheep.flight-zone.radius" values="5 25"/>'),
    "conditions": ('seeds="8"', RADII + f'<condition name="{LONG_NAME}"/>'
                   '<condition name="calm"><set path="rules.escape" value="off"/></condition>'),
    "latin": ('design="latin" samples="16" seeds="6"', RANGES),
    "sobol": ('design="sobol" samples="8" seeds="6"', RANGES),
}

# Whatever reaches past the screen, or has more in it than it shows.
CUT_OFF = """return [...document.querySelectorAll('main *')].filter((element) =>
    element.getBoundingClientRect().right > arguments[0] || element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.outerHTML.slice(0, 200))"""


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_phone_shows_a_finding_at_once_and_cuts_nothing_off(chromium, tmp_path, name):
    out = sweep(tmp_path, *EXPERIMENTS[name])
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True})
    chromium.get((out / "report.html").as_uri())
    first = chromium.find_element(By.CSS_SELECTOR, ".findings p")
    assert first.rect["y"] + first.rect["height"] < 844

    # A finding's link opens its measure's table, which has the same change in bold.
    link = chromium.find_elements(By.CSS_SELECTOR, "main > .findings a")[-1]
    link.click()
    section = chromium.find_element(By.CSS_SELECTOR, "details:has(:target)")
    assert section.text.startswith(link.text)
    assert section.find_element(By.CSS_SELECTOR, "td.clear").is_displayed()

    chromium.execute_script("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert chromium.execute_script(CUT_OFF, 390) == []
    widths = chromium.execute_script("return [...document.images].map((image) => image.naturalWidth)")
    assert len(widths) > 10 and all(widths)
    assert chromium.find_elements(By.TAG_NAME, "b") == []
