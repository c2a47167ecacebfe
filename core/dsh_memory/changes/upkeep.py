"""What keeps the pool within its bounds."""

import heapq
from datetime import datetime, timedelta
from itertools import islice

from dsh_memory.base.clock import seconds_between, stamp
from dsh_memory.base.limits import TRASH_DAYS
from dsh_memory.changes.forgetting import trash
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.commands import DismissNotices
from dsh_memory.model.memory import Memory

KEPT_RECEIPTS = 2000
KEPT_INJECTIONS = 2000
_CONVERSATION_DAYS = 180
_FADE_DAYS = 180
# Ranking reads the whole pool, so a big one makes room for many saves at a time.
_EVICTED_SHARE = 0.002
_TIDIED = "tidied"
_DAY_S = 86400


def trim_logs(tx: Transaction) -> None:
    for key in list(islice(tx.pool.receipts, max(0, len(tx.pool.receipts) - KEPT_RECEIPTS))):
        tx.set("receipts", key, None)
    for key in list(islice(tx.pool.injections, max(0, len(tx.pool.injections) - KEPT_INJECTIONS))):
        tx.set("injections", key, None)


def evict(tx: Transaction) -> None:
    """Send the least valuable captured memories to the trash, until the pool is under its cap."""
    excess = tx.pool.live_count - tx.settings.max_memories
    if excess <= 0 or not tx.pool.captured_count:
        return
    newcomers = set(tx.ids)
    evictable = (
        memory
        for memory in tx.every_memory()
        if memory.evictable and memory.state == "live" and memory.id not in newcomers
    )
    count = excess + int(tx.settings.max_memories * _EVICTED_SHARE)
    for memory in heapq.nsmallest(count, evictable, key=lambda memory: _worth(memory, tx.now)):
        trash(tx, memory, "evicted")
        tx.counts["evicted"] += 1


def _worth(memory: Memory, now: str) -> float:
    age_days = seconds_between(max(memory.updated_at, memory.last_hit_at or ""), now) / _DAY_S
    return (
        0.45 * memory.importance
        + 0.25 * _FADE_DAYS / (_FADE_DAYS + max(0.0, age_days))
        + 0.05 * (memory.kind == "episode")
        + 0.2 * bool(memory.standing)
        + 0.06 * memory.feedback_useful
        - 0.08 * memory.feedback_useless
        + 0.02 * min(memory.merged_count + memory.hits, 4)
    )


def dismiss_notices(tx: Transaction, _: DismissNotices) -> None:
    for key in list(tx.pool.notices):
        tx.set("notices", key, None)


def is_tidy(marks: dict[str, str], now: str) -> bool:
    return _TIDIED in marks and abs(seconds_between(marks[_TIDIED], now)) < _DAY_S


def tidy(tx: Transaction) -> None:
    """Daily: empty the old trash, and drop old notices and conversations."""
    # Age must show on two runs a day apart, so that a clock that jumps ahead empties nothing.
    trusted = datetime.fromisoformat(min(tx.now, tx.pool.marks.get(_TIDIED, "")) or "1970-01-01T00:00:00Z")
    tx.set("marks", _TIDIED, tx.now)
    expired = stamp(trusted - timedelta(days=TRASH_DAYS))
    for memory in [m for m in tx.every_memory() if m.state == "trashed" and m.state_at < expired]:
        tx.remove(memory)
    for key in [key for key, notice in tx.pool.notices.items() if notice.at < expired]:
        tx.set("notices", key, None)
    ended = stamp(trusted - timedelta(days=_CONVERSATION_DAYS))
    for key in [
        key for key, known in tx.pool.conversations.items() if known.at < ended and not known.forgotten
    ]:
        tx.set("conversations", key, None)
