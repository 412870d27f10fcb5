"""Usage: report.py REPORTS SHARED. Lists the skipped tests in a folder of JUnit reports.

Where CI is set, a skip is a failure. The one exception is a test whose reason names ../shared, on a
machine that lacks the whole of that folder: its files are not part of the project.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def skips_in(report: Path) -> Iterator[tuple[str, str]]:
    """Each skipped or disabled test's name, and its reason."""
    for case in ElementTree.parse(report).iter("testcase"):
        skipped = case.find("skipped")
        if case.get("status") == "disabled":
            yield case.attrib["name"], "disabled"
        elif skipped is not None:
            # pytest gives the reason in the element, and GoogleTest prints it.
            printed = re.search(r": Skipped\n(.*)", case.findtext("system-out", ""))
            reason = printed[1] if printed else skipped.text or skipped.get("message")
            yield case.attrib["name"], reason or ""


def main(reports: Path, shared: Path) -> int:
    skips = [skip for report in sorted(reports.glob("*.xml")) for skip in skips_in(report)]
    if not skips:
        print("No test was skipped.")
        return 0
    print(f"\n{'=' * 100}\nTHESE TESTS DID NOT RUN, so what they check is unchecked:")
    for name, reason in skips:
        print(f"  {name}: {reason}")
    print("=" * 100)
    unexcused = [name for name, reason in skips if shared.exists() or "../shared" not in reason]
    if unexcused and os.environ.get("CI"):
        print("In CI a skipped test fails:", ", ".join(unexcused))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
