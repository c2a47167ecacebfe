"""Erasing for good, and the tombstones that keep a restore or an import from bringing it back."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from dsh_memory.changes.companions import Companions
from dsh_memory.changes.forgetting import MUTED, clear_log, keep_from_returning, withdrawn_with
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.commands import Erase
from dsh_memory.model.memory import Memory, text_hash
from dsh_memory.model.tables import Tables

Fingerprint = Callable[[str], str]
# Set by the first erase, so that a pool without tombstones computes no fingerprints.
_HAS_TOMBSTONES = "tombstones"
_ERASED = "erased"


def erase(tx: Transaction, command: Erase) -> None:
    """Remove the records and leave tombstones. The engine then scrubs every file with `drop_erased`."""
    named = {memory_id: tx.get(memory_id) for memory_id in command.ids}
    hidden = (m for m in tx.every_memory() if m.state != "live" and m.id not in named)
    companions = Companions(tx, hidden)
    doomed = named | {memory.id: memory for memory in withdrawn_with(tx, named)}
    for memory in named.values():
        doomed |= {other.id: other for other in (*companions.of(memory), *tx.pool.with_hash(memory.hash))}
    doomed |= _predecessors(tx, doomed)
    for memory in doomed.values():
        tx.remove(memory)
    tx.set("marks", _HAS_TOMBSTONES, _ERASED)
    for memory in doomed.values():
        _leave_tombstones(tx, memory, companions.turns_of(memory))
    for memory in [memory for memory in tx.every_memory() if memory.history]:
        if (cleaned := _without_erased_history(memory, tx.pool.marks, tx.fingerprint)) != memory:
            tx.put(cleaned)
    clear_log(tx, list(doomed.values()))
    tx.ids += doomed


def is_erased(memory: Memory, marks: dict[str, str], fingerprint: Fingerprint) -> bool:
    if _HAS_TOMBSTONES not in marks:
        return False
    names = [f"id:{memory.id}", f"text:{memory.hash}"]
    if memory.source.turn and memory.kind != "note":
        # A backup may hold a progress line that the pool has rotated away.
        names.append(f"turn:{memory.source.turn}")
    return any(fingerprint(name) in marks for name in names)


def drop_erased(
    tables: Tables,
    marks: dict[str, str],
    fingerprint: Fingerprint,
    present: Mapping[str, Memory],
) -> bool:
    """Clean a frame of a backup, and say whether that changed it. Backups hold no recall log."""
    before = tables.memories.copy()
    for memory in before.values():
        ours = present.get(memory.id)
        if ours and (ours.text, ours.history) == (memory.text, memory.history):
            continue  # The pool still has these words, which is quicker to see than a tombstone.
        if is_erased(memory, marks, fingerprint):
            del tables.memories[memory.id]
        elif memory.history:
            tables.memories[memory.id] = _without_erased_history(memory, marks, fingerprint)
    return tables.memories != before


def lift_tombstone(tx: Transaction, memory: Memory) -> None:
    """Saving an erased text again, on purpose, is allowed."""
    if _HAS_TOMBSTONES in tx.pool.marks and (mark := tx.fingerprint(f"text:{memory.hash}")) in tx.pool.marks:
        tx.set("marks", mark, None)


def _predecessors(tx: Transaction, ids: Iterable[str]) -> dict[str, Memory]:
    """What they superseded is their history, and goes with them."""
    replaced: dict[str, list[Memory]] = {}
    for memory in [memory for memory in tx.every_memory() if memory.superseded_by]:
        replaced.setdefault(memory.superseded_by, []).append(memory)
    found, waiting = {}, list(ids)
    while waiting:
        for memory in replaced.pop(waiting.pop(), ()):
            found[memory.id] = memory
            waiting.append(memory.id)
    return found


def _leave_tombstones(tx: Transaction, memory: Memory, turns: list[str]) -> None:
    hashes = (memory.hash, *(text_hash(version.text) for version in memory.history))
    # A tombstone on a text that another record still has would cost that one its place in the backups.
    names = [f"id:{memory.id}", *(f"text:{each}" for each in hashes if not tx.pool.with_hash(each))]
    for turn in turns:
        tx.set("marks", turn, MUTED)
        names.append(f"turn:{turn}")
    for name in names:
        tx.set("marks", tx.fingerprint(name), _ERASED)
    keep_from_returning(tx, memory, turns)


def _without_erased_history(memory: Memory, marks: dict[str, str], fingerprint: Fingerprint) -> Memory:
    kept = (
        version for version in memory.history if fingerprint(f"text:{text_hash(version.text)}") not in marks
    )
    return replace(memory, history=tuple(kept))
