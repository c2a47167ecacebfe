"""The tables that a clear or a restore leaves. Receipts, marks and tombstones stay as they are."""

from collections.abc import Callable

from dsh_memory.changes.erasing import drop_erased
from dsh_memory.changes.forgetting import trashed
from dsh_memory.model.ledger import BackupInfo, RestorePreview
from dsh_memory.model.tables import Tables

_SAMPLES = 5


def cleared(present: Tables, now: str) -> Tables:
    tables = present.copy()
    tables.injections.clear()
    for memory in present.memories.values():
        if memory.state != "trashed":
            tables.memories[memory.id] = trashed(memory, now, "cleared")
    return tables


def restored(
    present: Tables, backup: Tables, fingerprint: Callable[[str], str], now: str, *, merge: bool
) -> Tables:
    """What the backup lacks goes to the trash. With `merge` the present only gains what it lacks."""
    drop_erased(backup, present.marks, fingerprint, present.memories)
    tables = present.copy()
    tables.projects = backup.projects | present.projects
    tables.conversations = backup.conversations | present.conversations
    tables.marks = backup.marks | present.marks
    if merge:
        judged = {memory.id: memory for memory in present.memories.values() if not memory.swept_away}
        tables.memories |= backup.memories | judged
        return tables
    tables.memories = backup.memories.copy()
    for memory in present.memories.values():
        if memory.id not in backup.memories:
            tables.memories[memory.id] = (
                memory if memory.state == "trashed" else trashed(memory, now, "restored")
            )
    return tables


def counts(present: Tables, after: Tables) -> dict[str, int]:
    old, new = _live_texts(present).keys(), _live_texts(after).keys()
    return {"added": len(new - old), "trashed": len(old - new)}


def _live_texts(tables: Tables) -> dict[str, str]:
    return {memory.id: memory.text for memory in tables.memories.values() if memory.state == "live"}


def preview(info: BackupInfo, present: Tables, after: Tables) -> RestorePreview:
    old, new = _live_texts(present), _live_texts(after)
    added = [text for memory_id, text in new.items() if memory_id not in old]
    lost = [text for memory_id, text in old.items() if memory_id not in new]
    changed = sum(new.get(memory_id, text) != text for memory_id, text in old.items())
    return RestorePreview(
        info, len(added), len(lost), changed, tuple(added[:_SAMPLES]), tuple(lost[:_SAMPLES])
    )
