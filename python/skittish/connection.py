"""An outside brain's side of the protocol. It takes datagrams and the time, and owns no socket or clock."""

import math
import os
import secrets
from collections.abc import Iterator
from enum import Enum, auto

from . import wire
from .brains import Brains, Minds, animals_of
from .errors import BrainError, WorldError
from .keys import Key
from .ticks import Ticks
from .wire import Kind, Refusal

RETRY_S = 0.1
IDLE_S = 1.0
KEY_DOUBT_S = 1.5
# A hello gives the declaration's size before the briefing says which names it may hold. So it has this
# much room, filled with zeros, and if that proves too little there is a second hello.
SPARE_BYTES = 1024


class Stage(Enum):
    GREETING = auto()
    FETCHING = auto()
    DECLARING = auto()
    SERVING = auto()
    DONE = auto()


class Connection:
    def __init__(self, brains: Brains, patient: bool, key: Key, routes: int, now: float) -> None:
        """`routes` counts the world's addresses. Datagrams are for the one that is `route`."""
        self.route = 0
        self.heard_at = now
        self._brains = brains
        self._patient = patient
        self._key = key  # whichever of `_keys` the world last welcomed
        self._keys = [key]  # and, once a world has named a salt, the key of that launch
        self._routes = routes
        self._outbox: list[bytes] = []
        self._doubt: tuple[float, str] | None = None
        self._ticks = Ticks()
        self._run = self._epoch = 0
        self._tick_rate = 0.0
        self._briefing_chunks = 0
        self._minds: Minds | None = None
        self._minds_for: tuple[wire.Briefing, float] | None = None
        self._declaration = b""
        animals = [name for name, _ in animals_of(brains)]
        self._upload_bytes = len(wire.declaration(patient, animals, [], [])) + SPARE_BYTES
        self._greet()

    def receive(self, datagram: bytes, now: float) -> None:
        try:
            message = wire.unpack(datagram)
            signed = self._is_authentic(datagram)
            if message.kind == Kind.REFUSAL:
                self._on_refusal(message, signed, now)
            elif message.version != wire.VERSION:
                return
            elif message.kind == Kind.WELCOME:
                self._on_welcome(message, signed, now)
            elif signed and self._is_ours(message):
                self._on_message(message, now)
        except wire.Malformed:
            pass

    def think(self) -> None:
        if self.stage is Stage.SERVING and self._minds:
            for body in self._ticks.replies(self._minds.think):
                intents = wire.pack(Kind.INTENTS, self._epoch, self._run, self._ticks.newest, body)
                self._outbox.append(self._key.sign(intents))

    def poll(self, now: float) -> None:
        """Asks again for whatever is overdue."""
        if self._doubt and now >= self._doubt[0]:
            raise WorldError(self._doubt[1])
        if now < self.due_at or self.stage is Stage.DONE:
            return
        self.due_at: float = now + RETRY_S
        if self.stage is Stage.GREETING:
            # A welcome may come from any address, so its nonce tells which one was heard.
            self.route = (self.route + 1) % self._routes
            hello = wire.hello(self._nonce + self.route, self._upload_bytes, os.getpid())
            self._outbox += [key.sign(wire.pack(Kind.HELLO, 0, 0, 0, hello)) for key in self._keys]
        elif self.stage is Stage.FETCHING:
            first = next(self._missing_chunks())
            self._send(Kind.FETCH, wire.fetch(first, min(wire.MAX_FETCH, self._briefing_chunks - first)))
        else:
            self._send(Kind.PING, wire.ping())

    def fail(self, error: BrainError) -> None:
        self._send(Kind.FAILURE, wire.failure(error.animal, error.tick, error.reason))

    def leave(self) -> None:
        if self.stage not in (Stage.GREETING, Stage.DONE):
            self._send(Kind.GOODBYE, b"")

    def outgoing(self) -> list[bytes]:
        datagrams, self._outbox = self._outbox, []
        return datagrams

    def _greet(self) -> None:
        self.stage = Stage.GREETING
        self.due_at = -math.inf
        self.route -= 1
        self._nonce = 1 + secrets.randbits(63)
        self._serial = 0
        self._their_serial = 2**31
        self._chunks: dict[int, bytes] = {}
        self._ticks.forget_batches()

    def _send(self, kind: Kind, body: bytes) -> None:
        self._serial += 1
        self._outbox.append(self._key.sign(wire.pack(kind, self._epoch, self._run, self._serial, body)))

    def _is_authentic(self, datagram: bytes) -> bool:
        """The key can change only with the answer to a hello, and never within a connection."""
        for key in self._keys if self.stage is Stage.GREETING else [self._key]:
            if key.accepts(datagram):
                self._key = key
                return True
        return False

    def _is_ours(self, message: wire.Message) -> bool:
        return self.stage is not Stage.GREETING and (message.run, message.epoch) == (self._run, self._epoch)

    def _answers_hello(self, nonce: int) -> bool:
        return self.stage is Stage.GREETING and 0 <= nonce - self._nonce < self._routes

    def _hear(self, now: float) -> None:
        self.heard_at = now
        self._doubt = None

    def _doubt_key(self, reason: str, now: float) -> None:
        """Anyone on the path could forge an unsigned answer, so the real world gets time to speak."""
        self._doubt = self._doubt or (now + KEY_DOUBT_S, reason)

    def _on_refusal(self, message: wire.Message, signed: bool, now: float) -> None:
        nonce, reason = message.body.fields("QB")
        if not (self._answers_hello(nonce) or self._is_ours(message)):
            return
        if reason == Refusal.KEY:
            if self.stage is Stage.GREETING and (salt := message.body.rest()):
                self._keys[1:] = [self._keys[0].for_launch(salt)]
            self._doubt_key(f"the world refused this brain: the key in {self._key.path} is wrong; use a copy "
                            "of the world's key file", now)
        elif reason == Refusal.VERSION:
            mismatch = (f"the world speaks version {message.version} of the protocol, and this package "
                        f"version {wire.VERSION}; install the package that came with that world")
            if signed:
                raise WorldError(mismatch)
            self._doubt_key(mismatch, now)
        elif not signed:
            return
        elif reason == Refusal.UNKNOWN_CONNECTION:
            self._greet()
        else:
            raise WorldError(f"the world refused this brain: {message.body.rest().decode(errors='replace')}")

    def _on_welcome(self, message: wire.Message, signed: bool, now: float) -> None:
        nonce, _, tick_rate, size = message.body.fields("QIdI")
        if not self._answers_hello(nonce) or not (size and 0 < tick_rate < math.inf):
            return
        if not signed:
            self._doubt_key("the world does not sign with this brain's key", now)
            return
        self._hear(now)
        if message.run != self._run:  # a resumed world goes back to the last tick that it recorded
            self._ticks = Ticks()
        self._run, self._epoch, self._tick_rate = message.run, message.epoch, tick_rate
        self.route = nonce - self._nonce
        self._briefing_chunks = math.ceil(size / wire.CHUNK_BYTES)
        self.stage, self.due_at = Stage.FETCHING, now

    def _on_message(self, message: wire.Message, now: float) -> None:
        if message.kind == Kind.PERCEPTS:
            if self._minds and self.stage in (Stage.DECLARING, Stage.SERVING):
                percepts = wire.read_percepts(message, len(self._minds.senses))
                if percepts.tick > self._ticks.newest:
                    self.due_at = now + IDLE_S
                self._ticks.take(percepts)
                self.stage = Stage.SERVING
                self._hear(now)
            return
        if message.number <= self._their_serial:
            return
        self._their_serial = message.number
        self._hear(now)
        if message.kind == Kind.GOODBYE:
            self.stage = Stage.DONE
        elif message.kind == Kind.CHUNK and self.stage is Stage.FETCHING:
            self._on_chunk(message.body, now)
        elif message.kind == Kind.FETCH and self.stage is Stage.DECLARING:
            _, first, count = message.body.fields("IIH")
            for index in range(first, min(first + count, math.ceil(self._upload_bytes / wire.CHUNK_BYTES))):
                self._send(Kind.CHUNK, wire.chunk(self._declaration, index))
        elif message.kind == Kind.STATUS and self.stage in (Stage.DECLARING, Stage.SERVING):
            self.stage, self.due_at = Stage.SERVING, now + IDLE_S

    def _missing_chunks(self) -> Iterator[int]:
        return (index for index in range(self._briefing_chunks) if index not in self._chunks)

    def _on_chunk(self, body: wire.Reader, now: float) -> None:
        _, index = body.fields("II")
        self._chunks[index] = body.rest()
        if next(self._missing_chunks(), None) is not None:
            return
        blob = b"".join(self._chunks[index] for index in range(self._briefing_chunks))
        self._chunks.clear()
        briefing = wire.read_briefing(blob)
        if not self._minds or self._minds_for != (briefing, self._tick_rate):
            self._minds = Minds(self._brains, briefing, self._tick_rate)
            self._minds_for = briefing, self._tick_rate
        declared = wire.declaration(self._patient, self._minds.animals, self._minds.senses, briefing.emotions)
        if len(declared) > self._upload_bytes:
            self._upload_bytes = len(declared)
            self.leave()
            self._greet()
        else:
            self._declaration = declared.ljust(self._upload_bytes, b"\0")
            self.stage, self.due_at = Stage.DECLARING, now
