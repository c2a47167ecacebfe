"""The pool's key, and the one-line AES-256-GCM envelope that every sealed file is made of."""

import binascii
import json
import os
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC

from dsh_memory.base.digests import sha256
from dsh_memory.base.errors import DamagedError, KeyProblemError, NewerFormatError
from dsh_memory.base.files import create_file, make_private_folder
from dsh_memory.base.paths import Paths

POOL_VERSION = 1
ENVELOPE_START = b'{"format":'
KEY_REMEDY = (
    "put the pool's own key.bin back, or run `dsh-memory reset` to set its files aside and start anew"
)
_ENVELOPE_VERSION = 2
_ASSOCIATED_DATA = "dsh-memory:v2"
_KEY_BYTES = 32
_IV_BYTES = 12
_TAG_BYTES = 16
SEAL_OVERHEAD_BYTES = _IV_BYTES + _TAG_BYTES
_FAILED_CHECK = "A sealed record fails its integrity check; restore a backup."
_TEMPLATE = (
    ENVELOPE_START + b'"dsh-memory","version":%d,"encrypted":true,"alg":"aes-256-gcm","poolVersion":%d,'
    b'"keyId":"%s",%s"iv":"%s","tag":"%s","data":"%s"}\n'
)


def parse_envelope(line: bytes) -> dict[str, Any]:
    try:
        envelope = json.loads(line)
    except ValueError, RecursionError:
        envelope = None
    if not isinstance(envelope, dict):
        raise DamagedError("A sealed record is cut short or garbled; restore a backup.")
    return envelope


def require_known_format(envelope: dict[str, Any]) -> None:
    for field, known in (("poolVersion", POOL_VERSION), ("version", _ENVELOPE_VERSION)):
        if isinstance(found := envelope.get(field), int) and found > known:
            raise NewerFormatError(
                f"The pool was written in a newer format ({field} {found}; this program reads {known}) "
                "and was left untouched; upgrade dsh-memory."
            )


class Key:
    def __init__(self, secret: bytes) -> None:
        self._cipher = AESGCM(secret)
        self._signer = HMAC(secret, SHA256())
        self.id = sha256(b"dsh-memory key id" + secret)[:16]

    def encrypt(self, data: bytes, context: str) -> bytes:
        """The IV, the ciphertext and the tag, with no envelope."""
        iv = os.urandom(_IV_BYTES)
        return iv + self._cipher.encrypt(iv, data, (_ASSOCIATED_DATA + context).encode())

    def decrypt(self, sealed: bytes, context: str) -> bytes:
        try:
            return self._cipher.decrypt(
                sealed[:_IV_BYTES], sealed[_IV_BYTES:], (_ASSOCIATED_DATA + context).encode()
            )
        except InvalidTag, ValueError:
            raise DamagedError(_FAILED_CHECK) from None

    def seal(self, data: bytes, context: str = "", *, frame: str = "") -> bytes:
        """One line. `context` must be given again to open it; `frame` is shown and authenticated."""
        sealed = self.encrypt(data, context + frame)
        parts = (sealed[:_IV_BYTES], sealed[-_TAG_BYTES:], sealed[_IV_BYTES:-_TAG_BYTES])
        return _TEMPLATE % (
            _ENVELOPE_VERSION,
            POOL_VERSION,
            self.id.encode(),
            f'"frame":"{frame}",'.encode() if frame else b"",
            *(binascii.b2a_base64(part, newline=False) for part in parts),
        )

    def open(self, line: bytes, context: str = "") -> bytes:
        return self.open_parsed(parse_envelope(line), context)

    def open_parsed(self, envelope: dict[str, Any], context: str = "") -> bytes:
        try:
            sealed = b"".join(binascii.a2b_base64(envelope[name]) for name in ("iv", "data", "tag"))
            return self.decrypt(sealed, context + envelope.get("frame", ""))
        except DamagedError, KeyError, TypeError, ValueError:
            require_known_format(envelope)
            if envelope.get("keyId", self.id) != self.id:
                raise KeyProblemError(f"key.bin is not the key that sealed the pool; {KEY_REMEDY}.") from None
            raise DamagedError(_FAILED_CHECK) from None

    def fingerprint(self, text: str) -> str:
        """A keyed hash: it recognises a text and reveals nothing without the key."""
        signer = self._signer.copy()
        signer.update(b"fingerprint:" + text.encode())
        return signer.finalize().hex()[:32]


def sealed_files(paths: Paths) -> list[Path]:
    found = [path for path in (paths.snapshot, paths.journal) if path.exists()]
    return [*found, *paths.backups.glob("*.json"), *paths.inbox.glob("*.json")]


def load_key(paths: Paths, create: bool = False) -> Key:
    """With `create`, a pool that holds nothing sealed gets a new key."""
    if create and not paths.key.exists() and not sealed_files(paths):
        require_pool_folder(paths)
        make_private_folder(paths.pool)
        create_file(paths.key, os.urandom(_KEY_BYTES))
    try:
        secret = paths.key.read_bytes()
    except OSError as error:
        raise KeyProblemError(
            f"The key {paths.key} cannot be read ({error.strerror}); {KEY_REMEDY}."
        ) from error
    if len(secret) != _KEY_BYTES:
        raise KeyProblemError(f"The key {paths.key} is not {_KEY_BYTES} bytes long; {KEY_REMEDY}.")
    return Key(secret)


def require_pool_folder(paths: Paths) -> None:
    """An unplugged drive must not turn into a new, empty pool."""
    if paths.pool != paths.default_pool and not paths.pool.is_dir():
        raise KeyProblemError(
            f"The pool was moved to {paths.pool}, which is gone; mount it, or fix {paths.pointer}."
        )
