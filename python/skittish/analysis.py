"""Reads and measures tracks, real or simulated, with the engine."""

import contextlib
import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from . import _engine
from .arguments import path_bytes, warn_of
from .columns import CSV_COLUMNS, Tracks
from .errors import InputError
from .keys import StrPath

Files: TypeAlias = StrPath | Iterable[StrPath]

# A frame's columns in the order stored, with how many of its whole units make one of ours.
_FRAME_UNITS = {"x": 1000, "y": 1000, "z": 1000, "vx": 1000, "vy": 1000, "vz": 1000, "heading": 100,
                "action": 0, "posture": 0, "fear": 1000}
_FRAME_NAMES = {"action": _engine.ACTIONS, "posture": _engine.POSTURES}


@runtime_checkable
class Table(Protocol):
    """A dict of columns, or a `pandas.DataFrame`."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def analyze(tracks: Files | Table, *, series: bool = False, **options: object) -> dict[str, Any]:
    """Measures a herd, and returns what `skittish analyze --json` prints.

    `tracks` is a recording, a file of real tracks, a folder, a list of those, or a table of columns. The
    options are those of the command, with `_` for `-`: kind="sheep", fps=25, from_=10, no_complexity=True.
    With `series`, each of the result's "tracks" gains a "series": every sample's measures, as columns.
    """
    files, table = ([], _as_csv(tracks)) if isinstance(tracks, Table) else (_paths(tracks), None)
    with _errors_in_keywords():
        report, rows, warnings = _engine.analyze(files, table, _keywords(options), series)
    warn_of([*map(_in_keywords, warnings)])
    result: dict[str, Any] = json.loads(report)
    names = ["time", "animals", *_engine.MEASURES]
    for track, own in zip(result["tracks"], rows if series else []):
        track["series"] = dict(zip(names, np.frombuffer(own).reshape(-1, len(names)).T.copy()))
        track["series"]["animals"] = track["series"]["animals"].astype(np.int64)
    return result


def read_files(files: Files, options: Mapping[str, object]) -> tuple[Tracks, list[str]]:
    """The tracks in these files, and the warnings."""
    paths = _paths(files)
    if len(paths) == 1 and _engine.is_recording(paths[0]) and not options:
        return _read_recording(paths[0])
    with _errors_in_keywords():
        herds, account, warnings = _engine.read_tables(paths, _keywords(options))
    parts = []
    for track, animals, rows in herds:
        time, number, x, y = np.frombuffer(rows).reshape(-1, 4).T
        ids = number.astype(np.int64)
        name, kind = np.array(animals, object).reshape(-1, 2)[ids].T
        parts.append({"time": time, "id": ids, "kind": kind, "x": x, "y": y, "name": name,
                      "trial": np.full(len(ids), track, object)})
    tracks = Tracks({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
    tracks.log = _in_keywords(account)
    return tracks, [*map(_in_keywords, warnings)]


def _read_recording(path: bytes) -> tuple[Tracks, list[str]]:
    times, row_counts, row_ids, kinds, buffers, warnings, degrees, utc_ms = _engine.read_recording(path)
    rows = np.frombuffer(row_counts, np.int64)
    ids = np.frombuffer(row_ids, np.uint32).astype(np.int64)
    kind_by_id = np.repeat(np.array([name for name, _ in kinds], object), [count for _, count in kinds])
    columns: dict[str, NDArray[Any]] = {"time": np.repeat(np.frombuffer(times), rows), "id": ids,
                                        "kind": kind_by_id[ids]}
    for name, units in _FRAME_UNITS.items():
        stored = np.frombuffer(buffers.pop(0), np.int32)
        columns[name] = stored / units if units else np.array(_FRAME_NAMES[name], object)[stored]
    tracks = Tracks({name: columns[name] for name in CSV_COLUMNS})
    if utc_ms:
        tracks["longitude"], tracks["latitude"] = np.frombuffer(degrees).reshape(-1, 2).T.copy()
        tracks["timestamp"] = np.repeat(np.frombuffer(utc_ms, "datetime64[ms]"), rows)
    return tracks, warnings


def _paths(files: Files) -> list[bytes]:
    many = isinstance(files, Iterable) and not isinstance(files, (str, bytes))
    paths = [path_bytes("tracks", path) for path in (files if many else [files])]  # type: ignore[union-attr]
    if not paths:
        raise InputError("expected at least one file of tracks")
    return paths


def _keywords(options: Mapping[str, object]) -> list[tuple[str, list[bytes]]]:
    """Each option as the command line has it."""
    def items(value: object) -> list[object]:
        return [] if value is True else list(value) if isinstance(value, (list, tuple)) else [value]

    return [("--" + name.strip("_").replace("_", "-"), [os.fsencode(str(item)) for item in items(value)])
            for name, value in options.items() if value is not None and value is not False]


def _in_keywords(message: str) -> str:
    """The engine speaks of --max-speed, where a caller here writes max_speed."""
    def keyword(flag: re.Match[str]) -> str:
        return "from_" if flag[1] == "from" else flag[1].replace("-", "_")

    return re.sub(r"(?<![^ (])--([a-z][a-z-]*)", keyword, message)


@contextlib.contextmanager
def _errors_in_keywords() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_in_keywords(str(error))) from None


def _as_csv(table: Table) -> bytes:
    """The engine then reads a table in memory by the same rules as one in a file."""
    columns = {str(name): np.asarray(values) for name, values in table.items()}
    if len(shapes := {values.shape for values in columns.values()}) != 1 or len(min(shapes)) != 1:
        raise InputError(f"expected columns of one length, found the shapes {sorted(shapes)}")
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(columns)
    writer.writerows(zip(*(values.astype(str).tolist() for values in columns.values())))
    return out.getvalue().encode()
