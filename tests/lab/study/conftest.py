"""Real servers and a real browser. Every answer that these tests give is synthetic."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from served import Served


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    """A researcher's own video: in no browser's format, and with a telltale title."""
    path = tmp_path_factory.mktemp("videos") / "the placebo.avi"
    subprocess.run(
        ["ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "testsrc=d=0.4:s=97x55:r=10",
         "-metadata", "title=Placebo", path], check=True)
    return path


@pytest.fixture
def serve(tmp_path):
    """Serves a study, given its XML."""
    started = []

    def start(xml, host="127.0.0.1"):
        started.append(Served(tmp_path, xml, host))
        started[-1].start()
        return started[-1]

    yield start
    for served in started:
        served.kill()


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "no-proxy-server",
                 "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    options.ignore_local_proxy_environment_variables()
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    yield driver
    driver.quit()
