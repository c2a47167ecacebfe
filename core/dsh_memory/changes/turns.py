"""Which records a turn left, also where they merged into older ones or came with no turn of their own."""

from dsh_memory.base.clock import seconds_between
from dsh_memory.base.limits import REPLY_JOIN_S
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller, turn_key

_LINK = "left:"
_RECENTLY_SEEN = 60


def link_turn(tx: Transaction, turn: str, memory: Memory) -> None:
    if turn and turn != memory.source.turn:
        ids = dict.fromkeys((*tx.pool.marks.get(_LINK + turn, "").split(), memory.id))
        tx.set("marks", _LINK + turn, " ".join(ids))


def left_by(tx: Transaction, turn: str) -> list[Memory]:
    """In any state."""
    linked = map(tx.pool.memories.get, tx.pool.marks.get(_LINK + turn, "").split())
    return [*tx.pool.of_turn(turn), *filter(None, linked)]


def recently_seen(tx: Transaction, session: str) -> list[Memory]:
    """What was last injected into the conversation, in any state."""
    conversation = tx.pool.conversations.get(session)
    seen = conversation.seen[-_RECENTLY_SEEN:] if conversation else ()
    return list(filter(None, map(tx.pool.memories.get, seen)))


def linked_turns(tx: Transaction) -> dict[str, list[str]]:
    """By memory id. It reads every mark, so call it once for a command."""
    turns: dict[str, list[str]] = {}
    for key in [key for key in tx.giving_way(tx.pool.marks) if key.startswith(_LINK)]:
        for memory_id in tx.pool.marks[key].split():
            turns.setdefault(memory_id, []).append(key.removeprefix(_LINK))
    return turns


def calling_turn(tx: Transaction, caller: Caller) -> str:
    """The key of the turn in which the model called a tool. MCP does not tell, so it is the likeliest."""
    if caller.turn or caller.is_person:
        return caller.turn and turn_key(caller.session, caller.turn)
    if caller.session in tx.pool.conversations:
        waiting = [tx.pool.conversations[caller.session]]
    else:
        project_key = tx.workspaces.projects.locate(caller.cwd).key if caller.cwd else None
        waiting = [
            conversation
            for conversation in tx.pool.conversations.values()
            if conversation.awaits_reply
            and any(memory.project_key == project_key for memory in tx.pool.of_turn(conversation.last_turn))
        ]
    latest = max(
        (each for each in waiting if each.awaits_reply), key=lambda c: c.last_prompt_at, default=None
    )
    return (
        latest.last_turn if latest and seconds_between(latest.last_prompt_at, tx.now) < REPLY_JOIN_S else ""
    )
