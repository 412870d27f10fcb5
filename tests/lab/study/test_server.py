"""What the server promises, through real sockets and a real database."""

import collections
import concurrent.futures
import contextlib
import http.client
import json
import secrets
import socket
import sqlite3
import threading
import time

import pytest

from served import AWKWARD, clips_study, eventually, skittish


def test_twenty_at_once_lose_nothing_and_count_once_through_a_crash(serve, video):
    served = serve(clips_study(video, "ABCDE", '<question name="q" text="?" from="0" to="19"/>'))
    acknowledged = []
    start = threading.Barrier(20)

    def insist(name, **fields):
        def attempt():
            with contextlib.suppress(OSError, http.client.HTTPException):
                return served.post(name, **fields)
        return eventually(attempt)

    def take_part(who):
        token = f"{who:032x}"
        start.wait()
        for _ in range(2):
            insist("join", token=token, study=served.id)
        for step in range(5):
            for _ in range(2):
                reply = insist("answer", token=token, step=step, answers={"q": (who + step) % 20})
                assert reply["step"] == step + 1
            acknowledged.append((token, step, (who + step) % 20))

    stored = "SELECT token, step, value FROM answers JOIN participants ON participant = number"
    with concurrent.futures.ThreadPoolExecutor(20) as pool:
        running = pool.map(take_part, range(20))
        while len(acknowledged) < 30 and served.process.poll() is None:
            time.sleep(0.001)
        served.kill()
        promised = set(acknowledged)
        assert promised <= set(served.sql(stored))
        served.start()
        list(running)
    assert len(acknowledged) == 100
    assert sorted(served.sql(stored)) == sorted(acknowledged)
    assert served.sql("SELECT count(*) FROM participants") == [(20,)]
    places = collections.Counter(served.sql("SELECT step, condition FROM answers"))
    assert list(places.values()) == [4] * 25


def test_the_first_answer_stands_and_a_bad_one_is_refused_whole(serve, video):
    served = serve(clips_study(video, "AB", '<question name="q" text="?"/><remarks/>'))
    token = served.join()
    for answers in ({}, {"q": 0}, {"q": 8}, {"q": 1.5}, {"q": "3"}, {"q": None}, {"q": [3]},
                    {"q": 3, "other": 3}, [3]):
        served.post("answer", 400, token=token, step=0, answers=answers)
    for step in (1, -1, 0.5, 1e300):
        served.post("answer", 409, token=token, step=step, answers={"q": 3})
    served.post("answer", 404, token="0" * 32, step=0, answers={"q": 3})
    served.post("join", 400, token="' OR 1 --", study=served.id)
    served.post("swarm", 409, token=token, step=0)
    for body in (b"", b"[", b"[" * 30000, b"7", b'{"token": "\xff"}'):
        assert served.request("POST", "/api/answer", body).status == 400
    assert served.sql("SELECT * FROM answers") == []

    for step, rating, status in ((0, 3, 200), (0, 7, 409), (1, 5, 200), (0, 3, 200), (0.5, 3, 409)):
        served.post("answer", status, token=token, step=step, answers={"q": rating})
    served.post("answer", 400, token=token, step=2, answers={"remarks": "x" * 2001})
    served.post("answer", token=token, step=2, answers={"remarks": "🐑" * 2000})
    served.post("answer", 409, token=token, step=3, answers={})
    assert served.sql("SELECT value FROM answers") == [(3,), (5,), ("🐑" * 2000,)]


@pytest.mark.parametrize("typed, kept, in_csv", [
    (AWKWARD, AWKWARD, "'" + AWKWARD),
    (" \t@SUM(A1)", "@SUM(A1)", "'@SUM(A1)"),
    ("007", "007", "007"),
    ("one\r\n=two\x00three\uffff", "one\n=two three", "one\n=two three"),
])
def test_typed_text_stays_text(serve, video, typed, kept, in_csv):
    served = serve(clips_study(video, "A", '<question text="?" from="-3" to="3"/><remarks/>'))
    token = served.join()
    served.post("answer", token=token, step=0, answers={"question-1": -2})
    served.post("answer", token=token, step=1, answers={"remarks": typed})
    assert served.sql("SELECT value FROM answers") == [(-2,), (kept,)]
    served.report()
    assert [row["answer"] for row in served.table("answers.csv")] == ["-2", in_csv]


