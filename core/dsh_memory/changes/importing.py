"""Admitting records that come from a file. Sending the same ones again changes nothing."""

from itertools import chain, repeat

from msgspec.structs import replace

from dsh_memory.base.errors import RefusedError
from dsh_memory.changes.admit import admit
from dsh_memory.changes.capture import SEEN
from dsh_memory.changes.erasing import is_erased
from dsh_memory.changes.imported import completed, is_finished, masked
from dsh_memory.changes.matching import ProjectMatcher
from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.wording import described
from dsh_memory.model.commands import Admit
from dsh_memory.model.description import Description
from dsh_memory.model.memory import EarlierText, Memory, text_hash
from dsh_memory.pool.visibility import PAUSED

# A shorter id is somebody's row number, which another file may use for something else.
_UNIQUE_ID_CHARS = 8
_ID_CHARS = 16
_OFF = "its workspace is off"


def admit_records(tx: Transaction, command: Admit) -> None:
    if tx.settings.paused:
        raise RefusedError(PAUSED)
    matcher = ProjectMatcher(tx, command.projects)
    records = list(map(masked, command.records))  # In one go, it takes a third less time.
    for written, record, ahead in zip(
        command.records, records, chain(command.descriptions, repeat(None)), strict=False
    ):
        try:
            if record is None:
                tx.skip("empty or too long")
            elif placed := matcher.placed(record, is_exported=bool(written.hash)):
                _admit_record(tx, written, placed, ahead)
            else:
                tx.skip(_OFF)
        except RefusedError:
            tx.skip(_OFF)


def _admit_record(tx: Transaction, written: Memory, record: Memory, ahead: Description | None) -> None:
    """`record` is `written` once it is masked and in its project."""
    own_id = _own_id(tx, record)
    conversation = tx.pool.conversations.get(record.source.session_id)
    if known := _known(tx, record, own_id):
        _catch_up(tx, known, record)
        tx.ids.append(known.id)
        return
    if not record.id or _is_taken(tx, record):
        record = replace(record, id=own_id)
    if is_erased(record, tx.pool.marks, tx.fingerprint):
        tx.skip("erased")
    elif conversation and conversation.forgotten:
        tx.skip("its conversation is forgotten")
    elif is_finished(written, record):
        tx.ids.append(admit(tx, record, compare=False, prepared=True).id)
        if record.source.turn and record.source.turn not in tx.pool.marks:
            tx.set("marks", record.source.turn, SEEN)
    elif twin := _settled_twin(tx, record):
        _skip_as_known(tx, twin)
    else:
        # Records of one file stood side by side there, so only a dated line with no id can correct another.
        is_statement = bool(record.updated_at and not written.id)
        has_others = tx.pool.live_count > tx.pool.live_by_agent[record.source.agent]
        compare = is_statement or has_others or bool(tx.pool.with_hash(record.hash))
        _add(tx, completed(written, record, ahead), own_id, compare=compare, with_own_file=is_statement)


def _own_id(tx: Transaction, record: Memory) -> str:
    """The id of a record that brings no usable one. It is the same on every run."""
    return tx.fingerprint(f"import:{record.project_key}:{record.kind}:{record.hash}:{record.updated_at}")[
        :_ID_CHARS
    ]


def _is_taken(tx: Transaction, record: Memory) -> bool:
    was_erased = len(record.id) < _UNIQUE_ID_CHARS and is_erased(record, tx.pool.marks, tx.fingerprint)
    return was_erased or record.id in tx.pool.memories


def _known(tx: Transaction, record: Memory, own_id: str) -> Memory | None:
    """What the record became when it was here before."""
    memories = tx.pool.memories
    if (namesake := memories.get(record.id)) and _is_same_record(namesake, record):
        return namesake
    return memories.get(own_id) or memories.get(tx.pool.marks.get(own_id, ""))


def _is_same_record(ours: Memory, theirs: Memory) -> bool:
    born_together = len(theirs.id) >= _UNIQUE_ID_CHARS and ours.created_at == theirs.created_at
    return born_together or not _wordings(ours).isdisjoint(_wordings(theirs))


def _wordings(memory: Memory) -> set[str]:
    return {memory.hash, *(text_hash(version.text) for version in memory.history)}


def _catch_up(tx: Transaction, ours: Memory, theirs: Memory) -> None:
    """Take over an edit or a correction that was made elsewhere since."""
    if ours.swept_away and theirs.state != "trashed":
        state = {name: getattr(theirs, name) for name in ("state", "state_at", "state_reason")}
        tx.put(replace(ours, **state))
        tx.counts["added"] += 1
    elif ours.state != "live" or ours.id != theirs.id or is_erased(theirs, tx.pool.marks, tx.fingerprint):
        _skip_as_known(tx, ours)
    elif theirs.updated_at > ours.updated_at and theirs.hash not in _wordings(ours):
        history = (*ours.history, EarlierText(ours.text, theirs.updated_at))
        edited = replace(ours, text=theirs.text, updated_at=theirs.updated_at, history=history)
        tx.put(described(replace(edited, has_reply=theirs.has_reply, kind=theirs.kind, role=theirs.role)))
        tx.counts["updated"] += 1
    elif theirs.state == "superseded" and theirs.state_at > ours.updated_at:
        state = {
            name: getattr(theirs, name) for name in ("state", "state_at", "state_reason", "superseded_by")
        }
        tx.put(replace(ours, **state))
        tx.counts["superseded"] += 1
    else:
        _skip_as_known(tx, ours)


def _skip_as_known(tx: Transaction, memory: Memory) -> None:
    tx.skip("deleted here" if memory.state == "trashed" else "already in the pool")


def _settled_twin(tx: Transaction, record: Memory) -> Memory | None:
    """The same text, which the person has deleted or corrected here since the record was written."""
    twins = [twin for twin in tx.pool.with_hash(record.hash) if twin.project_key == record.project_key]
    if any(twin.state == "live" for twin in twins):
        return None
    settled = (twin for twin in twins if not twin.swept_away)
    return next((twin for twin in settled if twin.updated_at >= record.updated_at), None)


def _add(tx: Transaction, record: Memory, own_id: str, *, compare: bool, with_own_file: bool) -> None:
    among = None if with_own_file else lambda other: other.source.agent != record.source.agent
    holder = admit(tx, record, compare=compare and record.kind != "activity", among=among, prepared=True)
    tx.ids.append(holder.id)
    if holder.id != record.id:
        tx.set("marks", own_id, holder.id)
        tx.put(_absorbing(holder, record))


def _absorbing(holder: Memory, duplicate: Memory) -> Memory:
    counts = ("hits", "feedback_useful", "feedback_useless", "useless_streak")
    return replace(
        holder,
        blocked=holder.blocked or duplicate.blocked,
        **{name: max(getattr(holder, name), getattr(duplicate, name)) for name in counts},
    )
