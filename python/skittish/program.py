"""Starts the `skittish` program, and sees to it that it does not outlive us."""

import argparse
import contextlib
import ctypes
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from .brains import Brains, animals_of
from .client import serve
from .errors import BrainError, InputError, SkittishError, WorldError
from .keys import StrPath

# The client can be installed alone, and then does everything through the program.
ENGINE = importlib.util.find_spec("._engine", __package__)

_PR_SET_PDEATHSIG = 1
_CLOSING_S = 10  # for a world to close its recording


def _beside_engine() -> str | None:
    """A wheel brings the program with it."""
    return ENGINE and ENGINE.origin and shutil.which(Path(ENGINE.origin).parent / "bin" / "skittish") or None


def find_program(program: StrPath | None) -> str:
    name = os.fspath(program or os.environ.get("SKITTISH_PROGRAM") or _beside_engine() or "skittish")
    found = shutil.which(os.path.join(name, "skittish") if os.sep in name and os.path.isdir(name) else name)
    if not found:
        raise InputError(f"cannot find the program {name}; put skittish on the PATH, or its path in "
                         "SKITTISH_PROGRAM")
    return found


def program_folder() -> bytes:
    """Where the engine looks for the program that reads maps. It is empty if `skittish` cannot be found."""
    try:
        return os.fsencode(Path(find_program(None)).resolve().parent)
    except InputError:
        return b""


def failure(status: int, log: str) -> SkittishError:
    """The error that an exit status stands for."""
    ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    return InputError(log.strip()) if status == 2 else WorldError(f"skittish {ending}:\n{log.strip()}")


def option(arguments: Sequence[str], name: str) -> str | None:
    """The value of one of the program's options, if it is among these."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument(name, dest="value", nargs="?")
    value: str | None = parser.parse_known_args(arguments)[0].value
    return value


@contextlib.contextmanager
def started(
    command: Sequence[str], stdout: IO[bytes] | None, stderr: IO[bytes] | None
) -> Iterator[subprocess.Popen[bytes]]:
    """The program has a session of its own, so the keyboard, Ctrl-C included, is left to a debugger."""
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

    def die_with_parent() -> None:
        if prctl:
            prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))

    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr,
                               start_new_session=True, preexec_fn=die_with_parent)
    try:
        yield process
    finally:
        try:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_CLOSING_S)
        finally:
            process.kill()
            process.wait()


def run_world(
    program: str, scenario: StrPath, options: Sequence[str], brains: Brains | None, patient: bool,
    stdout: IO[bytes] | None = None, stderr: IO[bytes] | None = None,
) -> int:
    """Runs `skittish run` with these brains in it, and returns its exit status."""
    command = [program, "run", os.fspath(scenario), *options]
    if not brains:
        with started(command, stdout, stderr) as process:
            return process.wait()

    with tempfile.TemporaryDirectory(prefix="skittish-") as folder:
        given = option(options, "--address-file")
        address_file = Path(given or os.path.join(folder, "address"))
        stale = _stamp(address_file)
        command += ["--outside", ",".join(name for name, _ in animals_of(brains))]
        command += [] if given else ["--address-file", str(address_file)]
        with started(command, stdout, stderr) as process:
            while _stamp(address_file) in (None, stale):
                if process.poll() is not None:
                    return process.returncode
                time.sleep(0.01)
            try:
                serve(address_file.read_text(), brains, patient, option(options, "--key-file"),
                      keep_waiting=lambda _: process.poll() is None)
            except BrainError:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_CLOSING_S)  # it has been told, and is ending by itself
                raise
            return process.wait()


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