def test_participants_learn_no_condition_and_no_result(serve, video):
    served = serve(clips_study(video, ["Placebo", "Secret"]))
    token = served.join()
    clip = served.request("GET", f"/clip/{token}/0")
    assert clip.getheader("Content-Type") == "video/mp4"
    told = [clip.body, str(clip.headers), served.request("GET", "/api/study").body,
            served.post("resume", token=token)]
    assert served.request("GET", f"/clip/{token}/1").status == 404
    told.append(served.post("answer", token=token, step=0, answers={"q": 1}))
    assert "placebo" not in str(told).lower() and "secret" not in str(told).lower()

    served.report()
    for name in ("report.html", "answers.csv", "answers.sqlite", "as-served.xml", "clips/",
                 "../herd-emotion.xml", "%2e%2e/herd-emotion.xml", f"clip/{'0' * 32}/0", "clip/"):
        assert served.request("GET", "/" + name).status == 404
    policy = served.request("GET", "/").getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_off_loopback_only_the_link_admits_and_it_outlasts_a_restart(serve, video):
    served = serve(clips_study(video), "0.0.0.0")
    link, root, token = served.link, served.root, served.join()
    assert len(root) == 33
    for served.root in ("", "/" + "0" * 32, root[:-1], root.upper() + "x", "/x" + root):
        for path in ("/", "/main.js", "/api/study", f"/clip/{token}/0"):
            assert served.request("GET", path).status == 403
        body = json.dumps({"token": "b" * 32, "study": served.id})
        assert served.request("POST", "/api/join", body).status == 403
    assert served.sql("SELECT count(*) FROM participants") == [(1,)]

    served.kill()
    served.start()
    assert served.link == link and served.post("resume", token=token)["step"] == 0
    served.report()
    holders = [file for file in served.out.glob("*.*") if root[1:].encode() in file.read_bytes()]
    assert holders == [] and (served.out / "link-secret").stat().st_mode & 0o777 == 0o600

    served.kill()
    (served.out / "link-secret").write_text("\n")
    assert "delete this file for a new link" in served.command("--listen", served.listen).stderr
    (served.out / "link-secret").unlink()
    served.start()
    assert served.link != link


def test_a_researchers_open_query_holds_no_answer_up(serve, video):
    served = serve(clips_study(video))
    token = served.join()
    with contextlib.closing(sqlite3.connect(served.out / "answers.sqlite")) as notebook:
        notebook.execute("BEGIN")
        assert notebook.execute("SELECT * FROM answers").fetchall() == []
        served.post("answer", token=token, step=0, answers={"q": 4})
    served.process.terminate()
    assert served.process.wait(60) == 0
    assert served.sql("SELECT value FROM answers") == [(4,)]
    assert served.sql("PRAGMA journal_mode") == [("delete",)]


def test_nothing_is_kept_of_who_answered(serve, video):
    served = serve(clips_study(video))
    body = json.dumps({"token": "a" * 32, "study": served.id})
    assert served.request("POST", "/api/join", body, **{"User-Agent": "Telltale"}).status == 200
    kept = (served.out / "answers.sqlite").read_bytes()
    assert b"a" * 32 in kept and b"Telltale" not in kept and b"127.0.0.1" not in kept


def test_a_player_may_ask_for_part_of_a_clip(serve, video):
    served = serve(clips_study(video))
    path = f"/clip/{served.join()}/0"
    whole = served.request("GET", path).body
    for asked, status, part in (
            ("0-1", 206, whole[:2]), ("10-", 206, whole[10:]), ("-7", 206, whole[-7:]),
            ("5-99999999999", 206, whole[5:]), (f"{len(whole)}-", 416, b""), ("-0", 416, b""),
            ("9-3", 200, whole), ("0-1,4-5", 200, whole), ("-", 200, whole)):
        response = served.request("GET", path, Range="bytes=" + asked)
        assert (response.status, response.body) == (status, part), asked
    head = served.request("HEAD", path)
    assert (int(head.getheader("Content-Length")), head.body) == (len(whole), b"")


