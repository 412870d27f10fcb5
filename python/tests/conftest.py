"""The tests drive the real programs: $SKITTISH_PROGRAM, or else those in build/bin."""

import os
import subprocess

import pytest
from support import PACKAGE, wait_for

from skittish.program import find_program


@pytest.fixture(scope="session")
def program():
    return os.path.abspath(find_program(os.environ.get("SKITTISH_PROGRAM", PACKAGE.parent / "build/bin")))


@pytest.fixture(autouse=True)
def environment(program, tmp_path, monkeypatch):
    monkeypatch.setenv("SKITTISH_PROGRAM", program)
    monkeypatch.setenv("PYTHONPATH", str(PACKAGE))
    monkeypatch.setenv("HOME", str(tmp_path))  # away from the user's own key
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start():
    """Starts processes, and ends those that a failed test leaves."""
    processes = []

    def popen(*command, **how):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        processes.append(subprocess.Popen(command, text=True, **pipes | how))
        return processes[-1]

    yield popen
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def world(program, start, tmp_path):
    """Starts `skittish`, and returns its process and its address."""
    def listening(*arguments):
        file = tmp_path / "address"
        file.unlink(missing_ok=True)
        process = start(program, *arguments, "--brains=inline", "--json", f"--address-file={file}")
        wait_for(lambda: file.exists() or process.poll() is not None)
        assert file.exists(), process.stderr.read()
        return process, file.read_text().strip()

    return listening
