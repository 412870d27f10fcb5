"""A sweep's indices against SALib's, from the same runs."""

import numpy as np
import pandas as pd
import pytest
from SALib.analyze import sobol
from scipy.stats import qmc

from sweeps import sweep

RANGES = {"herd.count": (5, 20), "herd.radius": (5, 15), "flight-zone.radius": (5, 25)}
PROBLEM = {"num_vars": len(RANGES), "names": list(RANGES), "bounds": list(RANGES.values())}
SAMPLES = 64


@pytest.fixture(scope="module", params=[1, 3], ids=["one seed", "three seeds"])
def out(request, tmp_path_factory):
    ranges = "".join(f'<vary path="{path}" low="{low}" high="{high}"/>'
                     for path, (low, high) in RANGES.items())
    return sweep(tmp_path_factory.mktemp("sobol"),
                 f'design="sobol" samples="{SAMPLES}" seeds="{request.param}"', ranges, plots=False)


def test_the_indices_and_their_intervals_are_salibs(out):
    runs = pd.read_csv(out / "results.csv")
    compared = 0
    for measure, ours in pd.read_csv(out / "sensitivity.csv").groupby("measure"):
        if runs[measure].isna().any() or runs[measure].nunique() == 1:
            continue
        means = runs.groupby("point")[measure].mean().to_numpy()
        theirs = sobol.analyze(PROBLEM, means, calc_second_order=False, num_resamples=4000, seed=1)
        assert list(ours.path) == PROBLEM["names"]
        for column, key in ("first_order", "S1"), ("total", "ST"):
            assert list(ours[column]) == pytest.approx(theirs[key], abs=1e-6), measure
            # A resample can lack a rare event altogether, and SALib then divides by a variance of 0.
            if (means != np.median(means)).mean() < 0.1:
                continue
            # The two bootstraps draw different resamples.
            margins = (ours[column + "_high"] - ours[column + "_low"]) / 2
            assert list(margins) == pytest.approx(theirs[key + "_conf"], rel=0.15, abs=1e-6), measure
        compared += 1
    assert compared >= 12


def test_the_points_are_scipys_sobol_sequence_with_a_digital_shift(out):
    points = pd.read_csv(out / "results.csv").groupby("point").first()
    each = len(RANGES) + 2
    theirs = (qmc.Sobol(2 * len(RANGES), scramble=False).random(SAMPLES) * SAMPLES).astype(int)
    for i, (path, (low, high)) in list(enumerate(RANGES.items()))[1:]:  # a count is rounded
        strata = ((points[path] - low) / (high - low) * SAMPLES).to_numpy().astype(int)
        a, b = strata[::each], strata[each - 1::each]
        assert np.array_equal(a ^ a[0], theirs[:, i])
        assert np.array_equal(b ^ b[0], theirs[:, len(RANGES) + i])
