#!/usr/bin/env bash
# Usage: write-man-page.sh PROGRAM OUT. Turns the --help of every command into skittish(1).
set -euo pipefail
skittish=$1

# Help is a summary, sections of "  name  meaning" with the meaning perhaps on the next line, and an
# example.
section_of() {
    echo ".SS skittish $1"
    "$skittish" "$1" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/²/\\[S2]/g' | awk '
        NR == 1 { print; next }
        /^(Usage|Example): / { sub(/: /, ": \\fB"); print ".PP\n" $0 "\\fR"; next }
        /^  \\-h,/ || /^  \\-\\-version/ || !/^  / { next }
        /^   / { sub(/^ +/, ""); print "\\&" $0; next }
        { sub(/^  /, ""); count = split($0, parts, /  +/); print ".TP\n.B " parts[1]
          if (count > 1 && parts[2] != "") print "\\&" parts[2] }'
}

{
    cat <<PAGE
.TH SKITTISH 1 "" "$("$skittish" --version)"
.nh
.ad l
.SH NAME
skittish \\- simulate herds of animals that feel fear and pass it on by scent
.SH SYNOPSIS
.B skittish
.I command
.RI [ argument ...]
.SH DESCRIPTION
A scenario and a seed give one result wherever they run.
.B skittish list
shows the scenarios, species and brains that come with Skittish.
.SH COMMANDS
PAGE
    for command in $("$skittish" --help | awk '/^  [a-z]/ { print $1 }'); do
        # A build without the viewer has no help for it.
        if "$skittish" "$command" --help >/dev/null 2>&1; then section_of "$command"; fi
    done
    cat <<'PAGE'
.SH EXIT STATUS
0 when done, 1 on failure or interruption, and 2 for bad input.
.SH FILES
.TP
.I ~/.config/skittish/key
Your own key, which signs every datagram. It is made at first use.
.TP
.I /usr/share/skittish/skittish.xsd
A schema of the XML files, for editors.
.SH SEE ALSO
The manual, in
.IR /usr/share/doc/skittish .
Start with
.IR docs/tutorial.md .
PAGE
} >"$2"
