"""report.py is given the reports of a real ctest, GoogleTest and pytest."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

REPORT = Path(__file__).with_name("report.py")


def skip_in_googletest(folder, reason):
    (folder / "CTestTestfile.cmake").write_text(f"""
        add_test(test_sheep "{os.environ["SKIPPING_TEST"]}")
        set_tests_properties(test_sheep PROPERTIES SKIP_REGULAR_EXPRESSION "  SKIPPED "
                             ENVIRONMENT "REASON={reason}")""")
    subprocess.run(["ctest", "--output-junit", "report.xml"], cwd=folder, check=True)


def skip_in_pytest(folder, reason):
    (folder / "test_sheep.py").write_text(f"import pytest\ndef test_sheep(): pytest.skip({reason!r})")
    subprocess.run([sys.executable, "-m", "pytest", "--junitxml=report.xml"], cwd=folder, check=True)


def report(folder, ci):
    return subprocess.run([sys.executable, REPORT, folder, folder / "shared"], text=True,
                          capture_output=True, env={"CI": "true"} if ci else {})


@pytest.mark.parametrize("skip", [skip_in_googletest, skip_in_pytest])
def test_a_skip_is_reported_to_a_developer_and_fails_in_ci(tmp_path, skip):
    skip(tmp_path, "needs mpirun")
    for ci, status in (False, 0), (True, 1):
        outcome = report(tmp_path, ci)
        assert outcome.returncode == status
        assert "test_sheep: " in outcome.stdout and "needs mpirun" in outcome.stdout


@pytest.mark.parametrize("skip", [skip_in_googletest, skip_in_pytest])
def test_shared_files_excuse_a_skip_only_where_the_whole_folder_is_absent(tmp_path, skip):
    skip(tmp_path, "../shared/tracks is absent")
    outcome = report(tmp_path, ci=True)
    assert outcome.returncode == 0 and "DID NOT RUN" in outcome.stdout
    (tmp_path / "shared").mkdir()
    assert report(tmp_path, ci=True).returncode == 1


@pytest.mark.parametrize("disabled, status", [("OFF", 0), ("ON", 1)])
def test_a_disabled_test_fails_in_ci(tmp_path, disabled, status):
    (tmp_path / "CTestTestfile.cmake").write_text(
        f"add_test(a true)\nadd_test(b true)\nset_tests_properties(b PROPERTIES DISABLED {disabled})")
    subprocess.run(["ctest", "--output-junit", "report.xml"], cwd=tmp_path, check=True)
    assert report(tmp_path, ci=True).returncode == status
