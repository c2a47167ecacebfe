"""All that a holder of the key could read in a pool's folder."""

from compression import zstd

from dsh_memory.store.cache import read_cache
from dsh_memory.wire.envelope import load_key

_ZSTANDARD = b"\x28\xb5\x2f\xfd"


def readable_bytes(paths):
    """By file: its bytes, and whatever they decrypt and unpack to."""
    key = load_key(paths)
    found = {}
    for path in (path for path in paths.pool.rglob("*") if path.is_file() and path.suffix != ".lock"):
        raw = path.read_bytes()
        if raw.startswith(b'{"format":"dsh-memory"'):
            opened = [key.open(line, ":inbox" * (path.parent == paths.inbox)) for line in raw.splitlines()]
        else:
            opened = [read_cache(path, key) or b""]
        unpacked = (zstd.decompress(part) if part.startswith(_ZSTANDARD) else part for part in opened)
        found[path.name] = b"\n".join((raw, *unpacked))
    return found


def files_holding(paths, text):
    return sorted(name for name, data in readable_bytes(paths).items() if text.encode() in data)
