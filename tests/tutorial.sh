#!/usr/bin/env bash
# Follows docs/tutorial.md in the current folder, with the skittish that is on the PATH. If that has
# no viewer, as from pip, each command that needs one must say what to do instead.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")

# Writes the files that the reader is told to save, and prints the commands.
awk '/^```/ && fence { fence = ""; file = ""; next }
     /^```/ { fence = $0; next }
     fence == "```sh" { print; next }
     fence && file { print >file; next }
     /Save .* as `.*`:$/ { count = split($0, parts, "`"); file = parts[count - 1] }' \
    "$root/docs/tutorial.md" >commands

follow() {
    if [[ $1 == *view* ]] && ! command -v skittish-view >/dev/null; then
        { DISPLAY=:0 bash -c "$1" 2>&1 || true; } | grep -F 'skittish export RUN.herd RUN.html'
    elif [[ $1 == *--view || $1 == "skittish view "*.herd ]]; then
        # A window stays open until it is closed, so it must still be there when the time is up.
        # Without -noreset, X restarts whenever its last client leaves, and may refuse the next.
        # shellcheck disable=SC2016  # the inner shell expands these
        xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' bash -c 'timeout 3 $0; (($? == 124))' "$1"
    elif [[ $1 != *--hosts* ]]; then
        env -u DISPLAY bash -c "$1"
    elif [[ -n ${CI:-} ]] || unshare --net true 2>/dev/null; then
        "$root/scripts/test-cluster" --hosts 2 bash -c "${1/ash,birch/host1,host2}"
    else
        echo "Skipped, for want of network namespaces: $1" >&2
    fi
}

hash_in() { grep -oE '\b[0-9a-f]{32}\b' "$1"; }

while read -r command <&3; do
    follow "$command" >log 2>&1 || { echo "Failed: $command" && cat log && exit 1; }
    case $command in
        "skittish run glen.xml --out"*) first=$(hash_in log) ;;
        "skittish launch"*) grep Skipped log || [[ $(hash_in log) == "$first" ]] ;;
    esac
done 3<commands

grep -q 'radius="30"' goat.xml
[[ $(grep -c ',ok,' wary/results.csv) == 80 && -s mine.csv && -s hunt.html && -s steps.html ]]
grep -q 'Play row 80' wary/report.html
[[ -s hunt.mp4 ]] || ! command -v skittish-view >/dev/null
echo "The tutorial works."
