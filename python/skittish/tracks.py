"""Runs a scenario, and returns what its animals did as columns."""

import json
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .brains import Brains
from .keys import StrPath
from .program import failure, find_program, option, run_world, started

_NUMBERS = {"id": "i8"} | dict.fromkeys(["time", "x", "y", "z", "vx", "vy", "vz", "heading", "fear"], "f8")


class Tracks(dict[str, NDArray[Any]]):
    """The columns of `skittish export`, by name, as `pandas.DataFrame` takes them.

    After `run`, `summary` is the run's JSON and `log` is what it printed, warnings included.
    """

    def __init__(self, columns: Mapping[str, NDArray[Any]]) -> None:
        super().__init__(columns)
        self.summary: dict[str, Any] = {}
        self.log = ""


def run(
    scenario: StrPath, brains: Brains | None = None, *, overrides: Mapping[str, object] | None = None,
    seed: int | None = None, duration: float | None = None, out: StrPath | None = None,
    options: Sequence[str] = (), patient: bool = False, program: StrPath | None = None,
) -> Tracks:
    """Runs a scenario, a shipped one or a file, and returns its tracks.

    `overrides` are as for `--set`, such as {"herd.count": 50}. `out` keeps the recording. `options` are any
    more of `skittish run`'s. `patient` asks the world to wait for the brains without limit.
    """
    found = find_program(program)
    arguments = [*options]
    for path, value in (overrides or {}).items():
        spelt = ("on" if value else "off") if isinstance(value, (bool, np.bool_)) else value
        arguments += ["--set", f"{path}={spelt}"]
    for name, setting in {"--seed": seed, "--duration": duration, "--out": out and os.fspath(out)}.items():
        if setting is not None:
            arguments.append(f"{name}={setting}")
    if not option(arguments, "--brains"):
        arguments.append("--brains=inline")  # the same result, sooner
    if "--json" not in arguments:
        arguments.append("--json")

    with tempfile.TemporaryDirectory(prefix="skittish-") as folder:
        recording = option(arguments, "--out")
        if not recording:
            recording = os.path.join(folder, "run.herd")
            arguments.append(f"--out={recording}")
        summary_file, log_file = Path(folder, "summary"), Path(folder, "log")
        with summary_file.open("wb") as stdout, log_file.open("wb") as stderr:
            status = run_world(found, scenario, arguments, brains, patient, stdout, stderr)
        log = log_file.read_text("utf-8", "replace")
        if status:
            raise failure(status, log)
        tracks = read_tracks(recording, program=found)
        tracks.summary, tracks.log = json.loads(summary_file.read_bytes()), log
        return tracks


def read_tracks(recording: StrPath, *, program: StrPath | None = None) -> Tracks:
    """The tracks in a .herd file."""
    command = [find_program(program), "export", os.path.abspath(recording), "-"]
    with tempfile.TemporaryFile() as table, tempfile.TemporaryFile() as log:
        with started(command, table, log) as process:
            status = process.wait()
        if status:
            log.seek(0)
            raise failure(status, log.read().decode(errors="replace"))
        table.seek(0)
        names = table.readline().decode().strip().split(",")
        rows = np.loadtxt(table, [(name, _NUMBERS.get(name, "O")) for name in names], comments=None,
                          delimiter=",", quotechar='"', encoding="utf-8", ndmin=1)
    tracks = Tracks({name: rows[name].copy() for name in names})
    for kind in set(tracks["kind"]):
        if re.match(r"'[=+\-@\t\r]", kind):  # the mark that keeps a spreadsheet from running it
            tracks["kind"][tracks["kind"] == kind] = kind[1:]
    return tracks
