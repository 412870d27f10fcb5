import json
import socket
import zipfile
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from land import CENTRE, area_m2, box, heights_at, polygons, raster, refusal, run, scenario, skittish

DEM = 'elevation="dem.tif"'
SLOPE = 500 + 2.0 * np.arange(40) + np.zeros((40, 1))


@pytest.mark.parametrize(
    "crs, cell, turn, centre, side",
    [
        ("EPSG:32633", (10, 25), 0, CENTRE, 200),
        ("EPSG:3035", (30, 30), 0.4, CENTRE, 600),
        ("EPSG:4326", (1 / 60, 1 / 120), 0, (25, 69), 16000),
        ("EPSG:2232", (50, 50), 0, (-105, 39), 300),
        ("EPSG:4326", (1e-3, 1e-3), 0, (179.999, -16.8), 2000),
        ("EPSG:3460", (20, 20), 0, (179.9995, -16.8), 400),
    ],
)
def test_each_cell_has_its_own_height_at_its_centre(crs, cell, turn, centre, side):
    heights = np.random.default_rng(1).uniform(100, 130, (60, 60))
    longitudes, latitudes = raster("dem.tif", heights, crs, cell, turn=turn, centre=centre)
    some = np.s_[27:33, 23:37]
    found = heights_at(
        longitudes[some], latitudes[some], f'{DEM} width="{side}" depth="{side}"', centre=centre
    )
    assert found == pytest.approx(heights[some].ravel(), abs=0.02)


@pytest.mark.parametrize("unit, metres", [("ft", 304.8), ("US survey feet", 304.801), ("decimeters", 100)])
def test_scaled_heights_become_metres(unit, metres):
    raster("dem.tif", np.full((40, 40), 5000))
    file = gdal.Open("dem.tif", gdal.GA_Update)
    file.GetRasterBand(1).SetScale(0.1)
    file.GetRasterBand(1).SetOffset(500)
    file.GetRasterBand(1).SetUnitType(unit)
    del file
    assert heights_at(*CENTRE, DEM) == pytest.approx([metres])


@pytest.mark.parametrize("mark, declared", [(7, True), (0, False), (-999, False), (np.nan, False)])
def test_a_small_hole_is_filled_and_a_large_one_is_refused(mark, declared):
    heights = SLOPE.copy()
    heights[20:22, 20:22] = mark
    heights[:, :8] = mark  # outside the field
    longitudes, latitudes = raster("dem.tif", heights, nodata=mark if declared else None)
    assert "filled 4 cells with no height" in skittish("check", scenario(field=DEM)).stderr
    assert heights_at(longitudes[20, 20:22], latitudes[20, 20:22], DEM) == pytest.approx(
        SLOPE[20, 20:22], abs=0.01
    )

    heights[12:18, 22:28] = mark
    raster("dem.tif", heights, nodata=mark if declared else None)
    message = refusal(field=DEM)
    assert "no height (nodata)" in message and "from x=2" in message and "latitude 46.000" in message


def test_a_mistake_with_a_raster_is_named():
    raster("dem.tif", SLOPE)
    raster("bare.tif", SLOPE, stated=False)
    Path("short.tif").write_bytes(Path("dem.tif").read_bytes()[:3000])
    Path("text.tif").write_text("no map")
    polygons("land.geojson", ("grass", box(0, 0, 9, 9)))
    assert "the field is outside this map" in refusal(field=DEM, centre=(14.6, 46))
    assert "seem to be swapped" in refusal(field=DEM, centre=CENTRE[::-1])
    assert "which holds 39" in refusal(field=DEM + ' width="500" depth="500"')
    for attributes, message in {
        '"bare.tif"': "does not say what projection",
        '"bare.tif" crs="EPSG:4326"': "does not fit",
        '"bare.tif" crs="UTM33"': "no known projection",
        '"short.tif"': "cannot read",
        '"text.tif"': "cannot read it as a map",
        '"none.tif"': "No such file",
        '"land.geojson"': "expected a raster",
        '"dem.tif" relief="4"': "but not both",
    }.items():
        assert message in refusal(field="elevation=" + attributes)
    assert heights_at(*CENTRE, 'elevation="bare.tif" crs="EPSG:32633"') == pytest.approx([539])


@pytest.mark.parametrize(
    "name, crs",
    [
        ("a b.gpkg", "EPSG:3794"),
        ("żółw.shp", "EPSG:32633"),
        ("c.kml", "EPSG:4326"),
        ("d.gml", "EPSG:4258"),
        ("e.fgb", "EPSG:3857"),
        ("f.zip", "EPSG:3035"),
    ],
)
def test_a_polygon_has_its_true_area_in_any_format(name, crs):
    polygons(
        "land.geojson", ("grass", box(-50, -50, 50, 50), box(0, 0, 10, 20)), ("wood", box(50, 0, 500, 10))
    )
    gdal.VectorTranslate(name.replace(".zip", ".shp"), "land.geojson", dstSRS=crs)
    with zipfile.ZipFile("f.zip", "w") as archive:
        for part in Path().glob("f.[sdp]??"):
            archive.write(part, "folder" / part)
    for use, area in {"grass": 9800, "wood": 500}.items():
        layer = f"""<layer file="{name}" where="use = '{use}'" as="fence"/>"""
        assert area_m2(scenario(layer)) == pytest.approx(area, abs=1)


