"""Gives a connection its socket and its clock."""

import contextlib
import re
import selectors
import socket
import time
from collections.abc import Callable

from .brains import Brains, animals_of
from .connection import RETRY_S, Connection, Stage
from .errors import BrainError, InputError, WorldError
from .keys import StrPath, find_key
from .wire import MAX_DATAGRAM

WAIT_S = 60.0
_MOST_AT_ONCE = 4096  # datagrams read between two thoughts


class _Link:
    """A socket for each of a world's addresses. None is connected, as it may answer from another."""

    def __init__(self, world: str) -> None:
        match = re.fullmatch(r"(?:\[(.+)\]|([^:]+)):([0-9]{1,5})", world.strip())
        if not match or not 0 < int(match[3]) < 65536:
            raise InputError(f"{world!r}: expected HOST:PORT, such as 127.0.0.1:7400 or [::1]:7400")
        try:
            found = socket.getaddrinfo(match[1] or match[2], int(match[3]), type=socket.SOCK_DGRAM)
        except (OSError, UnicodeError) as error:
            raise InputError(f"{world}: cannot find that host: {error}") from None
        self._selector = selectors.DefaultSelector()
        self.routes = []
        for family, *_, address in found:
            with contextlib.suppress(OSError):  # a host may lack IPv6
                port = socket.socket(family, socket.SOCK_DGRAM)
                self._selector.register(port, selectors.EVENT_READ, port)
                self.routes.append((port, address))
        if not self.routes:
            raise WorldError(f"{world}: cannot open a socket to it")

    def close(self) -> None:
        self._selector.close()
        for port, _ in self.routes:
            port.close()

    def send(self, connection: Connection) -> None:
        port, address = self.routes[connection.route]
        for datagram in connection.outgoing():
            with contextlib.suppress(OSError):  # a network that is down is one more way to lose it
                port.sendto(datagram, address)

    def receive(self, connection: Connection, timeout_s: float) -> None:
        """Reads all that has come, so that a brain that is behind skips to the newest tick."""
        for ready, _ in self._selector.select(timeout_s):
            with contextlib.suppress(BlockingIOError):
                for _ in range(_MOST_AT_ONCE):
                    datagram = ready.data.recv(MAX_DATAGRAM + 1, socket.MSG_DONTWAIT)
                    connection.receive(datagram, time.monotonic())


def join(
    world: str, brains: Brains, *, patient: bool = False, key_file: StrPath | None = None,
    wait: float = WAIT_S,
) -> None:
    """Runs brains for the world at HOST:PORT, until it ends.

    `patient` asks the world to wait for them without limit. `wait` is how many seconds to wait for a
    world that is not there yet, or has gone.
    """
    if not animals_of(brains):
        raise InputError("there are no brains to join with")
    if not wait > 0:
        raise InputError(f"wait is {wait}; expected seconds above 0")

    def keep_waiting(silent_s: float) -> bool:
        if silent_s > wait:
            raise WorldError(f"no answer from a world at {world} for {wait:g} s")
        return True

    serve(world, brains, patient, key_file, keep_waiting)


def serve(
    world: str, brains: Brains, patient: bool, key_file: StrPath | None, keep_waiting: Callable[[float], bool]
) -> None:
    """Serves until the world says goodbye, or `keep_waiting`, given its seconds of silence, says no."""
    with contextlib.closing(_Link(world)) as link:
        key = find_key(key_file)
        connection = Connection(brains, patient, key, len(link.routes), time.monotonic())
        try:
            while connection.stage is not Stage.DONE:
                now = time.monotonic()
                connection.poll(now)
                link.send(connection)
                link.receive(connection, min(RETRY_S, connection.due_at - now))
                if not keep_waiting(time.monotonic() - connection.heard_at):
                    break
                began = time.monotonic()
                connection.think()
                connection.heard_at += time.monotonic() - began  # our own thinking is not its silence
        except BrainError as error:
            with contextlib.suppress(WorldError):
                _report(error, connection, link)
            raise
        finally:
            connection.leave()
            link.send(connection)


def _report(error: BrainError, connection: Connection, link: _Link) -> None:
    for _ in range(10):
        connection.fail(error)
        link.send(connection)
        until = time.monotonic() + RETRY_S
        while (left_s := until - time.monotonic()) > 0:
            link.receive(connection, left_s)
            if connection.stage is Stage.DONE:
                return
