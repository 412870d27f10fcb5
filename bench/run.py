"""Times each case in turn with its baseline, and prints the medians and the spreads."""

import argparse
import contextlib
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from cases import SKITTISH, Case, Timing, all_cases, baseline, in_process, scenario, split


def medians(tables: list[dict[str, float]]) -> dict[str, float]:
    return {name: median(table[name] for table in tables) for name in tables[0]}


def rate_of(timings: list[Timing]) -> float:
    return median(timing.rate for timing in timings)


def against(case: Case, other: Path) -> Case:
    """The same trial, with another build of the `skittish` command as its baseline."""
    return replace(case, baseline_title=str(other), baseline=lambda _: case.trial(other), as_cost=False)


def measure(case: Case, rounds: int) -> None:
    """Each trial stands between two of its baseline, so that a drift in the host's speed cancels."""
    trials, baselines = [], [case.baseline(SKITTISH)]
    for _ in range(min(rounds, case.most_rounds)):
        trials.append(case.trial(SKITTISH))
        baselines.append(case.baseline(SKITTISH))
    speeds = [trial.rate / rate_of(baselines[i:i + 2]) for i, trial in enumerate(trials)]
    ratios = [1 / speed if case.as_cost else speed for speed in speeds]

    print(f"{case.title}: {median(ratios):.2f} x the {'cost' if case.as_cost else 'speed'} of "
          f"{case.baseline_title} ({min(ratios):.2f} to {max(ratios):.2f}, {len(ratios)} rounds)")
    print(f"    {rate_of(trials):,.0f} steps a second, against {rate_of(baselines):,.0f}")
    others = medians([other.facts for other in baselines])
    for name, value in medians([trial.facts for trial in trials]).items():
        print(f"    {value:.3g} {name}" + (f", against {others[name]:.3g}" if name in others else ""))
    if phases := medians([trial.phases for trial in trials]):
        print("    " + ", ".join(f"{name} {share:.0%}" for name, share in phases.items()))
    print(flush=True)


def count_traffic() -> None:
    """The counts do not depend on the cores, so any host can run all of these ranks."""
    for ranks in (2, 4, 8, 16, 32, 64):
        facts = split(ranks, warm_up_s=1, timed_s=2)(SKITTISH).facts
        print(f"{ranks} ranks: " + ", ".join(f"{value:,.1f} {name}" for name, value in facts.items()),
              flush=True)


def plot_costs(picture: Path, rounds: int) -> None:
    """Cost against the size of the herd. Small herds get more ticks, and large ones fewer rounds."""
    rows = []
    for animals in (20, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000):
        ticks, times = max(300, 1_000_000 // animals), rounds if animals <= 30_000 else 1
        trials = [in_process(scenario(animals), threads=n, ticks=ticks) for n in (1, 2)]
        costs = [1e9 / rate_of([trial(SKITTISH) for _ in range(times)]) for trial in trials]
        rows.append(f"{animals} {costs[0]:.1f} {costs[1]:.1f}")
        print(rows[-1], flush=True)
    boids_ns = 1e9 / rate_of([baseline("boids")(SKITTISH) for _ in range(rounds)])
    table = "\n".join(rows)
    picture.write_bytes(subprocess.run(["gnuplot"], check=True, stdout=subprocess.PIPE, input=f"""
$costs << END
{table}
END
set terminal svg size 720,380 font "sans-serif,13" background "white"
set logscale xy; set xrange [15:4e5]; set yrange [20:1000]; set grid; set border 3
set xtics nomirror ("100" 1e2, "1,000" 1e3, "10,000" 1e4, "100,000" 1e5)
set ytics nomirror (20, 50, 100, 200, 500, 1000); set key top right horizontal
set xlabel "animals"; set ylabel "nanoseconds an animal-step"
plot $costs using 1:2 with linespoints pt 7 lw 2 lc "#0072b2" title "one thread", \\
     $costs using 1:3 with linespoints pt 5 lw 2 lc "#d55e00" title "two threads", \\
     {boids_ns} dt 2 lc "gray30" title "10,000 plain boids"
""".encode()).stdout)


def main() -> None:
    here = Path.cwd()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        cases = all_cases()
        parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
        parser.add_argument("names", nargs="*", metavar="CASE", help=", ".join(cases) + " (all)")
        parser.add_argument("--rounds", type=int, default=3, help="trials of each case (3)")
        parser.add_argument("--plot", metavar="F.svg", help="draw cost against herd size instead")
        parser.add_argument("--traffic", action="store_true",
                            help="count what 2 to 64 ranks send each other instead")
        parser.add_argument("--against", metavar="SKITTISH",
                            help="compare each case with another build of the command")
        request = parser.parse_args()
        if request.rounds < 1 or set(request.names) - set(cases):
            parser.error("expected a round or more, and cases among " + ", ".join(cases))
        if request.plot:
            plot_costs(here / request.plot, request.rounds)
            return
        if request.traffic:
            count_traffic()
            return
        for name in request.names or cases:
            case = cases[name]
            measure(against(case, here / request.against) if request.against else case, request.rounds)


if __name__ == "__main__":
    main()
