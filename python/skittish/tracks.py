"""Runs a scenario, and returns what its animals did as columns."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from .arguments import spelt, warn_of
from .brains import Brains
from .columns import Tracks
from .errors import InputError
from .keys import StrPath
from .program import ENGINE, failure, find_program, option, run_world, started

if ENGINE:
    from .analysis import read_files
    from .engine_run import record_run

_NUMBERS = {"id": "i8"} | dict.fromkeys(
    ["time", "x", "y", "z", "vx", "vy", "vz", "heading", "fear", "longitude", "latitude"], "f8")


def run(
    scenario: StrPath, brains: Brains | None = None, *, overrides: Mapping[str, object] | None = None,
    seed: int | None = None, duration: float | None = None, out: StrPath | None = None,
    options: Sequence[str] = (), patient: bool = False, program: StrPath | None = None, force: bool = False,
) -> Tracks:
    """Runs a scenario, a shipped one or a file, and returns its tracks.

    `overrides` are as for `--set`, such as {"herd.count": 50}. `out` keeps the recording, and `force` lets
    it replace a file. `options` are any more of `skittish run`'s. `patient` asks the world to wait for the
    brains without limit.

    The engine runs it in this process, unless `options` or `program` is given. The result is the same.
    """
    with tempfile.TemporaryDirectory(prefix="skittish-") as folder:
        recording = out or option(options, "--out") or os.path.join(folder, "run.herd")
        assignments = dict(overrides or {})
        for path, value in {"scenario.seed": seed, "scenario.duration": duration}.items():
            if value is not None:
                assignments.pop(path, None)  # the last to be given wins
                assignments[path] = value
        if ENGINE and not options and not program:
            summary, log = record_run(scenario, brains, assignments, recording, force)
        else:
            arguments = _arguments([*options, *["--force"] * force], assignments, recording)
            summary, log = _record_by_program(find_program(program), scenario, brains, patient, arguments)
        tracks = read_tracks(recording, program=program)
        tracks.summary, tracks.log = summary, log
        return tracks


def read_tracks(
    recording: StrPath | Iterable[StrPath], *, program: StrPath | None = None, **options: object
) -> Tracks:
    """The tracks in a .herd file.

    The engine also reads real animals' tracks: any files that `analyze` does, with its `options`.
    """
    if ENGINE and not program:
        tracks, warnings = read_files(recording, options)
        warn_of(warnings)
        return tracks
    if options or not isinstance(recording, (str, os.PathLike)):
        raise InputError("only the engine reads several files, or takes options; the program reads one .herd")
    return _read_by_program(find_program(program), recording)


def _arguments(options: Sequence[str], assignments: Mapping[str, object], recording: StrPath) -> list[str]:
    arguments = [*options]
    for path, value in assignments.items():
        arguments += ["--set", f"{path}={spelt(value)}"]
    if option(arguments, "--out") != recording:
        arguments.append(f"--out={os.fspath(recording)}")
    if not option(arguments, "--brains"):
        arguments.append("--brains=inline")  # the same result, sooner
    return arguments if "--json" in arguments else [*arguments, "--json"]


def _record_by_program(
    program: str, scenario: StrPath, brains: Brains | None, patient: bool, arguments: list[str]
) -> tuple[dict[str, Any], str]:
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        status = run_world(program, scenario, arguments, brains, patient, stdout, stderr)
        stdout.seek(0)
        stderr.seek(0)
        log = stderr.read().decode(errors="replace")
        if status:
            raise failure(status, log)
        return json.load(stdout), log


def _read_by_program(program: str, recording: StrPath) -> Tracks:
    command = [program, "export", os.path.abspath(recording), "-"]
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
    if "timestamp" in tracks:
        tracks["timestamp"] = np.array([text.rstrip("Z") for text in tracks["timestamp"]], "datetime64[ms]")
    for kind in set(tracks["kind"]):
        if re.match(r"'[=+\-@\t\r]", kind):  # the mark that keeps a spreadsheet from running it
            tracks["kind"][tracks["kind"] == kind] = kind[1:]
    return tracks
