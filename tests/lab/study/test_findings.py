"""What the report says of synthetic answers, and of those that the first release stored."""

import csv
import html
import re
import shutil

import pytest

from served import ROOT, Served, clips_study

THREE_MOODS = """<study kind="moods" scenario="moods">
                   <mood name="angry"/><mood name="sad"/><mood name="happy"/></study>"""


def words_of(served):
    served.report()
    page = (served.out / "report.html").read_text().split("<main>")[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def order_of(participant, conditions):
    """Williams's square, for up to three conditions."""
    count = len(conditions)
    row = [conditions[(step + participant) % count] for step in range(count)]
    return row[::-1] if count == 3 and participant % 6 >= 3 else row


def rated(serve, video, rows, conditions="ABC"):
    served = serve(clips_study(video, conditions))
    for participant, row in enumerate(rows):
        token = served.join()
        for step, name in enumerate(order_of(participant, conditions)):
            served.post("answer", token=token, step=step, answers={"q": row[conditions.index(name)]})
    return served


def results_of(served):
    return [row["result"] for row in served.table("statistics.csv") if row["statistic"] == "wilcoxon"]


def test_with_no_participants_it_claims_nothing(serve, video):
    words = words_of(rated(serve, video, []))
    assert "Nobody has answered, so there is nothing to test." in words
    assert "0 of 3" not in words and "equally often" not in words


def test_five_who_agree_differ_overall_but_are_too_few_for_a_pair(serve, video):
    served = rated(serve, video, [(1, 4, 7)] * 5)
    words = words_of(served)
    assert "p = 0.007" in words and "They do: “C” ranked highest, and “A” lowest." in words
    assert "Pair by pair: too few people to tell" in words and "at least 7 people" in words
    assert "That is no contradiction" in words and "0 of 3" not in words
    assert "C A too few to tell 5 5 0" in words
    assert results_of(served) == ["too few to tell"] * 3


def test_it_names_the_condition_that_scored_higher(serve, video):
    served = rated(serve, video, [(4, 7, 4)] * 7)
    words = words_of(served)
    assert "a clear difference in 2 of 3 tested" in words
    assert re.findall("“.” scored higher than [^.]*", words) == ["“B” scored higher than “A” and “C”"]
    assert results_of(served) == ["higher", "no clear difference", "lower"]


@pytest.mark.parametrize("agreeing, indifferent, result", [
    (4, 0, "too few to tell"), (5, 0, "too few to tell"), (4, 10, "too few to tell"),
    (6, 0, "higher"), (2, 10, "no clear difference")])
def test_agreement_that_a_coin_could_give_is_no_difference(serve, video, agreeing, indifferent, result):
    """Four agree by chance one time in 8, and five one time in 16, though z makes p under 0.05."""
    served = rated(serve, video, [(2, 6)] * agreeing + [(3, 3)] * indifferent, "AB")
    words = words_of(served)
    assert ("scored higher than" in words) == (result == "higher")
    assert "Friedman's test was not made: it takes three conditions or more." in words
    assert results_of(served) == [result]


@pytest.mark.parametrize("rows, said", [
    ([(3, 3, 3)] * 2, "(2 people), and none of them scored one condition above another."),
    ([(1, 2, 3)] * 2, "There are too few people to tell."),
    ([(1, 2, 3), (3, 2, 1)] * 2, "It finds no clear difference.")])
def test_friedmans_test_is_put_in_words(serve, video, rows, said):
    assert said in words_of(rated(serve, video, rows))


def test_an_unrated_mood_is_the_reason_given_for_no_friedman_test(serve):
    served = serve(THREE_MOODS)
    token = served.join()
    for rating in (1, 2, 3):
        step = served.post("resume", token=token)
        answers = {question["name"]: question["start"] for question in step["questions"][:8]}
        answers.update({"proposal": "weary"} if step["mood"] == "sad" else {"rating": rating})
        served.post("answer", token=token, step=step["step"], answers=answers)
    words = words_of(served)
    assert "nobody has answered for “sad”." in words and "three conditions" not in words


RELEASED = ROOT / "tests/data/study-1"


@pytest.fixture
def half_done(tmp_path):
    """The first release's study, in which the third participant has taken one step of three."""
    served = Served(tmp_path, (RELEASED / "study.xml").read_text())
    served.out.mkdir()
    shutil.copy(RELEASED / "answers.sqlite", served.out)
    yield served
    if served.process:
        served.kill()


def released_answers():
    with (RELEASED / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return [{**row, "model_version": "2"} for row in csv.DictReader(file)]


def is_as_released(served):
    return (served.out / "answers.sqlite").read_bytes() == (RELEASED / "answers.sqlite").read_bytes()


def test_the_first_releases_answers_are_read_whole_and_left_as_they_are(half_done):
    assert "3 joined, and 2 finished" in words_of(half_done)
    assert half_done.table("answers.csv") == released_answers()
    assert is_as_released(half_done)


def test_the_first_releases_study_goes_on_and_no_statistic_pools_two_models(half_done):
    half_done.report()
    statistics, presets = half_done.table("statistics.csv"), (half_done.out / "presets.xml").read_text()
    [(token,)] = half_done.sql("SELECT token FROM participants WHERE number = 3")
    half_done.start()
    step = half_done.post("resume", token=token)
    assert step["step"] == 1
    answers = {question["name"]: question["start"] for question in step["questions"][:8]}
    half_done.post("answer", token=token, step=1, answers={**answers, "rating": 3})
    half_done.kill()
    half_done.start()
    half_done.post("answer", token=token, step=2, answers={})

    words = words_of(half_done)
    assert "3 joined, and 3 finished" in words and "analysed apart" in words
    assert half_done.sql("PRAGMA user_version") == [(2,)]
    rows = half_done.table("answers.csv")
    assert rows[:-9] == released_answers()
    [today] = {row["model_version"] for row in rows[-9:]}
    assert int(today) > 2
    rows = half_done.table("statistics.csv")
    assert [row for row in rows if row["model_version"] == "2"] == statistics
    # The third participant rated one mood under each model, and those two ratings are no pair.
    assert {(row["statistic"], row["n"]) for row in rows if row["model_version"] == today} == {
        ("median", "0"), ("median", "1"), ("friedman", "0"), ("wilcoxon", "0")}
    assert (half_done.out / "presets-model-2.xml").read_text() == presets
    assert "Ratings: 1" in (half_done.out / "presets.xml").read_text()


def test_the_first_releases_study_is_left_as_it_is_if_it_has_been_edited(half_done):
    half_done.file.write_text(half_done.file.read_text().replace('"sad"', '"happy"'))
    outcome = half_done.command("--listen", "127.0.0.1:0")
    assert outcome.returncode == 2 and "has changed" in outcome.stderr
    assert is_as_released(half_done)


def test_answers_about_videos_are_of_no_model(serve, video):
    served = rated(serve, video, [(1, 4, 7)])
    served.report()
    for name in ("answers.csv", "statistics.csv"):
        assert {row["model_version"] for row in served.table(name)} == {""}
