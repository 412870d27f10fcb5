"""How often does a sweep's report find something in a value that does nothing?

Usage: false_findings.py [SETS]. Each case is swept on that many sets of seeds (100), no two of which
share a seed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from cases import SKITTISH

# An animal's id keys its random numbers. The deer are out of sight and scent, and come first in the
# file. So their number changes every sheep's id, and nothing else.
ANIMALS = """<herd name="deer" species="deer" count="1" x="900" y="900"/>
    <herd name="flock" species="sheep" count="10" radius="10"/>"""
WOLF = '<animal species="wolf" x="-20" heading="0"/>'


class Value(NamedTuple):
    path: str
    low: int
    high: int
    animals: str


INERT = Value("sheep.needs.parches", 1000, 2000, ANIMALS + WOLF)  # the rule starvation is off
SHUFFLING = Value("deer.count", 1, 41, ANIMALS + WOLF)
# With no wolf, all headings are alike. Yet each seed's run changes smoothly with the heading.
SYMMETRIC = Value("flock.heading", 0, 90, ANIMALS)

# Each case is a value, a design, and a number of seeds.
CASES = [(INERT, "grid", 10)] + [
    (value, design, seeds) for value in (SHUFFLING, SYMMETRIC)
    for design, seeds in [("grid", 2), ("grid", 5), ("grid", 20), ("latin", 2), ("latin", 5), ("sobol", 5)]]


def experiment_on(value: Value, design: str, seeds: int, first_seed: int) -> str:
    attributes = f'design="{design}" seeds="{seeds}" first-seed="{first_seed}"'
    if design == "grid":
        vary = f'values="{value.low} {(value.low + value.high) // 2} {value.high}"'
    else:
        attributes += ' samples="16"' if design == "latin" else ' samples="8"'
        vary = f'low="{value.low}" high="{value.high}"'
    return (f'<experiment scenario="field.xml" {attributes}><vary path="{value.path}" {vary}/>'
            '<measure kind="sheep"/></experiment>')


def finds_something(animals: str, experiment: str) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "field.xml").write_text(
            f'<scenario duration="20" tick-rate="10"><field width="2000" depth="2000"/>{animals}</scenario>')
        (folder / "e.xml").write_text(experiment)
        # With no PATH there is no gnuplot, which would take most of the time.
        subprocess.run([SKITTISH, "sweep", "e.xml", "--out", "out"], cwd=folder, env={"PATH": "/nonexistent"},
                       check=True, capture_output=True)
        return '<ul class="findings">' in (folder / "out/report.html").read_text()


def main(sets: int) -> None:
    for value, design, seeds in CASES:
        found = sum(finds_something(value.animals, experiment_on(value, design, seeds, 1 + i * seeds))
                    for i in range(sets))
        print(f"{value.path}, {design}, {seeds} seeds: {found} of {sets}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
