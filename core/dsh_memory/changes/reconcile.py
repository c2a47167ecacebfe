"""How a new memory settles among those that say the same thing, or something else about it."""

from collections.abc import Callable

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.changes.superseding import (
    are_peers,
    as_history,
    in_conflict,
    retire_copies,
    supersede,
    with_chosen_category,
)
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import link_turn
from dsh_memory.changes.wording import clean_tags
from dsh_memory.model.commands import Settle
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.text.relation import STATEMENT_CHARS, Relation, relate
from dsh_memory.text.restating import is_distinctive, restates
from dsh_memory.text.statement import is_statement, rivals_of

_COMPARED = 6
_MOST_CONFLICTS = 2
_MERGE_IMPORTANCE = 0.01
_Related = list[tuple[Memory, Relation]]


def reconcile(tx: Transaction, memory: Memory, among: Callable[[Memory], bool] | None = None) -> Memory:
    """Store a live, described `memory`, or merge it into its twin. Returns the one that holds it.

    Only memories that pass `among` are compared by their wording; an exact twin always counts.
    """
    twins = (other for other in tx.pool.with_hash(memory.hash) if other.state == "live")
    twin = next(
        (other for other in twins if other.kind == memory.kind and are_peers(tx, other, memory)), None
    )
    related = [pair for pair in _related(tx, memory, among) if pair[0] is not twin]
    twin = twin or next(
        (other for other, how in related if how is Relation.SAME and _may_merge(other, memory)), None
    )
    tx.counts["merged" if twin else "added"] += 1
    holder = _merged(twin, memory) if twin else _blocked_if_repeating(memory, related)
    holder = tx.put(_after_corrections(tx, holder, related))
    link_turn(tx, memory.source.turn, holder)
    return holder


def supersede_outdated(tx: Transaction, before: Memory, after: Memory) -> None:
    """After an edit: other memories that still give the old text's value become history."""
    if after.state == "live":
        if not restates(after.text, before.text):
            after = retire_copies(tx, before, after)
        tx.put(_after_corrections(tx, after, _related(tx, after, None)))


def settle(tx: Transaction, command: Settle) -> None:
    if command.newer == command.older or command.keep not in ("", command.newer, command.older):
        raise InvalidInputError("Name two memories, and one of those two to keep, or none to keep both.")
    pair = {command.newer: command.older, command.older: command.newer}
    for memory, other_id in [(tx.get(memory_id), other_id) for memory_id, other_id in pair.items()]:
        tx.put(replace(memory, conflicts_with=tuple(i for i in memory.conflicts_with if i != other_id)))
    if command.keep:
        dropped, kept = tx.get(pair[command.keep]), tx.get(command.keep)
        if dropped.state == "trashed" or kept.state != "live":
            raise InvalidInputError("One of the two is no longer live, so there is nothing to settle.")
        tx.put(retire_copies(tx, dropped, supersede(tx, dropped, kept)))
    tx.ids += pair


def _related(tx: Transaction, memory: Memory, among: Callable[[Memory], bool] | None) -> _Related:
    def comparable(other: Memory) -> bool:
        return (among is None or among(other)) and other.kind != "activity" and are_peers(tx, other, memory)

    said, reply = split_episode(memory.text)
    further: list[Memory] = []
    if len(said) <= STATEMENT_CHARS and is_statement(memory.text):
        # A long reply would drown a short statement, and a new choice may share no word with the old.
        for wording in (*[said] * (len(reply) >= len(said)), *rivals_of(said)):
            further += tx.near(wording, _COMPARED, comparable)
    # The whole text is looked up last, because the index stores it with the terms that it last counted.
    others = {other.id: other for other in (*tx.near(memory.text, _COMPARED, comparable), *further)}
    return [
        (
            other,
            relate(memory.text, other.text) if _is_later(other, memory) else relate(other.text, memory.text),
        )
        for other in others.values()
    ]


def _is_later(other: Memory, memory: Memory) -> bool:
    """A backfill or an import may bring a statement that has been overtaken already."""
    return other.updated_at > memory.updated_at


def _may_merge(kept: Memory, repeat: Memory) -> bool:
    are_chosen = {kept.category_source, repeat.category_source} <= {"user", "model"}
    return kept.kind == repeat.kind and (kept.category == repeat.category or not are_chosen)


def _merged(kept: Memory, repeat: Memory) -> Memory:
    is_restated = repeat.updated_at >= kept.updated_at
    return replace(
        with_chosen_category(kept, repeat),
        merged_count=kept.merged_count + 1,
        importance=round(min(1.0, kept.importance + _MERGE_IMPORTANCE), 4),
        updated_at=max(kept.updated_at, repeat.updated_at),
        pinned=kept.pinned or repeat.pinned,
        tags=kept.tags if set(repeat.tags) <= set(kept.tags) else clean_tags((*kept.tags, *repeat.tags)),
        standing=kept.standing or repeat.standing,
        done=repeat.done if is_restated else kept.done,
    )


def _blocked_if_repeating(memory: Memory, related: _Related) -> Memory:
    for other, _ in related:
        is_blocked_note = other.blocked and other.kind == "note" and memory.kind != "note"
        if is_blocked_note and is_distinctive(other.text) and restates(memory.text, other.text):
            return replace(memory, blocked=True, withdrawn_with=other.id)
    return memory


def _after_corrections(tx: Transaction, memory: Memory, related: _Related) -> Memory:
    """Supersede what `memory` changes, and mark what it may contradict. The caller stores the result."""
    for other, how in related:
        if how is Relation.CHANGED and _is_later(other, memory):
            return as_history(tx, memory, other)
    for changed in [other for other, how in related if how is Relation.CHANGED]:
        if (other := tx.get(changed.id)).state == "live":
            memory = retire_copies(tx, other, supersede(tx, other, memory))
    doubtful = [tx.get(other.id) for other, how in related if how is Relation.UNCLEAR]
    for other in [other for other in doubtful if other.state == "live"][:_MOST_CONFLICTS]:
        if _is_later(other, memory):
            tx.put(in_conflict(tx, other, memory))
        else:
            memory = in_conflict(tx, memory, other)
            if memory.id in other.conflicts_with:  # It has been stated again, and so is now the newer.
                tx.put(
                    replace(other, conflicts_with=tuple(i for i in other.conflicts_with if i != memory.id))
                )
    return memory
