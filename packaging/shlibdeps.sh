#!/usr/bin/env bash
# Runs dpkg-shlibdeps on every program but skittish-rank, so that the package does not depend on
# Open MPI. That program runs only under mpirun, whose package brings the library with it.
set -euo pipefail

words=()
for word in "$@"; do
    [[ "$word" == */skittish-rank ]] || words+=("$word")
done
exec dpkg-shlibdeps "${words[@]}"
