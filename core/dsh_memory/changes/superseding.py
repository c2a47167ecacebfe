"""Turning a memory into history, along with the turns that only passed its old value on."""

from msgspec.structs import replace

from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.text.restating import is_distinctive, restates
from dsh_memory.text.statement import WRITTEN_BREAK, is_question

_MOST_COPIES = 200


def are_peers(tx: Transaction, first: Memory, second: Memory) -> bool:
    """Only memories of one project that the same callers see may merge with or replace each other."""
    return (
        first.project_key == second.project_key
        and first.id != second.id
        and tx.workspaces.of_memory(first) == tx.workspaces.of_memory(second)
    )


def as_history(tx: Transaction, older: Memory, newer: Memory, reason: str = "") -> Memory:
    return replace(older, state="superseded", state_at=tx.now, state_reason=reason, superseded_by=newer.id)


def supersede(tx: Transaction, older: Memory, newer: Memory, reason: str = "") -> Memory:
    """Returns `newer` with the standing that it inherits, for the caller to store."""
    tx.put(as_history(tx, older, newer, reason))
    tx.superseded.append(older.id)
    tx.counts["superseded"] += 1
    if older.kind != "note" and not older.pinned and not older.conflicts_with:
        return newer
    newer = replace(
        newer,
        pinned=newer.pinned or older.pinned,
        importance=max(newer.importance, older.importance),
        conflicts_with=tuple(sorted({*newer.conflicts_with, *older.conflicts_with} - {older.id, newer.id})),
    )
    newer = with_chosen_category(newer, older)
    if newer.kind != "note" and older.kind == "note" and older.category in ("preference", "decision"):
        # The note was in the opening index, where a turn appears only through its standing rule.
        newer = replace(newer, standing=newer.standing or split_episode(newer.text)[0])
    return newer


def with_chosen_category(memory: Memory, other: Memory) -> Memory:
    """The person's choice outranks the model's, and the model's outranks a guess."""
    ranks = {"user": 2, "model": 1}
    if ranks.get(other.category_source, 0) <= ranks.get(memory.category_source, 0):
        return memory
    return replace(
        memory,
        category=other.category,
        category_source=other.category_source,
        category_confidence=1.0,
        category_alternatives=(),
    )


def in_conflict(tx: Transaction, newer: Memory, older: Memory) -> Memory:
    tx.similar.append(older.id)
    return replace(newer, conflicts_with=tuple(dict.fromkeys((*newer.conflicts_with, older.id))))


def retire_copies(tx: Transaction, older: Memory, newer: Memory) -> Memory:
    """Supersede the turns and progress lines that repeat `older`. The caller stores the result."""
    claim = _claim(older)

    def is_turn(other: Memory) -> bool:
        is_near = are_peers(tx, other, newer) or older.id in other.echo_of
        return is_near and other.kind != "note" and other.id != older.id and not other.pinned

    def gives(text: str) -> list[Memory]:
        nearby = tx.near(text, _MOST_COPIES, is_turn) if is_distinctive(text) else []
        return [m for m in nearby if restates(m.text, text) and not restates(m.text, _claim(newer))]

    lines = [line for line in tx.pool.of_turn(older.source.turn) if line.kind == "activity"]
    for copy in {m.id: m for m in (*gives(claim), *lines) if m.state == "live" and not m.pinned}.values():
        if copy.kind != "activity" or older.kind != "note" or restates(copy.text, claim):
            tx.put(as_history(tx, copy, newer))
    # A turn with only the changed part of a longer note may have meant something else by it.
    parts = [part for part in WRITTEN_BREAK.split(claim) if part and part != claim]
    for part in parts[:20] if older.kind == "note" else ():
        if not restates(newer.text, part):
            for copy in gives(part)[:2]:
                newer = in_conflict(tx, newer, copy) if copy.kind != "activity" else newer
    return newer


def _claim(memory: Memory) -> str:
    said, reply = split_episode(memory.text)
    return memory.text if reply and is_question(said) else said or reply
