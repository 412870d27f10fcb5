"""Joining a world that runs by itself: bad networks, keys, versions and restarts."""

import os
import socket
from pathlib import Path

import pytest
from support import PATIENCE_S, bad_network, proxy, summary_of

import skittish
from skittish import wire
from skittish.keys import own_key_file

HUNT = ("run", "hunt", "--duration=0.5", "--outside=wolf")
WOLF = {"wolf": lambda prey_bearing: skittish.move(prey_bearing, 3)}


@pytest.fixture
def clean_hash():
    return skittish.run("hunt", WOLF, duration=0.5).summary["hash"]


@pytest.fixture
def key():
    Path("key").write_text("0123456789abcdef" * 4 + "\n")
    Path("copy").write_bytes(b" " + b"0123456789abcdef" * 4 + b"\r\n")
    Path("other").write_text("f" * 64)
    return "--key-file=key"


def test_a_bad_network_changes_nothing_and_nobody_thinks_twice(world, key):
    thoughts = []

    def counting(id, tick, x, memory):
        thoughts.append((tick, id))
        memory["turn"] = memory.get("turn", x) + 7
        return skittish.move(memory["turn"], 1)

    clean = skittish.run("hunt", {"sheep": counting}, duration=0.5, overrides={"herd.count": 100})
    thoughts.clear()
    process, address = world("run", "hunt", "--duration=0.5", "--set=herd.count=100", "--outside=sheep", key)
    with proxy(address, bad_network(seed=1)) as through:
        skittish.join(through, {"sheep": counting}, key_file="copy")
    summary = summary_of(process)
    assert summary["hash"] == clean.summary["hash"]
    assert summary["resends"] > 0
    assert thoughts == [(tick, id) for tick in range(15) for id in range(100)]


def test_forged_and_broken_datagrams_are_ignored(world, key, clean_hash):
    def forge(datagram, to):
        if to == "world":
            return [datagram]
        as_kinds = [datagram[:3] + bytes([kind]) + datagram[4:] for kind in (3, 11)]
        wrong_key = datagram[:3] + b"\3" + datagram[4:44].ljust(40, b"\0") + b"\5"
        return [*as_kinds, wrong_key, datagram[:-1], datagram[:20], b"", datagram]

    process, address = world(*HUNT, key)
    with proxy(address, forge) as through:
        skittish.join(through, WOLF, key_file="key")
    assert summary_of(process)["hash"] == clean_hash


@pytest.mark.parametrize("locked, key_file, message", [
    (True, "other", "the key in other is wrong"),
    (True, None, "the key in .*/.config/skittish/key is wrong"),
    (False, "key", "the key in key is wrong"),
])
def test_a_wrong_key_is_told(world, key, monkeypatch, locked, key_file, message):
    monkeypatch.setattr("skittish.connection.KEY_DOUBT_S", 0.1)
    _, address = world(*HUNT, *[key] * locked)
    with pytest.raises(skittish.WorldError, match=message):
        skittish.join(address, WOLF, key_file=key_file)


def test_a_world_that_does_not_sign_is_not_joined(world, monkeypatch):
    def unsigned(datagram, to):
        stripped = datagram[:wire.TAG.start] + wire.NO_TAG + datagram[wire.TAG.stop:]
        return [datagram if to == "world" else stripped]

    monkeypatch.setattr("skittish.connection.KEY_DOUBT_S", 0.1)
    _, address = world(*HUNT)
    with proxy(address, unsigned) as through, pytest.raises(skittish.WorldError, match="does not sign"):
        skittish.join(through, WOLF)


@pytest.mark.parametrize("variables, place", [
    ({}, ".config/skittish/key"),
    ({"XDG_CONFIG_HOME": "{}/new/folder"}, "new/folder/skittish/key"),
    ({"XDG_CONFIG_HOME": "relative"}, ".config/skittish/key"),
    ({"HOME": "{}/absent"}, f"skittish-{os.geteuid()}/key"),
    ({"HOME": "/proc"}, f"skittish-{os.geteuid()}/key"),
])
def test_a_brain_that_starts_first_makes_the_key_that_its_world_finds(world, monkeypatch, variables, place):
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(Path.cwd()))
    assert own_key_file() == Path.cwd() / place
    assert Path(place).stat().st_mode & 0o777 == 0o600
    process, address = world(*HUNT)
    skittish.join(address, WOLF)
    assert summary_of(process)["dropped_datagrams"] == 0


def test_a_brain_joins_a_launch_with_the_users_own_key(world, clean_hash):
    process, address = world("launch", *HUNT[1:], "--hosts=localhost")
    skittish.join(address, WOLF)
    summary = summary_of(process)
    assert (summary["hash"], summary["dropped_datagrams"]) == (clean_hash, 0)


def test_a_copy_of_a_key_may_be_made_the_users_own(world, key, clean_hash):
    os.renames("copy", ".config/skittish/key")
    for options in ([key], []):
        process, address = world(*HUNT, *options)
        skittish.join(address, WOLF)
        assert summary_of(process)["hash"] == clean_hash


def test_a_wrong_version_is_told(world, monkeypatch):
    _, address = world(*HUNT)
    monkeypatch.setattr(wire, "VERSION", 2)
    with pytest.raises(skittish.WorldError, match="world speaks version 1 .* this package version 2"):
        skittish.join(address, WOLF)


def test_the_world_says_why_it_refuses(world):
    _, address = world(*HUNT)
    with pytest.raises(skittish.WorldError, match="refused.*cow.*sheep"):
        skittish.join(address, {"cow": lambda: "graze"})


def test_the_world_is_told_of_a_failure(world):
    def verbose(tick):
        assert tick < 4, "é" * 2000
        return "rest"

    process, address = world(*HUNT)
    with pytest.raises(skittish.BrainError):
        skittish.join(address, {"wolf": verbose})
    _, log = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == 1
    assert "tick 4" in log and "animal 37" in log and "AssertionError: éé" in log


def test_each_address_of_a_name_is_tried(world, monkeypatch, clean_hash):
    process, address = world(*HUNT)
    with proxy(address, lambda *_: []) as dead:
        found = [socket.getaddrinfo(*each.split(":"), type=socket.SOCK_DGRAM)[0] for each in (dead, address)]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        skittish.join("two-faced:1", WOLF)
    assert summary_of(process)["hash"] == clean_hash


def test_a_silent_world_is_given_up(world):
    _, address = world(*HUNT)
    with proxy(address, lambda *_: []) as dead, pytest.raises(skittish.WorldError, match="no answer.*0.2 s"):
        skittish.join(dead, WOLF, wait=0.2)


@pytest.mark.parametrize("address, how, message", [
    ("7400", {}, "expected HOST:PORT"),
    ("127.0.0.1:99999", {}, "expected HOST:PORT"),
    ("127.0.0.1:1", {"key_file": "absent"}, "absent: No such file"),
])
def test_bad_arguments_are_explained(address, how, message):
    with pytest.raises(skittish.InputError, match=message):
        skittish.join(address, WOLF, **how)


def test_a_brain_rejoins_a_world_that_was_killed_and_resumed(world, clean_hash):
    worlds = [world(*HUNT, "--out=cut.herd")]

    def killer(prey_bearing, tick):
        if tick == 8 and len(worlds) == 1:
            worlds[0][0].kill()
            worlds[0][0].wait()
            worlds.append(world("resume", "cut.herd"))
        return WOLF["wolf"](prey_bearing)

    skittish.join(worlds[0][1], {"wolf": killer})
    assert summary_of(worlds[1][0])["hash"] == clean_hash
