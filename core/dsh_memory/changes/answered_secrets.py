"""A password that the person gives with no label, because the turn before asked for it or got it wrong."""

from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by
from dsh_memory.model.memory import split_episode
from dsh_memory.text.patterns import lazy_pattern

_ANSWER_CHARS = 240
_QUESTION_CHARS = 160
_MAY_HOLD_A_SECRET = lazy_pattern(r"[!-~]{3}[0-9!@#$%^&*][!-~]")


def notice_answered_secret(tx: Transaction, session: str, prompt: str) -> None:
    """Once the masker has read the prompt behind the turn before, it masks the prompt alone too."""
    conversation = tx.pool.conversations.get(session)
    if conversation and len(prompt) <= _ANSWER_CHARS and _MAY_HOLD_A_SECRET.search(prompt):
        for earlier in left_by(tx, conversation.last_turn) if conversation.last_turn else ():
            for half in filter(None, split_episode(earlier.text) if earlier.kind != "activity" else ()):
                tx.pool.masker.mask(f"{half[-_QUESTION_CHARS:]}\n{prompt}")
