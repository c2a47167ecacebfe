"""What clients report: injections, which feed hits and the recall log, and their own failures."""

from typing import Any

from msgspec.structs import replace

from dsh_memory.changes.answered_secrets import notice_answered_secret
from dsh_memory.changes.erasing import is_erased
from dsh_memory.changes.transaction import Transaction
from dsh_memory.model.commands import Injected, Problem
from dsh_memory.model.ledger import AgentHealth, Conversation, Injection
from dsh_memory.model.memory import Memory
from dsh_memory.text.clipping import clip
from dsh_memory.text.correction import asks_to_forget
from dsh_memory.text.mask import mask

_QUERY_CHARS = 180
_ERROR_CHARS = 300


def injected(tx: Transaction, command: Injected) -> None:
    caller = command.caller
    if tx.settings.paused or tx.workspaces.of_folder(caller.cwd).off:
        return
    conversation = tx.pool.conversations.get(caller.session) or Conversation(caller.session)
    if command.reset:
        conversation = replace(conversation, seen=(), has_index=False)
    has_content = bool(command.ids or command.chars)
    if caller.session:
        seen = tuple(dict.fromkeys((*conversation.seen, *command.ids)))
        has_index = conversation.has_index or (command.form == "index" and has_content)
        tx.set(
            "conversations", caller.session, replace(conversation, at=tx.now, seen=seen, has_index=has_index)
        )
    if not has_content:
        return
    note_health(tx, caller.agent, last_recall_at=tx.now, errors_in_a_row=0)
    for memory_id in command.ids if command.form == "recall" else ():
        if memory := tx.pool.memories.get(memory_id):
            tx.put(replace(memory, hits=memory.hits + 1, last_hit_at=tx.now))
    # The prompt is kept only where the turn itself would be.
    keeps_text = tx.settings.capture and not (conversation.forgotten or _names_withdrawn(tx, command))
    notice_answered_secret(tx, caller.session, command.query)
    masking = tx.pool.masker.mask
    entry = Injection(
        tx.id,
        tx.now,
        command.form,
        caller.agent,
        caller.session,
        project=tx.workspaces.projects.locate(caller.cwd).name if caller.cwd else "",
        query=clip(" ".join(masking(command.query).split()), _QUERY_CHARS) if keeps_text else "",
        ids=command.ids,
        reasons=tuple(clip(masking(reason), _QUERY_CHARS) for reason in command.reasons)
        if keeps_text
        else (),
        chars=command.chars,
    )
    tx.set("injections", entry.id, entry)


def _names_withdrawn(tx: Transaction, command: Injected) -> bool:
    """The prompt asks to forget something, or its report has been overtaken by that forgetting."""
    stored = (tx.pool.memories.get(memory_id) or Memory(memory_id, "") for memory_id in command.ids)
    return asks_to_forget(command.query) or any(
        memory.state == "trashed" or is_erased(memory, tx.pool.marks, tx.fingerprint) for memory in stored
    )


def problem(tx: Transaction, command: Problem) -> None:
    known = tx.pool.health.get(command.agent)
    note_health(
        tx,
        command.agent,
        last_error_at=tx.now,
        last_error=clip(mask(command.message), _ERROR_CHARS),
        errors_in_a_row=known.errors_in_a_row + 1 if known else 1,
    )


def note_health(tx: Transaction, agent: str, **changes: Any) -> None:
    if agent:
        tx.set(
            "health",
            agent,
            replace(tx.pool.health.get(agent) or AgentHealth(agent), last_seen_at=tx.now, **changes),
        )
