"""Real sweeps, for the tests that read what they write."""

import os
import pathlib
import subprocess

ROOT = pathlib.Path(__file__).resolve().parents[3]
SKITTISH = pathlib.Path(os.environ.get("SKITTISH", ROOT / "build/bin/skittish"))

SCENARIO = """<scenario duration="6" tick-rate="10">
  <herd count="12" radius="10"/><animal species="wolf" x="-18" heading="0"/></scenario>"""


def sweep(folder, attributes, inside, plots=True):
    """Returns the folder of the results."""
    (folder / "field.xml").write_text(SCENARIO)
    (folder / "e.xml").write_text(f'<experiment scenario="field.xml" {attributes}>{inside}</experiment>')
    subprocess.run([SKITTISH, "sweep", folder / "e.xml", "--out", folder / "out"],
                   env=None if plots else {"PATH": "/nonexistent"}, check=True, timeout=300)
    return folder / "out"
