"""`dsh-memory prepare`: the helper process of an import or a backfill. It ends when its input does."""

import gc
import os
import sys

import msgspec

from dsh_memory.changes.preparing import prepared_batch
from dsh_memory.model.commands import Admit, Capture

_NICENESS = 5


def main() -> None:
    gc.freeze()
    gc.enable()
    if sys.platform != "win32":
        os.nice(_NICENESS)  # The engine sets the pace, and must go on answering.
    decoder = msgspec.json.Decoder(Admit | Capture)
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(msgspec.json.encode(prepared_batch(decoder.decode(line))) + b"\n")
        sys.stdout.buffer.flush()
