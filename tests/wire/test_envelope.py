import base64
import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from dsh_memory.base.errors import DamagedError, InvalidInputError, KeyProblemError
from dsh_memory.base.limits import MAX_INBOX_FILE_BYTES
from dsh_memory.wire import inbox
from dsh_memory.wire.envelope import Key, load_key


def test_any_aes_gcm_library_opens_an_envelope(paths):
    envelope = json.loads(load_key(paths, create=True).seal("你好".encode()))
    iv, data, tag = (base64.b64decode(envelope[name]) for name in ("iv", "data", "tag"))
    assert AESGCM(paths.key.read_bytes()).decrypt(iv, data + tag, b"dsh-memory:v2").decode() == "你好"


@pytest.mark.skipif(os.name != "posix", reason="files have no mode there")
def test_key_and_folder_are_the_owners_alone(paths):
    load_key(paths, create=True)
    assert stat.S_IMODE(paths.key.stat().st_mode) == 0o600
    assert stat.S_IMODE(paths.pool.stat().st_mode) == 0o700


def test_racing_creators_agree_on_one_key(paths):
    with ThreadPoolExecutor(16) as threads:
        assert len(set(threads.map(lambda _: load_key(paths, create=True).id, range(16)))) == 1


def test_no_key_is_made_beside_sealed_files(paths):
    inbox.post(paths, {"op": "clear"})
    paths.key.unlink()
    with pytest.raises(KeyProblemError, match=r"key\.bin"):
        load_key(paths, create=True)
    assert not paths.key.exists()


def test_a_wrong_key_is_told_from_damage():
    key = Key(os.urandom(32))
    line = key.seal(b"text", ":inbox")
    with pytest.raises(KeyProblemError):
        Key(os.urandom(32)).open(line, ":inbox")
    with pytest.raises(DamagedError):
        key.open(line)


def test_commands_keep_their_order_when_the_clock_goes_back(paths, monkeypatch):
    first = inbox.post(paths, {"op": "clear"})
    monkeypatch.setattr(inbox.time, "time_ns", lambda: 5)
    second = inbox.post(paths, {"op": "clear"})
    assert [name[21:-5] for name in inbox.pending(paths)] == [first, second]


def test_an_oversized_command_is_refused(paths):
    with pytest.raises(InvalidInputError, match="32 MiB"):
        inbox.post(paths, {"op": "save", "text": "x" * MAX_INBOX_FILE_BYTES})
    assert not inbox.pending(paths)
