#!/usr/bin/env bash
# Installed by pip in a clean environment outside the checkout, Skittish works alone, and follows the tutorial.
#
#   tests/wheel.sh [wheel] [source] [git]
#
# The default is the repaired wheel. The other two ways compile it all again, so CI leaves them out.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
(($#)) || set -- wheel

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH SKITTISH_PROGRAM
expected=$("$root/build/bin/skittish" run formations --duration 3 --json 2>/dev/null | grep -oE '[0-9a-f]{32}')

for way in "$@"; do
    /usr/bin/python3 -m venv --clear env
    case $way in
        wheel)
            "$root/scripts/wheel" /usr/bin/python3 "$scratch/dist" >log 2>&1 || { cat log && exit 1; }
            env/bin/pip install --quiet dist/*.whl
            # Of this system's libraries, it loads only those that every Linux has.
            if ldd env/lib/*/site-packages/skittish/{*.so,bin/*} | grep -e '=>' | grep -v "$scratch" |
                grep -vE 'lib(c|m|z|dl|pthread|gcc_s|stdc\+\+)\.so'; then exit 1; fi
            ;;
        source) env/bin/pip install --quiet "$root" ;;
        git) env/bin/pip install --quiet "git+file://$root" ;;
    esac
    HOME=$scratch PATH=$scratch/env/bin EXPECTED=$expected python - <<'END'
import json, os, subprocess
import gymnasium, skittish

def command(*words):
    return subprocess.run(["skittish", *words], check=True, capture_output=True).stdout

simulation = skittish.Simulation("formations")
simulation.step(90)
by_processes = json.loads(command("run", "formations", "--duration=3", "--brains=pool:2", "--json"))
assert simulation.hash == by_processes["hash"] == os.environ["EXPECTED"]
assert skittish.run("hunt", {"wolf": lambda: "rest"}, duration=1, options=["--threads=1"]).summary["complete"]
command("new", "study", "mine.xml")
command("check", "mine.xml")
assert os.path.exists(open("mine.xml").read().split('href="')[1].split('"')[0])
os.remove("mine.xml")
for env in gymnasium.make("skittish:skittish/Hunt-v0"), skittish.parallel_env("hunt", agents="sheep"):
    env.reset(seed=1)
END
    rm -rf lesson && mkdir lesson
    (cd lesson && HOME=$scratch PATH=$scratch/env/bin:/usr/sbin:/usr/bin "$root/tests/tutorial.sh")
    echo "Installed from the $way, it works."
done
