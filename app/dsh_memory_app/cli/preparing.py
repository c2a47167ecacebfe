"""`dsh-memory prepare`: the helper process of an import or a backfill. It ends when its input does."""

import gc
import sys

import msgspec

from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.model.commands import Admit, Capture


def main() -> None:
    gc.freeze()
    gc.enable()
    decoder = msgspec.json.Decoder(Admit | Capture)
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(msgspec.json.encode(prepared_batch(decoder.decode(line))) + b"\n")
        sys.stdout.buffer.flush()
