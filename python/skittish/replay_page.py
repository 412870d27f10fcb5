"""A run as a web page, which a notebook shows in a cell."""

import html
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .errors import InputError
from .keys import StrPath
from .program import failure, find_program, started

NOTEBOOK_MEGABYTES = 10  # a notebook keeps its pages, and is saved often


@dataclass(frozen=True, repr=False)
class ReplayPage:
    """What `skittish export RUN.herd OUT.html` writes. As a cell's last value, it plays there."""

    html: str
    height: int = 560
    """Of its frame in a notebook, in pixels."""

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes a file that any browser plays. `force` lets it replace one."""
        try:
            with open(path, "w" if force else "x", encoding="utf-8") as file:
                file.write(self.html)
        except FileExistsError:
            raise InputError(f"{os.fspath(path)}: already exists; give force=True to overwrite it") from None

    def _repr_html_(self) -> str:
        # The sandbox keeps the page and the notebook from reaching into each other.
        return (f'<iframe title="A Skittish replay" sandbox="allow-scripts allow-forms" width="100%" '
                f'height="{int(self.height)}" style="border: 0" srcdoc="{html.escape(self.html)}"></iframe>')

    def __repr__(self) -> str:
        return f"<ReplayPage of {len(self.html) / 1e6:.1f} MB: a notebook plays it, and save() writes it>"


def show(
    recording: StrPath, *, height: int = 560, max_size: float = NOTEBOOK_MEGABYTES,
    program: StrPath | None = None,
) -> ReplayPage:
    """The replay page of a .herd file, thinned if need be to `max_size` megabytes."""
    with tempfile.TemporaryDirectory(prefix="skittish-") as folder, tempfile.TemporaryFile() as log:
        page = Path(folder, "replay.html")
        arguments = [f"--max-size={max_size}", "--", os.fspath(recording), str(page)]
        with started([find_program(program), "export", *arguments], None, log) as process:
            status = process.wait()
        if status:
            log.seek(0)
            raise failure(status, log.read().decode(errors="replace"))
        return ReplayPage(page.read_text(encoding="utf-8"), height)
