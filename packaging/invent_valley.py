"""Writes the maps of the scenario `valley` into a folder. The land is invented: there is only sea there."""

import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, osr  # type: ignore[import-not-found, import-untyped, unused-ignore]

Points = list[tuple[float, float]]
Grid = NDArray[np.float64]

UTM = 32629
EAST, NORTH = 366_000, 6_320_000  # the middle of the maps. All else is in metres from there.
CELL_M = 4
TARN = (70, -45)


def blob(x: float, y: float, wide: float, deep: float, turn: float = 0) -> Points:
    """A closed outline, anticlockwise, that is roughly an ellipse."""
    angles = np.linspace(0, 2 * np.pi, 41) % (2 * np.pi)
    reach = 1 + 0.12 * np.sin(3 * angles + turn) + 0.06 * np.sin(5 * angles + 2 * turn)
    return list(zip(x + wide * reach * np.cos(angles), y + deep * reach * np.sin(angles)))


def heights(x: Grid, y: Grid) -> Grid:
    def hill(east: float, north: float, wide: float, deep: float) -> Grid:
        return np.exp(-((x - east) / wide) ** 2 - ((y - north) / deep) ** 2)

    floor = y + 45 - 18 * np.sin((x - TARN[0]) / 90)
    land = 140 + 42 * (1 - np.exp(-(floor / 150) ** 2)) - 0.02 * x + 0.7 * np.sin(x / 19) * np.sin(y / 23)
    ridge = 7 * hill(-75, 15, 22, 65)
    crag = 16 * hill(-30, -125, 55, 40) / (1 + np.exp((y + 108 + 4 * np.sin(x / 13)) / 1.2))
    level = np.clip(2 - np.hypot((x - TARN[0]) / 48, (y - TARN[1]) / 30), 0, 1)
    return np.asarray((land + ridge + crag) * (1 - level) + 138.5 * level, np.float64)


def write_heights(path: Path, system: osr.SpatialReference) -> None:
    x, y = np.meshgrid(np.arange(-288, 288, CELL_M) + CELL_M / 2, np.arange(232, -232, -CELL_M) - CELL_M / 2)
    raster = gdal.GetDriverByName("GTiff").Create(str(path), x.shape[1], x.shape[0], 1, gdal.GDT_Float32,
                                                  ["COMPRESS=DEFLATE", "PREDICTOR=3"])
    raster.SetGeoTransform([EAST - 288, CELL_M, 0, NORTH + 232, 0, -CELL_M])
    raster.SetSpatialRef(system)
    raster.GetRasterBand(1).WriteArray(np.round(64 * heights(x, y)) / 64)


def write_land_use(path: Path, system: osr.SpatialReference) -> None:
    globe = osr.SpatialReference()
    globe.SetWellKnownGeogCS("CRS84")
    to_globe = osr.CoordinateTransformation(system, globe)

    def feature(use: str, *lines: Points) -> str:
        degrees = [[[round(part, 7) for part in to_globe.TransformPoint(EAST + x, NORTH + y)[:2]]
                    for x, y in line] for line in lines]
        is_line = lines[0][0] != lines[0][-1]
        geometry = {"type": "LineString" if is_line else "Polygon",
                    "coordinates": degrees[0] if is_line else degrees}
        return json.dumps({"type": "Feature", "properties": {"use": use}, "geometry": geometry})

    pasture: Points = [(-190, -150), (-40, -175), (120, -140), (195, -90), (195, 20), (150, 130), (10, 160),
                       (-150, 125), (-205, 10), (-190, -150)]
    hay: Points = [(95, 30), (90, 70), (135, 75), (142, 35), (95, 30)]
    beck: Points = [(x, -45 + 18 * np.sin((x - TARN[0]) / 90) + 2 * np.sin(x / 7))
                    for x in range(108, 290, 5)]
    features = [feature("pasture", pasture, hay), feature("heath", blob(-90, -120, 130, 60, 1)),
                feature("wood", blob(-25, 95, 95, 55, 2)), feature("wood", blob(-235, -70, 45, 80, 4)),
                feature("water", blob(*TARN, 42, 24, 0.5)), feature("water", beck),
                feature("gate", [(195, 2), (195, 8)])]
    path.write_text('{"type": "FeatureCollection", "features": [\n' + ",\n".join(features) + "\n]}\n")


if __name__ == "__main__":
    gdal.UseExceptions()
    utm = osr.SpatialReference()
    utm.ImportFromEPSG(UTM)
    write_heights(Path(sys.argv[1], "heights.tif"), utm)
    write_land_use(Path(sys.argv[1], "land-use.geojson"), utm)
