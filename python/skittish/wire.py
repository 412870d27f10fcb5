"""The bytes of the protocol, as docs/protocol.md gives them."""

import struct
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

VERSION = 1
MAX_DATAGRAM = 1200
CHUNK_BYTES = 1152
MAX_FETCH = 32
ALL_ONES = 0xFFFF_FFFF
HEADER = struct.Struct("<2sBBIQI16s")
TAG = slice(20, 36)
NO_TAG = bytes(16)


class Kind(IntEnum):
    HELLO = 1
    WELCOME = 2
    REFUSAL = 3
    FETCH = 4
    CHUNK = 5
    PING = 6
    STATUS = 7
    PERCEPTS = 9
    INTENTS = 10
    GOODBYE = 11
    FAILURE = 13


class Refusal(IntEnum):
    VERSION = 1
    UNKNOWN_CONNECTION = 2
    REQUEST = 3
    FULL = 4
    KEY = 5


class Malformed(Exception):
    """Bytes that are not what they should be. Their datagram is dropped."""


class Reader:
    """Takes fields from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        if size > len(self._data) - self._at:
            raise Malformed
        self._at += size
        return self._data[self._at - size:self._at]

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def names(self) -> list[str]:
        (count,) = self.fields("I")
        return [self.take(*self.fields("I")).decode(errors="replace") for _ in range(count)]

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)


class Message(NamedTuple):
    version: int
    kind: int
    epoch: int
    run: int
    number: int  # the tick in percepts and intents, and otherwise a serial
    body: Reader


class Briefing(NamedTuple):
    seed: int
    actions: list[str]
    senses: list[str]
    emotions: list[str]
    species: list[str]


class Percepts(NamedTuple):
    tick: int
    batch: int
    total: int
    ids: NDArray[np.uint32]
    senses: NDArray[np.float32]  # a row for each declared sense


class Intents(NamedTuple):
    actions: NDArray[np.uint8]
    numbers: NDArray[np.float64]  # rows: heading, speed, and each declared emotion


def pack(kind: Kind, epoch: int, run: int, number: int, body: bytes) -> bytes:
    return HEADER.pack(b"SK", VERSION, kind, epoch, run, number, NO_TAG) + body


def unpack(datagram: bytes) -> Message:
    if not HEADER.size <= len(datagram) <= MAX_DATAGRAM or not datagram.startswith(b"SK"):
        raise Malformed
    _, version, kind, epoch, run, number, _ = HEADER.unpack_from(datagram)
    return Message(version, kind, epoch, run, number, Reader(datagram[HEADER.size:]))


def read_briefing(blob: bytes) -> Briefing:
    reader = Reader(blob)
    (seed,) = reader.fields("Q")
    return Briefing(seed, reader.names(), reader.names(), reader.names(), reader.names())


def read_percepts(message: Message, senses: int) -> Percepts:
    batch, n, _, total = message.body.fields("IHHI")
    ids = np.frombuffer(message.body.take(4 * n), "<u4")
    rows = np.frombuffer(message.body.take(4 * n * senses), "<f4").reshape(senses, n)
    return Percepts(message.number, batch, total, ids, rows)


def hello(nonce: int, upload_bytes: int, process: int) -> bytes:
    serials, outside_brain = 1, 3
    body = struct.pack("<QIBIIII", nonce, serials, outside_brain, ALL_ONES, ALL_ONES, upload_bytes, process)
    return body.ljust(256 - HEADER.size, b"\0")


def ping() -> bytes:
    return bytes(64 - HEADER.size)


def fetch(first: int, count: int) -> bytes:
    return struct.pack("<IIH", 0, first, count)


def chunk(blob: bytes, index: int) -> bytes:
    return struct.pack("<II", 0, index) + blob[index * CHUNK_BYTES:(index + 1) * CHUNK_BYTES]


def declaration(
    patient: bool, animals: Sequence[str], senses: Sequence[str], emotions: Sequence[str]
) -> bytes:
    blob = bytes([patient])
    for names in (animals, senses, emotions):
        blob += struct.pack("<I", len(names))
        blob += b"".join(struct.pack("<I", len(text)) + text for text in map(str.encode, names))
    return blob


def columns(answers: Intents, part: slice) -> bytes:
    return answers.actions[part].tobytes() + answers.numbers[:, part].astype("<f4").tobytes()


def intents(percepts: Percepts, answer: bytes | None) -> bytes:
    """A batch's columns or, if there are none yet, a receipt."""
    return struct.pack("<IHH", percepts.batch, len(percepts.ids), answer is None) + (answer or b"")


def failure(animal: int | None, tick: int, text: str) -> bytes:
    head = struct.pack("<II", ALL_ONES if animal is None else animal, tick)
    cut = text.encode(errors="replace")[:MAX_DATAGRAM - HEADER.size - len(head)]
    return head + cut.decode(errors="ignore").encode()  # never half a character
