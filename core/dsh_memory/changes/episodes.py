"""Storing a prompt with its reply, whether they come together or apart."""

from msgspec.structs import replace

from dsh_memory.base.limits import MESSAGE_SUMMARY_CHARS
from dsh_memory.changes.drafting import new_draft, with_words, words_key
from dsh_memory.changes.erasing import is_erased
from dsh_memory.changes.replies import admit_turn
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by
from dsh_memory.changes.wording import reworded
from dsh_memory.model.memory import Memory, Source, split_episode
from dsh_memory.text.intent import promises_answer
from dsh_memory.text.summary import summarize

NOTHING_TO_KEEP = "nothing to keep"


class ErasedTurnError(Exception):
    """The turn says what the person has erased, so no trace of it may be kept."""


def episode_of(tx: Transaction, turn: str) -> Memory | None:
    """The record that holds the turn's words, in any state. It may be an older twin's."""
    held = [memory for memory in left_by(tx, turn) if memory.kind in ("dialogue", "episode")]
    own = [memory for memory in held if memory.source.turn == turn]
    return own[0] if own else held[-1] if held else None


def add_episode(
    tx: Transaction, source: Source, at: str, prompt: str, reply: str, ahead: Memory | None = None
) -> Memory | None:
    """The texts are masked, and either may be empty."""
    draft = ahead if ahead and ahead.id == words_key(prompt, reply) else new_draft(prompt, reply)
    return _admit(tx, _unless_erased(tx, replace(draft, id="", source=source, created_at=at)))


def join_reply(tx: Transaction, asked: Memory, reply: str) -> Memory | None:
    """The record keeps its id, and whatever the person has set on it."""
    prompt, earlier = split_episode(asked.text)
    if earlier and summarize(reply, MESSAGE_SUMMARY_CHARS) in earlier:
        tx.skip("already captured")
        return asked
    draft = with_words(reworded(asked, ""), prompt, reply, "" if promises_answer(earlier) else earlier)
    _unless_erased(tx, draft)
    tx.remove(asked)
    joined = _admit(tx, draft)
    if joined is None and (asked.has_reply or asked.pinned):
        tx.put(asked)
    return joined


def _unless_erased(tx: Transaction, draft: Memory) -> Memory:
    if draft.text and is_erased(draft, tx.pool.marks, tx.fingerprint):
        raise ErasedTurnError
    return draft


def _admit(tx: Transaction, draft: Memory) -> Memory | None:
    if not draft.text:
        tx.skip(NOTHING_TO_KEEP)
        return None
    stored = admit_turn(tx, draft)
    if stored:
        tx.ids.append(stored.id)
    return stored
