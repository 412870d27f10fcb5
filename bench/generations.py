"""Measures the figures of docs/generations.md that no sweep gives. It needs the engine in Python.

    python3 bench/generations.py heredity cycles million
"""

import argparse
import csv
import io
import resource
import subprocess
import tempfile
import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from skittish import Simulation
from skittish.program import find_program

SEEDS = range(1, 21)
SAMPLE_S = 50


def steady_flock(count: int) -> dict[str, object]:
    """Sheep alone, which never go hungry, and which stay at one number."""
    return {"wolves.count": 0, "flock.count": count, "sheep.life.capacity": count, "sheep.needs.starves": 1e6,
            "sheep.life.cost": 0, "sheep.life.mates-within": 400, "sheep.ruminate.action": "wander"}


def slope_on_parents(heritability: float) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        recording = str(Path(folder, "run.herd"))
        with Simulation("generations", overrides={"marker.heritability": heritability}, out=recording,
                        record_rate=0.01) as world:
            world.run()
        lives = subprocess.check_output([find_program(None), "export", recording, "-", "--lives"], text=True)
    sheep = {row["id"]: row for row in csv.DictReader(io.StringIO(lives)) if row["kind"] == "sheep"}
    young = [row for row in sheep.values() if row["mother"]]
    parents = [(float(sheep[row["mother"]]["marker"]) + float(sheep[row["father"]]["marker"])) / 2
               for row in young]
    return np.polyfit(parents, [float(row["marker"]) for row in young], 1)[0], len(young)


def drift(count: int) -> tuple[float, float]:
    """The variance among seeds of the change in the marker's mean, and the generations that it took."""
    changes, generations = [], []
    for seed in range(1, 101):
        world = Simulation("generations", seed=seed, duration=1500, overrides=steady_flock(count), threads=1)
        start = world["marker"].mean()
        world.run()
        changes.append(world["marker"].mean() - start)
        generations.append(world["generation"].mean())
    return float(np.mean(np.square(changes))), float(np.mean(generations))


def heredity() -> None:
    with ProcessPoolExecutor() as pool:
        given = (0, 0.3, 0.5, 0.9)
        for heritability, (slope, young) in zip(given, pool.map(slope_on_parents, given)):
            print(f"heritability {heritability}: a slope of {slope:.3f} over {young} lambs")
        for count, (variance, generations) in zip(counts := (25, 100, 400), pool.map(drift, counts)):
            print(f"{count} sheep: a variance of {variance:.4f} after {generations:.1f} generations")


def numbers(seed: int, overrides: Mapping[str, object], generations: int) -> NDArray[np.int64]:
    """Sheep and wolves at each sample, until every species has lived so many generations, or one is gone."""
    world = Simulation("generations", seed=seed, duration=1e6, overrides=overrides, threads=1)
    kinds = set(world["kind"])
    samples = []
    while set(kind := world["kind"]) == kinds:
        samples.append([(kind == "sheep").sum(), (kind == "wolf").sum()])
        if all(world["generation"][kind == each].mean() >= generations for each in kinds):
            return np.array(samples)
        world.step(round(SAMPLE_S * world.tick_rate))
    return np.zeros((0, 2), np.int64)


def correlations(samples: NDArray[np.int64], lags: range) -> NDArray[np.float64]:
    """Of the sheep with the wolves so many samples later."""
    sheep, wolves = samples[1000 // SAMPLE_S:].T
    middle = np.arange(-lags.start, len(sheep) - lags.stop)
    return np.array([np.corrcoef(sheep[middle], wolves[middle + lag])[0, 1] for lag in lags])


def cycles() -> None:
    with ProcessPoolExecutor() as pool:
        alone = {regrowth: pool.submit(numbers, 1, {"wolves.count": 0, "grass.regrowth": regrowth}, 15)
                 for regrowth in (90, 180, 360)}
        together = [pool.submit(numbers, seed, {}, 30) for seed in SEEDS]
    for regrowth, run in alone.items():
        late = run.result()[len(run.result()) // 2:, 0]
        print(f"sheep alone, with a regrowth of {regrowth} s: {late.mean():.0f}, SD {late.std():.0f}")
    lasting = [run.result() for run in together if len(run.result())]
    print(f"both last 30 generations on {len(lasting)} of {len(SEEDS)} seeds, with a mean of "
          f"{np.concatenate(lasting).mean(axis=0).round()} sheep and wolves")
    lags = range(-20, 21)
    curves = np.array([correlations(samples, lags) for samples in lasting])
    print("the wolves' lag on each seed, s:", sorted(SAMPLE_S * lags[curve.argmax()] for curve in curves))
    mean = curves.mean(axis=0)
    print(f"the mean correlation is highest, {mean.max():.2f}, at {SAMPLE_S * lags[mean.argmax()]} s")


def million() -> None:
    """The early world is kept as a copy, so that the two can be timed in turns."""
    quick = {f"sheep.life.{name}": seconds for name, seconds in
             {"span": 30, "matures": 8, "weans": 4, "gestation": 2, "rest": 2, "decays": 2}.items()}
    world = Simulation("generations", duration=1e6, threads=1, overrides=steady_flock(2000) | quick
                       | {"sheep.life.mates-within": 10, "sheep.life.scatter": 30, "sociability.mutation": 0})
    worlds = []
    for births in (10_000, 1_000_000):
        while world["id"].max() < births + 2000:
            world.step(100)
        worlds.append(world.copy())
        print(f"after {births:,} births: a peak of {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss} kB")
    seconds = np.zeros((15, 2))
    for turn, which in np.ndindex(seconds.shape):
        start = time.process_time()
        worlds[which].step(250)
        seconds[turn, which] = time.process_time() - start
    print(f"a late tick costs {np.median(seconds[:, 1] / seconds[:, 0]):.3f} times an early one")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (heredity, cycles, million)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    for name in parser.parse_args().parts:
        parts[name]()
