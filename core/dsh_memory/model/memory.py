"""A memory. Records are immutable: a change makes a new one with `msgspec.structs.replace`."""

import os
from typing import Any, Literal

import msgspec

from dsh_memory.base.digests import sha1
from dsh_memory.model.category import Category

# A `block` is a section of a daily note: it is indexed, and never journalled.
Kind = Literal["note", "dialogue", "episode", "activity", "block"]
State = Literal["live", "superseded", "trashed"]

USER_LABEL = "用户："
ASSISTANT_LABEL = "助手："
SUPPRESSING_VOTES = 3


class Value(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """Base of all that is stored or sent: camelCase in JSON, with defaults left out."""


class Source(Value, frozen=True):
    session_id: str = ""
    cwd: str = ""
    agent: str = ""
    turn: str = ""  # see model.turn.turn_key
    path: str = ""  # a block's file


class EarlierText(Value, frozen=True):
    text: str
    until: str


class Memory(Value, frozen=True):
    id: str
    text: str  # an episode is USER_LABEL + prompt + "\n" + ASSISTANT_LABEL + reply
    kind: Kind = "note"
    role: str = ""  # user, assistant or episode; empty on notes
    has_reply: bool = False
    tags: tuple[str, ...] = ()
    category: Category = "uncategorized"
    category_confidence: float = 0.0
    category_scores: dict[str, float] = {}
    category_alternatives: tuple[Category, ...] = ()
    category_source: str = ""  # user, model, tag, keyword or fallback
    topic: str = ""
    entities: tuple[str, ...] = ()
    language: str = ""
    project: str = ""  # the name to show
    project_key: str = ""  # the identity; empty when it belongs to no project
    importance: float = 0.6
    hash: str = ""
    compressed: bool = False
    original_length: int = 0
    created_at: str = ""
    updated_at: str = ""  # when the text was last stated or edited; votes and hits leave it alone
    source: Source = Source()
    hits: int = 0
    last_hit_at: str | None = None
    feedback_useful: int = 0
    feedback_useless: int = 0
    useless_streak: int = 0  # "useless" votes since the last "useful"
    last_feedback_at: str | None = None
    merged_count: int = 0
    pinned: bool = False
    blocked: bool = False
    done: bool = False  # of a plan
    standing: str = ""  # a standing preference or decision in the person's own words
    state: State = "live"
    state_at: str = ""
    state_reason: str = ""  # deleted, evicted, cleared, restored (not in the backup) or corrected
    superseded_by: str = ""
    withdrawn_with: str = ""  # the memory whose deletion or block took this one along
    conflicts_with: tuple[str, ...] = ()  # older memories that it may contradict, until settled
    echo_of: tuple[str, ...] = ()  # recalled memories that its reply repeats
    history: tuple[EarlierText, ...] = ()

    @property
    def suppressed(self) -> bool:
        return self.useless_streak >= SUPPRESSING_VOTES

    @property
    def swept_away(self) -> bool:
        """Trashed along with everything else. Nobody judged it, so a merge or an import may bring it back."""
        return self.state == "trashed" and self.state_reason in ("cleared", "restored")

    @property
    def evictable(self) -> bool:
        return self.kind in ("dialogue", "episode") and not self.pinned


def new_id() -> str:
    return os.urandom(8).hex()


def text_hash(text: str) -> str:
    """The pool plugin's fingerprint: blind to case and spacing, and to nothing else."""
    plain = " ".join(text.lower().split())
    return sha1(plain.encode(errors="replace"))[:16]


def split_episode(text: str) -> tuple[str, str]:
    """What the person said and what the assistant said. Unlabelled text counts as the person's."""
    if text.startswith(ASSISTANT_LABEL):
        return "", text.removeprefix(ASSISTANT_LABEL)
    prompt, _, reply = text.removeprefix(USER_LABEL).partition("\n" + ASSISTANT_LABEL)
    return prompt, reply


def as_record(memory: Memory) -> dict[str, Any]:
    """The public JSON form, with every field."""
    record = dict(zip(Memory.__struct_encode_fields__, msgspec.structs.astuple(memory), strict=True))
    return msgspec.to_builtins(record)  # type: ignore[no-any-return]
