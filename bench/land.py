"""Measures the costs that docs/land.md gives. It needs `skittish` on the PATH, GNU time, and GDAL's programs.

python3 bench/land.py cut fences
"""

import argparse
import contextlib
import json
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

SITE = 'longitude="15" latitude="45.1535"'  # at 500,000 E and 5,000,000 N in UTM zone 33
EAST, NORTH = 500_000, 5_000_000
Ring = list[tuple[float, float]]


def cut() -> None:
    """The rasters have cells of 1 m, and are compressed in tiles or in whole rows."""
    for side in (1_200, 20_000):
        half = side // 2
        for layout in ("TILED=YES", "TILED=NO"):
            command = (
                f"gdal_create -q -outsize {side} {side} -ot Float32 -burn 700 -a_srs EPSG:32633 "
                f"-co {layout} -co COMPRESS=DEFLATE "
                f"-a_ullr {EAST - half} {NORTH + half} {EAST + half} {NORTH - half} dem.tif"
            )
            subprocess.run(command.split(), check=True)
            Path("site.xml").write_text(
                f'<scenario><field {SITE} width="1000" depth="1000" elevation="dem.tif"/></scenario>'
            )
            seconds = []
            for _ in range(5):
                start = time.perf_counter()
                done = subprocess.run(
                    ["time", "-f", "%M", "skittish", "check", "site.xml"],
                    check=True,
                    capture_output=True,
                    text=True,
                )
                seconds.append(time.perf_counter() - start)
            print(
                f"1 km of a raster {side:,} cells wide, {layout}: {median(seconds):.2f} s, "
                f"{int(done.stderr) / 1000:.0f} MB"
            )


def ring(corners: int, radius_m: float, x: float = 0, y: float = 0, ripple_m: float = 0) -> Ring:
    def corner(i: int) -> tuple[float, float]:
        reach_m, angle = radius_m + ripple_m * (i % 2), math.tau * i / corners
        return EAST + x + reach_m * math.cos(angle), NORTH + y + reach_m * math.sin(angle)

    return [corner(i % corners) for i in range(corners + 1)]


def fenced(name: str, rings: list[Ring]) -> str:
    Path(f"{name}.geojson").write_text(
        json.dumps({"type": "MultiPolygon", "coordinates": [[each] for each in rings]})
    )
    Path(f"{name}.xml").write_text(f"""<scenario><field {SITE} width="4000" depth="4000"/>
        <layer name="pasture" file="{name}.geojson" crs="EPSG:32633" as="fence"/>
        <herd count="2000" inside="pasture" x="0" y="0" radius="150"/></scenario>""")
    return f"{name}.xml"


def steps_per_s(file: str) -> float:
    report = subprocess.check_output(["skittish", "bench", file, "--json", "--threads=1", "--ticks=1500"])
    return float(json.loads(report)["animal_steps_per_s"])


def fences() -> None:
    """2,000 sheep fill a round pasture of radius 150 m. Each layout has 100,000 segments."""
    plain = fenced("plain", [ring(100, 150)])
    others = [ring(100, 40, 110 * (i % 32 - 15.5), 110 * (i // 32 - 15.5)) for i in range(1024)]
    apart = [each for each in others if math.dist(each[0], (EAST + 40, NORTH)) > 200][:999]
    for title, rings in {
        "among 999 other pastures": [ring(100, 150), *apart],
        "traced smoothly": [ring(100_000, 150)],
        "with teeth 10 cm deep": [ring(100_000, 150, ripple_m=0.1)],
    }.items():
        file = fenced("many", rings)
        ratios = [steps_per_s(plain) / steps_per_s(file) for _ in range(3)]
        print(f"{title}: {median(ratios):.2f} times the cost of 100 segments")


if __name__ == "__main__":
    parts: dict[str, Callable[[], None]] = {"cut": cut, "fences": fences}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    names = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in names:
            parts[name]()
