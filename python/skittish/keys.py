"""Which key to use with a world, and the tags that it makes."""

import contextlib
import hashlib
import hmac
import os
import pwd
import secrets
import stat
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .errors import InputError
from .wire import NO_TAG, TAG

StrPath = str | os.PathLike[str]
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@dataclass(frozen=True)
class Key:
    path: Path
    secret: bytes = field(repr=False)

    def sign(self, datagram: bytes) -> bytes:
        head, body = datagram[:TAG.start], datagram[TAG.stop:]
        tag = hashlib.blake2b(head + NO_TAG + body, key=self.secret, digest_size=len(NO_TAG))
        return head + tag.digest() + body

    def accepts(self, datagram: bytes) -> bool:
        return hmac.compare_digest(self.sign(datagram), datagram)

    def for_launch(self, salt: bytes) -> "Key":
        text = hashlib.blake2b(b"launch " + salt, key=self.secret, digest_size=32).hexdigest()
        return Key(self.path, _secret_of(text.encode()))


def find_key(key_file: StrPath | None) -> Key:
    path = own_key_file() if key_file is None else Path(key_file)
    try:
        contents = path.read_bytes().strip()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; copy the world's key file there") from None
    if len(contents) < 16:
        raise InputError(f"{path}: expected a key of 16 bytes or more")
    return Key(path, _secret_of(contents))


def own_key_file() -> Path:
    """The user's own key, which is made at first use. The skittish program chooses the same file."""
    with contextlib.suppress(OSError, KeyError):
        folder = _configuration_folder() / "skittish"
        # Under sudo, HOME may be another user's, who must not be left with a folder of root's.
        existing = next(each for each in (folder, *folder.parents) if each.exists())
        if _is_own(existing) or existing.stat().st_mode & stat.S_IWOTH:
            folder.parent.mkdir(parents=True, exist_ok=True)
            return _keep_key_in(folder)
    spare = (_folder_named_by("TMPDIR") or Path("/tmp")) / f"skittish-{os.geteuid()}"
    try:
        return _keep_key_in(spare)
    except OSError as error:
        raise InputError(f"cannot keep a key in your home or in {spare} ({error}); give a key file") from None


def _secret_of(text: bytes) -> bytes:
    return hashlib.blake2b(text, digest_size=32).digest()


def _folder_named_by(variable: str) -> Path | None:
    value = os.environ.get(variable, "")
    return Path(value) if value.startswith("/") else None


def _configuration_folder() -> Path:
    if named := _folder_named_by("XDG_CONFIG_HOME"):
        return named
    home = _folder_named_by("HOME") or Path(pwd.getpwuid(os.geteuid()).pw_dir)
    if not home.is_dir():
        raise FileNotFoundError(home)
    return home / ".config"


def _is_own(path: Path) -> bool:
    return path.lstat().st_uid == path.stat().st_uid == os.geteuid()


def _make_private(path: Path) -> None:
    if _is_own(path) and (mode := path.stat().st_mode) & _OTHERS:
        path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
    if not _is_own(path) or path.stat().st_mode & _OTHERS:
        raise PermissionError(f"{path} is not yours alone")


def _keep_key_in(folder: Path) -> Path:
    folder.mkdir(mode=stat.S_IRWXU, exist_ok=True)
    _make_private(folder)
    file = folder / "key"
    if not file.exists():
        # Linked into place, so that of two programs that start together the second keeps the first one's.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            print(secrets.token_hex(32), file=draft, flush=True)
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    _make_private(file)
    return file
