"""The spot checks of ../shared/land/README.md, which credits these maps. They are not part of the project."""

from pathlib import Path

import pytest
from osgeo import ogr
from pyproj import Transformer

from land import area_m2, heights_at, refusal, run, scenario

LAND = Path(__file__).resolve().parents[3] / "shared" / "land"
pytestmark = pytest.mark.skipif(not LAND.exists(), reason="this needs the maps in ../shared/land")

GULLY = f'elevation="{LAND}/west_bijou_gully.asc" crs="EPSG:32613" width="4" depth="4"'


@pytest.mark.parametrize(
    "field, places",
    [
        (
            f'elevation="{LAND}/slovenia_dem.tif"',
            [(14.553351, 45.873141, 727), (14.561732, 45.871823, 701), (14.557261, 45.867307, 717)],
        ),
        (f'elevation="{LAND}/luxembourg_dem.tif"', [(6.0375, 50.0625, 478), (6.1375, 49.6125, 267)]),
        (
            f'elevation="{LAND}/colorado_srtm.asc" crs="EPSG:4326"',
            [(-105.543333, 40.189167, 2795), (-105.46, 40.16, 2377), (-105.51, 40.105833, 2784)],
        ),
        (GULLY, [(-104.304161, 39.571452, 1720.02), (-104.303998, 39.570369, 1693.10)]),
    ],
)
def test_heights(field, places):
    for longitude, latitude, height in places:
        assert heights_at(longitude, latitude, field, centre=(longitude, latitude)) == pytest.approx(
            [height], abs=0.1
        )


def test_nodata_is_refused():
    assert "nodata" in refusal(field=f'elevation="{LAND}/luxembourg_dem.tif"', centre=(6.4125, 50.104167))
    assert "nodata" in refusal(field=GULLY, centre=(-104.304820, 39.571969))


def feature_at(file, longitude, latitude):
    source = ogr.Open(str(LAND / file))
    table = source.GetLayer()
    point = ogr.Geometry(ogr.wkbPoint)
    point.AddPoint(
        *Transformer.from_crs(4326, table.GetSpatialRef().ExportToWkt(), always_xy=True).transform(
            longitude, latitude
        )
    )
    return next(feature.Clone() for feature in table if feature.GetGeometryRef().Contains(point))


@pytest.mark.parametrize(
    "file, longitude, latitude, area",
    [
        *[
            (f"slovenia_land_use.{kind}", *check)
            for kind in ("gpkg", "geojson")
            for check in [
                (14.557754, 45.866884, 71773),
                (14.555274, 45.869114, 520164),
                (14.557954, 45.874789, 51159),
            ]
        ],
        ("irish_pastures.geojson", -6.320829, 53.794830, 28402),
        ("irish_pastures.geojson", -6.316522, 53.862592, 129448),
        ("irish_pastures.geojson", -6.396802, 54.051968, 2082),
    ],
)
def test_areas(file, longitude, latitude, area):
    number = feature_at(file, longitude, latitude).GetFID()
    layer = f'<layer file="{LAND / file}" where="fid = {number}" as="fence"/>'
    site = scenario(layer, 'width="5000" depth="5000"', (longitude, latitude))
    assert area_m2(site) == pytest.approx(area, rel=0.002)


def test_no_sheep_leaves_the_pasture_or_enters_its_holes_in_a_day():
    pasture = feature_at("slovenia_land_use.gpkg", 14.557754, 45.866884)
    site = scenario(
        f"""<layer name="pasture" file="{LAND}/slovenia_land_use.gpkg" where="fid = {pasture.GetFID()}"
        as="fence"/><herd count="60" inside="pasture"/>""",
        f'width="900" depth="900" elevation="{LAND}/slovenia_dem.tif"',
        (14.5575, 45.8703),
        'duration="86400" tick-rate="2"',
    )
    tracks = run(site, "--record-rate=0.01")
    places = zip(
        *Transformer.from_crs(4326, 32633, always_xy=True).transform(tracks.longitude, tracks.latitude)
    )
    assert pasture.GetGeometryRef().GetGeometryCount() == 5 and tracks.time.max() == 86400
    assert pasture.GetGeometryRef().Contains(
        ogr.CreateGeometryFromWkt(f"MULTIPOINT ({', '.join(f'{x} {y}' for x, y in places)})")
    )
