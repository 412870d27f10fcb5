"""The report's figures against SciPy's, from the same synthetic tables."""

import itertools
import re

import numpy as np
import pytest
from scipy import stats

from served import clips_study

CONDITIONS = "ABCD"
pytestmark = pytest.mark.filterwarnings("ignore:Sample size too small")


def synthetic_tables(participants):
    """Each has a row for each participant, and a rating from 0 to 20 for each condition."""
    random = np.random.default_rng(participants)
    shape = (participants, len(CONDITIONS))
    tables = {f"of-{points}-{i}": random.integers(0, points, shape)
              for points in (2, 3, 7, 21) for i in range(4)}
    tables["trend"] = random.integers(0, 4, shape) + 2 * np.arange(len(CONDITIONS))
    tables["ties-without-zeros"] = random.integers(0, 3, shape) + [0, 3, 6, 9]
    tables["all-alike"] = np.full(shape, 4)
    for i in range(4 if participants <= 10 else 0):
        untied = np.array([random.permutation(10)[:participants] + 1 for _ in CONDITIONS]).T
        tables[f"untied-{i}"] = 10 + untied * random.choice([-1, 1], shape) * [0, 1, 1, 1]
    return tables


def williams(participant):
    return [(first + participant) % 4 for first in (0, 1, 3, 2)]


def collect(serve, video, tables, plan=""):
    questions = "".join(f'<question name="{name}" text="?" from="0" to="20"/>' for name in tables)
    served = serve(clips_study(video, CONDITIONS, questions + plan))
    for participant in range(len(next(iter(tables.values())))):
        token = served.join()
        for step, condition in enumerate(williams(participant)):
            answers = {name: int(table[participant, condition]) for name, table in tables.items()}
            served.post("answer", token=token, step=step, answers=answers)
    return served


def figures(served):
    served.report()
    return {(row["question"], row["statistic"], row["condition"], row["against"]): row
            for row in served.table("statistics.csv")}


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-12 if abs(expected) < 1e-12 else 0)


@pytest.mark.parametrize("participants", [1, 6, 10, 20, 60])
def test_medians_friedman_and_wilcoxon_are_scipys(serve, video, participants):
    tables = synthetic_tables(participants)
    ours = figures(collect(serve, video, tables))
    methods = set()
    for name, table in tables.items():
        for condition, column in zip(CONDITIONS, table.T):
            assert float(ours[name, "median", condition, ""]["value"]) == np.median(column)

        row = ours[name, "friedman", "", ""]
        if (table.T == table[:, 0]).all():
            assert row["p"] == ""
        else:
            assert (float(row["value"]), float(row["p"])) == tuple(
                map(close, stats.friedmanchisquare(*table.T)))

        for first, second in itertools.combinations(range(len(CONDITIONS)), 2):
            row = ours[name, "wilcoxon", CONDITIONS[second], CONDITIONS[first]]
            differences = table[:, second] - table[:, first]
            if not differences.any():
                assert row["p"] == ""
                continue
            # SciPy's exact distribution holds only without ties and zeros.
            untied = differences.all() and len(set(abs(differences))) == participants
            method = "exact" if untied else "approx"
            methods.add(method)
            theirs = stats.wilcoxon(differences, method=method)
            assert float(row["value"]) == theirs.statistic
            assert float(row["p"]) == close(theirs.pvalue)
            assert float(row["corrected_p"]) == close(min(6 * theirs.pvalue, 1))
            greater = stats.wilcoxon(differences, method="approx", alternative="greater")
            assert float(row["z"]) == close(greater.zstatistic)
    assert methods == ({"exact"} if participants == 1 else
                       {"exact", "approx"} if participants <= 10 else {"approx"})


def test_planned_comparisons_and_someone_who_left_early(serve, video):
    table = synthetic_tables(12)["trend"]
    plan = '<compare first="A" second="B"/><compare first="D" second="A"/>'
    served = collect(serve, video, {"q": table}, plan)
    token = served.join()
    for step, rating in enumerate([20, 1]):  # A and B
        served.post("answer", token=token, step=step, answers={"q": rating})

    ours = figures(served)
    assert [ours["q", "median", name, ""]["n"] for name in CONDITIONS] == ["13", "13", "12", "12"]
    assert float(ours["q", "friedman", "", ""]["p"]) == close(stats.friedmanchisquare(*table.T)[1])
    with_leaver = stats.wilcoxon([*(table[:, 1] - table[:, 0]), -19], method="approx")
    assert float(ours["q", "wilcoxon", "B", "A"]["corrected_p"]) == close(2 * with_leaver.pvalue)
    assert float(ours["q", "wilcoxon", "A", "D"]["z"]) < -3
    assert sum(key[1] == "wilcoxon" for key in ours) == 2

    page = (served.out / "report.html").read_text()
    assert "13 joined, and 12 finished" in page
    assert f"χ²(3) = {stats.friedmanchisquare(*table.T)[0]:.2f}" in page
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"]
