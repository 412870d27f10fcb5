"""Real servers. Every answer that these tests give is synthetic."""

import subprocess

import pytest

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
