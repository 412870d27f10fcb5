#!/usr/bin/env bash
# Runs a launch or a sweep on the nodes of a Slurm job. sbatch's own options come before the script:
#
#     sbatch --nodes=4 skittish.sbatch launch hunt --out hunt.herd
#     sbatch --nodes=8 --time=60 skittish.sbatch sweep thesis --out thesis
#
# Set SKITTISH to the program's path if it is not on the PATH. A minute before the time limit the job
# stops in good order; `skittish resume`, or the same sweep again, carries on from there.
#
#SBATCH --job-name=skittish
#SBATCH --output=skittish-%j.log
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --no-kill
#SBATCH --signal=B:TERM@60
set -euo pipefail

if [[ "${1:-}" != launch && "${1:-}" != sweep ]]; then
    echo "usage: sbatch [OPTIONS] skittish.sbatch launch|sweep ARGUMENTS..." >&2
    exit 2
fi
exec "${SKITTISH:-skittish}" "$@" --slurm