def test_an_outline_that_crosses_itself_is_mended():
    polygons("land.geojson", ("wood", [(0, 0), (40, 40), (40, 0), (0, 40), (0, 0)]))
    assert area_m2(scenario('<layer file="land.geojson" as="wood"/>')) == 800


def test_a_damaged_shape_is_not_left_out_in_silence():
    polygons("land.geojson", ("grass", box(0, 0, 9, 9)), ("wood", box(20, 0, 29, 9)))
    land = json.loads(Path("land.geojson").read_text())
    land["features"][1]["geometry"]["coordinates"][0][1][0] = None
    Path("land.geojson").write_text(json.dumps(land))
    assert "left out 1 of" in skittish("check", scenario('<layer file="land.geojson" as="fence"/>')).stderr
    assert "damaged" in refusal("""<layer file="land.geojson" where="use = 'wood'" as="fence"/>""")


def test_a_mistake_with_a_layer_is_named():
    features = ("grass", box(0, 0, 9, 9)), ("wood", box(900, 0, 950, 10))
    polygons("land.geojson", *features)
    polygons("metres.geojson", *features, crs="EPSG:32633")
    gdal.VectorTranslate("two.gpkg", "land.geojson", layerName="fields")
    gdal.VectorTranslate("two.gpkg", "land.geojson", layerName="roads", accessMode="update")
    raster("dem.tif", SLOPE)
    for attributes, message in {
        """"land.geojson" where="use = 'gras'" """: "matches nothing in it. use has 'grass', 'wood'",
        """"land.geojson" where="kind = 'grass'" """: "Its columns are use",
        """"two.gpkg" table="roads" where="kind = 'grass'" """: "Its columns are use",
        """"land.geojson" where="use = 'wood'" """: "outside the field. It lies about longitude 14.51",
        '"metres.geojson"': "does not say what projection",
        '"two.gpkg"': "choose one with table: fields or roads",
        '"two.gpkg" table="field"': "did you mean fields?",
        '"dem.tif"': "it is a raster",
    }.items():
        assert message in refusal(f'<layer file={attributes} as="fence"/>')
    assert "swapped" in refusal('<layer file="land.geojson" as="fence"/>', centre=CENTRE[::-1])
    assert area_m2(scenario('<layer file="metres.geojson" crs="EPSG:32633" as="fence"/>')) == 81


def test_a_map_cannot_reach_a_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/dem.tif"
        raster("dem.tif", SLOPE)
        gdal.BuildVRT("local.vrt", ["dem.tif"])
        Path("far.vrt").write_text(
            Path("local.vrt").read_text().replace('"1">dem.tif', f'"0">/vsicurl/{address}')
        )
        Path("shapes.vrt").write_text(
            f"<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>{address}"
            "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>"
        )
        assert "local file" in refusal(field=f'elevation="{address}"')
        assert "local file" in refusal(field='elevation="far.vrt"')
        assert "local file" in refusal('<layer file="shapes.vrt" as="fence"/>')
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert heights_at(*CENTRE, 'elevation="local.vrt"') == pytest.approx([539])


def test_a_raster_too_fine_to_keep_is_averaged():
    heights = 500 + 0.01 * np.arange(2400) + np.zeros((2400, 1))
    heights[1200, 1200] = -9999
    raster("dem.tif", heights, cell=(0.09, 0.09))
    assert "they are averaged to 0.1" in skittish("check", scenario(field=DEM)).stderr
    assert heights_at(*CENTRE, DEM) == pytest.approx([511.995], abs=0.005)


def test_new_starts_a_scenario_that_runs_on_the_maps():
    raster("dem.tif", SLOPE, stated=False)
    polygons("land.geojson", ("Water meadow", box(0, 0, 90, 90)), ("Bob's wood", box(-90, 0, 0, 10)))
    assert "crs=" in skittish("new", "dem.tif", status=2).stderr
    Path("study").mkdir()
    skittish("new", "dem.tif", "study/site", "--map", "land.geojson", "--crs", "EPSG:32633")
    checked = skittish("check", "study/site.xml")
    assert "8,100 m²" in checked.stdout and "wood gives wood, 900 m²" in checked.stdout and not checked.stderr
    start = run("study/site.xml", "--duration=0")
    assert start[["x", "y"]].stack().between(0, 90).all() and start["z"].min() > 539
