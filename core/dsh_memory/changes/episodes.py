"""Storing a prompt with its reply, whether they come together or apart."""

from msgspec.structs import replace

from dsh_memory.base.limits import MAX_MESSAGE_CHARS, MESSAGE_SUMMARY_CHARS
from dsh_memory.changes.erasing import is_erased
from dsh_memory.changes.replies import admit_turn
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by
from dsh_memory.changes.wording import described, reworded
from dsh_memory.model.memory import Memory, Source, split_episode, text_hash
from dsh_memory.model.turn import Turn, turn_key
from dsh_memory.text.injected import strip_injected
from dsh_memory.text.intent import promises_answer
from dsh_memory.text.mask import mask
from dsh_memory.text.standing import standing_rule
from dsh_memory.text.summary import summarize, summarize_episode

_IMPORTANCE = 0.4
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
    draft = ahead if ahead and ahead.id == _words_key(prompt, reply) else _new_draft(prompt, reply)
    return _admit(tx, _unless_erased(tx, replace(draft, id="", source=source, created_at=at)))


def drafted_ahead(turn: Turn) -> Turn:
    """Summarising needs no pool, so a backfill does it while the engine is busy.

    The draft's id names the words that it was made from. The engine takes it only if it has the same.
    """
    prompt, reply = (mask(strip_injected(message)).strip() for message in (turn.prompt, turn.reply))
    if not prompt or max(len(prompt), len(reply)) > MAX_MESSAGE_CHARS:
        return turn
    draft = _new_draft(prompt, reply)
    return replace(turn, episode=described(replace(draft, id=_words_key(prompt, reply))))


def _words_key(prompt: str, reply: str) -> str:
    return turn_key(f"{len(prompt)}:{prompt}", reply)


def _new_draft(prompt: str, reply: str) -> Memory:
    base = Memory("", "", importance=_IMPORTANCE, original_length=len(prompt), standing=standing_rule(prompt))
    return _draft(base, prompt, reply)


def join_reply(tx: Transaction, asked: Memory, reply: str) -> Memory | None:
    """The record keeps its id, and whatever the person has set on it."""
    prompt, earlier = split_episode(asked.text)
    if earlier and summarize(reply, MESSAGE_SUMMARY_CHARS) in earlier:
        tx.skip("already captured")
        return asked
    draft = _draft(reworded(asked, ""), prompt, reply, "" if promises_answer(earlier) else earlier)
    _unless_erased(tx, draft)
    tx.remove(asked)
    joined = _admit(tx, draft)
    if joined is None and (asked.has_reply or asked.pinned):
        tx.put(asked)
    return joined


def _draft(base: Memory, prompt: str, reply: str, earlier_reply: str = "") -> Memory:
    text = summarize_episode(prompt, f"{earlier_reply}\n{reply}" if earlier_reply else reply)
    asked, answered = split_episode(text)
    length = base.original_length + len(reply)
    return replace(
        base,
        text=text,
        hash=text_hash(text),
        kind="episode" if asked and answered else "dialogue",
        role="episode" if asked and answered else "user" if asked else "assistant",
        has_reply=bool(answered),
        compressed=len(asked) + len(answered) < length,
        original_length=length,
    )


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
