"""Writes maps with GDAL, and runs the real program on them. PROJ says where things should be."""

import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from osgeo import gdal, osr
from pyproj import Transformer

gdal.UseExceptions()

CENTRE = (14.5, 46.0)


def skittish(*words, status=0):
    done = subprocess.run([os.environ["SKITTISH"], *map(str, words)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def scenario(body="", field="", centre=CENTRE, root="", name="site.xml"):
    Path(name).write_text(
        f'<scenario {root}><field longitude="{centre[0]}" latitude="{centre[1]}" {field}/>'
        f"{body}</scenario>"
    )
    return name


def refusal(*arguments, **keywords):
    return skittish("check", scenario(*arguments, **keywords), status=2).stderr


def table(recording):
    return pd.read_csv(io.StringIO(skittish("export", recording, "-").stdout))


def run(file, *options):
    skittish("run", file, "--brains=inline", "--out=run.herd", "--force", *options)
    return table("run.herd")


def result(*words):
    return json.loads(skittish(*words, "--json").stdout)


def area_m2(file):
    return float(skittish("check", file).stdout.split(" m² of polygons")[0].split()[-1].replace(",", ""))


def from_field(crs, centre=CENTRE):
    plane = f"+proj=aeqd +lon_0={centre[0]} +lat_0={centre[1]} +datum=WGS84"
    return Transformer.from_crs(plane, crs, always_xy=True)


def raster(name, values, crs="EPSG:32633", cell=(10, 10), nodata=None, stated=True, turn=0, centre=CENTRE):
    """Its middle is at `centre`. Returns the degrees of the first 60 by 60 cells' centres."""
    rows, columns = values.shape
    x, y = from_field(crs, centre).transform(0, 0)
    across = cell[0] * np.array([np.cos(turn), np.sin(turn)])
    down = cell[1] * np.array([np.sin(turn), -np.cos(turn)])
    corner = np.array([x, y]) - across * columns / 2 - down * rows / 2
    file = gdal.GetDriverByName("GTiff").Create(name, columns, rows, 1, gdal.GDT_Float32)
    file.SetGeoTransform([corner[0], across[0], down[0], corner[1], across[1], down[1]])
    if stated:
        system = osr.SpatialReference()
        system.SetFromUserInput(crs)
        file.SetSpatialRef(system)
    if nodata is not None:
        file.GetRasterBand(1).SetNoDataValue(nodata)
    file.GetRasterBand(1).WriteArray(values)
    column, row = np.meshgrid(np.arange(columns)[:60] + 0.5, np.arange(rows)[:60] + 0.5)
    return Transformer.from_crs(crs, "EPSG:4326", always_xy=True).transform(
        corner[0] + across[0] * column + down[0] * row, corner[1] + across[1] * column + down[1] * row
    )


def box(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north), (west, south)]


def polygons(name, *features, crs="EPSG:4326"):
    """Each feature is its use, and then its rings in the field's metres. The file names no projection."""
    Path(name).write_text(
        json.dumps(
            {
                "type": "FeatureCollection",
                "features": [
                    {
                        "type": "Feature",
                        "properties": {"use": use},
                        "geometry": {
                            "type": "Polygon",
                            "coordinates": [list(from_field(crs).itransform(ring)) for ring in rings],
                        },
                    }
                    for use, *rings in features
                ],
            }
        )
    )


def animals_at(longitudes, latitudes):
    return "".join(
        f'<animal><waypoint longitude="{longitude:.9f}" latitude="{latitude:.9f}"/></animal>'
        for longitude, latitude in zip(np.ravel(longitudes), np.ravel(latitudes))
    )


def heights_at(longitudes, latitudes, field, **keywords):
    return run(scenario(animals_at(longitudes, latitudes), field, **keywords), "--duration=0")["z"].to_numpy()
