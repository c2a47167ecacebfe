"""The record that a prompt and its reply make. It needs no pool."""

from collections.abc import Callable

from msgspec.structs import replace

from dsh_memory.base.limits import MAX_MESSAGE_CHARS
from dsh_memory.model.memory import Memory, split_episode, text_hash
from dsh_memory.model.turn import turn_key
from dsh_memory.text.clipping import head_and_tail
from dsh_memory.text.injected import strip_injected
from dsh_memory.text.standing import standing_rule
from dsh_memory.text.summary import summarize_episode

_IMPORTANCE = 0.4


def own_words(message: str, masking: Callable[[str], str]) -> str:
    return head_and_tail(masking(strip_injected(message)).strip(), MAX_MESSAGE_CHARS)


def new_draft(prompt: str, reply: str) -> Memory:
    base = Memory("", "", importance=_IMPORTANCE, original_length=len(prompt), standing=standing_rule(prompt))
    return with_words(base, prompt, reply)


def with_words(base: Memory, prompt: str, reply: str, earlier_reply: str = "") -> Memory:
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


def words_key(prompt: str, reply: str) -> str:
    """The id of a draft that was made ahead. The engine takes it only if it has the same words."""
    return turn_key(f"{len(prompt)}:{prompt}", reply)
