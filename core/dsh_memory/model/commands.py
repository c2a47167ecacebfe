"""Every change that can be asked of the pool, and the answer to it.

In JSON a command is an object with `op` (its class name in kebab-case) and camelCase fields.
"""

import re
from collections.abc import Callable
from typing import Any, Literal

import msgspec

from dsh_memory.model.description import Description
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory, Value
from dsh_memory.model.turn import Caller, Turn


def _op(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", class_name).lower()


class Command(Value, frozen=True, tag_field="op", tag=_op):
    pass


def op_of(command: Command) -> str:
    return _op(type(command).__name__)


class Save(Command, frozen=True):
    text: str
    category: str = ""  # any accepted name; empty lets the text decide
    tags: tuple[str, ...] = ()
    project: str = ""  # a key, a folder or a name; empty means the caller's
    pinned: bool = False
    caller: Caller = Caller()


class Capture(Command, frozen=True):
    turns: tuple[Turn, ...]
    backfill: bool = False
    dry_run: bool = False  # counts only


class DshEvents(Command, frozen=True):
    """One turn's session events, as the dsh plugin saw them."""

    header: dict[str, Any]
    events: tuple[dict[str, Any], ...]


class Admit(Command, frozen=True):
    """Records from an import. Empty fields are derived, and an empty id is drawn.

    A `project_key` that the pool does not know is matched by `source.cwd`, then by `project`.
    """

    records: tuple[Memory, ...]
    projects: tuple[Project, ...] = ()  # as another pool knew them
    descriptions: tuple[Description, ...] = ()  # of the records, made ahead; see changes.preparing


class Injected(Command, frozen=True):
    """What a client really put into a conversation."""

    caller: Caller
    form: Literal["recall", "index"] = "recall"
    ids: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    query: str = ""
    chars: int = 0
    reset: bool = False  # the context was compacted or cleared, so earlier injections are gone


class Problem(Command, frozen=True):
    """A failure that a client hid from its agent."""

    agent: str
    message: str


class Edit(Command, frozen=True):
    """None leaves a field alone. An empty `project` takes the memories out of any project."""

    ids: tuple[str, ...]
    text: str | None = None
    tags: tuple[str, ...] | None = None
    category: str | None = None
    project: str | None = None
    pinned: bool | None = None
    blocked: bool | None = None
    done: bool | None = None
    caller: Caller = Caller()


class Feedback(Command, frozen=True):
    ids: tuple[str, ...]
    useful: bool


class Forget(Command, frozen=True):
    """To the trash, with whatever else repeats it."""

    ids: tuple[str, ...]
    caller: Caller = Caller()


class Revive(Command, frozen=True):
    """Back from the trash, or from being superseded."""

    ids: tuple[str, ...]


class Erase(Command, frozen=True):
    ids: tuple[str, ...]


class ForgetConversation(Command, frozen=True):
    session: str
    forgotten: bool = True


class Settle(Command, frozen=True):
    """Decide an unclear pair: keep one of the two ids, or both when `keep` is empty."""

    newer: str
    older: str
    keep: str = ""


class Undo(Command, frozen=True):
    """Take back a recent command, named by its receipt's id. Undoing an undo redoes it."""

    receipt: str


class RenameProject(Command, frozen=True):
    key: str
    name: str


class MergeProjects(Command, frozen=True):
    key: str
    into: str


class WriteNote(Command, frozen=True):
    """Change today's daily note. With no text and no `remove`, only see that the file exists."""

    caller: Caller
    heading: str = ""
    text: str = ""
    mode: Literal["add", "replace", "remove"] = "add"


class Backup(Command, frozen=True):
    reason: str = "manual"


class Restore(Command, frozen=True):
    name: str
    merge: bool = False  # only add the memories that the pool lacks


class Clear(Command, frozen=True):
    pass


class DismissNotices(Command, frozen=True):
    pass


class SetArchivePassphrase(Command, frozen=True):
    """For the archives that are written to `archiveFolder`."""

    passphrase: str


class StepDown(Command, frozen=True):
    """Asks the headless writer with this pid to leave."""

    pid: int


class Receipt(Value, frozen=True):
    """What a command did. It outlives an erase, so it never holds a memory's text."""

    id: str
    op: str
    ids: tuple[str, ...] = ()  # the memories that it stored or changed
    # added, merged, superseded, changed, or "skipped: <why>"
    counts: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    superseded: tuple[str, ...] = ()
    similar: tuple[str, ...] = ()
    detail: str = ""  # a backup's name, a note's path, or what an erase could not reach


# Applies a command and waits. It raises the PoolError of one that failed.
Submit = Callable[[Command], Receipt]


def submit_through(send: Callable[[dict[str, Any]], dict[str, Any]]) -> Submit:
    """For a client, which speaks in plain dictionaries."""
    return lambda command: msgspec.convert(send(msgspec.to_builtins(command)), Receipt)
