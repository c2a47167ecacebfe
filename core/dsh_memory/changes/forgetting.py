"""Forgetting and blocking a memory, along with whatever else repeats it."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.changes.companions import Companions, withhold_blocks
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import calling_turn
from dsh_memory.model.commands import Forget, ForgetConversation, Revive
from dsh_memory.model.ledger import Conversation
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.model.turn import Caller, turn_key
from dsh_memory.text.restating import mentioning

# The mark of a turn that must not be captured.
MUTED = "muted"
_WHOLE_LOG = "*"
# Past this many memories, comparing each with each prompt costs more than the prompts are worth.
_MOST_COMPARED_WITH_LOG = 100


def trash(tx: Transaction, memory: Memory, reason: str, along_with: str = "") -> None:
    if memory.state != "trashed":
        tx.put(trashed(memory, tx.now, reason, along_with))


def trashed(memory: Memory, now: str, reason: str, along_with: str = "") -> Memory:
    return replace(memory, state="trashed", state_at=now, state_reason=reason, withdrawn_with=along_with)


def forget(tx: Transaction, command: Forget) -> None:
    named = [tx.get(memory_id) for memory_id in command.ids]
    for memory in named:
        trash(tx, memory, "deleted")
    companions, gone = Companions(tx), list(named)
    asking = _mute_asking_turn(tx, command.caller, command.ids)
    for memory in named:
        for other in (*companions.of(memory), *asking):
            if tx.get(other.id).state == "live":
                trash(tx, tx.get(other.id), "deleted", memory.id)
                gone.append(other)
    for memory in gone:
        keep_from_returning(tx, memory, companions.turns_of(memory))
    clear_log(tx, gone)
    tx.ids += command.ids


def set_blocked(tx: Transaction, ids: Collection[str], blocked: bool, caller: Caller) -> None:
    named = [tx.get(memory_id) for memory_id in ids]
    along = [] if blocked else [other for other in withdrawn_with(tx, ids) if other.state == "live"]
    for memory in (*named, *along):
        tx.put(
            replace(memory, blocked=blocked, withdrawn_with=memory.withdrawn_with * (memory.state != "live"))
        )
    if blocked:
        companions, asking = Companions(tx), _mute_asking_turn(tx, caller, ids)
        for memory in named:
            keep_from_returning(tx, memory, companions.turns_of(memory))
            for other in [tx.get(each.id) for each in (*companions.of(memory), *asking)]:
                if other.state == "live" and not other.blocked:
                    tx.put(replace(other, blocked=True, withdrawn_with=memory.id))


def revive(tx: Transaction, command: Revive) -> None:
    _bring_back(tx, withdrawn_with(tx, command.ids))
    for memory in [tx.get(memory_id) for memory_id in command.ids]:
        successor = tx.pool.memories.get(memory.superseded_by)
        if successor and successor.state == "live":
            # The person wants this one back, and can now settle which of the two holds.
            memory = replace(memory, conflicts_with=(*memory.conflicts_with, successor.id), updated_at=tx.now)
        _bring_back(tx, [replace(memory, superseded_by="")])
    tx.ids += command.ids


def forget_conversation(tx: Transaction, command: ForgetConversation) -> None:
    session = command.session
    if not session:
        raise InvalidInputError("Name the conversation; `dsh-memory show ID` gives a memory's session.")
    conversation = tx.pool.conversations.get(session) or Conversation(session)
    tx.set("conversations", session, replace(conversation, forgotten=command.forgotten, at=tx.now))
    if not command.forgotten:
        returning = withdrawn_with(tx, [session])
        _bring_back(tx, returning)
        tx.ids += (memory.id for memory in returning)
        return
    own = [m for m in tx.every_memory() if m.source.session_id == session and m.state != "trashed"]
    ids = {memory.id for memory in own}
    echoes = [m for m in tx.every_memory() if m.echo_of and not ids.isdisjoint(m.echo_of)]
    for memory_id in dict.fromkeys(memory.id for memory in (*own, *echoes)):
        trash(tx, tx.get(memory_id), "deleted", session)
    tx.ids += (memory.id for memory in own)
    for entry in [entry for entry in tx.pool.injections.values() if entry.session == session]:
        tx.set("injections", entry.id, None)


def withdrawn_with(tx: Transaction, ids: Iterable[str]) -> list[Memory]:
    wanted = set(ids)
    return [memory for memory in tx.every_memory() if memory.withdrawn_with in wanted]


def keep_from_returning(tx: Transaction, memory: Memory, turns: list[str]) -> None:
    """Daily notes and agents' logs may still hold it, and its turn may not have been captured yet."""
    withhold_blocks(tx, memory)
    for turn in turns:
        if turn not in tx.pool.marks:
            tx.set("marks", turn, MUTED)
    if memory.source.session_id and not turns:
        # An imported record names its conversation but not its turn.
        tx.set("marks", turn_key(memory.source.session_id, _WHOLE_LOG), MUTED)


def is_kept_from_backfill(tx: Transaction, session: str) -> bool:
    return turn_key(session, _WHOLE_LOG) in tx.pool.marks


def clear_log(tx: Transaction, memories: list[Memory]) -> None:
    """Take the prompts that recalled or named these memories out of the recall log."""
    ids = {memory.id for memory in memories}
    claims = {split_episode(memory.text)[0] for memory in memories}
    mentions = mentioning(claims) if len(claims) <= _MOST_COMPARED_WITH_LOG else bool
    for entry in tx.giving_way([each for each in tx.pool.injections.values() if each.query or each.reasons]):
        if not ids.isdisjoint(entry.ids) or mentions(entry.query):
            tx.set("injections", entry.id, replace(entry, query="", reasons=()))


def _mute_asking_turn(tx: Transaction, caller: Caller, ids: Iterable[str]) -> list[Memory]:
    """The turn that asks to forget something names it. Returns what a hook has stored of it already."""
    if turn := calling_turn(tx, caller):
        tx.set("marks", turn, MUTED)
    asking = tx.pool.conversations.get(caller.session) or next(
        (each for each in tx.pool.conversations.values() if turn and each.last_turn == turn), None
    )
    if asking or caller.session:
        # The model has them in its context, so its later replies are checked against them.
        asking = asking or Conversation(caller.session, at=tx.now)
        tx.set("conversations", asking.id, replace(asking, seen=tuple(dict.fromkeys((*asking.seen, *ids)))))
    return [memory for memory in tx.pool.of_turn(turn) if memory.kind != "note"]


def _bring_back(tx: Transaction, memories: list[Memory]) -> None:
    for memory in [memory for memory in memories if memory.state != "live"]:
        tx.put(
            replace(
                memory,
                state="superseded" if memory.superseded_by else "live",
                state_at=memory.state_at if memory.superseded_by else "",
                state_reason="",
                # Lifting the block must still find it.
                withdrawn_with=memory.withdrawn_with if memory.blocked else "",
            )
        )
