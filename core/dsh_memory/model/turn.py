"""One turn of a conversation: what plugin events, hooks and logs all become."""

from dsh_memory.base.digests import sha256
from dsh_memory.model.memory import Memory, Value


class Caller(Value, frozen=True):
    """Who is asking or writing. With no `cwd` the workspace is unknown."""

    agent: str = ""  # dsh, claude-code, codex, mcp, cli or window
    session: str = ""
    turn: str = ""  # as Turn.id
    cwd: str = ""

    @property
    def is_person(self) -> bool:
        return self.agent in ("", "cli", "window")


class Turn(Value, frozen=True):
    """A top-level turn, raw and unmasked. Subagents never become one.

    A hook sees the halves apart: it sends the prompt with `unfinished`, then the reply with
    `completes`. Neither has an `id`, and the engine numbers them with `prompt_turn_id`.
    """

    agent: str
    session: str
    at: str
    id: str = ""  # unique in its session, and the same live and in a log
    cwd: str = ""
    prompt: str = ""  # empty when no person started the turn
    reply: str = ""  # the final reply only
    tools: tuple[str, ...] = ()  # one name per call
    files: tuple[str, ...] = ()
    unfinished: bool = False
    completes: bool = False
    episode: Memory | None = None  # a backfill may draft it ahead; see changes.preparing


def turn_key(session: str, turn_id: str) -> str:
    return _digest(f"{session}\n{turn_id}")


def prompt_turn_id(prompt: str, repeat: int) -> str:
    """The id of a turn whose agent gives none. `repeat` counts earlier equal prompts in the session."""
    return f"{_digest(' '.join(prompt.split()))}#{repeat}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace"))[:16]
