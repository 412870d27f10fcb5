import numpy as np
import pandas as pd
import pytest
from osgeo import gdal, ogr
from pyproj import Geod, Transformer

from land import CENTRE, from_field, raster, result, run, scenario, skittish, table

START = 'start="2024-12-31T23:59:59+01:00"'


@pytest.mark.parametrize("centre", [CENTRE, (-70.9, -53.1), (179.97, 0), (15.6, 78.2)])
def test_degrees_are_those_of_proj_out_to_the_corners_of_the_largest_field(centre):
    animals = "".join(f'<animal x="{x}" y="{y}"/>' for x in (-9990, 0, 9990) for y in (-9990, 0, 9990))
    tracks = run(scenario(animals, 'width="20000" depth="20000"', centre), "--duration=0")
    expected = from_field("EPSG:4326", centre).transform(tracks.x, tracks.y)
    assert Geod(ellps="WGS84").inv(*expected, tracks.longitude, tracks.latitude)[2].max() < 0.002


def test_the_table_ends_with_degrees_and_utc_and_is_still_read_as_tracks():
    tracks = run(scenario("<herd/>", root=START), "--duration=3")
    assert list(tracks.columns[-4:]) == ["posture", "longitude", "latitude", "timestamp"]
    assert list(tracks.timestamp.iloc[[0, -21]]) == ["2024-12-31 22:59:59.000Z", "2024-12-31 23:00:01.900Z"]
    skittish("export", "run.herd", "run.csv")
    assert result("analyze", "run.csv")["cohesion"] == pytest.approx(
        result("analyze", "run.herd")["cohesion"], abs=0.01
    )


@pytest.mark.parametrize("name", ["out.gpkg", "out.geojson"])
def test_a_gis_reads_a_point_for_each_row(name):
    tracks = run(scenario("<herd count='3'/>", root=START), "--duration=2")
    skittish("export", "run.herd", name)
    source = ogr.Open(name)
    points = list(source.GetLayer())
    assert source.GetLayer().GetSpatialRef().GetAuthorityCode(None) == "4326" and len(points) == len(tracks)
    assert [point["id"] for point in points] == list(tracks.id)
    assert points[-1].GetGeometryRef().GetPoint_2D() == pytest.approx(
        tuple(tracks.iloc[-1][["longitude", "latitude"]]), abs=1e-8
    )
    assert pd.Timestamp(points[3]["timestamp"].replace("/", "-")) == pd.Timestamp("2024-12-31 22:59:59.1Z")
    assert "--force" in skittish("export", "run.herd", name, status=2).stderr


def test_the_grazing_raster_has_each_second_where_it_was_spent():
    tracks = run(scenario("<herd x='60' y='-30'/>", 'width="203" depth="150"'), "--duration=60")
    skittish("export", "run.herd", "grazing.tif", "--cell=3")
    file = gdal.Open("grazing.tif")
    eating = tracks[(tracks.posture == "eating") & (tracks.time > 0)]
    x, y = Transformer.from_crs(4326, file.GetProjection(), always_xy=True).transform(
        eating.longitude, eating.latitude
    )
    west, cell, _, north, _, _ = file.GetGeoTransform()
    expected = np.zeros((50, 68))
    np.add.at(expected, (((north - y) // cell).astype(int), ((x - west) // cell).astype(int)), 0.1)
    assert expected.sum() > 300 and np.abs(file.ReadAsArray() - expected).sum() < 0.01 * expected.sum()


def test_a_run_with_no_place_makes_no_map():
    skittish("run", "meadow", "--duration=0", "--brains=inline", "--out=run.herd")
    assert table("run.herd").columns[-1] == "posture"
    for name in ("out.gpkg", "out.tif"):
        assert "no longitude and latitude" in skittish("export", "run.herd", name, status=2).stderr


def test_collar_tracks_are_laid_where_they_were():
    longitudes, latitudes = raster("dem.tif", 500 + np.arange(40) + np.zeros((40, 1)))
    site = scenario("<herd/>", 'elevation="dem.tif"')
    collars = pd.DataFrame(
        [
            {
                "individual-local-identifier": name,
                "timestamp": f"2019-03-04 10:0{i}:00.000",
                "location-long": longitudes[row, 22 + i],
                "location-lat": latitudes[row, 22 + i],
            }
            for i in range(6)
            for name, row in (("Ada", 12), ("Bo", 14))
        ]
    )
    collars.to_csv("collars.csv", index=False)
    run(site, "--duration=0")
    for land in (site, "run.herd"):
        skittish("import", "collars.csv", "--land", land, "--out=collars.herd", "--force")
        laid = table("collars.herd")
        assert laid[["longitude", "latitude"]].to_numpy() == pytest.approx(
            collars.iloc[:, 2:].to_numpy(), abs=2e-8
        )
        assert list(laid.timestamp) == list(collars.timestamp + "Z")
        assert laid.z.to_numpy() == pytest.approx(np.repeat(np.arange(522, 528), 2), abs=0.01)

    collars.rename(columns={"location-long": "location-lat", "location-lat": "location-long"}).to_csv(
        "swapped.csv", index=False
    )
    assert "are swapped" in skittish("import", "swapped.csv", "--land", site, "--out=x.herd", status=2).stderr