def test_size_and_type_of_requests_are_limited(serve, video):
    served = serve(clips_study(video))
    assert served.request("POST", "/api/join", b" " * 40_000).status == 413
    assert served.request("POST", "/api/join", iter([b" " * 4000] * 10)).status == 413
    assert served.request("GET", "/", Padding="x" * 20_000).status == 431
    assert served.request("GET", "/", **{f"H{i}": "x" for i in range(3000)}).status == 431
    assert served.request("POST", "/api/join", "{}", **{"Content-Type": "text/plain"}).status == 415
    assert served.request("DELETE", "/").status == 501
    assert served.request("GET", "/").status == 200


def test_rate_of_requests_is_limited_for_each_address(serve, video):
    served = serve(clips_study(video))
    host, port = served.address.split(":")
    with socket.create_connection((host, port), 60, source_address=("127.0.0.2", 0)) as hasty:
        replies = hasty.makefile("rb")
        refused = False
        for _ in range(40):
            hasty.sendall(b"HEAD / HTTP/1.1\r\nHost: study\r\n\r\n" * 200)
            for _ in range(200):
                refused |= b" 429 " in list(iter(replies.readline, b"\r\n"))[0]
            if refused:
                break
    assert refused
    assert served.request("GET", "/").status == 200


def test_idle_connections_hold_nobody_up_and_are_limited(serve, video):
    served = serve(clips_study(video))
    host, port = served.address.split(":")
    with contextlib.ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection((host, port), 60, ("127.0.0.2", 0)))
                for _ in range(301)]
        assert idle[-1].recv(1) == b""
        assert served.request("GET", "/").status == 200


def test_a_full_study_takes_nobody_new(serve, video):
    served = serve(clips_study(video).replace("<study", '<study participants="1"'))
    token = served.join()
    served.post("join", 403, token=secrets.token_hex(16), study=served.id)
    served.post("join", token=token, study=served.id)


def test_a_changed_study_does_not_mix_with_old_answers(serve, video, tmp_path):
    own = tmp_path / "own.avi"
    own.write_bytes(video.read_bytes())
    xml = clips_study("own.avi")
    served = serve(xml.replace("Real?", "A first draft"))
    early, first_id = served.join(), served.id
    served.kill()

    served.file.write_text(xml)  # nobody has answered yet
    served.start()
    served.post("resume", 404, token=early)
    served.post("join", 409, token=early, study=first_id)
    token = served.join()
    served.post("answer", token=token, step=0, answers={"q": 2})
    served.kill()

    for old, new, part in (("Real?", "Unreal?", "a question"), ("?", '?" to="9', "a question"),
                           ('"A"', '"Z"', "conditions"), ("Synthetic", "Other", "the title")):
        served.file.write_text(xml.replace(old, new))
        for options in (["--listen", served.address], ["--report"]):
            outcome = served.command(*options)
            assert outcome.returncode == 2 and part in outcome.stderr
    assert (served.out / "as-served.xml").read_text() == xml

    served.file.write_text(xml.replace("><", ">\r\n<!-- a note --><").replace(
        "</study>", '<compare first="A" second="C"/></study>'))
    served.start()
    assert "converting" not in served.log.read_text()
    assert served.post("resume", token=token)["step"] == 1
    served.kill()

    own.write_bytes(video.read_bytes() + b"\0")
    assert 'what "A" shows has changed' in served.command("--listen", served.address).stderr
    own.unlink()
    served.report()


def test_the_researchers_slips_are_named(serve, video, tmp_path):
    served = serve(clips_study(video))

    def refused(cause, *options):
        outcome = skittish("study", served.file, *options)
        assert outcome.returncode == 2 and cause in outcome.stderr, outcome.stderr

    refused("already", "--out", served.out, "--listen", "127.0.0.1:0")
    refused("cannot listen here", "--out", tmp_path / "other", "--listen", served.address)
    refused("expected a folder", "--out", served.file, "--listen", "127.0.0.1:0")
    refused("serve the study first", "--out", tmp_path / "other", "--report")
    served.process.terminate()
    assert served.process.wait(60) == 0

    served.sql("PRAGMA user_version = 3")
    refused("needs a newer Skittish", "--out", served.out, "--report")
    (served.out / "answers.sqlite").write_text("not a database" * 99)
    refused("expected a study's answers", "--out", served.out, "--listen", "127.0.0.1:0")
    served.file.write_text(clips_study("absent.mp4"))
    refused("study.xml:1: expected a readable video", "--check")
    served.file.write_text(clips_study("study.xml"))
    refused("study.xml:1: ffmpeg could not", "--out", tmp_path / "other", "--listen", "127.0.0.1:0")
