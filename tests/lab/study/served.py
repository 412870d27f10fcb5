"""A study that `skittish study` serves, as its researcher and a participant's page meet it."""

import contextlib
import csv
import http.client
import json
import os
import pathlib
import re
import secrets
import sqlite3
import subprocess
import time

ROOT = pathlib.Path(__file__).resolve().parents[3]
SKITTISH = pathlib.Path(os.environ.get("SKITTISH", ROOT / "build/bin/skittish"))

# What must stay text wherever it goes.
AWKWARD = "=1+1, \"<img src=x onerror=alert(1)>\" '); DROP TABLE answers; -- é{}%s"

MOODS = '<study kind="moods" scenario="moods"><mood name="angry"/><mood name="sad"/></study>'


def skittish(*arguments):
    return subprocess.run([SKITTISH, *arguments], capture_output=True, text=True, timeout=120)


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.03)
    return result


def clips_study(video, conditions="ABC", inside='<question name="q" text="Real?"/>'):
    shown = "".join(f'<condition name="{name}" video="{video}"/>' for name in conditions)
    return f'<study title="Synthetic">{shown}{inside}</study>'


class Served:
    def __init__(self, folder, xml, host="127.0.0.1"):
        self.file = folder / "study.xml"
        self.file.write_text(xml)
        self.out = folder / "out"
        self.log = folder / "log"
        self.listen = f"{host}:0"
        self.process = None

    def start(self):
        """On the same port as before, if it has run before."""
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [SKITTISH, "study", self.file, "--out", self.out, "--listen", self.listen],
                stderr=log)
        eventually(lambda: "to take part" in self.log.read_text() or self.process.poll())
        assert self.process.poll() is None, self.log.read_text()
        self.listen = self.log.read_text().split("listening on ")[1].split()[0]
        self.link, self.address, self.root = re.search(
            r"open (http://(127[^/]+)(\S*)/) ", self.log.read_text()).groups()
        self.id = json.loads(self.request("GET", "/api/study").body)["id"]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def command(self, *options):
        return skittish("study", self.file, "--out", self.out, *options)

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection(self.address, timeout=60))

    def request(self, method, path, body=None, **headers):
        with self.connect() as connection:
            connection.request(
                method, self.root + path, body, {"Content-Type": "application/json", **headers})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def post(self, name, expect=200, **fields):
        response = self.request("POST", "/api/" + name, json.dumps(fields))
        assert response.status == expect, response.body
        return json.loads(response.body)

    def join(self):
        token = secrets.token_hex(16)
        self.post("join", token=token, study=self.id)
        return token

    def sql(self, query):
        with contextlib.closing(sqlite3.connect(self.out / "answers.sqlite")) as database:
            return database.execute(query).fetchall()

    def report(self):
        outcome = self.command("--report")
        assert outcome.returncode == 0, outcome.stderr

    def table(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
