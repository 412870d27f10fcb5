"""Which key to use with a world, and the tags that it makes."""

import hashlib
import hmac
import os
from dataclasses import dataclass, field
from pathlib import Path

from .errors import InputError
from .wire import NO_TAG, TAG

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Key:
    path: Path
    secret: bytes = field(repr=False)
    required: bool  # whether the world must sign too

    def sign(self, datagram: bytes) -> bytes:
        head, body = datagram[:TAG.start], datagram[TAG.stop:]
        tag = hashlib.blake2b(head + NO_TAG + body, key=self.secret, digest_size=len(NO_TAG))
        return head + tag.digest() + body

    def accepts(self, datagram: bytes) -> bool:
        return not self.required or hmac.compare_digest(self.sign(datagram), datagram)


def default_key_file() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "skittish", "key")


def find_key(key_file: StrPath | None, loopback: bool) -> Key | None:
    """On loopback the default key is offered, since a world on every address wants it there too."""
    required = key_file is not None or not loopback
    path = default_key_file() if key_file is None else Path(key_file)
    try:
        contents = path.read_bytes().strip()
    except OSError as error:
        if not required:
            return None
        raise InputError(f"{path}: {error.strerror}; copy the world's key file there") from None
    if not contents and required:
        raise InputError(f"{path}: the key file is empty")
    return Key(path, hashlib.blake2b(contents, digest_size=32).digest(), required)
