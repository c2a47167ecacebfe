"""Reading a file of envelopes, whatever has happened to it."""

from collections.abc import Callable, Iterable, Iterator
from compression import zstd
from typing import Any

import msgspec

from dsh_memory.base.errors import DamagedError, KeyProblemError
from dsh_memory.wire.envelope import ENVELOPE_START, Key, parse_envelope, require_known_format


class Salvage[Item]:
    """Iterates over the envelopes that open, and counts those that do not."""

    def __init__(
        self, lines: Iterable[bytes], key: Key, decode: Callable[[dict[str, Any], bytes], Item]
    ) -> None:
        self._lines = lines
        self._key = key
        self._decode = decode
        self.opened = 0
        self.unreadable = 0
        self._other_key: KeyProblemError | None = None

    def __iter__(self) -> Iterator[Item]:
        for piece in _pieces(self._lines):
            try:
                envelope = parse_envelope(piece)
                if not self.opened:
                    require_known_format(envelope)
                item = self._decode(envelope, self._key.open_parsed(envelope))
            except (DamagedError, KeyProblemError, msgspec.DecodeError, zstd.ZstdError) as error:
                self.unreadable += 1
                if isinstance(error, KeyProblemError):
                    self._other_key = error
            else:
                self.opened += 1
                yield item
        # Where anything opens, another key's name on a line is only damage to that name.
        if self._other_key and not self.opened:
            raise self._other_key


def _pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Split at each envelope's start and end, so that a lost newline costs neither neighbour."""
    for line in lines:
        rest = line.strip()
        while rest:
            closing, following = rest.find(b"}"), rest.find(ENVELOPE_START, 1)
            end = min(closing + 1 if closing >= 0 else len(rest), following if following > 0 else len(rest))
            yield rest[:end]
            rest = rest[end:]
